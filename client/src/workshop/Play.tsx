import { useState } from "preact/hooks";
import { knownName, NameAndStart, YourName } from "../app/Naming";
import { sit } from "../app/seats";
import type { Opening, PackReview } from "../generated/packs";
import type { TableMade } from "../generated/protocol";
import { api, useTask } from "../net/api";
import { Dialog } from "../ui/Dialog";
import { KeyForm, useLocked } from "../ui/Key";
import { Failure } from "../ui/Notice";
import { usePack } from "./context";

type Layout = Record<string, unknown>;

/** Starts a table from the pack. With no `layout`, solo play takes the first opening and a referee is asked. */
export function PlayButtons({ layout, leads }: { layout?: Layout; leads?: boolean }) {
  const { game, autosave } = usePack();
  const { run, busy, error } = useTask();
  const [asking, setAsking] = useState(false);
  const [choices, setChoices] = useState<Opening[]>();
  const [naming, setNaming] = useState(false);
  const locked = useLocked();
  function start(solo: boolean, chosen = layout) {
    setAsking(true);
    if (locked) return;
    run(async () => {
      await autosave.flush();
      if (!solo && !chosen) {
        // The review at hand may be older than the last change.
        const { openings } = await api<PackReview>(`packs/${autosave.id}/review`, { token: autosave.token });
        if (openings.length > 1) return setChoices(openings);
      }
      if (!(solo || choices || naming || knownName())) return setNaming(true);
      const name = knownName() || (solo ? "Wanderer" : game.referee);
      const options = { token: autosave.token, body: { name, solo, layout: chosen ?? {} } };
      const { table, token } = await api<TableMade>(`packs/${autosave.id}/tables`, options);
      sit({ table, token, game: game.id }, choices || naming ? "replaceState" : undefined);
    });
  }
  return (
    <div class="row fill play-buttons">
      <button type="button" class={leads ? "primary" : ""} aria-disabled={busy} onClick={() => start(true)}>
        Play it solo
      </button>
      <button type="button" aria-disabled={busy} onClick={() => start(false)}>
        Run it for a group
      </button>
      {choices && (
        <Dialog title="Begin with which?" game={game.id} onClose={() => setChoices(undefined)}>
          <YourName referee={game.referee} />
          {choices.map((one) => (
            <button
              key={one.label}
              type="button"
              aria-disabled={busy}
              onClick={() => start(false, one.layout)}
            >
              {one.label}
            </button>
          ))}
        </Dialog>
      )}
      {naming && (
        <Dialog title="Run it for a group" game={game.id} onClose={() => setNaming(false)}>
          <NameAndStart referee={game.referee} onStart={() => start(false)} />
        </Dialog>
      )}
      {asking && (locked || error) && (
        <Dialog
          title={locked ? "A key is needed" : "Not yet"}
          game={game.id}
          onClose={() => setAsking(false)}
        >
          {locked ? <KeyForm /> : <Failure text={error} />}
        </Dialog>
      )}
    </div>
  );
}
