import { useLayoutEffect, useRef } from "preact/hooks";
import { useDraft } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { Emblem } from "../../ui/Emblem";
import { later } from "../../ui/later";
import type { Outcomes } from "../../ui/Odds";
import { Offers } from "../../ui/Offer";
import { Picture } from "../../ui/Picture";
import { Aftermath } from "./Aftermath";
import { Belongings, hasBelongings } from "./Belongings";
import { CREATING, Creation } from "./Creation";
import { Cloth } from "./Deck";
import { Desk, PlayScene } from "./Desk";
import { useExpedition } from "./expedition";
import { Side, Vitals } from "./Sheet";
import { Order, Turn } from "./Turn";

export { NewSheet } from "./Creation";
export { forms } from "./forms";
export { default as sheet } from "./style.css?url";

const Trail = later(() => import("./Trail").then((loaded) => loaded.Trail));

export const outcomes: Outcomes = {
  success: { label: "Success", tone: "good" },
  failure: { label: "Failure", tone: "bad" },
  win: { label: "Wins", tone: "good" },
  tie: { label: "Ties", tone: "mixed" },
  lose: { label: "Loses", tone: "bad" },
  wound: { label: "Wounds", tone: "good" },
  stopped: { label: "Stopped", tone: "mixed" },
  miss: { label: "Misses", tone: "bad" },
  "0": { label: "Jack", tone: "bad" },
  "1–10": { label: "1–10", tone: "mixed" },
  "11–20": { label: "11–20", tone: "good" },
  "21": { label: "Queen", tone: "plain" },
};

export function Screen() {
  const { view, you, mine, isHost, offered } = useExpedition();
  const top = useRef<HTMLDivElement>(null);
  const choosing = you.role === "player" && !mine.length;
  const pressed = offered("draw", "redraw", "flee").length > 0;
  const [adding, setAdding] = useDraft("adding-adventurer", false);
  // Making a character, or a long list of spells, leaves the page scrolled far from the cards.
  // On a phone, a long scene can then push the likely deed out of sight.
  useLayoutEffect(() => {
    if (choosing || (adding && top.current?.querySelector(".creation form"))) return;
    top.current?.parentElement?.scrollTo(0, 0);
    if (pressed) top.current?.querySelector(".offer.urged")?.scrollIntoView({ block: "nearest" });
  }, [choosing, view.phase, view.scene?.number, view.fight?.round, pressed]);
  // A player who needs a new adventurer is shown where to get one, and is then left in peace.
  useLayoutEffect(() => {
    if (choosing) top.current?.parentElement?.scrollTo(0, 0);
  }, [choosing]);
  // Nobody scrolls a TV, so the foes take the room that buttons would.
  const watching = you.role === "spectator";
  useDrawn(offered(...CREATING));
  const [scene] = offered("play_scene");
  // One whose adventurer died at the last still reads the ending first.
  const creation = choosing && view.creation && <Creation tables={view.creation} />;
  return (
    <div ref={top} class="campaign">
      {view.phase !== "over" && creation}
      <div class="felt">
        {view.delve && <Trail delve={view.delve} />}
        <Heading />
        {view.account.length > 0 && (
          <div class="leaf stack">
            {view.account.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
        )}
        <Order />
        <Aftermath>
          <Cloth />
          {mine.map((one) => (
            <Vitals key={one.id} one={one} />
          ))}
        </Aftermath>
        {scene && <PlayScene key={view.scene?.number} offer={scene} />}
        <Turn />
        {!isHost && <Offers offers={offered("end_adventure").filter((offer) => !offer.likely)} />}
        {/* Quiet, since the way on is the table's own button. */}
        <Offers offers={offered("give_rank", "rest").filter((offer) => offer.likely)} quiet />
        <Offers
          offers={offered("begin").filter((offer) => !offer.likely && (offer.enabled || !view.outcome))}
        />
        {isHost && <Desk />}
        {watching && <Side title="Foes" those={view.foes} />}
      </div>
      <div class="sides">
        {!watching && <Side title="Foes" those={view.foes} />}
        {mine.filter(hasBelongings).map((one) => (
          <section key={one.id} class="stack side" aria-label={`${one.name}’s belongings`}>
            <h2 class="rubric">{one.name} has</h2>
            <Belongings one={one} />
          </section>
        ))}
        <Side title="The party" those={view.party} />
        {!choosing && view.creation && (
          <details open={adding} onToggle={(event) => setAdding(event.currentTarget.open || undefined)}>
            <summary>Add an adventurer</summary>
            {adding && <Creation tables={view.creation} onJoined={() => setAdding(undefined)} />}
          </details>
        )}
      </div>
      {view.phase === "over" && creation}
    </div>
  );
}

function Heading() {
  const { view } = useExpedition();
  const { scene, fight, outcome } = view;
  const endings = { victory: "Victory", defeat: "Defeat", fled: "Flight" };
  const title = outcome ? endings[outcome] : (scene?.title ?? (view.title || "The party gathers"));
  const text = view.aftermath || (fight && fight.round > 1 ? "" : scene?.text);
  return (
    <header class={view.delve && view.delve.step > view.delve.depth ? "scene climax" : "scene"}>
      <h2 class="rubric">
        {scene?.emblem && <Emblem key={scene.emblem} name={scene.emblem} otherwise="" />}
        {title}
      </h2>
      {!(fight && fight.round > 1) && <Picture image={scene?.image || view.ending_image} />}
      {text && <p>{text}</p>}
      {scene?.note && <p class="note">For you alone: {scene.note}</p>}
      {scene?.treasure && <p class="note">Still to be found: {scene.treasure}</p>}
    </header>
  );
}
