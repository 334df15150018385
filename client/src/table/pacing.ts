import { useEffect, useMemo, useState } from "preact/hooks";
import type { LogEntry, Snapshot } from "../generated/protocol";
import { inOrder } from "../net/connection";

/** More than a whole round of a full party on autopilot. Beyond it, the reader has been away. */
const LONGEST_BACKLOG = 150;
/** Long enough for a token to cross a map. */
const CUE_TIME = 650;
const ROUTINE_TIME = 60;

export function readingTime(entry: LogEntry, backlog: number): number {
  if (entry.routine) return entry.cue ? CUE_TIME / 2 : ROUTINE_TIME;
  const time =
    entry.kind === "rule" || entry.kind === "table" ? 250 : Math.min(1400, 500 + 7 * entry.text.length);
  return Math.max(backlog > 6 ? time / 2 : time, entry.cue ? CUE_TIME : 0);
}

/** Reveals the log a line at a time where the autopilot plays, since it answers all at once. */
export function usePacedLog(entries: LogEntry[], snapshot: Snapshot) {
  const log = useMemo(
    () => withRewinds(entries, snapshot.voided),
    [entries, JSON.stringify(snapshot.voided)],
  );
  const [read, setRead] = useState(log.at(-1));
  const unread = read ? log.filter((entry) => inOrder(entry, read) > 0) : log;
  const automatic = snapshot.table.solo || snapshot.cast.some((member) => member.seat === "autopilot");
  const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const paced = automatic && !still && unread.length <= LONGEST_BACKLOG;
  const coming = paced ? unread.slice(1) : [];
  const shown = useMemo(() => log.slice(0, log.length - coming.length), [log, coming.length]);
  const current = shown.at(-1);

  useEffect(() => {
    if (!current) return;
    if (!coming.length) return setRead(current);
    const timer = setTimeout(() => setRead(current), readingTime(current, coming.length));
    return () => clearTimeout(timer);
  }, [current, coming.length > 0]);

  return { log: shown, current, coming, catchUp: () => setRead(log.at(-1)) };
}

/** Entries that arrived before a rewind do not know of it. Talk is outside the game, and stands. */
function withRewinds(log: LogEntry[], voided: Snapshot["voided"]): LogEntry[] {
  return log.map((entry) => {
    const undone = voided.some(([low, high]) => low < entry.seq && entry.seq <= high);
    return undone && entry.voidable ? { ...entry, voided: true, rewindable: false } : entry;
  });
}
