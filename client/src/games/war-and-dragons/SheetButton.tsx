import type { Offer } from "../../generated/protocol";
import { Dialog } from "../../parts/Dialog";
import { later } from "../../parts/later";
import { OfferTerms } from "../../parts/Offer";
import { useDraft } from "../../table/context";
import { useDrawn } from "../../table/drawn";

const SheetForm = later(async () => (await import("./SheetForm")).SheetForm);

/** The way to a new force's sheet, or to changing one. */
export function SheetButton({ offer }: { offer?: Offer }) {
  const [open, setOpen] = useDraft(`writing.${offer?.defaults.character ?? "new"}`, false);
  useDrawn(offer ? [offer] : []);
  if (!offer) return null;
  const close = () => setOpen(undefined);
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
        <OfferTerms offer={offer} />
      </button>
      {open && (
        <Dialog title={offer.label} onClose={close}>
          <SheetForm offer={offer} onDone={close} />
        </Dialog>
      )}
    </>
  );
}
