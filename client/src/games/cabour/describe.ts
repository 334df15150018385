import type { EncounterView, Secrets } from "../../generated/cabour";
import { counted, statesOf } from "./encounter";
import { agreed, openHints, type Quarry, spanOf } from "./Marks";
import { cellOf, covers, nameOf } from "./squares";

export const TERRAIN_NAMES: Record<EncounterView["legend"][string], string> = {
  ground: "Open ground",
  chasm: "Chasm",
  bridge: "Bridge",
  hill: "Hill",
  tower: "Tower",
  hollow: "Broken floor",
  tree: "Tree",
  ruin: "Ruin",
  rubble: "Rubble",
};

/** Everything that the map shows on a square, in words. */
export function describe(
  view: EncounterView,
  secrets: Secrets | null,
  quarry: Quarry | undefined,
  square: string,
): string {
  const { x, y } = cellOf(square);
  const hidden = secrets?.entrances.find((entrance) => entrance.square === square && !entrance.revealed);
  const fire = view.fires.findLast(({ squares }) => squares.includes(square));
  const parts = [
    `${square}: ${TERRAIN_NAMES[view.legend[view.rows[y]?.[x] ?? ""] ?? "ground"].toLowerCase()}`,
    ...view.heroes
      .filter((hero) => hero.square === square)
      .map((hero) =>
        [hero.name, `${hero.hp} HP`, ...statesOf(view, hero).map((state) => state.toLowerCase())].join(", "),
      ),
    view.dragon &&
      covers(view.dragon.square, 2, square) &&
      `The dragon${view.dragon.airborne ? ", in the air" : ""}`,
    view.entrances.includes(square) && "An entrance to the lair",
    hidden && `Hidden entrance ${hidden.number}${hidden.lair ? ", with the dragon in it" : ""}`,
    (view.relic ? view.relic.square : secrets?.relic_square) === square && "The relic lies here",
    fire &&
      `Burning for this round${fire.rounds_left ? ` and ${counted(fire.rounds_left, "more round")}` : ""}`,
    ...openHints(view)
      .filter((hint) => hint.square === square)
      .slice(-2)
      .map((hint) => `The ${hint.quarry} ${hint.stale ? "was" : "is"} ${hint.band}: ${spanOf(hint)}`),
    agreed(view, quarry).some((cell) => nameOf(cell) === square) && `Fits every hint to the ${quarry}`,
    view.phase === "lurking" && view.explored[y]?.[x] === "1" && "Explored",
  ];
  return `${parts.filter(Boolean).join(". ")}.`;
}
