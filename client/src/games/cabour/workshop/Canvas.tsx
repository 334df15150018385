import { useState } from "preact/hooks";
import type { BattleMap } from "../../../generated/cabour-pack";
import type { Finding } from "../../../generated/packs";
import { shapeAt, usePack } from "../../../workshop/context";
import { useFindings } from "../../../workshop/kit/fields";
import { valueAt } from "../../../workshop/paths";
import { Camera } from "../camera";
import { useFresh } from "../encounter";
import { Ground } from "../Ground";
import type { Drag } from "../gestures";
import { Camp, Secret } from "../Marks";
import {
  areaOf,
  at,
  between,
  cellOf,
  cellUnder,
  isOn,
  lineOf,
  middleOf,
  nameOf,
  outline,
  type Point,
  sizeOf,
  stepped,
} from "../squares";
import { TERRAINS } from "../terrains";
import { Viewport } from "../Viewport";
import { LEGEND, type Marker, markersOf, painted, placed, rectangleOf, regionOf } from "./edits";
import { adviceFor, type Held, paints } from "./Palette";
import { useMap } from "./useMap";

/** A drag in progress. Nothing reaches the pack until it ends. */
type Sketch = { cells?: Point[]; map?: BattleMap };

/** The square that a finding's field holds, or else those that it names. */
function squaresOf({ path, text }: Finding, map: BattleMap): string[] {
  const squaresIn = (words: unknown) =>
    (typeof words === "string" && words.match(/\b[A-Z]{1,2}\d{1,2}\b/g)) || [];
  const own = squaresIn(valueAt({ map }, path));
  return (own.length ? own : squaresIn(text)).filter((square) => isOn(sizeOf(map.rows), cellOf(square)));
}

/** The map, to paint and to put markers on. */
export function Canvas({ held }: { held: Held }) {
  const { tool, letter, width } = held;
  const { map, edit } = useMap();
  const mostEntrances = shapeAt(usePack().shape, ["map"])?.longest.entrances ?? Infinity;
  const findings = useFindings(["map"], true).map((one) => ({ ...one, squares: squaresOf(one, map) }));
  const size = sizeOf(map.rows);
  const [camera] = useState(() => new Camera(true));
  const [sketch, setSketch] = useState<Sketch>({});
  const [cursor, setCursor] = useFresh<string | undefined>([size, held], undefined);
  const [kept, keep] = useFresh<string | undefined>(size, undefined);
  const [corner, setCorner] = useFresh<Point | undefined>([size, tool], undefined);
  const [refusal, refuse] = useFresh([tool, map.entrances], "");
  const here = kept ?? stepped(size, map.start, { x: 0, y: 0 });
  function point(square: string) {
    setCursor(square);
    keep(square);
  }

  const nearest = (to: Point) => ({
    x: between(0, cellUnder(to).x, size.x - 1),
    y: between(0, cellUnder(to).y, size.y - 1),
  });
  const paint = (cells: Point[], group?: string) =>
    edit((now) => ({ ...now, rows: painted(now.rows, cells, letter) }), group);
  function dab({ x, y }: Point): Point[] {
    const [back, on] = [Math.floor((width - 1) / 2), Math.floor(width / 2)];
    return rectangleOf({ x: x - back, y: y - back }, { x: x + on, y: y + on }).filter((cell) =>
      isOn(size, cell),
    );
  }
  const markersAt = (square: string) => markersOf(map).filter((marker) => marker.square === square);

  /** False if there is no entrance left to place. */
  function apply(square: string) {
    const cell = cellOf(square);
    if (tool === "brush") paint(dab(cell));
    else if (tool === "fill") paint(regionOf(map.rows, cell));
    else if (tool === "rectangle") {
      if (corner) paint(rectangleOf(corner, cell));
      setCorner(corner ? undefined : cell);
    } else if (tool !== "move") {
      const there = markersAt(square).find(({ kind }) => kind === tool);
      if (there) edit((now) => placed(now, there));
      else if (tool === "entrances" && map.entrances.length >= mostEntrances) return false;
      else edit((now) => placed(now, { kind: tool }, square));
    }
    return true;
  }

  /** Shows each step of a drag, and keeps the last. */
  function sketching(step: (cell: Point) => Sketch, finish: (last: Sketch) => void): Drag {
    let [last, square]: [Sketch, string] = [{}, ""];
    return {
      move(to) {
        if (square === nameOf(nearest(to))) return;
        [last, square] = [step(nearest(to)), nameOf(nearest(to))];
        setSketch(last);
        point(square);
      },
      end() {
        finish(last);
        setSketch({});
        setCorner(undefined);
      },
      drop: () => setSketch({}),
    };
  }

  function carrying(marker: Marker): Drag {
    let square = marker.square;
    return sketching(
      (cell) => {
        square = nameOf(cell);
        return { map: placed(map, marker, square) };
      },
      () => edit((now) => placed(now, marker, square)),
    );
  }

  function grab(start: Point): Drag | undefined {
    let from = cellUnder(start);
    if (!isOn(size, from)) return undefined;
    const finish = ({ cells = [] }: Sketch) => paint(cells);
    if (tool === "rectangle") return sketching((to) => ({ cells: rectangleOf(from, to) }), finish);
    if (tool === "brush") {
      const stroke = new Map<string, Point>();
      return sketching((to) => {
        for (const cell of lineOf(from, to).flatMap(dab)) stroke.set(nameOf(cell), cell);
        from = to;
        return { cells: [...stroke.values()] };
      }, finish);
    }
    const markers = paints(tool) ? [] : markersAt(nameOf(from));
    const marker = markers.find(({ kind }) => kind === tool) ?? markers.at(-1);
    return marker && carrying(marker);
  }

  function onStep(step: Point, { shiftKey }: KeyboardEvent) {
    const to = stepped(size, here, step);
    const marker = markersAt(here).at(-1);
    if (shiftKey && paints(tool)) paint([here, to].map(cellOf).flatMap(dab), "keyboard stroke");
    else if (shiftKey && marker) edit((now) => placed(now, marker, to), "keyboard move");
    point(to);
    camera.reveal(middleOf(to));
  }

  function choose(square: string) {
    point(square);
    refuse(apply(square) ? "" : square);
  }

  function describe(square: string): string {
    const { x, y } = cellOf(square);
    const parts = [
      `${square}: ${TERRAINS[LEGEND[map.rows[y]?.[x] ?? ""] ?? "ground"].name.toLowerCase()}.`,
      ...markersAt(square).map(({ name }) => `${name}.`),
      ...findings.filter(({ squares }) => squares.includes(square)).map(({ text }) => text),
      refusal === square &&
        `All ${mostEntrances} entrances are placed. Drag one here, or tap one to remove it.`,
      corner && "Now choose the opposite corner.",
    ];
    return parts.filter(Boolean).join(" ");
  }

  const wet = sketch.cells ?? (corner && rectangleOf(corner, cellOf(here)));
  return (
    <div class="board">
      <Viewport
        camera={camera}
        size={size}
        label="The map. Arrow keys move the cursor, and Enter uses the tool. With Shift, they paint or carry a marker."
        isWorking={tool !== "move"}
        onTap={(to) => isOn(size, cellUnder(to)) && choose(nameOf(cellUnder(to)))}
        grab={grab}
        onStep={onStep}
        onEnter={() => choose(here)}
        onEscape={() => {
          setCorner(undefined);
          setCursor(undefined);
        }}
        ground={<Ground rows={map.rows} legend={LEGEND} backdrop={map.backdrop} />}
        status={cursor ? describe(cursor) : adviceFor(held)}
      >
        {wet && <path class="wet" d={outline(wet)} fill={TERRAINS[LEGEND[letter] ?? "ground"].tint} />}
        {markersOf(sketch.map ?? map)
          .filter(({ square }) => isOn(size, cellOf(square)))
          .map((marker) =>
            marker.kind === "start" ? (
              <Camp key={marker.name} {...marker} />
            ) : (
              <Secret key={marker.name} {...marker} />
            ),
          )}
        {cursor && <path class="cursor" d={areaOf([cursor])} />}
        {findings.flatMap(({ level, text, squares }) =>
          squares.map((square) => (
            <g key={square + text} class={`flaw ${level}`} data-square={square} transform={at(square)}>
              <rect x="-21" y="-21" width="42" height="42" rx="4" />
              <circle cx="-17" cy="-17" r="10" />
              <text x="-17" y="-11.500">
                {level === "mistake" ? "!" : "?"}
              </text>
            </g>
          )),
        )}
      </Viewport>
    </div>
  );
}
