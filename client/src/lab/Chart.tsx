import { areaY, barY, dot, gridY, line, type PlotOptions, plot, ruleY } from "@observablehq/plot";
import { useEffect, useRef, useState } from "preact/hooks";

function Chart({ label, options }: { label: string; options: (width: number) => PlotOptions }) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const watcher = new ResizeObserver(([seen]) => setWidth(Math.floor(seen?.contentRect.width ?? 0)));
    if (frame.current) watcher.observe(frame.current);
    return () => watcher.disconnect();
  }, []);
  useEffect(() => {
    if (!width) return;
    const drawn = plot({
      width,
      height: 230,
      marginLeft: 46,
      marginTop: 28,
      marginBottom: 42,
      ...options(width),
    });
    // The page's security policy refuses Plot's inline sheet; ours does its job.
    drawn.querySelector("style")?.remove();
    drawn.setAttribute("aria-hidden", "true");
    frame.current?.replaceChildren(drawn);
  });
  return <div class="chart" role="img" aria-label={label} ref={frame} />;
}

const asShare = { label: "Chance", labelArrow: false, tickFormat: ".0~%", ticks: 5 } as const;

export function Histogram({ axis, chances }: { axis: string; chances: [number, number][] }) {
  const tallest = Math.max(...chances.map(([, chance]) => chance));
  const seen = chances.filter(([, chance]) => chance > tallest / 2000).map(([value]) => value);
  const [low, high] = [seen[0] ?? 0, seen.at(-1) ?? 0];
  const size = Math.ceil((high - low + 1) / 120);
  const bars = Array.from({ length: Math.floor((high - low) / size) + 1 }, (_, at) => ({
    value: low + at * size,
    chance: 0,
  }));
  for (const [value, chance] of chances) {
    const bar = bars[Math.floor((value - low) / size)];
    if (bar) bar.chance += chance;
  }
  const options = (width: number): PlotOptions => ({
    x: {
      type: "band",
      label: size > 1 ? `${axis}, in groups of ${size}` : axis,
      ticks: bars
        .filter((_, at) => at % Math.ceil((bars.length * 42) / width) === 0)
        .map(({ value }) => value),
      tickFormat: "d",
    },
    y: { ...asShare, tickFormat: "~%" },
    marks: [gridY({ ticks: 5 }), barY(bars, { x: "value", y: "chance", fill: "var(--accent)" }), ruleY([0])],
  });
  return <Chart label={`A chart of the chance of each: ${axis}`} options={options} />;
}

export type Point = { value: number; chance: number; low: number; high: number };

export function Curve({ axis, points, wanted }: { axis: string; points: Point[]; wanted: number }) {
  const options = (): PlotOptions => ({
    x: {
      label: axis,
      labelArrow: false,
      ticks: points.map(({ value }) => value),
      tickFormat: "d",
      inset: 10,
    },
    y: { ...asShare, label: "Victory", domain: [0, 1] },
    marks: [
      gridY({ ticks: 5 }),
      areaY(points, { x: "value", y1: "low", y2: "high", fill: "var(--accent)", fillOpacity: 0.2 }),
      ruleY([wanted], { strokeDasharray: "4 4" }),
      line(points, { x: "value", y: "chance", stroke: "var(--accent)", strokeWidth: 2 }),
      dot(points, { x: "value", y: "chance", fill: "var(--accent)", r: 4 }),
    ],
  });
  return <Chart label={`A chart of the chance of victory against ${axis}`} options={options} />;
}
