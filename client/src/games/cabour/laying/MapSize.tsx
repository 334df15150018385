import type { ComponentChildren } from "preact";
import { Stepper } from "../../../ui/Stepper";
import type { Point } from "../squares";
import { SIDES } from "./files";

type Props = { size: Point; resize: (change: Partial<Point>) => void; children?: ComponentChildren };

/** A map's columns and rows, in a line with whatever else is given. */
export function MapSize({ size, resize, children }: Props) {
  return (
    <div class="row map-size">
      <span class="label">
        Columns <Stepper label="Columns" value={size.x} {...SIDES} onChange={(x) => resize({ x })} />
      </span>
      <span class="label">
        Rows <Stepper label="Rows" value={size.y} {...SIDES} onChange={(y) => resize({ y })} />
      </span>
      {children}
    </div>
  );
}
