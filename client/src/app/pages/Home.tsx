import anvil from "icon:anvil-impact";
import spiral from "icon:dragon-spiral";
import laurels from "icon:laurels-trophy";
import flask from "icon:round-bottom-flask";
import quill from "icon:scroll-quill";
import { useEffect, useState } from "preact/hooks";
import { accentOf, emblemOf } from "../../games";
import type { CampaignPage } from "../../generated/campaigns";
import type { GameSummary, Summary, TableMade } from "../../generated/protocol";
import { api, useTask } from "../../net/api";
import { Dialog } from "../../ui/Dialog";
import { Text, Toggle } from "../../ui/Fields";
import { Icon } from "../../ui/Icon";
import { KeyForm, useLocked } from "../../ui/Key";
import { Failure } from "../../ui/Notice";
import { useStored } from "../../ui/stored";
import { counted } from "../../ui/words";
import { useMemberships } from "../memberships";
import { EDITION, noteRun, startSolo, today, usePastRuns } from "../runs";
import { joinFromTable, sit, useHeldSeats } from "../seats";
import { Import } from "./Import";
import { Page } from "./Page";
import { StartCampaign } from "./StartCampaign";
import { known, useStandings } from "./summaries";
import { awaitedIn, YourCampaigns } from "./YourCampaigns";
import { awaitsYou, YourTables } from "./YourTables";

function titleFor(tables: number, campaigns: number): string {
  const awaiting = [tables && counted(tables, "table"), campaigns && counted(campaigns, "campaign")];
  const verb = tables + campaigns === 1 ? "awaits" : "await";
  return tables + campaigns ? `▶ ${awaiting.filter(Boolean).join(" and ")} ${verb} you` : "";
}

export function Home({ games }: { games: GameSummary[] }) {
  const [chosen, choose] = useState<GameSummary>();
  const seats = useHeldSeats();
  const memberships = useMemberships();
  const standings = useStandings<Summary>(
    seats.map(({ table, token }) => ({ path: `tables/${table}/summary`, token })),
  );
  const campaigns = useStandings<CampaignPage>(
    memberships.map(({ campaign, token }) => ({ path: `campaigns/${campaign}`, token })),
  );
  useEffect(() => {
    for (const seat of seats.toReversed()) {
      const { table, token, game } = seat;
      const summary = known(standings[token]);
      const campaign = summary?.campaign;
      if (summary) noteRun(seat, summary);
      if (campaign) joinFromTable({ campaign, token, game, tables: [table] });
    }
  }, [standings]);
  const title = titleFor(
    seats.filter(({ token }) => awaitsYou(standings[token])).length,
    memberships.filter(({ token }) => awaitedIn(campaigns[token]).length).length,
  );
  const locked = useLocked();
  const runs = usePastRuns();
  const inPlay = seats.filter(({ token }) => !runs.some((run) => run.token === token));
  return (
    <Page title={title}>
      <div class="masthead">
        <Icon of={spiral} />
        <h1>Wyrmtable</h1>
        <p>
          Small games about great dragons. Friends join from their phones, and the table keeps the rules, the
          dice, the secrets and the story.
        </p>
      </div>
      {memberships.length > 0 && (
        <YourCampaigns memberships={memberships} standings={campaigns} games={games} />
      )}
      {inPlay.length > 0 && <YourTables seats={inPlay} standings={standings} games={games} />}
      <section class="stack">
        <h2 class="rubric">Choose a game</h2>
        <div class="shelf">
          {games.map((game) => (
            <button
              type="button"
              class="cover"
              key={game.id}
              {...accentOf(game.id)}
              onClick={() => choose(game)}
            >
              <Icon of={emblemOf(game.id)} />
              <b>{game.title}</b>
              <span>{game.tagline}</span>
              <small>{game.players}</small>
            </button>
          ))}
        </div>
      </section>
      <div class="row tool-links">
        {runs.length > 0 && (
          <a class="button tool-link" href="#/hall">
            <Icon of={laurels} />
            <span>
              The hall<small>{counted(runs.length, "past run")}, each with its ending and chronicle</small>
            </span>
          </a>
        )}
        <a class="button tool-link" href="#/workshop">
          <Icon of={anvil} />
          <span>
            The Workshop<small>Your own dragons, maps, adventures and handouts</small>
          </span>
        </a>
        <a class="button tool-link" href="#/lab">
          <Icon of={flask} />
          <span>
            The Lab<small>Exact odds, and encounters simulated before you run them</small>
          </span>
        </a>
        <a class="button tool-link" href="#/paper">
          <Icon of={quill} />
          <span>
            Paper<small>Character sheets, and each game’s rules on one page</small>
          </span>
        </a>
      </div>
      <Import locked={locked} />
      {chosen && locked && (
        <Dialog title={chosen.title} game={chosen.id} onClose={() => choose(undefined)}>
          <KeyForm />
        </Dialog>
      )}
      {chosen && !locked && <Start game={chosen} onClose={() => choose(undefined)} />}
    </Page>
  );
}

function Start({ game, onClose }: { game: GameSummary; onClose: () => void }) {
  const [name, setName] = useStored("name", "");
  const [title, setTitle] = useState("");
  const [quickstart, setQuickstart] = useState(true);
  const [lasting, setLasting] = useState(false);
  const { run, busy, error } = useTask();
  const todays = usePastRuns().find((one) => one.game === game.id && one.day === today());
  const playSolo = (daily: boolean) => run(() => startSolo(game.id, { title: title.trim(), daily }));
  const start = () =>
    run(async () => {
      const body = { game: game.id, name: name.trim() || game.referee, title: title.trim(), quickstart };
      const { table, token } = await api<TableMade>("tables", { body: { ...body, edition: EDITION } });
      sit({ table, token, game: game.id });
    });
  return (
    <Dialog title={game.title} game={game.id} onClose={onClose}>
      <Text label="Your name" placeholder="Optional" most={80} value={name} onChange={setName} />
      <Failure text={error} />
      <button type="button" class="offer primary" aria-disabled={busy} onClick={() => playSolo(false)}>
        <span class="offer-label">Play solo</span>
        <small>The autopilot is your {game.referee}. Friends can join too.</small>
      </button>
      <button type="button" class="offer" aria-disabled={busy} onClick={() => playSolo(true)}>
        <span class="offer-label">The game of the day</span>
        <small>
          {todays
            ? `You have played it: ${todays.outcome}. Try again?`
            : "Everyone here is dealt the same one today."}
        </small>
      </button>
      <h3 class="rubric">Or run it for friends</h3>
      <Text label="Table’s title" placeholder="Optional" most={300} value={title} onChange={setTitle} />
      <Toggle
        label="Lay out the ready-made scenario"
        hint="Or begin with an empty table."
        on={quickstart}
        onChange={setQuickstart}
      />
      <button type="button" class="offer" aria-disabled={busy} onClick={start}>
        <span class="offer-label">Start a table</span>
        <small>You are the {game.referee}, and invite the others by a link.</small>
      </button>
      <button type="button" class="offer" onClick={() => setLasting(true)}>
        <span class="offer-label">Start a campaign</span>
        <small>One roster and many tables, for a community. Any table can also become one later.</small>
      </button>
      {lasting && <StartCampaign game={game} title={title} onClose={() => setLasting(false)} />}
    </Dialog>
  );
}
