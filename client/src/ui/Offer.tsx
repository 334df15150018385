import type { ComponentChildren } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Offer } from "../generated/protocol";
import type { Args } from "../net/connection";
import { offerKey, useDraft, useTable } from "../table/context";
import { useDrawn } from "../table/drawn";
import { FormsContext, hasNestedSheet, useFormOpener, useOfferDraft } from "../table/forms";
import { ORDERS } from "../table/offerPanels";
import { FieldInput, Text } from "./Fields";
import { Form, Submit } from "./Form";
import { Icon } from "./Icon";
import { Odds } from "./Odds";
import { SaveBar } from "./SaveBar";
import { classes } from "./words";

export { useOfferDraft };

/** Whole seconds until a time on the server's clock. */
function useCountdown(until: number | null | undefined): number {
  const { now } = useTable();
  const [, tick] = useState(0);
  const left = until ? Math.max(0, Math.ceil(until - now())) : 0;
  useEffect(() => {
    if (!left) return;
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, [left > 0]);
  return left;
}

type ButtonProps = {
  offer: Offer;
  /** Replaces the label. */
  children?: ComponentChildren;
  icon?: string;
  /** Arguments that the screen has already gathered. With them, no form is shown. */
  args?: Args;
  /** Leaves the hint to a tooltip. */
  brief?: boolean;
  /** With its label alone. */
  bare?: boolean;
  /** Not highlighted even if likely, for one of several equal choices. */
  quiet?: boolean;
  class?: string;
  onDone?: () => void;
};

/** One offer, with its price and odds before the tap, or the reason why not. */
export function OfferButton({
  offer,
  children,
  icon,
  args,
  brief,
  bare,
  quiet,
  class: extra,
  onDone,
}: ButtonProps) {
  const table = useTable();
  const forms = useContext(FormsContext);
  const openForm = useFormOpener();
  const wait = useCountdown(offer.enabled ? null : offer.ready_at);
  useDrawn([offer]);
  const open = offer.enabled || (Boolean(offer.ready_at) && !wait);
  const asks = !args && (Boolean(offer.asks?.length) || hasNestedSheet(offer) || offer.action in forms);

  async function tap() {
    if (!open) return;
    if (asks) openForm(offer, onDone);
    else if (await table.act(offer, args)) onDone?.();
  }

  return (
    <button
      type="button"
      class={classes(
        "offer",
        offer.likely && open && !quiet && (offer.odds ? "urged" : "primary"),
        !open && "closed",
        extra,
      )}
      data-action={offer.action}
      aria-disabled={!open || table.busy(offer)}
      aria-haspopup={asks ? "dialog" : undefined}
      title={brief ? offer.hint : undefined}
      onClick={tap}
    >
      <span class="offer-label">
        {icon && <Icon of={icon} />}
        {children ?? offer.label}
        {wait > 0 && <span class="badge">{wait < 120 ? `${wait} s` : `${Math.ceil(wait / 60)} min`}</span>}
      </span>
      {open ? !bare && <OfferTerms offer={offer} brief={brief} /> : <small>{offer.reason}</small>}
    </button>
  );
}

export function OfferTerms({ offer, brief }: { offer: Offer; brief?: boolean }) {
  return (
    <>
      {offer.hint && !brief && <small>{offer.hint}</small>}
      {offer.price && <small class="price">{offer.price}</small>}
      {offer.odds && <Odds odds={offer.odds} />}
    </>
  );
}

/** A button for each offer, or nothing at all when there are none. */
export function Offers({
  offers,
  class: layout = "offers",
  ...each
}: { offers: Offer[] } & Omit<ButtonProps, "offer">) {
  if (!offers.length) return null;
  return (
    <div class={layout}>
      {offers.map((offer) => (
        <OfferButton key={offerKey(offer)} offer={offer} {...each} />
      ))}
    </div>
  );
}

/** The form generated from the fields that an offer asks for. */
export function OfferForm({
  offer,
  submit: label,
  onDone,
}: {
  offer: Offer;
  submit?: string;
  onDone?: () => void;
}) {
  const table = useTable();
  const { values, change, submit, unsaved, discard } = useOfferDraft(offer);
  const fields = (offer.asks ?? []).flatMap((name) =>
    table.fieldsOf(offer).filter((field) => field.name === name),
  );
  const button = <Submit>{label ?? (offer.action === ORDERS ? "Save these orders" : offer.label)}</Submit>;
  return (
    <Form offer={offer} onSubmit={submit} onDone={onDone}>
      <OfferTerms offer={offer} />
      {fields.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          choices={offer.choices?.[field.name]}
          value={values[field.name]}
          onChange={(value) => change({ [field.name]: value })}
        />
      ))}
      {offer.action === ORDERS ? (
        <SaveBar unsaved={unsaved} onDiscard={discard}>
          {button}
        </SaveBar>
      ) : (
        button
      )}
    </Form>
  );
}

/** Optional narration. It goes with this seat's next move, whichever that is. */
export function WordsBox({
  label = "In your own words",
  placeholder,
}: {
  label?: string;
  placeholder?: string;
}) {
  const [words, setWords] = useDraft("words", "");
  useDrawn(["words"]);
  return (
    <Text label={label} placeholder={placeholder} rows={1} most={4000} value={words} onChange={setWords} />
  );
}
