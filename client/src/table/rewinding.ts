import type { LogEntry } from "../generated/protocol";
import { useTable } from "./context";

/** The last line of each move that the game can go back to. The newest move is where it already stands. */
export function rewindPoints(log: LogEntry[]): LogEntry[] {
  const lastLines = new Map(log.filter((entry) => entry.rewindable).map((entry) => [entry.seq, entry]));
  return [...lastLines.values()].slice(0, -1);
}

/** Asks first, and resolves to whether the game went back. */
export function useRewind(): (entry: LogEntry) => Promise<boolean> {
  const { confirm, send } = useTable();
  return async (entry) => {
    const text = `The game goes back to just after “${entry.text}” Everyone is told, and what is undone stays in the story, struck out.`;
    return (await confirm("Rewind to here?", text, "Rewind")) && send("rewind", { seq: entry.seq });
  };
}
