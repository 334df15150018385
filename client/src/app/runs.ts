import type { Run, Summary, TableMade } from "../generated/protocol";
import { api } from "../net/api";
import { recall, store, useStored } from "../ui/stored";
import { sit } from "./seats";

/** A finished solo game. Its chronicle stays on the server, and the token opens it. */
export type PastRun = Pick<Run, "ending" | "day"> & {
  table: string;
  token: string;
  game: string;
  title: string;
  outcome: string;
  at: number;
};

const MOST_SEEN = 2000;
const DAY = 86_400_000;

export const usePastRuns = (): PastRun[] => useStored<PastRun[]>("runs", [])[0];
export const today = (): number => Math.floor(Date.now() / DAY) + 1;
export const dateOfDay = (day: number): string =>
  new Date((day - 1) * DAY).toLocaleDateString(undefined, { day: "numeric", month: "long", timeZone: "UTC" });
export const seenIn = (game: string): number[] => recall(`seen.${game}`, []);

export function forgetRun(table: string): void {
  const others = recall<PastRun[]>("runs", []).filter((one) => one.table !== table);
  store("runs", others);
}

/** Notes what a solo game has shown, and its ending if it has one. */
export function noteRun(
  seat: { table: string; token: string; seen?: number },
  { game, title, run }: Summary,
): void {
  if (!run) return;
  const [seen, met] = [seenIn(game), new Set(run.seen)];
  const runs = recall<PastRun[]>("runs", []);
  const kept = runs.find(({ table }) => table === seat.table);
  const { outcome, ending, day } = run;
  // An old table is looked at on every visit home, which must not make its content seem recent.
  if (!kept && (outcome || !run.seen.every((mark) => seen.includes(mark))))
    store(`seen.${game}`, [...seen.filter((mark) => !met.has(mark)), ...met].slice(-MOST_SEEN));
  // A rewind can take an ending back.
  if (kept && !outcome) forgetRun(seat.table);
  if (!outcome) return;
  const { table, token } = seat;
  const latest = {
    table,
    token,
    game,
    title,
    outcome,
    ending,
    day,
    at: kept?.at ?? seat.seen ?? Date.now(),
  };
  store("runs", kept ? runs.map((one) => (one === kept ? latest : one)) : [latest, ...runs]);
}

/** The ready-made play that the page asks for. Left out, it would be the first release's. */
export const EDITION = 2;

export async function startSolo(
  game: string,
  options: { title?: string; daily?: boolean } = {},
): Promise<void> {
  const name = recall("name", "").trim() || "Wanderer";
  const body = { game, name, solo: true, quickstart: true, edition: EDITION, seen: seenIn(game), ...options };
  const { table, token } = await api<TableMade>("tables", { body });
  sit({ table, token, game });
}
