import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Offer } from "../generated/protocol";
import type { Args } from "../net/connection";
import { offerKey, useDraft, useTable } from "../table/context";
import { useDrawn } from "../table/drawn";
import { classes } from "../words";
import { Dialog } from "./Dialog";
import { FieldInput, Text } from "./Fields";
import { Icon } from "./Icon";
import { Odds } from "./Odds";

/** Whole seconds until a time on the server's clock. */
export function useCountdown(until: number | null | undefined): number {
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
  quiet,
  class: extra,
  onDone,
}: ButtonProps) {
  const table = useTable();
  const [asking, setAsking] = useDraft(`asking.${offerKey(offer)}`, false);
  const wait = useCountdown(offer.enabled ? null : offer.ready_at);
  useDrawn([offer]);
  const open = offer.enabled || (Boolean(offer.ready_at) && !wait);
  const asks = !args && Boolean(offer.asks?.length);

  async function tap(event: MouseEvent) {
    // The second half of a double tap may land on whatever has replaced the first button.
    if (!open || event.detail > 1) return;
    if (asks) setAsking(true);
    else if (await table.act(offer, args)) onDone?.();
  }

  return (
    <>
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
        {open ? <OfferTerms offer={offer} brief={brief} /> : <small>{offer.reason}</small>}
      </button>
      {asks && asking && (
        <Dialog title={offer.label} onClose={() => setAsking(undefined)}>
          <OfferForm
            offer={offer}
            onDone={() => {
              setAsking(undefined);
              onDone?.();
            }}
          />
        </Dialog>
      )}
    </>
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

/** An offer's arguments as they are being filled in. They survive a reload, until the table accepts them. */
export function useOfferDraft(offer: Offer) {
  const table = useTable();
  const [draft, setDraft, sent] = useDraft<Args>(`form.${offerKey(offer)}`, {});
  useDrawn([offer]);
  const stillOffered = ([name, value]: [string, unknown]) => {
    const field = table.fieldsOf(offer).find((known) => known.name === name);
    const choices = offer.choices?.[name] ?? field?.choices ?? [];
    if (!field?.kind.startsWith("choice") || !choices.length) return true;
    return [value].flat().every((picked) => choices.some((choice) => choice.value === picked));
  };
  const typed = Object.fromEntries(Object.entries(draft).filter(stillOffered));
  return {
    values: { ...offer.defaults, ...typed },
    change: (changes: Args) => setDraft({ ...draft, ...changes }),
    submit: (more?: Args) => sent(table.act(offer, { ...typed, ...more })),
  };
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
  const { values, change, submit } = useOfferDraft(offer);
  const fields = (offer.asks ?? []).flatMap((name) =>
    table.fieldsOf(offer).filter((field) => field.name === name),
  );
  return (
    <form
      class="stack"
      data-form={offer.action}
      onSubmit={async (event) => {
        event.preventDefault();
        if (await submit()) onDone?.();
      }}
    >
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
      {!offer.enabled && <small>{offer.reason}</small>}
      <button type="submit" class="primary" aria-disabled={!offer.enabled || table.busy(offer)}>
        {label ?? offer.label}
      </button>
    </form>
  );
}

/** Optional narration. It goes with the next action that takes `words`. */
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
