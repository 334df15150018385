import type { ComponentType } from "preact";
import type { Offer } from "../generated/protocol";
import { useDraft } from "../table/context";
import { useDrawn } from "../table/drawn";
import { Dialog } from "./Dialog";
import { OfferTerms } from "./Offer";

type Props = {
  offer: Offer;
  Form: ComponentType<{ offer: Offer; onDone: () => void }>;
  /** Names the open form across updates and reloads. */
  name: string;
  /** With its label alone. */
  bare?: boolean;
};

/** An offer that opens a game's own form, in place of a generated one. */
export function FormButton({ offer, Form, name, bare }: Props) {
  const [open, setOpen] = useDraft(name, false);
  const close = () => setOpen(undefined);
  useDrawn([offer]);
  return (
    <>
      <button
        type="button"
        class="offer"
        data-action={offer.action}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <span class="offer-label">{offer.label}</span>
        {!bare && <OfferTerms offer={offer} />}
      </button>
      {open && (
        <Dialog title={offer.label} onClose={close}>
          <Form offer={offer} onDone={close} />
        </Dialog>
      )}
    </>
  );
}
