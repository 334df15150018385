import { useState } from "preact/hooks";
import { sit } from "../app/seats";
import type { TableMade } from "../generated/protocol";
import { api, useTask } from "../net/api";
import { Dialog } from "../ui/Dialog";
import { KeyForm, useLocked } from "../ui/Key";
import { Failure } from "../ui/Notice";
import { recall } from "../ui/stored";
import { usePack } from "./context";

/** Starts a table from the pack, with its first opening unless a `layout` chooses another. */
export function PlayButtons({ layout = {}, leads }: { layout?: Record<string, unknown>; leads?: boolean }) {
  const { game, autosave } = usePack();
  const { run, busy, error } = useTask();
  const [asking, setAsking] = useState(false);
  const locked = useLocked();
  function start(solo: boolean) {
    setAsking(true);
    if (locked) return;
    run(async () => {
      await autosave.flush();
      const name = recall("name", "").trim() || (solo ? "Wanderer" : game.referee);
      const options = { token: autosave.token, body: { name, solo, layout } };
      const { table, token } = await api<TableMade>(`packs/${autosave.id}/tables`, options);
      sit({ table, token, game: game.id });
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
