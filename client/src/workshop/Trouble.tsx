import { useEffect } from "preact/hooks";
import { openPack } from "../app/packs";
import type { PackDraft, PackMade } from "../generated/packs";
import { api, useTask } from "../net/api";
import { Failure } from "../ui/Notice";
import { usePack } from "./context";

/** Why the pack is not being saved, and a way to keep the work if it never will be. */
export function Trouble() {
  const { autosave, game } = usePack();
  const { run, busy, error } = useTask();
  const { trouble, isSaved, isShutOut, isOnlyHere } = autosave;
  useEffect(() => {
    const warn = (event: Event) => autosave.isOnlyHere && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [autosave]);
  const copy = () =>
    run(async () => {
      const { pack, token } = await api<PackMade>("packs", { body: { game: game.id } });
      const { revision } = await api<PackDraft>(`packs/${pack}`, { token });
      await api(`packs/${pack}/draft`, { token, body: { revision, draft: autosave.draft } });
      autosave.discard();
      openPack({ pack, token, game: game.id }, "replaceState");
    });
  const where = isOnlyHere
    ? "Keep this page open: your changes are not on the server yet, and this browser has no room for them. "
    : "Kept in this browser, but not yet on the server. ";
  const lead = isSaved || isShutOut ? "" : where;
  return (
    <>
      <Failure text={error || (trouble && lead + trouble)} />
      {isShutOut && (
        <button type="button" class="offer" aria-disabled={busy} onClick={copy}>
          <span class="offer-label">Keep it as a new pack</span>
          <small>All that is written here. Its pictures must be added again.</small>
        </button>
      )}
    </>
  );
}
