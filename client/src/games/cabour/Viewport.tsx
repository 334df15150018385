import map from "icon:treasure-map";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { GlyphButton, Icon } from "../../ui/Icon";
import { classes, range } from "../../ui/words";
import type { Camera, Parts } from "./camera";
import { type Grab, useGestures } from "./gestures";
import { columnName, type Point, SIDE } from "./squares";

const ZOOM_STEP = 1.35;
const STEPS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

type Props = {
  camera: Camera;
  /** In squares. */
  size: Point;
  /** Says how it is worked by keyboard. */
  label: string;
  /** What seldom changes. It has a layer of its own, which nothing above it repaints. */
  ground: ComponentChildren;
  /** SVG, in the map's own units. */
  children: ComponentChildren;
  status: ComponentChildren;
  buttons?: ComponentChildren;
  isUnruled?: boolean;
  isWorking?: boolean;
  onTap: (point: Point) => void;
  grab?: Grab;
  onStep: (step: Point, event: KeyboardEvent) => void;
  onEnter: () => void;
  /** Returns false to leave the key to the table. */
  onEscape: () => unknown;
};

/** A map that pans and zooms, with its rulers, and a line of words under it. */
export function Viewport(props: Props) {
  const { camera, size } = props;
  const [zoomed, setZoomed] = useState(false);
  const gestures = useGestures(camera, props.onTap, props.grab);
  const part = (name: keyof Parts) => (element: HTMLElement | null) => {
    camera.parts[name] = element;
  };
  useLayoutEffect(() => {
    const fit = () => camera.fit({ x: size.x * SIDE, y: size.y * SIDE });
    const observer = new ResizeObserver(fit);
    camera.onRest = () => setZoomed(camera.zoomed);
    if (camera.parts.frame) observer.observe(camera.parts.frame);
    fit();
    return () => {
      observer.disconnect();
      camera.stop();
    };
  }, [size.x, size.y]);
  const rulers = useMemo(
    () => (
      <div class="rulers" aria-hidden="true">
        <div ref={part("across")}>
          {range(size.x).map((x) => (
            <span key={x}>{columnName(x)}</span>
          ))}
        </div>
        <div ref={part("down")}>
          {range(size.y, 1).map((y) => (
            <span key={y}>{y}</span>
          ))}
        </div>
      </div>
    ),
    [size.x, size.y],
  );

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) props.onStep(step, event);
    else if (event.key === "Enter" || event.key === " ") props.onEnter();
    else if (event.key === "+" || event.key === "=") camera.zoom(ZOOM_STEP);
    else if (event.key === "-") camera.zoom(1 / ZOOM_STEP);
    else if (event.key !== "Escape" || props.onEscape() === false) return;
    event.preventDefault();
  }

  const toggling = zoomed ? "Show the whole map" : "Look closer";
  return (
    <>
      <div
        ref={part("frame")}
        class={classes("frame", props.isWorking && "working")}
        role="application"
        aria-label={props.label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map is worked by keyboard.
        tabIndex={0}
        onKeyDown={onKeyDown}
        {...gestures}
      >
        <div class="lens" ref={part("lens")} aria-hidden="true">
          <div class="ground">{props.ground}</div>
          <svg class="above" viewBox={viewBoxOf(size)} aria-hidden="true">
            {props.children}
          </svg>
        </div>
        {!props.isUnruled && rulers}
      </div>
      <div class="map-bar">
        <p role="status">{props.status}</p>
        {props.buttons}
        <span data-repeats>
          <GlyphButton of="minus" class="zoom" label="Zoom out" onClick={() => camera.zoom(1 / ZOOM_STEP)} />
          <GlyphButton of="plus" class="zoom" label="Zoom in" onClick={() => camera.zoom(ZOOM_STEP)} />
        </span>
        <button
          type="button"
          class="bare"
          aria-label={toggling}
          title={toggling}
          onClick={() => camera.toggleWhole()}
        >
          <Icon of={map} />
        </button>
      </div>
    </>
  );
}

export const viewBoxOf = (size: Point): string => `0 0 ${size.x * SIDE} ${size.y * SIDE}`;
