import { Loading, Page } from "../app/pages/Page";
import { seenIn } from "../app/runs";
import { sit } from "../app/seats";
import { emblemOf } from "../games";
import type { PackCover } from "../generated/packs";
import type { GameSummary, TableMade } from "../generated/protocol";
import { api, useApi, useTask } from "../net/api";
import { Text } from "../ui/Fields";
import { Form, Submit } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { KeyForm, useLocked } from "../ui/Key";
import { Markdown } from "../ui/Markdown";
import { Failure } from "../ui/Notice";
import { Picture, PictureSource } from "../ui/Picture";
import { useStored } from "../ui/stored";

/** Where a link to play a pack leads. */
export function PlayPage({ id, playKey, games }: { id: string; playKey: string; games: GameSummary[] }) {
  const { value: cover, error } = useApi<PackCover>(`packs/${id}/cover`, { token: playKey });
  const [name, setName] = useStored("name", "");
  const task = useTask();
  const locked = useLocked();
  if (!cover) return <Page>{<Loading error={error} />}</Page>;
  const game = games.find((one) => one.id === cover.game);
  const start = () =>
    task.run(async () => {
      const body = { name: name.trim() || "Wanderer", solo: true, seen: seenIn(cover.game) };
      const { table, token } = await api<TableMade>(`packs/${id}/tables`, { token: playKey, body });
      sit({ table, token, game: cover.game });
    });
  return (
    <Page title={cover.title} game={cover.game}>
      <div class="leaf stack">
        <PictureSource.Provider value={{ path: `packs/${id}`, token: playKey }}>
          <Picture image={cover.cover} />
        </PictureSource.Provider>
        <div class="masthead">
          {!cover.cover && <Icon of={emblemOf(cover.game)} />}
          <h1>{cover.title || game?.title}</h1>
          {cover.summary && <p>{cover.summary}</p>}
          <small>
            {[`For ${game?.title}`, cover.author && `By ${cover.author}`, cover.licence]
              .filter(Boolean)
              .join(" · ")}
          </small>
        </div>
        {cover.house_rules && (
          <details>
            <summary>House rules</summary>
            <Markdown text={cover.house_rules} />
          </details>
        )}
        {locked ? (
          <KeyForm />
        ) : (
          <Form class="stack" onSubmit={start}>
            <Text label="Your name" placeholder="Optional" most={80} value={name} onChange={setName} />
            <Failure text={task.error} />
            <Submit unready={task.busy}>Play</Submit>
            <small>The autopilot is your {game?.referee}. Friends can join too.</small>
          </Form>
        )}
      </div>
    </Page>
  );
}
