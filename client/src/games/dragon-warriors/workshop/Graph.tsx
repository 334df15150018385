import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "../../../ui/Icon";
import { classes } from "../../../ui/words";
import { type Box, layOut } from "./layout";

export type GraphNode = {
  title: string;
  /** What it holds, each as an icon and a word. */
  parts: { icon: string; label: string }[];
  /** What is wrong with it, in a word or two. */
  flag?: { level: string; text: string };
  /** An ending has a tone, and cannot be opened. */
  ending?: "good" | "bad" | "mixed";
};
export type GraphEdge = { from: number; to: number; label: string; kind: string };

const SCENE = { width: 136, height: 66 };
const ENDING = { width: 96, height: 30 };
const LABEL = { letter: 6.4, widest: 118, line: 15, padding: 12 };
/** Smaller than this, a graph's words could not be read, so it scrolls instead. */
const LEAST_SCALE = 0.8;

function sizeOfLabel(text: string) {
  if (!text) return { width: 2, height: 0 };
  const width = Math.ceil(text.length * LABEL.letter) + LABEL.padding;
  return { width: Math.min(width, LABEL.widest), height: (width > LABEL.widest ? 2 : 1) * LABEL.line + 4 };
}

const placed = ({ x, y, width, height }: Box, size = { width, height }) => ({
  left: `${x - size.width / 2}px`,
  top: `${y - size.height / 2}px`,
  width: `${size.width}px`,
  height: `${size.height}px`,
});

/** Where an arrow key leads: sideways in reading order, so that nothing is missed, or to the nearest in the next row. */
function neighbour(boxes: Box[], from: number, key: string): number | undefined {
  const here = boxes[from] as Box;
  const box = (at: number) => boxes[at] as Box;
  const reading = [...boxes.keys()].sort((a, b) => box(a).y - box(b).y || box(a).x - box(b).x);
  const nearest = (way: number) =>
    reading
      .filter((at) => (box(at).y - here.y) * way > 0)
      .sort(
        (a, b) => (box(a).y - box(b).y) * way || Math.abs(box(a).x - here.x) - Math.abs(box(b).x - here.x),
      )[0];
  const moves: Record<string, number | undefined> = {
    ArrowLeft: reading[reading.indexOf(from) - 1],
    ArrowRight: reading[reading.indexOf(from) + 1],
    ArrowUp: nearest(-1),
    ArrowDown: nearest(1),
    Home: reading[0],
    End: reading.at(-1),
  };
  return key in moves ? (moves[key] ?? from) : undefined;
}

/** The width of an element, as it changes. */
function useWidth(element: { current: HTMLElement | null }): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      requestAnimationFrame(() => setWidth(entry?.contentRect.width ?? 0)),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}

type Props = {
  /** The scenes, and after them the endings. */
  nodes: GraphNode[];
  edges: GraphEdge[];
  open: number;
  onOpen: (scene: number) => void;
};

/** An adventure's scenes and the ways between them. It is one stop for Tab, and arrow keys move within it. */
export function Graph({ nodes, edges, open, onOpen }: Props) {
  const frame = useRef<HTMLFieldSetElement>(null);
  const id = useId();
  const sizes = nodes.map(({ ending }) => (ending ? ENDING : SCENE));
  const lines = edges.map(({ from, to, label }) => ({ from, to, label: sizeOfLabel(label) }));
  const shape = JSON.stringify([sizes, lines]);
  const { width, height, boxes, routes } = useMemo(() => layOut(sizes, lines), [shape]);
  const room = useWidth(frame);
  const scale = room ? Math.max(LEAST_SCALE, Math.min(1, room / width)) : 1;
  const scenes = boxes.filter((_, at) => !nodes[at]?.ending);

  // Only the frame scrolls, since the page must stay where someone is typing.
  useLayoutEffect(() => {
    const [element, box] = [frame.current, boxes[open]];
    if (!element || !box) return;
    const near = (now: number, middle: number, seen: number, margin: number) =>
      Math.max(middle + margin - seen, Math.min(now, middle - margin));
    element.scrollTo(
      near(element.scrollLeft, box.x * scale, element.clientWidth, SCENE.width),
      near(element.scrollTop, box.y * scale, element.clientHeight, 2 * SCENE.height),
    );
  }, [open, shape, scale]);

  function onKey(event: KeyboardEvent, from: number) {
    const next = neighbour(scenes, from, event.key);
    if (next === undefined) return;
    event.preventDefault();
    frame.current?.querySelectorAll("button")[next]?.focus();
  }
  const waysFrom = (at: number) =>
    edges
      .filter(({ from }) => from === at)
      .map(({ label, to }) => `${label || "Then"}: ${nodes[to]?.title}.`)
      .join(" ");
  const isLit = ({ from }: GraphEdge) => from === open;

  return (
    <fieldset ref={frame} class="scene-graph" aria-label="The scenes. Arrow keys move between them.">
      <div class="extent" style={{ width: `${width * scale}px`, height: `${height * scale}px` }}>
        <div style={{ width: `${width}px`, height: `${height}px`, scale: String(scale) }} data-repeats>
          <svg width={width} height={height} aria-hidden="true">
            {["plain", "lit"].map((look) => (
              <marker
                key={look}
                id={id + look}
                class={look}
                viewBox="0 0 8 8"
                refX="7"
                refY="4"
                orient="auto"
                markerUnits="userSpaceOnUse"
                markerWidth="9"
                markerHeight="9"
              >
                <path d="M0 0l8 4-8 4z" />
              </marker>
            ))}
            {[false, true].map((lit) =>
              edges.map(
                (edge, at) =>
                  isLit(edge) === lit && (
                    <path
                      key={at}
                      class={classes("line", edge.kind, routes[at]?.loops && "loop", lit && "lit")}
                      d={routes[at]?.path}
                      marker-end={`url(#${id}${lit ? "lit" : "plain"})`}
                    />
                  ),
              ),
            )}
          </svg>
          {edges.map(
            (edge, at) =>
              edge.label && (
                <span
                  key={at}
                  class={classes("line-label", edge.kind, isLit(edge) && "lit")}
                  style={placed(routes[at]?.label as Box, lines[at]?.label)}
                  title={edge.label}
                  aria-hidden="true"
                >
                  <span>{edge.label}</span>
                </span>
              ),
          )}
          {nodes.map(({ title, parts, flag, ending }, at) =>
            ending ? (
              <span key={`end ${at}`} class={`ending tone-${ending}`} style={placed(boxes[at] as Box)}>
                {title}
              </span>
            ) : (
              <button
                type="button"
                key={at}
                class={classes("scene-node", flag?.level)}
                style={placed(boxes[at] as Box)}
                title={waysFrom(at)}
                aria-pressed={at === open}
                tabIndex={at === open ? 0 : -1}
                onClick={() => onOpen(at)}
                onKeyDown={(event) => onKey(event, at)}
              >
                <span class="title">{title}</span>
                <span class="parts">
                  {at === 0 && <b>Start </b>}
                  {parts.map(({ icon, label }) => (
                    <span key={label} title={label}>
                      <Icon of={icon} />
                      <span class="unseen">{label}, </span>
                    </span>
                  ))}
                </span>
                {flag && (
                  <span class={classes("remark-count", flag.level)}>
                    {flag.level === "mistake" ? "!" : "?"} {flag.text}
                  </span>
                )}
              </button>
            ),
          )}
        </div>
      </div>
    </fieldset>
  );
}
