import { useLayoutEffect, useRef } from "preact/hooks";
import type { ActionId } from "../../generated/cabour";
import { useDrawn } from "../../table/drawn";
import type { Forms } from "../../table/forms";
import type { Outcomes } from "../../ui/Odds";
import { classes } from "../../ui/words";
import { useAiming } from "./aiming";
import { Board } from "./Board";
import { Orders, PartySize } from "./Company";
import { DESK_ACTIONS, Desk, SecretCard, useWorkbench } from "./Desk";
import { useEncounter, useFresh } from "./encounter";
import { Creation, Gathering } from "./Gathering";
import { useMoving } from "./moving";
import { Party, Vitals } from "./Party";
import { usePlayback } from "./playback";
import { usePainting, usePlacing, usePointing } from "./pointing";
import { Ending, Unveiling } from "./Scene";
import { Strip } from "./Strip";
import { Check, DragonTurn, HeroTurn, Questions, Telling, TURN_ACTIONS } from "./Turn";

export { default as sheet } from "./style.css?url";

export const playsBack = true;
export const forms: Forms = { check: Check, create_hero: Creation } satisfies Partial<
  Record<ActionId, unknown>
>;

export const outcomes: Outcomes = {
  hit: { label: "Hit", tone: "good" },
  miss: { label: "Miss", tone: "bad" },
  evade: { label: "Evade", tone: "good" },
  burn: { label: "Burn", tone: "bad" },
  holds: { label: "Holds", tone: "good" },
  breaks: { label: "Breaks", tone: "bad" },
};

const DRAGON_ACTIONS: ActionId[] = [
  "aim_ambush",
  "dragon_acts",
  "dragon_move",
  "dragon_strike",
  "breathe",
  "foreshadow",
  "release",
  "smash",
  "end_dragon_turn",
];

export function Screen() {
  const { view, you, offered, coming, waiting } = useEncounter();
  const { shown, happening } = usePlayback();
  const { tool, rows, begin } = useTool();
  const workbench = useWorkbench();
  const scroller = useRef<HTMLDivElement>(null);
  // The shell docks a likely beginning under the thumb.
  useDrawn([
    ...offered(...TURN_ACTIONS, ...DRAGON_ACTIONS, ...DESK_ACTIONS, "give_order", "size_party"),
    ...offered("begin").filter((offer) => !offer.enabled),
  ]);
  const telling = coming.length > 0 && view.phase !== "setup";
  const heroless = you.role === "player" && view.phase !== "over" && !view.heroes.some((hero) => hero.mine);
  const choosing = heroless && offered("claim", "take_hero", "create_hero").length > 0;
  const { secrets } = view;
  const awaited = waiting.some(({ seat }) => seat === you.seat);
  useLayoutEffect(() => {
    for (const element of [scroller.current, scroller.current?.firstElementChild]) element?.scrollTo(0, 0);
  }, [view.round, view.turn?.who, view.turn?.acted, view.phase, awaited, telling, !tool?.controls]);

  if (choosing && view.phase === "setup") {
    return (
      <section class="stack muster">
        <h2 class="rubric">Who goes to {view.place}?</h2>
        <p>A dragon hides under the ruins. Find it before it finds you, and keep quiet: it is listening.</p>
        <Gathering />
      </section>
    );
  }
  return (
    <div
      class={classes(
        "encounter",
        you.role === "spectator" && "watched",
        view.mapless && "mapless",
        shown.dragon?.warned && "warned",
      )}
    >
      <Strip view={shown} />
      {!view.mapless && (
        <Board
          view={{ ...shown, rows: rows ?? shown.rows }}
          secrets={secrets}
          happening={happening}
          tool={telling ? undefined : tool}
        />
      )}
      {telling && !view.mapless && <Unveiling view={shown} />}
      <div class="beside" ref={scroller}>
        <section class="controls" aria-label="What you can do">
          {you.role === "player" && !tool?.controls && <Vitals view={shown} />}
          {telling ? (
            <Telling />
          ) : (
            tool?.controls || (
              <>
                <Ending />
                <Questions />
                <HeroTurn />
                <DragonTurn begin={begin} />
                {choosing && <Gathering />}
                <PartySize />
                <Orders />
                {view.phase === "setup" && <Primer />}
                <Desk begin={begin} workbench={workbench} />
              </>
            )
          )}
        </section>
        <Party view={shown}>{secrets && <SecretCard secrets={secrets} />}</Party>
      </div>
    </div>
  );
}

/** The one thing that tapping the map does now. `begin` takes up the tool for one of the referee's actions. */
function useTool() {
  const { view, offered, asPlayer } = useEncounter();
  const [action, begin] = useFresh<ActionId | undefined>([view.phase, asPlayer], undefined);
  const offer = action && offered(action).find(({ enabled }) => enabled);
  const cancel = () => begin(undefined);
  useLayoutEffect(() => {
    if (action && !offer) cancel();
  }, [action, offer]);
  const breath = action === "breathe" ? offer : undefined;
  const painting = usePainting(offer, cancel);
  const tools = [
    painting,
    usePlacing(offer, cancel),
    usePointing(offer, cancel),
    useAiming(breath ?? offered("aim_ambush")[0], breath && cancel),
    useMoving(),
  ];
  return { tool: tools.find(Boolean), rows: painting?.rows, begin };
}

function Primer() {
  const { view, you } = useEncounter();
  if (you.role === "referee") {
    return view.mapless ? (
      <p class="plight">
        Lay out your own board, and number six hidden entrances. The table keeps the TN, the timer and the
        dice.
      </p>
    ) : (
      <p class="plight">
        You play any hero whom nobody takes, unless you hand them to the autopilot from the table’s menu.
      </p>
    );
  }
  return (
    <ul class="primer">
      <li>
        <b>Each turn,</b> move and take one action.
      </li>
      <li>
        <b>Listen</b> to learn how far off the dragon is, then walk up to its hiding place.
      </li>
      <li>
        <b>A relic</b> lies by one of the ruins. Searching for it may be heard, but it can turn the fight.
      </li>
      <li>
        <b>Every roll</b> must meet the target number (TN), which time and noise raise. At {view.ambush_tn},
        it strikes first.
      </li>
    </ul>
  );
}
