import { offerKey } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { NEW_PANEL, useOffersOf } from "../../table/offerPanels";
import { Drawers, PanelDrawer } from "../../ui/Drawers";
import { OfferButton, Offers } from "../../ui/Offer";
import { classes } from "../../ui/words";
import { Challenge } from "./Challenge";
import { Face } from "./Face";
import { isOffer, MUSTER_PANEL, placingPanel, useFight } from "./fight";
import { Health } from "./Health";

/** With more to choose from, a newcomer finds one on the roster. */
const MOST_CLAIMS = 12;

/** Whether this seat should be choosing a fighter before anything else. */
function useUnarmed(): boolean {
  const { offered, staff } = useFight();
  return !staff && offered("take_fighter").some((offer) => offer.likely);
}

export function Newcomer() {
  const { offered } = useFight();
  const [take] = offered("take_fighter");
  const unarmed = useUnarmed();
  const claims = offered("claim");
  useOffersOf(unarmed && NEW_PANEL);
  useDrawn(claims);
  if (!unarmed || !take) return null;
  return (
    <section class="stack">
      <h2 class="rubric">Choose your fighter</h2>
      <div class="offers">
        {take.enabled &&
          take.choices?.name?.map(({ value, label, hint }) => (
            <OfferButton key={value} offer={take} args={{ name: value }} quiet>
              <span>
                {label}
                <small>{hint}</small>
              </span>
            </OfferButton>
          ))}
        {offered("create_fighter").map((offer) => (
          <OfferButton key={offer.action} offer={offer} />
        ))}
      </div>
      {claims.length > MOST_CLAIMS ? (
        <small>
          Or play one of the {claims.length} who are free: find them on the roster below, and tap their name.
        </small>
      ) : (
        <Offers offers={claims} quiet />
      )}
    </section>
  );
}

export function Muster({ onRead }: { onRead: (id: string) => void }) {
  const { view, fighter, offeredFor, offered, mayPlace } = useFight();
  const mustered = view.ladder.flatMap((rung) => fighter(rung.id) ?? []);
  useOffersOf(...mustered.filter(mayPlace).map((who) => placingPanel(who.id)));
  const hiding = view.climb !== null && offered("spring_ambush").some((offer) => offer.likely);
  const vacant = {
    first: hiding ? "You are in hiding." : "Nobody yet.",
    second: view.foes_unseen ? "You will see when you begin." : "Nobody yet.",
  };
  return (
    <>
      {view.sides.map((side) => (
        <section key={side.id} class={classes("host", side.id)} aria-label={side.name}>
          <h3>{side.id === "first" ? "First side" : "Second side"}</h3>
          {view.ladder.map((rung) => {
            const who = rung.side === side.id && fighter(rung.id);
            return (
              who && (
                <div key={who.id} class="mustered">
                  <button type="button" class="banner" aria-haspopup="dialog" onClick={() => onRead(who.id)}>
                    <span class="banner-name">
                      <Face of={who} />
                      {who.name}
                    </span>
                    <Health fighter={who} />
                  </button>
                  <div class="small-offers">
                    {offeredFor(who.id, "join_fight", "stand_aside", "set_companion").map((offer) => (
                      <OfferButton key={offerKey(offer)} offer={offer}>
                        {isOffer(offer, "stand_aside") ? "Stand aside" : undefined}
                      </OfferButton>
                    ))}
                  </div>
                </div>
              )
            );
          })}
          {!view.ladder.some((rung) => rung.side === side.id) && <small>{vacant[side.id]}</small>}
        </section>
      ))}
      <Offers offers={offered("begin_fight").filter((offer) => !offer.enabled || !offer.likely)} />
    </>
  );
}

/** Staff's way to everything in the pack. Nobody else is offered it. */
export function Prepared() {
  const { view, offered, staff } = useFight();
  const [add] = offered("add_foe");
  if (!staff) return null;
  return (
    <div>
      <Offers offers={offered("bring_group").filter((offer) => !offer.likely)} />
      <Drawers of={{ "Prepared fights": offered("bring_fight") }} />
      {add?.enabled && view.stage !== "over" && (
        <details>
          <summary>Foes to bring on</summary>
          <div class="offers">
            {add.choices?.template?.map(({ value, label, hint }) => (
              <OfferButton key={value} offer={add} args={{ template: value }} quiet>
                <span>
                  {label}
                  <small>{hint}</small>
                </span>
              </OfferButton>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}

/** What sets a fight up or follows it, and Staff's tools. */
export function Desk() {
  const { view, offered, staff, seated, table } = useFight();
  useOffersOf(seated && (view.stage !== "fighting" || staff || table.solo) && MUSTER_PANEL);
  const between = view.stage === "muster" || view.stage === "over";
  const tools = offered("add_foe", "set_ground", "advance_week", "end_fight");
  const order = view.stage === "muster" ? offered("narrate_order") : [];
  useDrawn([...tools, ...order]);
  const offers = [...tools, ...order].filter((offer) => offer.enabled);
  // Past its first rung, a ladder arranges its own fights.
  if (view.climb?.rungs[0]?.leg?.result && !view.climb.outcome && !staff) return null;
  if (!between) {
    if (!offers.length) return null;
    return (
      <details open={staff}>
        <summary>{staff ? "Staff’s desk" : "Bring in more foes"}</summary>
        <Offers offers={offers} />
      </details>
    );
  }
  return (
    <div class="offers">
      {!table.campaign && <Challenge />}
      {offers.map((offer) => (
        <OfferButton key={offerKey(offer)} offer={offer} />
      ))}
    </div>
  );
}

/** A player's way to another fighter is folded away, since opening it fetches every free one. */
export function Recruiting() {
  const { view, offered, staff, seated } = useFight();
  const unarmed = useUnarmed();
  useOffersOf(staff && NEW_PANEL);
  if (unarmed || !seated) return null;
  const offers = <Offers offers={offered("take_fighter", "create_fighter")} />;
  if (staff) return offers;
  if (!view.may_recruit) return null;
  return (
    <PanelDrawer title="Another fighter" panel={NEW_PANEL}>
      {offers}
    </PanelDrawer>
  );
}
