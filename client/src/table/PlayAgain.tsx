import { useEffect } from "preact/hooks";
import { noteRun, startSolo } from "../app/runs";
import type { Summary } from "../generated/protocol";
import { useApi, useTask } from "../net/api";
import { Failure } from "../ui/Notice";
import { useTable } from "./context";

/** Puts a finished solo game in the hall, and deals its player another. */
export function PlayAgain() {
  const { table, token, you, seq } = useTable();
  const { value: summary } = useApi<Summary>(`tables/${table.id}/summary`, { token }, seq);
  const { run, busy, error } = useTask();
  useEffect(() => summary && noteRun({ table: table.id, token }, summary), [summary]);
  if (!(summary?.run?.ready_made && you.owner)) return null;
  return (
    <>
      <button
        type="button"
        class="primary"
        aria-disabled={busy}
        onClick={() => run(() => startSolo(table.game))}
      >
        Play again
      </button>
      <Failure text={error} />
    </>
  );
}
