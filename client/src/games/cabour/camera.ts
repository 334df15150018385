import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Point, SIDE } from "./squares";

/** Room for the column letters and row numbers, in pixels. */
export const RULER = 18;
const FINGER = 33;
const SMALLEST_UNZOOMED = 24;
const LARGEST = 90;

const between = (least: number, value: number, most: number) => Math.max(least, Math.min(most, value));

/** Which part of a map, `width` by `height` in its own units, shows in an element. */
export function useCamera(frame: RefObject<HTMLElement | null>, width: number, height: number) {
  const [size, setSize] = useState({ x: 360, y: 260 });
  const [, redraw] = useState({});
  const aim = useRef<Point & { scale?: number; gliding?: boolean }>({ x: 0, y: height / 2 }).current;
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) setSize({ x: entry.contentRect.width, y: entry.contentRect.height });
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const room = { x: size.x - RULER, y: size.y - RULER };
  const whole = Math.min(room.x / width, room.y / height);
  const usual = whole * SIDE < SMALLEST_UNZOOMED ? FINGER / SIDE : whole;

  // Gestures can outrun drawing, so each reads the aim afresh.
  function lens() {
    const scale = between(whole, aim.scale ?? usual, Math.max(whole, LARGEST / SIDE));
    const kept = (middle: number, seen: number, length: number) =>
      seen >= length ? length / 2 : between(seen / 2, middle, length - seen / 2);
    const [x, y] = [kept(aim.x, room.x / scale, width), kept(aim.y, room.y / scale, height)];
    return { x, y, scale, left: RULER + room.x / 2 - x * scale, top: RULER + room.y / 2 - y * scale };
  }

  function move(change: typeof aim) {
    Object.assign(aim, { gliding: false }, change);
    redraw({});
  }

  function pointAt(pixel: Point): Point {
    const { left, top, scale } = lens();
    return { x: (pixel.x - left) / scale, y: (pixel.y - top) / scale };
  }

  return {
    ...lens(),
    gliding: aim.gliding,
    zoomed: lens().scale > whole,
    pointAt,
    pan(by: Point) {
      const { x, y, scale } = lens();
      move({ x: x - by.x / scale, y: y - by.y / scale });
    },
    zoom(factor: number, about?: Point) {
      const { x, y, scale } = lens();
      const next = between(whole, scale * factor, Math.max(whole, LARGEST / SIDE));
      const still = about ? pointAt(about) : { x, y };
      const shrink = scale / next;
      move({ x: still.x + (x - still.x) * shrink, y: still.y + (y - still.y) * shrink, scale: next });
    },
    toggleWhole: () =>
      move({ ...aim, gliding: true, scale: lens().scale > whole ? 0 : Math.max(usual, whole * 1.6) }),
    centre: (point: Point) => move({ ...point, gliding: true }),
    /** Moves only as far as it must. */
    reveal(point: Point) {
      const { x, y, scale } = lens();
      const near = (middle: number, to: number, seen: number) =>
        between(to - seen / scale / 2 + SIDE * 1.5, middle, to + seen / scale / 2 - SIDE * 1.5);
      move({ x: near(x, point.x, room.x), y: near(y, point.y, room.y), gliding: true });
    },
  };
}

export type Camera = ReturnType<typeof useCamera>;

const TAP_SLOP = 8;

/** Taps, drags, pinches and the wheel, as handlers for the camera's frame. */
export function useGestures(camera: Camera, tap: (point: Point) => void, drag?: (point: Point) => void) {
  const touch = useRef({ fingers: new Map<number, Point>(), travelled: 0 }).current;
  const pixelOf = (event: MouseEvent): Point => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const apart = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      touch.travelled = touch.fingers.size ? Infinity : 0;
      touch.fingers.set(event.pointerId, pixelOf(event));
    },
    onPointerMove(event: PointerEvent) {
      const [was, now] = [touch.fingers.get(event.pointerId), pixelOf(event)];
      if (!was) return;
      const other = [...touch.fingers].find(([id]) => id !== event.pointerId)?.[1];
      touch.fingers.set(event.pointerId, now);
      touch.travelled += apart(was, now);
      if (other) {
        camera.zoom(apart(now, other) / (apart(was, other) || 1), other);
        camera.pan({ x: (now.x - was.x) / 2, y: (now.y - was.y) / 2 });
      } else if (touch.travelled > TAP_SLOP) {
        if (drag && touch.travelled < Infinity) drag(camera.pointAt(now));
        else camera.pan({ x: now.x - was.x, y: now.y - was.y });
      }
    },
    onPointerUp(event: PointerEvent) {
      if (touch.fingers.delete(event.pointerId) && touch.travelled <= TAP_SLOP)
        tap(camera.pointAt(pixelOf(event)));
    },
    onPointerCancel: (event: PointerEvent) => void touch.fingers.delete(event.pointerId),
    onWheel(event: WheelEvent) {
      event.preventDefault();
      camera.zoom(Math.exp(-between(-100, event.deltaY, 100) / 400), pixelOf(event));
    },
  };
}
