import coins from "icon:two-coins";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ActionId, CombatantView, ItemView, SpellView } from "../../generated/dragon-warriors";
import type { Offer } from "../../generated/protocol";
import { offerKey } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { useOffersOf } from "../../table/offerPanels";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { OfferButton, Offers } from "../../ui/Offer";
import { having, useExpedition } from "./expedition";
import { Terms, Tile } from "./Tile";

const ITEMS_PANEL = "items";
const WITH_ITEM: ActionId[] = [
  "use_item",
  "learn_spell",
  "ready_item",
  "give_item",
  "sell_item",
  "drop_item",
  "remove_item",
];

type Props = {
  of: ItemView | SpellView;
  /** All that can be done with it, once these panels have come. */
  offers: Offer[];
  panels: string[];
  /** What to say if that is nothing. */
  idle: string;
  /** The likely things to do, on the card itself. */
  children?: ComponentChildren;
};

/** An item or a spell. A tap opens it, with all that can be done with it. */
function Held({ of, offers, panels, idle, children }: Props) {
  const [open, setOpen] = useState(false);
  const fetched = useOffersOf(...(open ? panels : []));
  useDrawn(offers.filter((offer) => !offer.likely));
  const terms = (
    <>
      <Terms text={of.terms} />
      {"ready" in of && of.ready && <span class="badge">in use</span>}
    </>
  );
  const opener = (
    <button type="button" class="tile-opener" aria-haspopup="dialog" onClick={() => setOpen(true)}>
      {of.name}
    </button>
  );
  return (
    <Tile of={of} name={opener}>
      {terms}
      {children}
      {open && (
        <Dialog title={of.name} onClose={() => setOpen(false)}>
          <Tile of={of} name={of.name} class="shown">
            {terms}
            {of.text && <p class="flavour">{of.text}</p>}
          </Tile>
          {fetched && <Offers offers={offers} quiet onDone={() => setOpen(false)} />}
          {fetched && !offers.length && <small>{idle}</small>}
        </Dialog>
      )}
    </Tile>
  );
}

/** Treasure that nobody has taken yet, and whatever has been dropped. */
export function Found() {
  const { view, offered, mine, find, isHost } = useExpedition();
  const offers = offered("take_item", "remove_item").filter(
    (offer) => offer.action === "take_item" || !offer.defaults.character,
  );
  const own = offers.filter((offer) => mine.some(({ id }) => id === offer.defaults.character));
  const piles = { Found: view.found, Dropped: view.dropped };
  return (
    <>
      {Object.entries(piles)
        .filter(([, items]) => items.length)
        .map(([title, items]) => (
          <section key={title} class="stack found" aria-label={title}>
            <h2 class="rubric">{title}</h2>
            <div class="tiles">
              {items.map((item) => (
                <Held
                  key={item.key}
                  of={item}
                  offers={having(offers, "item", item.key)}
                  panels={[ITEMS_PANEL]}
                  idle="It cannot be taken just now."
                >
                  {having(own, "item", item.key).map((offer) => (
                    <OfferButton key={offerKey(offer)} offer={offer} bare>
                      {mine.length > 1 ? `For ${find(offer.defaults.character)?.name}` : "Take it"}
                    </OfferButton>
                  ))}
                </Held>
              ))}
            </div>
            {items === view.found ? (
              <Offers offers={offered("share_out")} />
            ) : (
              <small>It is left behind when the party moves on.</small>
            )}
            {isHost && items === view.found && <small>Tap a card to give it to someone.</small>}
          </section>
        ))}
    </>
  );
}

export const hasBelongings = (one: CombatantView): boolean =>
  one.coin + one.items.length + one.spells.length > 0;

/** Someone's coin, items and spells. `whole` adds the spells that every caster knows. */
export function Belongings({ one, whole }: { one: CombatantView; whole?: boolean }) {
  const { view, offered } = useExpedition();
  const own = (...actions: ActionId[]) => having(offered(...actions), "character", one.id);
  const panels = [`${ITEMS_PANEL}/${one.id}`, `turn/${one.id}`];
  useOffersOf(whole && panels[0]);
  const idle = view.fight
    ? "In a fight, it waits for their turn."
    : "There is nothing for you to do with it just now.";
  const spellCard = (spell: SpellView) => (
    <Held
      key={`spell ${spell.name}`}
      of={spell}
      offers={having(own("cast", "forget_spell"), "spell", spell.name)}
      panels={panels}
      idle={idle}
    />
  );
  return (
    <>
      {one.coin > 0 && (
        <div class="row spread purse">
          <b>
            <Icon of={coins} /> {one.coin.toLocaleString("en-GB")} coin
          </b>
          {whole && own("give_coin").map((offer) => <OfferButton key={offer.action} offer={offer} bare />)}
        </div>
      )}
      <div class="tiles">
        {one.items.map((item) => (
          <Held
            key={item.key}
            of={item}
            offers={having(own(...WITH_ITEM), "item", item.key)}
            panels={panels}
            idle={idle}
          >
            {having(own("learn_spell"), "item", item.key)
              .filter((offer) => offer.enabled)
              .map((offer) => (
                <OfferButton key={offer.action} offer={offer} class="urged" bare>
                  Learn it
                </OfferButton>
              ))}
          </Held>
        ))}
        {one.spells.map(spellCard)}
      </div>
      {whole && one.profession && one.numbers?.magic && view.spells.length > 0 && (
        <details>
          <summary class="label">Spells that every caster knows</summary>
          <div class="tiles">{view.spells.map(spellCard)}</div>
        </details>
      )}
    </>
  );
}
