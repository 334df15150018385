import { range } from "../../ui/words";

export type Point = { x: number; y: number };

/** One square's side, in the map's own units. */
export const SIDE = 40;

export const between = (least: number, value: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** Columns run from A to Z, and on from AA. */
export function cellOf(square: string): Point {
  const [, letters = "A", row = "1"] = /^([A-Z]+)(\d+)$/.exec(square) ?? [];
  return {
    x: [...letters].reduce((x, letter) => x * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    y: Number(row) - 1,
  };
}

export const columnName = (x: number): string =>
  (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(65 + (x % 26));

export const nameOf = ({ x, y }: Point): string => `${columnName(x)}${y + 1}`;

/** The middle of a token `size` squares across, whose top left square is named. */
export function middleOf(square: string, size = 1): Point {
  const { x, y } = cellOf(square);
  return { x: (x + size / 2) * SIDE, y: (y + size / 2) * SIDE };
}

export function at(square: string, size = 1): string {
  const { x, y } = middleOf(square, size);
  return `translate(${x} ${y})`;
}

/** A map's columns and rows. */
export const sizeOf = (rows: string[]): Point => ({ x: rows[0]?.length ?? 0, y: rows.length });

export const cellUnder = ({ x, y }: Point): Point => ({ x: Math.floor(x / SIDE), y: Math.floor(y / SIDE) });

export const isOn = (size: Point, { x, y }: Point): boolean => x >= 0 && x < size.x && y >= 0 && y < size.y;

/** The square one step on, unless that is off the map. */
export function stepped(size: Point, square: string, step: Point): string {
  const { x, y } = cellOf(square);
  return nameOf({ x: between(0, x + step.x, size.x - 1), y: between(0, y + step.y, size.y - 1) });
}

/** The squares on a straight line, so that a quick stroke leaves no gaps. */
export function lineOf(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const along = (start: number, end: number, step: number) =>
    start + Math.round(((end - start) * step) / (steps || 1));
  return range(steps + 1).map((step) => ({ x: along(from.x, to.x, step), y: along(from.y, to.y, step) }));
}

export const cellsOf = (rows: string[]): Point[] =>
  rows.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));

export function covers(corner: string, size: number, square: string): boolean {
  const [from, to] = [cellOf(corner), cellOf(square)];
  return [to.x - from.x, to.y - from.y].every((offset) => offset >= 0 && offset < size);
}

export const lineThrough = (squares: string[]): string =>
  squares.map((square, step) => `${step ? "L" : "M"}${middleOf(square).x} ${middleOf(square).y}`).join("");

/** A steady number from −1 to 1 for a place, so that the map looks drawn by hand, and always the same. */
export function wobble({ x, y }: Point, salt = 0): number {
  const noise = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return 2 * (noise - Math.floor(noise)) - 1;
}

const keyOf = (x: number, y: number) => y * 1024 + x;

/** The borders of a set of squares, as loops of corners. */
function borders(cells: Point[]): Point[][] {
  const inside = new Map(cells.map((cell) => [keyOf(cell.x, cell.y), cell]));
  const onward = new Map<number, Point[]>();
  const edge = (x: number, y: number, to: Point) =>
    onward.set(keyOf(x, y), [...(onward.get(keyOf(x, y)) ?? []), to]);
  for (const { x, y } of inside.values()) {
    if (!inside.has(keyOf(x, y - 1))) edge(x, y, { x: x + 1, y });
    if (!inside.has(keyOf(x + 1, y))) edge(x + 1, y, { x: x + 1, y: y + 1 });
    if (!inside.has(keyOf(x, y + 1))) edge(x + 1, y + 1, { x, y: y + 1 });
    if (!inside.has(keyOf(x - 1, y))) edge(x, y + 1, { x, y });
  }
  const loops: Point[][] = [];
  for (const ways of onward.values()) {
    const loop: Point[] = [];
    for (let to = ways.shift(); to; to = onward.get(keyOf(to.x, to.y))?.shift()) loop.push(to);
    if (loop.length) loops.push(loop);
  }
  return loops;
}

/** The lines between a map's squares. */
export const gridOf = (size: Point): string[] => [
  ...range(size.x + 1).map((x) => `M${x * SIDE} 0V${size.y * SIDE}`),
  ...range(size.y + 1).map((y) => `M0 ${y * SIDE}H${size.x * SIDE}`),
];

export const outline = (cells: Point[]): string =>
  borders(cells)
    .map((loop) => `M${loop.map(({ x, y }) => `${x * SIDE} ${y * SIDE}`).join("L")}Z`)
    .join("");

export const areaOf = (squares: string[]): string => outline(squares.map(cellOf));

/** The same border, rounded and a little unsteady. */
export function coastline(cells: Point[], roughness = 5): string {
  return borders(cells)
    .map((loop) => {
      const points = loop.map((corner) => ({
        x: corner.x * SIDE + roughness * wobble(corner),
        y: corner.y * SIDE + roughness * wobble(corner, 1),
      }));
      const after = (place: number) => {
        const [one, next] = [points.at(place), points[(place + 1) % points.length]];
        return one && next ? `${(one.x + next.x) / 2} ${(one.y + next.y) / 2}` : "";
      };
      return `M${after(-1)}${points.map(({ x, y }, place) => `Q${x} ${y} ${after(place)}`).join("")}Z`;
    })
    .join("");
}
