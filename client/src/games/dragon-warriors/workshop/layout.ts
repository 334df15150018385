// Lays a directed graph out in rows, from the top down (Sugiyama's method). It knows nothing of scenes.

type Size = { width: number; height: number };
/** `x` and `y` are its middle. */
export type Box = Size & { x: number; y: number };
export type Edge = { from: number; to: number; label: Size };
/** `path` is SVG. An edge that `loops` leads back up the page. */
type Route = { path: string; label: Box; loops: boolean };
export type Layout = Size & { boxes: Box[]; routes: Route[] };

/** A place in a row: a node, an edge's label, or a point that long edges pass through. */
type Slot = Box & { row: number; above: Set<Slot>; below: Set<Slot> };

const GAP = 12;
const ROW_GAP = 20;
/** An edge ends straight, under its arrowhead. */
const ARROW = 8;
const MARGIN = 14;
const ORDERING_SWEEPS = 4;
const PLACING_SWEEPS = 9;
/** How far from a node's middle a loop meets it, as a share of its width. */
const LOOP_PORT = 0.32;

export function layOut(nodes: Size[], edges: Edge[]): Layout {
  const leaving = nodes.map((): Edge[] => []);
  for (const edge of edges) leaving[edge.from]?.push(edge);
  const { visited, ranks, loops } = rank(leaving);

  // Nodes take the even rows, and labels the odd ones.
  const rows: Slot[][] = [];
  function place(row: number, size: Size): Slot {
    const slot = { ...size, x: 0, y: 0, row, above: new Set<Slot>(), below: new Set<Slot>() };
    while (rows.length <= row) rows.push([]);
    rows[row]?.push(slot);
    return slot;
  }
  const slots: Slot[] = [];
  for (const node of visited) slots[node] = place(2 * (ranks[node] ?? 0), nodes[node] as Size);

  // Long edges to one node run together, which keeps a large graph narrow and quick to lay out.
  const lanes = new Map<string, Slot>();
  const chains = new Map<Edge, Slot[]>();
  for (const edge of visited.flatMap((node) => leaving[node] ?? [])) {
    const [from, to] = [slots[edge.from], slots[edge.to]] as [Slot, Slot];
    const step = to.row < from.row ? -1 : 1;
    const chain = [from, place(from.row + step, edge.label)];
    for (let row = from.row + 2 * step; (to.row - row) * step > 0; row += step) {
      const key = `${edge.to} ${row}`;
      const lane = lanes.get(key) ?? place(row, { width: 2, height: 0 });
      lanes.set(key, lane);
      chain.push(lane);
    }
    chain.push(to);
    for (const [at, slot] of chain.slice(1).entries()) join(chain[at] as Slot, slot);
    chains.set(edge, chain);
  }

  order(rows);
  const size = position(rows);
  const routes = edges.map((edge) => {
    const chain = chains.get(edge) as Slot[];
    return { path: trace(chain, loops.has(edge)), label: chain[1] as Slot, loops: loops.has(edge) };
  });
  return { ...size, boxes: slots, routes };
}

/** Each node's row, which is below all that lead to it, once the edges that close a loop are set aside. */
function rank(leaving: Edge[][]) {
  const visited = new Set<number>();
  const finished = new Set<number>();
  const loops = new Set<Edge>();
  function visit(node: number) {
    visited.add(node);
    for (const edge of leaving[node] ?? []) {
      if (!visited.has(edge.to)) visit(edge.to);
      else if (!finished.has(edge.to)) loops.add(edge);
    }
    finished.add(node);
  }
  for (const node of leaving.keys()) if (!visited.has(node)) visit(node);
  const ranks = leaving.map(() => 0);
  for (const node of [...finished].reverse())
    for (const edge of leaving[node] ?? [])
      if (!loops.has(edge)) ranks[edge.to] = Math.max(ranks[edge.to] ?? 0, (ranks[node] ?? 0) + 1);
  return { visited: [...visited], ranks, loops };
}

function join(one: Slot, other: Slot): void {
  const [upper, lower] = one.row < other.row ? [one, other] : [other, one];
  upper.below.add(lower);
  lower.above.add(upper);
}

const mean = (numbers: number[]) => numbers.reduce((sum, one) => sum + one, 0) / numbers.length;

/** The middle of these neighbours, or where the slot already is if it has none. */
const pull = (slot: Slot, neighbours: Iterable<Slot>) => {
  const places = [...neighbours].map(({ x }) => x);
  return places.length ? mean(places) : slot.x;
};

/** Down the rows and up them by turns, with the side of each slot that has just been settled. */
function* sweeps(rows: Slot[][], count: number): Generator<[Slot[], "above" | "below"]> {
  for (let sweep = 0; sweep < count; sweep++) {
    const isDown = sweep % 2 === 0;
    for (const row of isDown ? rows : rows.toReversed()) yield [row, isDown ? "above" : "below"];
  }
}

/** Sorts each row by where its neighbours are, so that few edges cross. */
function order(rows: Slot[][]): void {
  function number(row: Slot[]) {
    for (const [at, slot] of row.entries()) slot.x = (at + 0.5) / row.length;
  }
  rows.forEach(number);
  for (const [row, side] of sweeps(rows, ORDERING_SWEEPS + 1)) {
    for (const slot of row) slot.x = pull(slot, slot[side]);
    number(row.sort((one, other) => one.x - other.x));
  }
}

/** Puts a row's slots as near to where they are `wanted` as they can be without touching. */
function spread(row: Slot[], wanted: number[]): void {
  // Neighbours that would overlap are pooled into a run, which moves as one.
  const runs: { slots: Slot[]; width: number; left: number }[] = [];
  for (const [at, slot] of row.entries()) {
    const width = slot.width + GAP;
    let run = { slots: [slot], width, left: (wanted[at] ?? 0) - width / 2 };
    for (let last = runs.at(-1); last && last.left + last.width > run.left; last = runs.at(-1)) {
      runs.pop();
      const slots = [...last.slots, ...run.slots];
      const left =
        (last.left * last.slots.length + (run.left - last.width) * run.slots.length) / slots.length;
      run = { slots, width: last.width + run.width, left };
    }
    runs.push(run);
  }
  for (let { slots, left } of runs) {
    for (const slot of slots) {
      slot.x = left + (slot.width + GAP) / 2;
      left += slot.width + GAP;
    }
  }
}

function position(rows: Slot[][]): Size {
  for (const row of rows) spread(row, []);
  for (const [row, side] of sweeps(rows, PLACING_SWEEPS))
    spread(
      row,
      row.map((slot) => pull(slot, slot[side])),
    );
  const all = rows.flat();
  const left = all.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity) - MARGIN;
  let [width, top] = [0, MARGIN];
  for (const row of rows) {
    const height = Math.max(0, ...row.map((slot) => slot.height));
    for (const slot of row) {
      slot.x = Math.round(slot.x - left);
      slot.y = top + height / 2;
      // A line runs straight through the whole of its row, clear of the nodes and labels beside it.
      if (slot.row % 2 || !slot.height) slot.height = height;
      width = Math.max(width, slot.x + slot.width / 2 + MARGIN);
    }
    top += height + ROW_GAP;
  }
  return { width, height: top - ROW_GAP + MARGIN };
}

function trace(chain: Slot[], loops: boolean): string {
  const [from, label, to] = [chain[0], chain[1], chain.at(-1)] as [Slot, Slot, Slot];
  if (from === to) {
    const [bottom, reach] = [from.y + from.height / 2, LOOP_PORT * from.width];
    return `M${from.x - reach / 2} ${bottom}Q${label.x - reach} ${label.y} ${label.x} ${label.y}T${from.x + reach / 2} ${bottom}`;
  }
  const way = loops ? -1 : 1;
  const port = (node: Slot, toward: Slot) =>
    node.x + (loops ? (toward.x < node.x ? -LOOP_PORT : LOOP_PORT) * node.width : 0);
  let [x, y] = [port(from, label), from.y + (way * from.height) / 2];
  let path = `M${x} ${y}`;
  for (const slot of chain.slice(1)) {
    const [nextX, nextY] = [
      slot === to ? port(to, chain.at(-2) as Slot) : slot.x,
      slot.y - way * (slot.height / 2 + (slot === to ? ARROW : 0)),
    ];
    const middle = (y + nextY) / 2;
    path += `C${x} ${middle} ${nextX} ${middle} ${nextX} ${nextY}`;
    [x, y] = [nextX, nextY + way * (slot === to ? ARROW : slot.height)];
    path += `V${y}`;
  }
  return path;
}
