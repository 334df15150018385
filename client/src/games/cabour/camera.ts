import { between, type Point, SIDE } from "./squares";

/** Room for the column letters and row numbers, in pixels. */
const RULER = 18;
const FINGER = 33;
const SMALLEST_UNZOOMED = 24;
const LARGEST = 90;
const GLIDE = 500;
/** How long a zoom rests, in ms, before the map is drawn sharp at its new size. */
const REST = 160;

type Aim = Point & { scale: number };
export type Parts = Record<"frame" | "lens" | "across" | "down", HTMLElement | null>;

/**
 * Which part of a map shows in its frame. It moves the elements itself, so that a pan renders
 * and paints nothing: the browser only slides a layer that it has drawn already.
 */
export class Camera {
  readonly parts: Parts = { frame: null, lens: null, across: null, down: null };
  /** Called when a zoom has come to rest. */
  onRest = () => {};
  /** While it is, the map is only stretched, however slowly the fingers move. */
  isPinched = false;
  private map = { x: SIDE, y: SIDE };
  private room = { x: 340, y: 240 };
  private aim: Point & { scale?: number } = { x: 0, y: 0 };
  private shown?: Aim;
  private drawnScale = 0;
  private resting?: number;
  private gliding = 0;

  /** With `opensWhole` it starts on the whole map, however small that makes the squares. */
  constructor(public opensWhole = false) {}

  get zoomed(): boolean {
    return this.target().scale > this.whole;
  }

  /** Pixels to one of the map's units. */
  get scale(): number {
    return (this.shown ?? this.target()).scale;
  }

  /** Takes the measure of the frame, for a map of this size in its own units. */
  fit(map: Point): void {
    const { frame } = this.parts;
    if (!frame?.clientWidth) return;
    this.map = map;
    this.room = { x: frame.clientWidth - RULER, y: Math.max(1, frame.clientHeight - RULER) };
    this.move({});
    this.sharpen();
  }

  stop(): void {
    cancelAnimationFrame(this.gliding);
    clearTimeout(this.resting);
  }

  pointAt(pixel: Point): Point {
    const shown = this.shown ?? this.target();
    const { x, y } = this.corner(shown);
    return { x: (pixel.x - x) / shown.scale, y: (pixel.y - y) / shown.scale };
  }

  pan(by: Point): void {
    const { x, y, scale } = this.shown ?? this.target();
    this.move({ x: x - by.x / scale, y: y - by.y / scale });
  }

  zoom(factor: number, about?: Point): void {
    const { x, y, scale } = this.shown ?? this.target();
    const next = this.allowed(scale * factor);
    const still = about ? this.pointAt(about) : { x, y };
    const shrink = scale / next;
    const middle =
      next > this.whole ? { x: still.x + (x - still.x) * shrink, y: still.y + (y - still.y) * shrink } : {};
    this.move({ ...middle, scale: next > this.whole ? next : 0 });
  }

  toggleWhole(): void {
    this.glide({ scale: this.zoomed ? 0 : Math.max(FINGER / SIDE, this.whole * 1.6) });
  }

  /** It jumps there if the map has only just opened. */
  centre(point: Point, atOnce = false): void {
    if (atOnce) this.move(point);
    else this.glide(point);
  }

  /** Moves only as far as it must. */
  reveal(point: Point): void {
    const { x, y, scale } = this.target();
    const near = (middle: number, to: number, seen: number) =>
      between(to - seen / scale / 2 + SIDE * 1.5, middle, to + seen / scale / 2 - SIDE * 1.5);
    this.glide({ x: near(x, point.x, this.room.x), y: near(y, point.y, this.room.y) });
  }

  private get whole(): number {
    return Math.min(this.room.x / this.map.x, this.room.y / this.map.y);
  }

  private allowed(scale: number): number {
    return between(this.whole, scale, Math.max(this.whole * 2, LARGEST / SIDE));
  }

  private target(): Aim {
    const { aim, room, map, whole } = this;
    const isTooSmall = !this.opensWhole && whole * SIDE < SMALLEST_UNZOOMED;
    const scale = this.allowed(aim.scale ?? (isTooSmall ? FINGER / SIDE : whole));
    const kept = (middle: number, seen: number, length: number) =>
      seen >= length ? length / 2 : between(seen / 2, middle, length - seen / 2);
    return { x: kept(aim.x, room.x / scale, map.x), y: kept(aim.y, room.y / scale, map.y), scale };
  }

  /** Where the map's top left is in the frame. */
  private corner({ x, y, scale }: Aim): Point {
    return { x: RULER + this.room.x / 2 - x * scale, y: RULER + this.room.y / 2 - y * scale };
  }

  private move(change: Partial<Aim>): void {
    cancelAnimationFrame(this.gliding);
    Object.assign(this.aim, change);
    this.show(this.target());
  }

  private glide(change: Partial<Aim>): void {
    const from = this.shown;
    if (!from || matchMedia("(prefers-reduced-motion: reduce)").matches) return void this.move(change);
    cancelAnimationFrame(this.gliding);
    Object.assign(this.aim, change);
    const [to, start] = [this.target(), performance.now()];
    const step = () => {
      const done = Math.min(1, (performance.now() - start) / GLIDE);
      const left = (1 + Math.cos(done * Math.PI)) / 2;
      const part = (key: keyof Aim) => to[key] + (from[key] - to[key]) * left;
      this.show({ x: part("x"), y: part("y"), scale: part("scale") });
      if (done < 1) this.gliding = requestAnimationFrame(step);
    };
    step();
  }

  private show(aim: Aim): void {
    const { lens, across, down } = this.parts;
    if (!lens) return;
    if (aim.scale !== this.shown?.scale) this.rest();
    this.shown = aim;
    // Whole pixels keep the lettering sharp.
    const exact = this.corner(aim);
    const [x, y] = [Math.round(exact.x), Math.round(exact.y)];
    const stretch = aim.scale / (this.drawnScale || aim.scale);
    lens.style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
    if (across) across.style.transform = `translate(${x}px, ${Math.max(0, y - RULER)}px) scaleX(${stretch})`;
    if (down) down.style.transform = `translate(${Math.max(0, x - RULER)}px, ${y}px) scaleY(${stretch})`;
  }

  private rest(): void {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => (this.isPinched ? this.rest() : this.sharpen()), REST);
  }

  private sharpen(): void {
    const { frame, lens, across, down } = this.parts;
    if (!frame || !this.shown) return;
    const { scale } = this.shown;
    this.drawnScale = scale;
    const [width, height] = [`${this.map.x * scale}px`, `${this.map.y * scale}px`];
    Object.assign(lens?.style ?? {}, { width, height });
    Object.assign(across?.style ?? {}, { width });
    Object.assign(down?.style ?? {}, { height });
    frame.dataset.labels = scale * SIDE < 10 ? "fifth" : scale * SIDE < 19 ? "second" : "all";
    this.show(this.shown);
    this.onRest();
  }
}
