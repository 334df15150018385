import { useMemo } from "preact/hooks";
import type { BattleMap, CabourPack } from "../../../generated/cabour-pack";
import { usePack } from "../../../workshop/context";
import { evened } from "./edits";

/** The pack's map as it can be drawn, and the way to change it. Each change is one step to undo, unless it has a group. */
export function useMap() {
  const { pack, readyMade, change } = usePack<CabourPack>();
  const drawable = (map: BattleMap) => ({
    ...map,
    rows: evened(map.rows.length ? map.rows : readyMade.map.rows),
  });
  return {
    map: useMemo(() => drawable(pack.map), [pack.map]),
    edit: (make: (map: BattleMap) => BattleMap, group?: string) =>
      change((now) => ({ ...now, map: make(drawable(now.map)) }), group),
  };
}
