import type { EncounterView, Secrets } from "../../generated/cabour";
import { counted, dragonName, statesOf } from "./encounter";
import { agreed, openHints, type Quarry, spanOf } from "./Marks";
import { cellOf, covers } from "./squares";
import { TERRAINS } from "./terrains";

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
    `${square}: ${TERRAINS[view.legend[view.rows[y]?.[x] ?? ""] ?? "ground"].name.toLowerCase()}`,
    ...view.heroes
      .filter((hero) => hero.square === square)
      .map((hero) =>
        [hero.name, `${hero.hp} HP`, ...statesOf(view, hero).map((state) => state.toLowerCase())].join(", "),
      ),
    view.dragon &&
      covers(view.dragon.square, 2, square) &&
      `${dragonName(view)}${view.dragon.airborne ? ", in the air" : ""}`,
    view.phase === "setup" && view.start === square && "The heroes start here",
    view.entrances.includes(square) && "An entrance to the lair",
    hidden && `Hidden entrance ${hidden.number}${hidden.lair ? `, with ${view.dragon_name} in it` : ""}`,
    (view.relic ? view.relic.square : secrets?.relic_square) === square && "The relic lies here",
    fire &&
      `Burning for this round${fire.rounds_left ? ` and ${counted(fire.rounds_left, "more round")}` : ""}`,
    ...openHints(view)
      .filter((hint) => hint.square === square)
      .slice(-2)
      .map((hint) => `The ${hint.quarry} ${hint.stale ? "was" : "is"} ${hint.band}: ${spanOf(hint)}`),
    agreed(view, quarry).some((cell) => cell.x === x && cell.y === y) && `Fits every hint to the ${quarry}`,
    view.phase === "lurking" && view.explored[y]?.[x] === "1" && "Explored",
  ];
  return `${parts.filter(Boolean).join(". ")}.`;
}
