import type { BattleMap } from "../../../generated/cabour-pack";
import { range } from "../../../ui/words";
import { shifted } from "../laying/LineUp";
import { cellOf, cellsOf, isOn, nameOf, type Point, sizeOf } from "../squares";
import type { Legend } from "../terrains";

/** The letters that a pack's rows are written in. */
export const LEGEND: Legend = {
  ".": "ground",
  T: "tower",
  r: "ruin",
  t: "tree",
  h: "hill",
  "~": "chasm",
  "=": "bridge",
  o: "hollow",
  x: "rubble",
};
export const OPEN = ".";

const drawn = (size: Point, letterAt: (cell: Point) => string | undefined): string[] =>
  range(size.y).map((y) =>
    range(size.x)
      .map((x) => letterAt({ x, y }) ?? OPEN)
      .join(""),
  );

export const blank = (size: Point): string[] => drawn(size, () => OPEN);

/** Rows from a file may be ragged, or hold letters that mean nothing. */
export const evened = (rows: string[]): string[] =>
  drawn({ x: Math.max(1, ...rows.map((row) => row.length)), y: rows.length }, ({ x, y }) =>
    LEGEND[rows[y]?.[x] ?? ""] ? rows[y]?.[x] : OPEN,
  );

export function painted(rows: string[], cells: Point[], letter: string): string[] {
  const squares = new Set(cells.map(nameOf));
  return drawn(sizeOf(rows), (cell) => (squares.has(nameOf(cell)) ? letter : rows[cell.y]?.[cell.x]));
}

export function rectangleOf(one: Point, other: Point): Point[] {
  const span = (from: number, to: number) => range(Math.abs(to - from) + 1, Math.min(from, to));
  return span(one.y, other.y).flatMap((y) => span(one.x, other.x).map((x) => ({ x, y })));
}

/** The squares of one terrain that join this one, side to side. */
export function regionOf(rows: string[], start: Point): Point[] {
  const letter = rows[start.y]?.[start.x];
  const region = new Map([[nameOf(start), start]]);
  for (const { x, y } of region.values()) {
    const beside = [-1, 1].flatMap((step) => [
      { x: x + step, y },
      { x, y: y + step },
    ]);
    for (const cell of beside)
      if (letter && rows[cell.y]?.[cell.x] === letter) region.set(nameOf(cell), cell);
  }
  return [...region.values()];
}

/** Resizes a map, and remembers what it cuts off, so that making the map larger again brings that back. */
export class Resizer {
  private letters = new Map<string, string | undefined>();
  private origin = { x: 0, y: 0 };
  private last = "";

  forget(): void {
    this.letters.clear();
  }

  /** With `atStart`, squares come and go at the top and the left. The picture and the markers stay with the terrain. */
  resized(map: BattleMap, size: Point, atStart = false): BattleMap {
    const was = sizeOf(map.rows);
    // An undo has come between.
    if (this.last !== nameOf(was)) this.forget();
    this.last = nameOf(size);
    const key = ({ x, y }: Point) => `${x - this.origin.x},${y - this.origin.y}`;
    for (const cell of cellsOf(map.rows)) this.letters.set(key(cell), map.rows[cell.y]?.[cell.x]);
    const more = { x: size.x - was.x, y: size.y - was.y };
    const shift = atStart ? more : { x: 0, y: 0 };
    this.origin = { x: this.origin.x + shift.x, y: this.origin.y + shift.y };

    const moved = (square: string) => {
      const { x, y } = cellOf(square);
      return square && nameOf({ x: Math.max(0, x + shift.x), y: Math.max(0, y + shift.y) });
    };
    const { left, top, right, bottom, image } = map.backdrop;
    const [across, down] = [(more.x * (right - left)) / was.x, (more.y * (bottom - top)) / was.y];
    const edges = atStart ? { left: -across, top: -down } : { right: across, bottom: down };
    return {
      rows: drawn(size, (cell) => this.letters.get(key(cell))),
      backdrop: image ? shifted(map.backdrop, edges) : map.backdrop,
      start: moved(map.start),
      entrances: map.entrances.map(moved),
      relic: moved(map.relic),
    };
  }
}

export type MarkerKind = "start" | "entrances" | "relic";
export type Marker = { kind: MarkerKind; square: string; name: string; number?: number };

export const markersOf = (map: BattleMap): Marker[] =>
  [
    { kind: "start" as const, square: map.start, name: "The heroes’ start" },
    ...map.entrances.map((square, at) => ({
      kind: "entrances" as const,
      square,
      name: `Entrance ${at + 1}`,
      number: at + 1,
    })),
    { kind: "relic" as const, square: map.relic, name: "The relic" },
  ].filter(({ square }) => square);

/** Puts a marker on a square, or with none takes it away. An entrance with no number is a new one. */
export function placed(
  map: BattleMap,
  { kind, number }: Pick<Marker, "kind" | "number">,
  square = "",
): BattleMap {
  if (kind !== "entrances") return { ...map, [kind]: square };
  const at = number ? number - 1 : map.entrances.length;
  return { ...map, entrances: map.entrances.toSpliced(at, 1, ...(square ? [square] : [])) };
}

/** Leaves to chance the markers that a smaller map has no room for. */
export function withoutStrays(map: BattleMap): BattleMap {
  const fits = (square: string) => isOn(sizeOf(map.rows), cellOf(square));
  const kept = (square: string) => (fits(square) ? square : "");
  return { ...map, start: kept(map.start), entrances: map.entrances.filter(fits), relic: kept(map.relic) };
}
