import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Backdrop } from "../../../generated/cabour";
import { pastedPicture, type Uploaded } from "../../../ui/PictureInput";
import { between, type Point } from "../squares";

/** A map's columns or rows. The server holds to the same bounds. */
export const SIDES = { least: 8, most: 60 };
/** The pixels to a square that map makers commonly export at. */
const USUAL_SQUARES = [50, 70, 72, 100, 128, 140, 150, 200, 256];
const USUAL_SIDE = 30;

/** A picture, and the grid that lies on it. */
export type Alignment = { size: Point; backdrop: Backdrop };

export const isUniversalVtt = (file: File): boolean => /\.(dd2vtt|df2vtt|uvtt|json)$/i.test(file.name);

/** Such as the 22x30 of "Crypt_22x30.jpg", turned to suit the picture. */
function sizeInName(name: string, { width, height }: Uploaded): Point | undefined {
  const sizes = [...name.matchAll(/(\d+)\s*[x×]\s*(\d+)/gi)].map(([, x, y]) => ({
    x: Number(x),
    y: Number(y),
  }));
  const size = sizes.find(({ x, y }) => Math.min(x, y) >= 3 && Math.max(x, y) < 100);
  return size && (size.x - size.y) * (width - height) < 0 ? { x: size.y, y: size.x } : size;
}

function sizeByShape({ width, height }: Uploaded): Point {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const oddness = (square: number) => Math.abs(long / square - USUAL_SIDE);
  const [exact] = USUAL_SQUARES.filter((square) => width % square === 0 && height % square === 0)
    .filter((square) => short / square >= SIDES.least && long / square <= SIDES.most)
    .sort((one, other) => oddness(one) - oddness(other));
  const square = exact ?? Math.min(long / USUAL_SIDE, short / SIDES.least);
  return { x: Math.round(width / square), y: Math.round(height / square) };
}

/** A first guess. Past the bounds on its size, the grid overhangs the picture or covers a part of it. */
export function guessAlignment(name: string, picture: Uploaded): Alignment {
  const { x, y } = sizeInName(name, picture) ?? sizeByShape(picture);
  const size = { x: between(SIDES.least, x, SIDES.most), y: between(SIDES.least, y, SIDES.most) };
  return { size, backdrop: { image: picture.image, left: 0, top: 0, right: size.x / x, bottom: size.y / y } };
}

/** Takes a file that is dropped or pasted anywhere that has no use for it. True while one is held over the page. */
export function useStrayFile(take: (file: File) => void): boolean {
  const [isOver, setOver] = useState(false);
  const latest = useRef(take);
  latest.current = take;
  useLayoutEffect(() => {
    const isFree = (event: Event) => !event.defaultPrevented && !document.querySelector("dialog[open]");
    function receive(event: Event, file: File | undefined) {
      setOver(false);
      if (!file || !isFree(event)) return;
      event.preventDefault();
      event.stopPropagation();
      latest.current(file);
    }
    // It goes first, or a lone portrait's frame would take every paste.
    function paste(event: ClipboardEvent) {
      if (!document.querySelector(".picture-input:is(:hover, :focus-within)"))
        receive(event, pastedPicture(event));
    }
    function hover(event: DragEvent) {
      const isWanted = isFree(event) && Boolean(event.dataTransfer?.types.includes("Files"));
      setOver(isWanted);
      if (isWanted) event.preventDefault();
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget || setOver(false), { signal });
    addEventListener("drop", (event) => receive(event, event.dataTransfer?.files[0]), { signal });
    addEventListener("paste", paste, { signal, capture: true });
    return () => listening.abort();
  }, []);
  return isOver;
}
