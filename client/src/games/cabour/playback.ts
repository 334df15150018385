import { useRef } from "preact/hooks";
import type { EncounterView } from "../../generated/cabour";
import type { LogEntry } from "../../generated/protocol";
import { entryKey } from "../../net/connection";
import { DRAGON, useEncounter } from "./encounter";
import { nameOf } from "./squares";

export type Cue = {
  kind: "turn" | "move" | "strike" | "breath" | "smash" | "fall" | "found" | "tally";
  who: string;
  squares: string[];
  tokens: Record<string, string>;
  hp: Record<string, number>;
  tn: number;
};

/** Something to animate. `from` is where everyone stood before it. */
export type Happening = Cue & { key: string; from: Record<string, string>; lands: boolean };

const cued = (entries: LogEntry[]) => entries.filter((entry) => entry.cue && !entry.voided);

const tokensOf = ({ heroes, dragon }: EncounterView): Record<string, string> =>
  Object.fromEntries(
    [...heroes, { id: DRAGON, square: dragon?.square }].flatMap(({ id, square }) =>
      square ? [[id, square]] : [],
    ),
  );

/** The encounter as far as the story has been told, and the latest thing to have happened on the map. */
export function usePlayback(): { shown: EncounterView; happening?: Happening } {
  const { view, log, coming, current } = useEncounter();
  const opened = useRef(current);
  const settled = useRef({ view, seq: current?.seq ?? 0 });
  if (!coming.length) settled.current = { view, seq: current?.seq ?? 0 };

  const told = cued(log);
  const [before, last] = [-2, -1].map((place) =>
    told.filter(({ cue }) => (cue as Cue).kind !== "tally").at(place),
  );
  const fresh = last && last.seq > (opened.current?.seq ?? 0) && (coming.length || last.seq === current?.seq);
  const happening = fresh
    ? {
        ...(last.cue as Cue),
        key: entryKey(last),
        lands: last.effect === "hit" || last.effect === "hurt",
        from: (before?.cue as Cue | undefined)?.tokens ?? {},
      }
    : undefined;
  if (!coming.length) return { shown: view, happening };
  const since = told.filter(({ seq }) => seq > settled.current.seq).map(({ cue }) => cue as Cue);
  return { shown: partway(settled.current.view, view, since, coming), happening };
}

/** Between two views: whatever the coming entries have yet to tell is held back. */
function partway(old: EncounterView, now: EncounterView, told: Cue[], coming: LogEntry[]): EncounterView {
  const [cue, actor] = [told.at(-1), told.findLast(({ who }) => who)?.who];
  const cues = cued(coming).map((entry) => entry.cue as Cue);
  const due = (...kinds: Cue["kind"][]) => cues.filter(({ kind }) => kinds.includes(kind));
  const stage = coming.some(({ kind }) => kind === "scene") ? old : now;
  const tokens = cue?.tokens ?? tokensOf(old);
  const standing = due("smash", "fall").flatMap(({ squares }) => squares);
  const unfound = due("found").flatMap(({ who, squares }) => (who ? [] : squares));
  const untold = due("found").filter(({ who }) => who && who !== DRAGON).length;
  const dragon = (stage === old || due("strike", "breath").length ? old.dragon : null) ?? now.dragon;
  return {
    ...now,
    phase: stage.phase,
    outcome: stage.outcome,
    round: Math.max(1, old.round),
    timer: old.timer ?? now.timer,
    tn: cue?.tn ?? old.tn,
    turn: actor ? { who: actor, moved: false, acted: false, extra: false } : old.turn,
    explored: old.explored,
    rows: !standing.length
      ? now.rows
      : now.rows.map((row, y) =>
          [...row]
            .map((letter, x) => (standing.includes(nameOf({ x, y })) ? old.rows[y]?.[x] : letter))
            .join(""),
        ),
    entrances: now.entrances.filter((square) => !unfound.includes(square)),
    hints: now.hints.slice(0, Math.max(0, now.hints.length - untold)),
    fires: due("breath").length ? old.fires : now.fires,
    relic: old.relic,
    dragon: dragon && tokens[DRAGON] ? { ...dragon, square: tokens[DRAGON] } : null,
    heroes: now.heroes.map((hero) => {
      const was = old.heroes.find(({ id }) => id === hero.id) ?? hero;
      const hp = cue?.hp[hero.id] ?? was.hp;
      return { ...(hp === hero.hp && hp !== was.hp ? hero : was), hp, square: tokens[hero.id] ?? null };
    }),
    reach: null,
  };
}
