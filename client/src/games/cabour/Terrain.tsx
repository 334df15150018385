import { range } from "../../ui/words";
import { at, cellsOf, coastline, gridOf, nameOf, outline, type Point, SIDE, sizeOf, wobble } from "./squares";
import type { Legend } from "./terrains";

export const HOLE = "M-14-11l7-4 4 4 8-5 3 6 7 1-3 8 4 7-7 3-1 6-9-4-8 3 1-8-7-4 4-6z";

/** The terrain as if drawn by hand. */
export function Landscape({ rows, legend }: { rows: string[]; legend: Legend }) {
  const [columns, cells] = [rows[0]?.length ?? 0, cellsOf(rows)];
  const kindAt = (x: number, y: number) => legend[rows[y]?.[x] ?? ""] ?? "";
  const all = (...kinds: string[]) => cells.filter(({ x, y }) => kinds.includes(kindAt(x, y)));
  const sides = ({ x, y }: Point) => [kindAt(x, y - 1), kindAt(x + 1, y), kindAt(x, y + 1), kindAt(x - 1, y)];
  // The chasm runs on past the edge of the page, and the hill under what is built on it.
  const gulf = all("chasm", "bridge").flatMap(({ x, y }) => [
    { x, y },
    ...(y === 0 ? [{ x, y: -1 }] : y === rows.length - 1 ? [{ x, y: y + 1 }] : []),
  ]);
  const built = all("tower", "hollow", "rubble").filter(
    (cell) => sides(cell).filter((k) => k === "hill").length > 1,
  );
  const [chasm, hill] = [coastline(gulf, 6), coastline([...all("hill"), ...built], 4)];
  const towers = outline(all("tower", "hollow"));
  const each = (kind: string, draw: (cell: Point) => preact.ComponentChildren) =>
    all(kind).map((cell) => (
      <g key={nameOf(cell)} class={kind} transform={at(nameOf(cell))}>
        {draw(cell)}
      </g>
    ));
  return (
    <g>
      <defs>
        {Object.entries({ chasm, hill, towers }).map(([name, shape]) => (
          <clipPath key={name} id={`in-${name}`}>
            <path d={shape} />
          </clipPath>
        ))}
        <pattern id="boards" width="40" height="16" patternUnits="userSpaceOnUse">
          <path class="wood" d="M0 0h40v16H0z" />
          <path class="seam" d="M0 .5h40M0 8.500h40M12 0v8M31 8v8" />
        </pattern>
        <radialGradient id="meadow">
          <stop offset="0" stop-color="#7d8f45" stop-opacity=".3" />
          <stop offset="1" stop-color="#7d8f45" stop-opacity="0" />
        </radialGradient>
        <radialGradient id="foxing" r=".75">
          <stop offset=".55" stop-color="#5c3410" stop-opacity="0" />
          <stop offset="1" stop-color="#5c3410" stop-opacity=".38" />
        </radialGradient>
      </defs>
      <rect class="land" width={columns * SIDE} height={rows.length * SIDE} />
      {all("tree").map((cell) => (
        <circle key={nameOf(cell)} cx={middle(cell).x} cy={middle(cell).y} r="78" fill="url(#meadow)" />
      ))}
      <rect width={columns * SIDE} height={rows.length * SIDE} fill="url(#foxing)" />
      <path class="grass" d={all("ground").map(tuft).join("")} />
      <path class="hachures" d={hill} />
      <g clip-path="url(#in-hill)">
        <path d={hill} fill="#cbc68a" />
        <Contours
          shape={hill}
          bands={[
            [58, "#7c7442"],
            [56, "#bcba7a"],
            [28, "#7c7442"],
            [26, "#abad6c"],
            [3, "#56502b"],
          ]}
        />
      </g>
      <path class="grid" d={gridOf(sizeOf(rows)).join("")} />
      <path class="brink" d={chasm} />
      <g clip-path="url(#in-chasm)">
        <path d={chasm} fill="#120d12" />
        <Contours
          shape={chasm}
          bands={[
            [58, "#21181b"],
            [44, "#382822"],
            [30, "#57402e"],
            [15, "#86664a"],
          ]}
        />
        <path class="crags" d={chasm} />
        <Contours shape={chasm} bands={[[4, "#2c1e13"]]} />
      </g>
      {each("bridge", (cell) => {
        const [north, east, south, west] = sides(cell);
        const upright = east === "chasm" && west === "chasm" && north !== "chasm" && south !== "chasm";
        return <Bridge cell={cell} upright={upright} />;
      })}
      <g class="rubble">
        <Stones cells={all("rubble")} count={9} />
      </g>
      <Ruins cells={all("ruin")} joinsOf={(cell) => sides(cell).map((kind) => kind === "ruin")} />
      <path class="shade" d={towers} transform="translate(7 8)" />
      <path d={towers} fill="url(#boards)" />
      {each("hollow", () => (
        <path d={HOLE} />
      ))}
      <g clip-path="url(#in-towers)">
        <Contours
          shape={towers}
          bands={[
            [22, "#0003"],
            [17, "#2c1e13"],
            [15, "#8b8578"],
          ]}
        />
        <path class="battlements" d={towers} />
        <Contours shape={towers} bands={[[3, "#2c1e13"]]} />
      </g>
      <Trees cells={all("tree")} />
    </g>
  );
}

/** Ever thinner strokes of one shape. Clipped to it, they step down from its edge. */
function Contours({ shape, bands }: { shape: string; bands: [number, string][] }) {
  return (
    <g fill="none">
      {bands.map(([width, colour]) => (
        <path key={width} d={shape} stroke={colour} stroke-width={width} />
      ))}
    </g>
  );
}

function tuft(cell: Point): string {
  const start = `M${(cell.x + 0.5) * SIDE + 12 * wobble(cell, 2)} ${(cell.y + 0.5) * SIDE + 12 * wobble(cell, 3)}`;
  const luck = wobble(cell, 4);
  return luck > 0.45 ? `${start}l-2-4m4 4v-6m2 6l2-4` : luck < -0.6 ? `${start}h1m4 3h1m-7 2h.5` : "";
}

function Bridge({ cell, upright }: { cell: Point; upright: boolean }) {
  return (
    <g transform={upright ? "rotate(90)" : undefined}>
      {range(6).map((plank) => (
        <rect key={plank} x={plank * 7.5 - 22} y={1.5 * wobble(cell, plank) - 14} width="6.500" height="28" />
      ))}
      <path d="M-24-11h48M-24 11h48" />
    </g>
  );
}

// Stones, ruins and trees are a few long paths. A shape with a transform of its own costs time on every pan.

const middle = ({ x, y }: Point, right = 0, down = 0): Point => ({
  x: (x + 0.5) * SIDE + right,
  y: (y + 0.5) * SIDE + down,
});
const spot = ({ x, y }: Point, right = 0, down = 0) => `${(x + right).toFixed(1)} ${(y + down).toFixed(1)}`;

const STONE = [
  [-4, -2],
  [0, -4],
  [4, -2],
  [4, 2],
  [-2, 3],
] as const;

export function Stones({ cells, count }: { cells: Point[]; count: number }) {
  if (!cells.length) return null;
  function stone(cell: Point, number: number): string {
    const centre = middle(cell, 14 * wobble(cell, number), 14 * wobble(cell, number + 20));
    const [angle, size] = [number * 1.17, 0.85 + 0.3 * wobble(cell, number + 40)];
    const [cos, sin] = [size * Math.cos(angle), size * Math.sin(angle)];
    return `M${STONE.map(([x, y]) => spot(centre, x * cos - y * sin, x * sin + y * cos)).join("L")}z`;
  }
  return (
    <g class="stones">
      <path d={cells.flatMap((cell) => range(count).map((number) => stone(cell, number))).join("")} />
    </g>
  );
}

/** Broken walls, each of which reaches towards the ruins beside it. */
function Ruins({ cells, joinsOf }: { cells: Point[]; joinsOf: (cell: Point) => boolean[] }) {
  function wall(cell: Point): string {
    const [joins, centre] = [joinsOf(cell), middle(cell)];
    const first = Math.max(0, joins.indexOf(true));
    const stump = joins.filter(Boolean).length > 1 ? -1 : (first + (wobble(cell) > 0 ? 1 : 3)) % 4;
    const arms = range(4).filter((side) => joins[side] || side === first || side === stump);
    return arms
      .map((side, place) => {
        const length = joins[side] ? 20.5 : 17;
        const end = spot(centre, [0, length, 0, -length][side], [-length, 0, length, 0][side]);
        return place ? `L${end}M${spot(centre)}` : `M${end}L${spot(centre)}`;
      })
      .join("");
  }
  const paving = (cell: Point) =>
    `M${spot(middle(cell), -14, -19)}h28q5 0 5 5v28q0 5-5 5h-28q-5 0-5-5v-28q0-5 5-5z`;
  const walls = cells.map(wall).join("");
  return (
    <g class="ruin">
      <path class="paving" d={cells.map(paving).join("")} />
      <Stones cells={cells} count={4} />
      <path class="wall-shade" d={walls} transform="translate(3 4)" />
      <path class="wall-ink" d={walls} />
      <path class="wall" d={walls} />
    </g>
  );
}

function Trees({ cells }: { cells: Point[] }) {
  const crown = (radius: number) => (cell: Point) =>
    range(10)
      .map((lobe) => {
        const angle = ((lobe % 9) * 2 * Math.PI) / 9 + wobble(cell);
        const reach = radius * (1 + 0.1 * wobble(cell, lobe % 9));
        const bend = (radius / 2.6).toFixed(1);
        return (
          (lobe ? `A${bend} ${bend} 0 0 1 ` : "M") +
          spot(middle(cell), reach * Math.cos(angle), reach * Math.sin(angle))
        );
      })
      .join("");
  const crowns = (isDark: boolean) =>
    cells
      .filter((cell) => wobble(cell, 7) > 0 === isDark)
      .map(crown(16))
      .join("");
  return (
    <g class="tree">
      <path class="shade" d={cells.map(crown(16)).join("")} transform="translate(4 5)" />
      <path class="crown" d={crowns(true)} fill="#55713c" />
      <path class="crown" d={crowns(false)} fill="#66773a" />
      <path class="sunlit" d={cells.map(crown(9)).join("")} transform="translate(-3 -3)" />
    </g>
  );
}
