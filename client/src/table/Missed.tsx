import { useEffect, useState } from "preact/hooks";
import type { LogPage } from "../generated/protocol";
import { api, useTask } from "../net/api";
import { entryKey } from "../net/connection";
import { Dialog } from "../parts/Dialog";
import { SumLine } from "../parts/Dice";
import { Failure } from "../parts/Notice";
import { classes } from "../words";
import { Due } from "./Bars";
import { useTable } from "./context";
import { EntryText } from "./Story";

/** What happened after a `seq`, and what is now asked of this seat. */
export function Missed({ after, onClose }: { after: number; onClose: () => void }) {
  const { table, token, you, prompt, waiting, due_at } = useTable();
  const [page, setPage] = useState<LogPage>({ log: [], more: false });
  const { run, error } = useTask();
  const asked = table.safety.paused ? [] : waiting.filter(({ seat }) => seat === you.seat);

  async function readOn() {
    const from = page.log.at(-1)?.seq ?? after;
    const next = await api<LogPage>(`tables/${table.id}/log?after=${from}`, { token });
    setPage({ log: [...page.log, ...next.log], more: next.more });
  }
  useEffect(() => run(readOn), []);

  return (
    <Dialog title="Since you left" onClose={onClose} wide>
      <div class="asked-of-you">
        <b>{asked.length ? "Asked of you" : "Nothing is waiting on you"}</b>
        {asked.map(({ name, task }) => (
          <p key={name + task}>
            {name}: {task}.
          </p>
        ))}
        {!asked.length && <p>{prompt}</p>}
        {asked.length > 0 && due_at && <Due at={due_at} />}
      </div>
      <ol class="missed">
        {page.log
          .filter((entry) => !entry.voided)
          .map((entry) => (
            <li
              key={entryKey(entry)}
              class={classes("entry", `kind-${entry.kind}`, entry.private && "private")}
            >
              <div>
                <p>
                  <EntryText entry={entry} />
                  {entry.private && <span class="badge">private</span>}
                </p>
                {entry.sums.map((sum) => (
                  <SumLine key={sum.label} sum={sum} />
                ))}
              </div>
            </li>
          ))}
      </ol>
      <Failure text={error} />
      <div class="row fill pinned">
        {(page.more || error) && (
          <button type="button" onClick={() => run(readOn)}>
            Read on
          </button>
        )}
        <button type="button" class="primary" onClick={onClose}>
          To the table
        </button>
      </div>
    </Dialog>
  );
}
