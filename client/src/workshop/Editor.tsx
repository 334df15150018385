import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { rememberPack } from "../app/packs";
import { emblemOf } from "../games";
import type { Pack, PackKind } from "../generated/packs";
import type { GameInfo } from "../generated/protocol";
import { GlyphButton, Icon } from "../ui/Icon";
import { PictureSource } from "../ui/Picture";
import { counted } from "../ui/words";
import type { Autosave } from "./autosave";
import { type Editing, EditingContext, type EditorTab, usePack } from "./context";
import { OpenInLab, RunInCampaign } from "./Elsewhere";
import { Ink, RemarkCount, Remarks } from "./kit/fields";
import { Mistakes } from "./Mistakes";
import { PlayButtons } from "./Play";
import { type Path, pathKey, withValue } from "./paths";
import { Share } from "./Share";
import { Trouble } from "./Trouble";

/** Where the writer is. It is kept in the tab's history, so two tabs can be in two places. */
type Place = { tab?: string; chosen: Record<string, number> };

function usePlace(): [Place, (change: (place: Place) => Place) => void] {
  const [place, setPlace] = useState<Place>(history.state?.place ?? { chosen: {} });
  useEffect(() => history.replaceState({ ...history.state, place }, ""), [place]);
  return [place, setPlace];
}

/** The field at a path, or else the nearest thing drawn that holds it. */
function focusOn(path: Path): void {
  for (let length = path.length; length > 0; length--) {
    const part = document.querySelector(`[data-path="${CSS.escape(pathKey(path.slice(0, length)))}"]`);
    if (!part) continue;
    for (let fold = part.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
      fold.open = true;
    part.scrollIntoView({ block: "center" });
    part.querySelector<HTMLElement>("textarea, input, button")?.focus({ preventScroll: true });
    return;
  }
}

function useUndoKeys(autosave: Autosave): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const key = event.key.toLowerCase();
      if (
        !(event.ctrlKey || event.metaKey) ||
        !["z", "y"].includes(key) ||
        document.querySelector("dialog[open]")
      )
        return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) autosave.redo();
      else autosave.undo();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [autosave]);
}

type Props = { autosave: Autosave; game: GameInfo; kind: PackKind; tabs: EditorTab[] };

export function Editor({ autosave, game, kind, tabs }: Props) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [place, setPlace] = usePlace();
  const pack = autosave.draft as Pack;
  useLayoutEffect(() => {
    autosave.onChange = redraw;
    redraw();
  }, [autosave]);
  useUndoKeys(autosave);
  useEffect(() => {
    rememberPack({ pack: autosave.id, token: autosave.token, game: game.id, title: pack.title });
    document.title = `${pack.title || "Untitled pack"} · Wyrmtable`;
  }, [pack.title]);
  const editing: Editing = {
    pack,
    readyMade: kind.ready_made as Pack,
    game,
    shape: kind.shape,
    usualRulings: kind.rulings,
    references: autosave.references,
    autosave,
    findings: autosave.review?.findings ?? [],
    openings: autosave.review?.openings ?? [],
    set: (path, value) => autosave.edit(withValue(autosave.draft, path, value), pathKey(path)),
    change: (make, group) => autosave.edit(make(autosave.draft as Pack), group),
    chosen: (list) => place.chosen[pathKey(list)] ?? 0,
    choose: (list, index) =>
      setPlace((now) => ({ ...now, chosen: { ...now.chosen, [pathKey(list)]: index } })),
    reveal(path) {
      const holder = tabs.find(({ holds }) => holds.includes(String(path[0])));
      setPlace((now) => ({ ...now, tab: holder?.id ?? now.tab }));
      for (const [at, step] of path.entries())
        if (typeof step === "number") editing.choose(path.slice(0, at), step);
      const from = document.activeElement;
      setTimeout(() => {
        // A writer who has gone to a field by then stays in it.
        const now = document.activeElement;
        if (now === from || !now?.matches(":read-write")) focusOn(path);
      }, 50);
    },
  };
  const open = tabs.find(({ id }) => id === place.tab) ?? tabs[0];
  return (
    <EditingContext.Provider value={editing}>
      <PictureSource.Provider value={{ path: `packs/${autosave.id}`, token: autosave.token }}>
        <div class="stack workshop editor">
          <Heading />
          <div class="pack-bar">
            <nav aria-label="Parts of the pack">
              {tabs.map(({ id, label, icon, holds }) => (
                <button
                  type="button"
                  key={id}
                  class="bare"
                  aria-current={id === open?.id}
                  onClick={() => setPlace((now) => ({ ...now, tab: id }))}
                >
                  <Icon of={icon} /> {label} <RemarkCount paths={holds.map((name) => [name])} />
                </button>
              ))}
            </nav>
            <OpenInLab />
            <Status />
          </div>
          <Trouble />
          <Remarks path={[]} />
          {open && <open.Part key={open.id} />}
        </div>
      </PictureSource.Provider>
    </EditingContext.Provider>
  );
}

function Heading() {
  const { game } = usePack();
  const [sharing, setSharing] = useState(false);
  return (
    <header class="pack-heading">
      <Icon of={emblemOf(game.id)} />
      <div>
        <h1>
          <a href="#/workshop">The Workshop</a> · {game.title}
        </h1>
        <Ink path={["title"]} class="heading" placeholder="Name this pack" />
      </div>
      <div class="row">
        <PlayButtons leads />
        <RunInCampaign />
        <button type="button" aria-haspopup="dialog" onClick={() => setSharing(true)}>
          Share
        </button>
      </div>
      {sharing && <Share onClose={() => setSharing(false)} />}
    </header>
  );
}

function Status() {
  const { autosave, findings } = usePack();
  const [listing, setListing] = useState(false);
  const count = (level: string) => findings.filter((one) => one.level === level).length;
  const level = count("mistake") ? "mistake" : "warning";
  const saving = autosave.trouble ? "Not saved" : "Saving…";
  return (
    <div class="row pack-status" data-repeats>
      {count(level) > 0 && (
        <button type="button" class={`bare ${level}`} aria-haspopup="dialog" onClick={() => setListing(true)}>
          {counted(count(level), level)}
        </button>
      )}
      <small data-saved={autosave.isSaved}>{autosave.isSaved ? "Saved" : saving}</small>
      <GlyphButton
        of="undo"
        label="Undo"
        class={autosave.canUndo ? "" : "spent"}
        onClick={() => autosave.undo()}
      />
      <GlyphButton
        of="undo"
        label="Redo"
        class={autosave.canRedo ? "mirrored" : "mirrored spent"}
        onClick={() => autosave.redo()}
      />
      {listing && <Mistakes onClose={() => setListing(false)} />}
    </div>
  );
}
