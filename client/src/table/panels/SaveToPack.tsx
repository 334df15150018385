import { useState } from "preact/hooks";
import { type HeldPack, openPack, rememberPack, useHeldPacks } from "../../app/packs";
import type { PackMade } from "../../generated/packs";
import { api, useTask } from "../../net/api";
import { KeyForm, useLocked } from "../../ui/Key";
import { Failure } from "../../ui/Notice";
import { useTable } from "../context";

export function SaveToPack() {
  const { table, game, token } = useTable();
  const packs = useHeldPacks().filter((one) => one.game === game.id);
  const [saved, setSaved] = useState<HeldPack>();
  const { run, busy, error } = useTask();
  const locked = useLocked();
  const saveTo = (target?: HeldPack) => () =>
    run(async () => {
      const body = target ? { pack: target.pack, token: target.token } : {};
      const made = await api<PackMade>(`tables/${table.id}/pack`, { token, body });
      const held = target ?? { ...made, game: game.id, title: table.title };
      rememberPack(held);
      setSaved(held);
    });
  if (locked) return <KeyForm />;
  if (saved) {
    return (
      <>
        <p role="status">Saved to “{saved.title || game.title}”. This table plays on as it was.</p>
        <button type="button" class="primary" onClick={() => openPack(saved)}>
          Open it in the Workshop
        </button>
      </>
    );
  }
  return (
    <>
      <p>Keep what you made up here, and the handouts that you showed, to edit and to run again.</p>
      <Failure text={error} />
      <button type="button" class="primary" aria-disabled={busy} onClick={saveTo()}>
        Save as a new pack
      </button>
      {packs.length > 0 && (
        <>
          <h3 class="rubric">Or add to one of yours</h3>
          <small>It gains what it lacks, and nothing in it is replaced.</small>
          <div class="offers">
            {packs.map((one) => (
              <button type="button" key={one.pack} aria-disabled={busy} onClick={saveTo(one)}>
                {one.title || "Untitled"}
              </button>
            ))}
          </div>
        </>
      )}
    </>
  );
}
