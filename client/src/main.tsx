import { render } from "preact";
import { AsMember, TakeMembership } from "./app/pages/AsMember";
import { AtTable } from "./app/pages/AtTable";
import { Join, TakeSeat } from "./app/pages/Join";
import { Loading, Page } from "./app/pages/Page";
import { useRoute } from "./app/routes";
import type { GameSummary } from "./generated/protocol";
import { useApi } from "./net/api";
import { keepFocus } from "./ui/focus";
import { later } from "./ui/later";
import { guardTaps } from "./ui/taps";
import "./ui/styles/index.css";
import { useTheme } from "./app/theme";
import { TablePage } from "./table/TablePage";

const Home = later(async () => (await import("./app/pages/Home")).Home);
const Credits = later(async () => (await import("./app/pages/Credits")).Credits);
const JoinCampaign = later(async () => (await import("./app/pages/JoinCampaign")).JoinCampaign);
const Hall = later(async () => (await import("./app/pages/Hall")).Hall);
const Roll = later(async () => (await import("./history/RollPage")).RollPage);
const Lab = later(async () => (await import("./lab/Lab")).Lab);
const Workshop = later(async () => (await import("./workshop/Workshop")).Workshop);
const Pack = later(async () => (await import("./workshop/PackPage")).PackPage);
const TakePack = later(async () => (await import("./workshop/PackPage")).TakePack);
const PlayPack = later(async () => (await import("./workshop/PlayPage")).PlayPage);
const Chronicle = later(async () => (await import("./history/Chronicle")).ChroniclePage);
const Replay = later(async () => (await import("./history/Replay")).ReplayPage);
const Paper = later(async () => (await import("./history/Paper")).PaperPage);
const Sheets = later(async () => (await import("./history/Paper")).SheetsPage);

function App() {
  const [page, id = "", ...rest] = useRoute();
  const [secret = ""] = rest;
  const { value: games, error } = useApi<GameSummary[]>("catalogue");
  useTheme();
  if (!games) {
    return (
      <Page>
        <Loading error={error} />
      </Page>
    );
  }
  switch (page) {
    case "table":
    case "chronicle":
    case "replay":
    case "sheets":
      return (
        <AtTable key={id} table={id}>
          {pageOfTable(page, id, rest, games)}
        </AtTable>
      );
    case "join":
      return <Join key={secret} table={id} invite={secret} games={games} />;
    case "seat":
      return <TakeSeat key={secret} table={id} token={secret} />;
    case "campaign":
      return <AsMember key={id} campaign={id} route={rest} />;
    case "campaign-join":
      return <JoinCampaign key={secret} campaign={id} invite={secret} games={games} />;
    case "member":
      return <TakeMembership key={secret} campaign={id} token={secret} table={rest[1]} />;
    case "lab":
      return <Lab games={games} subject={id} />;
    case "hall":
      return <Hall games={games} />;
    case "workshop":
      return <Workshop games={games} />;
    case "pack":
      return <Pack key={id} id={id} />;
    case "edit":
      return <TakePack key={secret} id={id} token={secret} />;
    case "play":
      return <PlayPack key={secret} id={id} playKey={secret} games={games} />;
    case "paper":
      return <Paper games={games} subject={id} />;
    case "credits":
      return <Credits games={games} />;
    default:
      return <Home games={games} />;
  }
}

function pageOfTable(page: string, table: string, rest: string[], games: GameSummary[]) {
  const [part, seq = "", which = ""] = rest;
  if (page === "chronicle") return <Chronicle table={table} games={games} />;
  if (page === "replay") return <Replay table={table} />;
  if (page === "sheets") return <Sheets table={table} games={games} />;
  if (part !== "roll") return <TablePage id={table} />;
  // A link that was pasted into a sentence may have taken its full stop along.
  return <Roll key={rest.join()} table={table} seq={Number(/^\d{0,9}/.exec(seq)?.[0])} which={which} />;
}

guardTaps();
keepFocus();
render(<App />, document.getElementById("app") ?? document.body);
