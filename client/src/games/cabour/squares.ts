export type Point = { x: number; y: number };

/** One square's side, in the map's own units. */
export const SIDE = 40;

export const cellOf = (square: string): Point => ({
  x: square.charCodeAt(0) - 65,
  y: Number(square.slice(1)) - 1,
});

export const columnName = (x: number): string => String.fromCharCode(65 + x);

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

/** The borders of a set of squares, as loops of corners. */
function borders(cells: Point[]): Point[][] {
  const inside = new Set(cells.map(({ x, y }) => `${x},${y}`));
  const edges: [Point, Point][] = [];
  for (const { x, y } of cells) {
    const corner = (across: number, down: number) => ({ x: x + across, y: y + down });
    if (!inside.has(`${x},${y - 1}`)) edges.push([corner(0, 0), corner(1, 0)]);
    if (!inside.has(`${x + 1},${y}`)) edges.push([corner(1, 0), corner(1, 1)]);
    if (!inside.has(`${x},${y + 1}`)) edges.push([corner(1, 1), corner(0, 1)]);
    if (!inside.has(`${x - 1},${y}`)) edges.push([corner(0, 1), corner(0, 0)]);
  }
  const loops: Point[][] = [];
  while (edges.length) {
    const loop: Point[] = [];
    for (let edge = edges.pop(); edge; ) {
      const [from, to] = edge;
      loop.push(from);
      const next = edges.findIndex(([start]) => start.x === to.x && start.y === to.y);
      edge = next < 0 ? undefined : edges.splice(next, 1)[0];
    }
    loops.push(loop);
  }
  return loops;
}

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
