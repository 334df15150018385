import type { LogEntry } from "../generated/protocol";

const isRoll = (entry: LogEntry): boolean => entry.sums.length > 0;

/** Tells the rolls of one step apart. Their places would not, since seats read different lines of it. */
function fingerprint({ text, sums }: LogEntry): string {
  const said = [text, ...sums.flatMap(({ dice, cards }) => [...dice.map(({ face }) => face), ...cards])];
  let hash = 0;
  for (const letter of said.join()) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return hash.toString(36);
}

const rollsAt = (log: LogEntry[], seq: number) => log.filter((entry) => entry.seq === seq && isRoll(entry));

export function rollRoute(table: string, roll: LogEntry, log: LogEntry[]): string {
  const oneOfMany = !roll.private && rollsAt(log, roll.seq).length > 1;
  return `table/${table}/roll/${roll.seq}${oneOfMany ? `/${fingerprint(roll)}` : ""}`;
}

/** The lines that a link means: its own roll, or else every roll of its step. */
export function linkedRolls(log: LogEntry[], seq: number, which: string): LogEntry[] {
  const rolls = rollsAt(log, seq);
  const named = rolls.filter((roll) => fingerprint(roll) === which);
  return named.length ? named : rolls;
}
