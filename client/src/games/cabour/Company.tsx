import { useState } from "preact/hooks";
import { useDrawn } from "../../table/drawn";
import { NEW_PANEL, useOffersOf } from "../../table/offerPanels";
import { OfferButton } from "../../ui/Offer";
import { useEncounter } from "./encounter";

export function PartySize() {
  const { view, offered, act } = useEncounter();
  const [offer] = offered("size_party");
  useDrawn(offer ? [offer] : []);
  if (!offer) return null;
  return (
    <fieldset class="picks">
      <legend>How many go?</legend>
      {offer.choices?.size?.map(({ value, label }) => (
        <button
          type="button"
          key={value}
          aria-pressed={value === view.heroes.length}
          onClick={() => act(offer, { size: value })}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

/** What the companions are told to do, folded away under what it is now. */
export function Orders() {
  const { view, offered, act } = useEncounter();
  const [offer] = offered("give_order");
  const [chosen, choose] = useState("");
  const [open, setOpen] = useState(false);
  useDrawn(offer ? [offer] : []);
  if (!offer) return null;
  const { hero: who = [], order: orders = [] } = offer.choices ?? {};
  const hero = who.some(({ value }) => value === chosen) ? chosen : "";
  const companions = view.heroes.filter(({ id }) => who.some(({ value }) => value === id));
  const shared = (some: typeof companions) =>
    orders.find(({ value }) => some.every(({ order }) => order === value));
  const current = shared(companions.filter(({ id }) => !hero || id === hero));
  return (
    <details class="orders" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Companions: {shared(companions)?.label.toLowerCase() ?? "each to their order"}</summary>
      <div class="stack">
        {companions.length > 1 && (
          <fieldset class="picks">
            <legend class="unseen">Who</legend>
            {who.map(({ value, label }) => (
              <button
                type="button"
                key={value}
                aria-pressed={value === hero}
                onClick={() => choose(String(value))}
              >
                {label}
              </button>
            ))}
          </fieldset>
        )}
        <div class="choices paired">
          {orders.map(({ value, label, hint }) => (
            <button
              type="button"
              class="offer"
              key={value}
              data-action={offer.action}
              aria-pressed={value === current?.value}
              onClick={() => act(offer, { hero, order: value })}
            >
              <span class="offer-label">{label}</span>
              <small>{hint}</small>
            </button>
          ))}
        </div>
        {open && <TakingOver heroes={companions.map(({ id }) => id).filter((id) => !hero || id === hero)} />}
      </div>
    </details>
  );
}

function TakingOver({ heroes }: { heroes: string[] }) {
  const { offered } = useEncounter();
  useOffersOf(NEW_PANEL);
  const claims = offered("claim").filter(({ defaults }) => heroes.includes(String(defaults.character)));
  return (
    <div class="choices paired">
      {claims.map((offer) => (
        <OfferButton key={offer.label} offer={offer} quiet>
          {offer.label} yourself
        </OfferButton>
      ))}
    </div>
  );
}
