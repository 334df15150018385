import cave from "icon:cave-entrance";
import swords from "icon:crossed-swords";
import spade from "icon:dig-dug";
import breath from "icon:dragon-breath";
import hood from "icon:hood";
import ear from "icon:human-ear";
import type { ActionId } from "../../generated/cabour";
import type { Offer } from "../../generated/protocol";
import type { Args } from "../../net/connection";
import { offerKey } from "../../table/context";
import { OfferButton } from "../../ui/Offer";
import { actionOf, useEncounter } from "./encounter";

const ICONS: Partial<Record<ActionId, string>> = { attack: swords, breathe: breath, aim_ambush: breath };

const THEN: Record<string, string> = {
  attack: swords,
  listen: ear,
  search: spade,
  dig: spade,
  hide: hood,
  tunnel: cave,
};

export function iconOf(offer: Offer): string | undefined {
  if (actionOf(offer) === "manoeuvre") return THEN[String(offer.defaults.then)];
  if (actionOf(offer) === "search") return offer.defaults.quarry === "dragon" ? ear : spade;
  return ICONS[offer.action as ActionId];
}

type Props = { offer: Offer; args?: Args; brief?: boolean; onDone?: () => void };

/** An offer's button. At a table that uses its own system, a roll can also be called a hit or a miss. */
export function Roll({ offer, args, ...rest }: Props) {
  const { table, fieldsOf, act } = useEncounter();
  const button = <OfferButton offer={offer} args={args} icon={iconOf(offer)} {...rest} />;
  const callable =
    table.rulings.own_system && offer.enabled && fieldsOf(offer).some(({ name }) => name === "result");
  if (!callable || (offer.asks?.length && !args)) return button;
  return (
    <div class="own-roll">
      {button}
      {["hit", "miss"].map((result) => (
        <button
          type="button"
          key={result}
          aria-label={`A ${result}: ${offer.label}`}
          onClick={async () => (await act(offer, { ...args, result })) && rest.onDone?.()}
        >
          A {result}
        </button>
      ))}
    </div>
  );
}

export function Rolls({ offers, pairs, brief }: { offers: Offer[]; pairs?: boolean; brief?: boolean }) {
  if (!offers.length) return null;
  return (
    <div class={pairs ? "choices paired" : "choices"}>
      {offers.map((offer) => (
        <Roll key={offerKey(offer)} offer={offer} brief={brief} />
      ))}
    </div>
  );
}

export function Heading({ children, onCancel }: { children: string; onCancel?: () => void }) {
  return (
    <div class="row spread">
      <h2>{children}</h2>
      {onCancel && (
        <button type="button" class="bare" onClick={onCancel}>
          Cancel
        </button>
      )}
    </div>
  );
}
