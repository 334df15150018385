import { useState } from "preact/hooks";
import type { ActionId } from "../../generated/dragon-warriors";
import type { Offer } from "../../generated/protocol";
import { useDrawn } from "../../table/drawn";
import { PanelDrawer } from "../../ui/Drawers";
import { OfferButton, Offers } from "../../ui/Offer";
import { Difficulty } from "./Difficulty";
import { useExpedition } from "./expedition";

export function PlayScene({ offer }: { offer: Offer }) {
  const [modifier, setModifier] = useState(0);
  return (
    <>
      <OfferButton offer={offer} args={{ modifier }} />
      {useExpedition().view.scene?.has_task && <Difficulty value={modifier} onChange={setModifier} />}
    </>
  );
}

/** The Host's side of the table. */
export function Desk() {
  const { view, offered } = useExpedition();
  const spare = (...actions: ActionId[]) => offered(...actions).filter((offer) => !offer.likely);
  const foes = spare(
    "add_foe",
    "write_foe",
    "discard_foe",
    "begin_fight",
    "set_shooting",
    "end_fight",
    "pilot_foes",
  );
  const scenes = spare("set_scene", "go_to_scene", "next_scene", "dawn", "rest", "end_adventure");
  const underWay = view.phase === "adventure";
  useDrawn([...foes, ...scenes]);
  return (
    <section class="desk">
      <h2 class="rubric">The Host’s desk</h2>
      <div class="offers lesser">
        {offered("ask_draw", "ask_opposed", "ask_sneak", "hazard").map((offer) => (
          <OfferButton key={offer.action} offer={offer} bare />
        ))}
        {offered("wound", "heal", "shuffle").map((offer) => (
          <OfferButton key={offer.action} offer={offer} />
        ))}
      </div>
      <Offers offers={offered("bring_foe")} />
      {underWay && (
        <PanelDrawer title="Foes and fights" panel="foes">
          <Offers offers={foes} quiet />
        </PanelDrawer>
      )}
      {((underWay && !view.fight) || scenes.length > 0) && (
        <PanelDrawer title="Scenes and endings" panel="scenes">
          {scenes.length ? (
            <Offers offers={scenes} quiet />
          ) : (
            <small>These wait until play is settled.</small>
          )}
        </PanelDrawer>
      )}
      <PanelDrawer title="Coin, items and spells" panel="treasure" />
      {!underWay && <PanelDrawer title="Professions’ starting scores" panel="bases" />}
    </section>
  );
}
