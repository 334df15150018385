import { useMemo } from "preact/hooks";
import type { Backdrop } from "../../generated/cabour";
import { usePicture } from "../../ui/Picture";
import { Emblem } from "./Marks";
import { at, cellsOf, coastline, gridOf, nameOf, outline, SIDE, sizeOf } from "./squares";
import { HOLE, Landscape, Stones } from "./Terrain";
import { type Legend, TERRAINS } from "./terrains";
import { viewBoxOf } from "./Viewport";

type Props = {
  rows: string[];
  legend: Legend;
  backdrop?: Backdrop | null;
  /** The terrain that the picture shows. */
  firstRows?: string[] | null;
};

/** The terrain, drawn, or else marked over a picture once that has come. */
export function Ground({ rows, legend, backdrop, firstRows }: Props) {
  const url = usePicture(backdrop?.image);
  const size = sizeOf(rows);
  const terrain = useMemo(
    () => (
      <svg viewBox={viewBoxOf(size)} aria-hidden="true">
        {url ? <Markings rows={rows} legend={legend} /> : <Landscape rows={rows} legend={legend} />}
        {url && firstRows && <Wreckage rows={rows} legend={legend} firstRows={firstRows} />}
        <rect class="neatline" width={size.x * SIDE} height={size.y * SIDE} />
      </svg>
    ),
    [rows.join(), firstRows?.join(), url],
  );
  return (
    <>
      {url && backdrop && (
        <img class="backdrop" src={url} alt="" decoding="async" style={placeOf(backdrop)} />
      )}
      {terrain}
    </>
  );
}

/** Where the picture lies, given where the grid lies on it. */
function placeOf({ left, top, right, bottom }: Backdrop) {
  const [across, down] = [100 / (right - left), 100 / (bottom - top)];
  return { left: `${-left * across}%`, top: `${-top * down}%`, width: `${across}%`, height: `${down}%` };
}

/** A faint wash for each kind of terrain, with an edge, and its sign in the corner of each square. */
function Markings({ rows, legend }: Props) {
  const cells = cellsOf(rows);
  const grid = gridOf(sizeOf(rows)).join("");
  return (
    <g class="markings">
      <path class="grid-light" d={grid} transform="translate(.7 .7)" />
      <path class="grid-dark" d={grid} />
      {Object.entries(legend).map(([letter, kind]) => {
        const shape = kind !== "ground" && outline(cells.filter(({ x, y }) => rows[y]?.[x] === letter));
        return (
          shape && (
            <g key={kind} data-terrain={kind} style={{ color: TERRAINS[kind].tint }}>
              <pattern id={`sign-${kind}`} width={SIDE} height={SIDE} patternUnits="userSpaceOnUse">
                <g class="sign" transform="translate(10 30)">
                  <circle r="7.500" />
                  <Emblem of={TERRAINS[kind].icon} size={11} />
                </g>
              </pattern>
              <path class="wash" d={shape} />
              <path class="edge" d={shape} fill={`url(#sign-${kind})`} />
            </g>
          )
        );
      })}
    </g>
  );
}

/** Hides what the picture still shows standing. */
function Wreckage({ rows, legend, firstRows }: Props) {
  const changed = cellsOf(rows).filter(({ x, y }) => rows[y]?.[x] !== firstRows?.[y]?.[x]);
  const now = (kind: string) => changed.filter(({ x, y }) => legend[rows[y]?.[x] ?? ""] === kind);
  return (
    <g class="wreckage">
      <path class="fallen-in" d={coastline(now("chasm"), 3)} />
      <path class="razed" d={outline(now("rubble"))} />
      <Stones cells={now("rubble")} count={12} />
      {now("hollow").map((cell) => (
        <path key={nameOf(cell)} class="hollow" transform={at(nameOf(cell))} d={HOLE} />
      ))}
    </g>
  );
}
