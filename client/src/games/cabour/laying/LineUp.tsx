import { useEffect, useState } from "preact/hooks";
import type { Backdrop } from "../../../generated/cabour";
import { usePicture } from "../../../ui/Picture";
import { classes, range } from "../../../ui/words";
import { Camera } from "../camera";
import { between, type Point, SIDE } from "../squares";
import { Viewport } from "../Viewport";
import { type Alignment, SIDES } from "./files";
import { MapSize } from "./MapSize";

type Edge = Exclude<keyof Backdrop, "image">;
type Handle = { name: string; x: Edge[]; y: Edge[] };

const HANDLES: Handle[] = [
  { name: "top left corner", x: ["left"], y: ["top"] },
  { name: "top right corner", x: ["right"], y: ["top"] },
  { name: "bottom right corner", x: ["right"], y: ["bottom"] },
  { name: "bottom left corner", x: ["left"], y: ["bottom"] },
  { name: "whole grid", x: ["left", "right"], y: ["top", "bottom"] },
];
/** How near a handle a drag must begin, in pixels. */
const GRIP = 26;
/** These three are fractions of the picture. */
const MARGIN = 0.06;
const NARROWEST = 0.05;
const EDGES = { least: -2, most: 3 };

/** Moves some edges, as far as they can go. */
export function shifted(backdrop: Backdrop, by: Partial<Record<Edge, number>>): Backdrop {
  const to = (edge: Edge, least: number, most: number) =>
    by[edge] ? Number(between(least, backdrop[edge] + by[edge], most).toFixed(5)) : backdrop[edge];
  const far = (edge: Edge) => backdrop[edge] + (by[edge] ?? 0);
  const left = to("left", EDGES.least, Math.min(EDGES.most, far("right")) - NARROWEST);
  const top = to("top", EDGES.least, Math.min(EDGES.most, far("bottom")) - NARROWEST);
  const [right, bottom] = [
    to("right", left + NARROWEST, EDGES.most),
    to("bottom", top + NARROWEST, EDGES.most),
  ];
  return { ...backdrop, left, top, right, bottom };
}

const pulled = (backdrop: Backdrop, handle: Handle, by: Point) =>
  shifted(
    backdrop,
    Object.fromEntries([...handle.x.map((edge) => [edge, by.x]), ...handle.y.map((edge) => [edge, by.y])]),
  );

type Props = Alignment & { onChange: (alignment: Alignment) => void };

/** The picture holds still, and the grid is pulled over it and divided. */
export function LineUp(props: Props) {
  const url = usePicture(props.backdrop.image);
  const [picture, setPicture] = useState<HTMLImageElement>();
  useEffect(() => {
    const image = new Image();
    image.onload = () => setPicture(image);
    if (url) image.src = url;
    return () => {
      image.onload = null;
    };
  }, [url]);
  if (picture) return <Grid key={picture.src} picture={picture} {...props} />;
  return <p class="board line-up unready">Fetching the picture…</p>;
}

function Grid({ picture, size, backdrop: kept, onChange }: Props & { picture: HTMLImageElement }) {
  const [camera] = useState(() => new Camera(true));
  const [dragged, setDragged] = useState<Backdrop>();
  const [held, hold] = useState<Handle>();
  const backdrop = dragged ?? kept;
  // The picture's size in the camera's units, and the part of the plane that can be seen.
  const unit = (SIDES.most * SIDE) / Math.max(picture.width, picture.height);
  const span = { x: picture.width * unit, y: picture.height * unit };
  const [seen] = useState(() => {
    const [x, y] = [Math.min(0, kept.left) - MARGIN, Math.min(0, kept.top) - MARGIN];
    return {
      x,
      y,
      width: Math.max(1, kept.right) + MARGIN - x,
      height: Math.max(1, kept.bottom) + MARGIN - y,
    };
  });
  const xOf = (fraction: number) => (fraction - seen.x) * span.x;
  const yOf = (fraction: number) => (fraction - seen.y) * span.y;
  const mean = (edges: Edge[]) => edges.reduce((sum, edge) => sum + backdrop[edge], 0) / edges.length;
  const spotOf = (handle: Handle) => ({ x: xOf(mean(handle.x)), y: yOf(mean(handle.y)) });
  const handleAt = ({ x, y }: Point) =>
    HANDLES.find((handle) => Math.hypot(spotOf(handle).x - x, spotOf(handle).y - y) * camera.scale < GRIP);

  const { left, top, right, bottom } = backdrop;
  const lines = [
    ...range(size.x + 1).map(
      (x) => `M${xOf(left + (x * (right - left)) / size.x)} ${yOf(top)}V${yOf(bottom)}`,
    ),
    ...range(size.y + 1).map(
      (y) => `M${xOf(left)} ${yOf(top + (y * (bottom - top)) / size.y)}H${xOf(right)}`,
    ),
  ].join("");
  const squareRows = Math.round((size.x * (bottom - top) * span.y) / ((right - left) * span.x));
  const resize = (change: Partial<Point>) => onChange({ backdrop, size: { ...size, ...change } });

  function grab(start: Point) {
    const handle = handleAt(start);
    if (!handle) return undefined;
    let now = kept;
    hold(handle);
    return {
      move({ x, y }: Point) {
        const to = { x: between(0, x, seen.width * span.x), y: between(0, y, seen.height * span.y) };
        now = pulled(kept, handle, { x: (to.x - start.x) / span.x, y: (to.y - start.y) / span.y });
        setDragged(now);
      },
      end() {
        setDragged(undefined);
        onChange({ size, backdrop: now });
      },
      drop: () => setDragged(undefined),
    };
  }

  function next() {
    const handle = HANDLES[((held ? HANDLES.indexOf(held) : -1) + 1) % HANDLES.length];
    hold(handle);
    if (handle) camera.reveal(spotOf(handle));
  }

  return (
    <>
      <MapSize size={size} resize={resize} />
      <div class="board line-up">
        <Viewport
          camera={camera}
          size={{ x: (seen.width * span.x) / SIDE, y: (seen.height * span.y) / SIDE }}
          isUnruled
          label="The grid on its picture. Enter takes the next handle, arrow keys move it, and Shift moves it further."
          status={
            held
              ? `Arrow keys nudge the ${held.name}.`
              : "Drag the corners onto the picture’s own grid, then count its squares."
          }
          grab={grab}
          onTap={(point) => hold(handleAt(point))}
          onEnter={next}
          onEscape={() => hold(undefined)}
          onStep={({ x, y }, { shiftKey }) => {
            if (!held) return next();
            const pixels = shiftKey ? 10 : 1;
            const by = { x: (x * pixels) / picture.width, y: (y * pixels) / picture.height };
            onChange({ size, backdrop: pulled(kept, held, by) });
          }}
          ground={
            <img
              class="backdrop"
              src={picture.src}
              alt=""
              style={{
                left: `${(-100 * seen.x) / seen.width}%`,
                top: `${(-100 * seen.y) / seen.height}%`,
                width: `${100 / seen.width}%`,
                height: `${100 / seen.height}%`,
              }}
            />
          }
        >
          <path class="guide-shade" d={lines} />
          <path class="guide" d={lines} />
          {HANDLES.map((handle) => {
            const dot = `M${spotOf(handle).x} ${spotOf(handle).y}h.01`;
            return (
              <g
                key={handle.name}
                class={classes("handle", handle === held && "held")}
                data-handle={handle.name}
              >
                <path d={dot} />
                <path d={dot} />
                <path d={dot} />
              </g>
            );
          })}
        </Viewport>
      </div>
      {squareRows !== size.y && squareRows >= SIDES.least && squareRows <= SIDES.most && (
        <button type="button" onClick={() => resize({ y: squareRows })}>
          Use {squareRows} rows, for true squares
        </button>
      )}
    </>
  );
}
