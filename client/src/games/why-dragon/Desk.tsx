import type { DmView } from "../../generated/why-dragon";
import { PanelDrawer } from "../../ui/Drawers";
import { Offers } from "../../ui/Offer";
import { Sheets } from "./Hunters";
import { useHunt } from "./hunt";

export function DmMoves() {
  return (
    <section class="stack">
      <h2 class="rubric">Your eight moves</h2>
      <Offers class="dm-moves" offers={useHunt().offered("hurt", "dm_move")} quiet />
    </section>
  );
}

/** The Dragon Minder's side of the screen. */
export function Desk({ dm }: { dm: DmView }) {
  const { view, offered } = useHunt();
  if (view.stage !== "hunt") return <Sheets title="Edit a Hunter" />;
  const answering = offered("narrate").length > 0;
  return (
    <>
      {!offered("hurt").some((offer) => offer.likely) && <DmMoves />}
      <Offers
        offers={offered("frame_scene", "rest", "ask_to_adapt").filter((offer) => !offer.likely || answering)}
        quiet
      />
      <div>
        <PanelDrawer title="Prepared places" panel="places" />
        {view.hunters.length > 0 && <PanelDrawer title="Prepared perils" panel="perils" />}
        {view.barriers.length > 0 && <PanelDrawer title="Change the Dragon" panel="dragon" />}
        <PanelDrawer title="End the hunt" panel="ending" />
        {view.hunters.some((hunter) => hunter.fate === "none" && !hunter.fled && !hunter.out) && (
          <PanelDrawer title="One Hunter flees" panel="flight">
            <Offers
              offers={offered("mark_hunter").filter(({ defaults }) => defaults.mark === "fled")}
              quiet
            />
          </PanelDrawer>
        )}
        <Sheets title="Add or edit a Hunter" />
      </div>
      <ul class="agenda" aria-label="Your agenda">
        {dm.agenda.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </>
  );
}
