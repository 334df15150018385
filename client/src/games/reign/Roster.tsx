import type { FighterView } from "../../generated/reign";
import { useOffersOf } from "../../table/offerPanels";
import { Portrait } from "../../table/Portrait";
import { Offers } from "../../ui/Offer";
import { useSearch } from "../../ui/Search";
import { placingPanel, useFight } from "./fight";
import { condition, Health } from "./Health";
import { Recruiting } from "./Muster";

/** So many rows have buttons of their own. The others' are on their sheets, or come with a search. */
const MOST_WITH_BUTTONS = 12;

function rank(who: FighterView): number {
  if (who.dead) return 3;
  if (who.npc) return 2;
  return who.mine ? 0 : 1;
}

export function Roster({ onRead }: { onRead: (id: string) => void }) {
  const { view, offeredFor, mayPlace } = useFight();
  const inOrder = view.fighters.toSorted((one, other) => rank(one) - rank(other));
  const { shown: listed, box, more } = useSearch("Find a fighter", inOrder, (who) => who.name);
  const placed = (who: FighterView) => view.ladder.some((rung) => rung.id === who.id);
  const withButtons = listed
    .filter((who) => !who.dead && (who.captor || (mayPlace(who) && !placed(who))))
    .slice(0, MOST_WITH_BUTTONS);
  useOffersOf(...withButtons.map((who) => placingPanel(who.id)));
  return (
    <section class="stack">
      <h2 class="rubric">The roster</h2>
      {box}
      <ul class="roster">
        {listed.map((who) => (
          <li key={who.id}>
            <button type="button" class="banner" aria-haspopup="dialog" onClick={() => onRead(who.id)}>
              <span class="row spread">
                <span class="banner-name">
                  <Portrait character={who.id} />
                  {who.name}
                </span>
                <Health fighter={who} />
              </span>
              <small>{condition(who)}</small>
            </button>
            {withButtons.includes(who) && (
              <Offers
                class="small-offers"
                offers={[
                  ...offeredFor(who.id, "join_fight", "lie_in_wait"),
                  ...offeredFor(who.id, "release_captive").filter((offer) => offer.enabled),
                ]}
                brief
              />
            )}
          </li>
        ))}
      </ul>
      {more}
      <Recruiting />
    </section>
  );
}
