import { useEffect, useState } from "preact/hooks";
import { forgetMembership, rememberMembership } from "../app/memberships";
import { Loading, Page } from "../app/pages/Page";
import type { CampaignPage as Standing } from "../generated/campaigns";
import type { GameInfo } from "../generated/protocol";
import { Refused, useApi } from "../net/api";
import { NoticeContext } from "../ui/Notice";
import { PictureSource } from "../ui/Picture";
import { CharacterPage } from "./characters/CharacterPage";
import { NewCharacter, Revision } from "./characters/NewCharacter";
import { Roster } from "./characters/Roster";
import { CampaignContext } from "./context";
import { Frame } from "./Frame";
import { HistoryPage } from "./History";
import { MemberPage } from "./members/MemberPage";
import { Members } from "./members/Members";
import { Overview } from "./Overview";
import { type Opening, useOpened } from "./opened";
import { Queue } from "./Queue";
import { RequestsPage } from "./Requests";
import { useRead, useSource } from "./reading";
import { Rulings, Settings } from "./Settings";
import sheet from "./styles/index.css?url";
import { Board } from "./tables/Board";
import { Challenge } from "./tables/Challenge";
import { SetUp } from "./tables/SetUp";
import { TableDetails } from "./tables/TableDetails";

const ANNOUNCED_MS = 4000;

type Props = {
  id: string;
  token: string;
  /** The parts of the address after the campaign's id. */
  route: string[];
};

export function CampaignPage({ id, token, route }: Props) {
  const source = useSource(id, token);
  const { value: standing, failure } = useRead<Standing>(source, "");
  const game = useApi<GameInfo>(standing && `games/${standing.campaign.game}`);
  const [styled, setStyled] = useState<{ error?: string }>();

  useEffect(() => {
    if (!standing) return;
    const { game, title } = standing.campaign;
    const { name, role } = standing.you;
    rememberMembership({ campaign: id, token, game, title, name, staff: role !== "member" });
  }, [standing?.campaign.title, standing?.you.name, standing?.you.role]);

  if (failure instanceof Refused && [401, 404].includes(failure.status)) {
    return <ShutOut token={token} reason={failure.message} />;
  }
  return (
    <>
      <link
        rel="stylesheet"
        href={new URL(sheet, import.meta.url).href}
        onLoad={() => setStyled({})}
        onError={() => setStyled({ error: "The campaign’s pages could not be loaded." })}
      />
      {standing && game.value && styled && !styled.error ? (
        <Opened {...{ source, standing, route }} game={game.value} trouble={failure?.message} />
      ) : (
        <Page>
          <Loading error={failure?.message ?? game.error ?? styled?.error} />
        </Page>
      )}
    </>
  );
}

function ShutOut({ token, reason }: { token: string; reason: string }) {
  function forget() {
    forgetMembership(token);
    location.hash = "#/";
  }
  return (
    <Page title="No way in">
      <div class="leaf stack">
        <h1>No way in</h1>
        <p>{reason}</p>
        <p>If you are still a member, open your latest link, or ask the campaign’s owner for a new one.</p>
        <button type="button" onClick={forget}>
          Forget this campaign
        </button>
      </div>
    </Page>
  );
}

function Opened({ route, trouble, ...opening }: Opening & { route: string[]; trouble?: string }) {
  const [refusal, setRefusal] = useState("");
  const [announced, setAnnounced] = useState({ text: "" });
  const campaign = useOpened(opening, (text) => setAnnounced({ text }), setRefusal);
  const place = route.join("/");

  useEffect(() => setRefusal(""), [place]);
  useEffect(() => {
    const timer = announced.text ? setTimeout(() => setAnnounced({ text: "" }), ANNOUNCED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [announced]);

  return (
    <CampaignContext.Provider value={campaign}>
      <NoticeContext.Provider value={{ text: refusal, dismiss: () => setRefusal("") }}>
        <Frame route={route} trouble={trouble} announced={announced.text}>
          <PictureSource.Provider value={{ path: campaign.base, token: campaign.token }}>
            <Routed key={place} route={route} />
          </PictureSource.Provider>
        </Frame>
      </NoticeContext.Provider>
    </CampaignContext.Provider>
  );
}

function Routed({ route: [page, id = ""] }: { route: string[] }) {
  switch (page) {
    case "characters":
      return <Roster />;
    case "character":
      return <CharacterPage id={id} />;
    case "new":
      return <NewCharacter />;
    case "revise":
      return <Revision id={id} />;
    case "tables":
      return <Board />;
    case "table":
      return <TableDetails id={id} />;
    case "set-up":
      return <SetUp follows={id} />;
    case "from-pack":
      return <SetUp follows="" pack={id} />;
    case "challenge":
      return <Challenge opponent={id} />;
    case "queue":
      return <Queue />;
    case "requests":
      return <RequestsPage />;
    case "history":
      return <HistoryPage />;
    case "members":
      return <Members />;
    case "member":
      return <MemberPage id={id} />;
    case "settings":
      return <Settings />;
    case "rulings":
      return <Rulings />;
    default:
      return <Overview />;
  }
}
