import { useEffect, useState } from "preact/hooks";
import { openPack, useHeldPacks } from "../app/packs";
import { Loading, Page } from "../app/pages/Page";
import type { PackDraft, PackKind } from "../generated/packs";
import type { GameInfo } from "../generated/protocol";
import { api, useApi } from "../net/api";
import { Failure } from "../ui/Notice";
import { Autosave } from "./autosave";
import type { PackEditor } from "./context";
import { Editor } from "./Editor";
import { EDITORS } from "./editors";
import { Styled } from "./Styled";
import { COMMON_TABS } from "./tabs";

type Opened = { autosave: Autosave; game: GameInfo; kind: PackKind; editor?: PackEditor };

async function open(id: string, token: string): Promise<Opened> {
  const first = await api<PackDraft>(`packs/${id}`, { token });
  const [game, kind, editor] = await Promise.all([
    api<GameInfo>(`games/${first.game}`),
    api<PackKind>(`games/${first.game}/pack`),
    EDITORS[first.game]?.load(),
  ]);
  return { autosave: new Autosave(id, token, first, editor?.references ?? []), game, kind, editor };
}

export function PackPage({ id }: { id: string }) {
  const token = useHeldPacks().find(({ pack }) => pack === id)?.token;
  const [{ opened, error }, setState] = useState<{ opened?: Opened; error?: string }>({});
  useEffect(() => {
    if (!token) return;
    const opening = open(id, token);
    opening.then(
      (opened) => setState({ opened }),
      (error: Error) => setState({ error: error.message }),
    );
    return () => void opening.then(({ autosave }) => autosave.close(), String);
  }, []);
  if (!token)
    return <Closed text="This browser has no key to this pack. Open its link to edit, from Share." />;
  if (!opened) return error ? <Closed text={error} /> : <Page>{<Loading />}</Page>;
  const { editor, ...rest } = opened;
  return (
    <Page title={String(opened.autosave.draft.title)} game={opened.game.id}>
      <Styled sheets={editor ? [editor.sheet] : []}>
        <Editor {...rest} tabs={[...(editor?.tabs ?? []), ...COMMON_TABS]} />
      </Styled>
    </Page>
  );
}

/** Takes the token out of the address, once it is known to open the pack. */
export function TakePack({ id, token }: { id: string; token: string }) {
  const { value, error } = useApi<PackDraft>(`packs/${id}`, { token });
  useEffect(() => {
    if (value) openPack({ pack: id, token, game: value.game }, "replaceState");
  }, [value]);
  return error ? <Closed text={error} /> : <Page>{<Loading />}</Page>;
}

function Closed({ text }: { text: string }) {
  return (
    <Page title="The Workshop">
      <div class="leaf stack">
        <Failure text={text} />
        <a class="button" href="#/workshop">
          To the Workshop
        </a>
      </div>
    </Page>
  );
}
