import { useRef } from "preact/hooks";
import type { Camera } from "./camera";
import { between, type Point } from "./squares";

/** A drag that works a tool. It is dropped if a second finger turns it into a pinch. */
export type Drag = { move: (point: Point) => void; end?: () => void; drop?: () => void };
/** Asked as a drag begins. If it gives nothing, the drag moves the map. */
export type Grab = (start: Point) => Drag | undefined;

type Touch = {
  pointers: Map<number, Point>;
  corner: Point;
  /** Where the only pointer went down, for as long as this may be a tap. */
  start?: Point;
  drag?: Drag;
  /** Once a pen has been used, fingers only move the map, so that a resting hand paints nothing. */
  hasPen?: boolean;
};

const apart = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);
const slopOf = (event: PointerEvent) => (event.pointerType === "touch" ? 8 : 4);

/** Taps, drags, pinches and the wheel, as handlers for the camera's frame. */
export function useGestures(camera: Camera, tap: (point: Point) => void, grab?: Grab) {
  const touch = useRef<Touch>({ pointers: new Map(), corner: { x: 0, y: 0 } }).current;
  const measure = (event: MouseEvent) => {
    touch.corner = (event.currentTarget as Element).getBoundingClientRect();
  };
  const pixelOf = (event: MouseEvent): Point => ({
    x: event.clientX - touch.corner.x,
    y: event.clientY - touch.corner.y,
  });
  function letGo(how: "end" | "drop") {
    touch.drag?.[how]?.();
    touch.drag = touch.start = undefined;
    camera.isPinched = false;
  }
  return {
    onPointerDown(event: PointerEvent) {
      const isPen = event.pointerType === "pen";
      if (touch.hasPen && touch.drag && !isPen) return;
      if (isPen) touch.pointers.clear();
      touch.hasPen ||= isPen;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      measure(event);
      letGo("drop");
      // The other buttons only move the map.
      if (!touch.pointers.size && !event.button) touch.start = pixelOf(event);
      touch.pointers.set(event.pointerId, pixelOf(event));
    },
    onPointerMove(event: PointerEvent) {
      const [was, now] = [touch.pointers.get(event.pointerId), pixelOf(event)];
      if (!was) return;
      if (touch.start) {
        if (apart(touch.start, now) <= slopOf(event)) return;
        if (!(touch.hasPen && event.pointerType === "touch"))
          touch.drag = grab?.(camera.pointAt(touch.start));
        touch.start = undefined;
      }
      const other = [...touch.pointers].find(([id]) => id !== event.pointerId)?.[1];
      touch.pointers.set(event.pointerId, now);
      if (touch.drag) touch.drag.move(camera.pointAt(now));
      else if (other) {
        camera.isPinched = true;
        const midway = (one: Point) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
        camera.zoom(apart(now, other) / (apart(was, other) || 1), midway(was));
        camera.pan({ x: (now.x - was.x) / 2, y: (now.y - was.y) / 2 });
      } else camera.pan({ x: now.x - was.x, y: now.y - was.y });
    },
    onPointerUp(event: PointerEvent) {
      if (!touch.pointers.delete(event.pointerId)) return;
      if (touch.start) tap(camera.pointAt(pixelOf(event)));
      letGo("end");
    },
    onPointerCancel(event: PointerEvent) {
      if (touch.pointers.delete(event.pointerId)) letGo("drop");
    },
    onContextMenu: (event: Event) => event.preventDefault(),
    onWheel(event: WheelEvent) {
      event.preventDefault();
      measure(event);
      camera.zoom(Math.exp(-between(-100, event.deltaY, 100) / 400), pixelOf(event));
    },
  };
}
