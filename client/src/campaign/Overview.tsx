import { emblemOf } from "../games";
import type { TableCard } from "../generated/campaigns";
import { Icon } from "../ui/Icon";
import { counted } from "../ui/words";
import { CharacterRows } from "./characters/CharacterRow";
import { FEW, useCampaign } from "./context";
import { DiscordTroubles } from "./Discord";
import { Invite, KeepYourLink } from "./members/Links";
import { MemberRows } from "./members/Members";
import { Empty, Section } from "./parts";
import { AskStaff, RequestCards } from "./Requests";
import { TableStarters } from "./tables/Board";
import { awaits, Recap, TableCards, TableLinks } from "./tables/TableCard";
import { NextTable } from "./tables/TablePowers";
import { ago, withArticle } from "./words";

const TABLES_TO_WATCH = 4;
const REQUESTS_SHOWN = 3;

/** A member's one page. */
export function Overview() {
  const { campaign, game, tables, latest, characters, counts, members, isStaff, href } = useCampaign();
  const awaiting = tables.filter(awaits);
  const yours = tables.filter((table) => table.role !== "spectator" && !awaits(table));
  const others = tables.filter((table) => table.role === "spectator" && !awaits(table));
  const watchable = others.slice(0, TABLES_TO_WATCH);
  const returned = characters.filter(({ status }) => status === "returned");
  const queued = isStaff && counts.submissions + counts.requests > 0;
  const small = counts.members <= FEW;
  return (
    <>
      <header class="campaign-masthead">
        <Icon of={emblemOf(game.id)} />
        <div>
          <h1>{campaign.title}</h1>
          <small>
            {campaign.title !== game.title && `${game.title} · `}
            {counted(counts.members, "member")}
          </small>
        </div>
      </header>
      {isStaff && <DiscordTroubles />}
      <div class="two-columns">
        <div>
          {(awaiting.length > 0 || returned.length > 0 || queued) && (
            <Section title="Awaiting you">
              <TableCards tables={awaiting} />
              {returned.map(({ id, name, why_returned }) => (
                <a key={id} class="button offer urged" href={href("character", id)}>
                  <span class="offer-label">{name} was returned to you</span>
                  <small>{why_returned}</small>
                </a>
              ))}
              {queued && <QueueLink />}
            </Section>
          )}
          {yours.length > 0 && (
            <Section title="Your tables">
              <TableCards tables={yours} />
            </Section>
          )}
          {latest && !tables.some(({ id }) => id === latest.next) && <LastTime table={latest} />}
          {isStaff && counts.members === 1 && (
            <Section title="Gather your players">
              <p>Send everyone the one invitation. Each gets a link of their own, good for every table.</p>
              <Invite class="primary" />
            </Section>
          )}
          <YourCharacters />
        </div>
        <div>
          <Section title={watchable.length ? "At the tables" : "Play"}>
            <div class="row fill">
              <TableStarters />
            </div>
            <TableCards tables={watchable} />
            {counts.open_tables > awaiting.length + yours.length + watchable.length && (
              <a class="button" href={href("tables")}>
                All {counted(counts.open_tables, "open table")}
              </a>
            )}
            {!counts.open_tables && <Empty>No {campaign.table_noun} is under way.</Empty>}
          </Section>
          {!isStaff && <YourRequests />}
          {small && counts.members > 1 && (
            <Section title="The company">
              <MemberRows members={members} />
              <Invite />
            </Section>
          )}
          <KeepYourLink />
        </div>
      </div>
    </>
  );
}

function QueueLink() {
  const { counts, href } = useCampaign();
  const parts = [
    counts.submissions && `${counted(counts.submissions, "sheet")} to review`,
    counts.requests && `${counted(counts.requests, "request")} to answer`,
  ];
  return (
    <a class="button offer urged" href={href("queue")}>
      <span class="offer-label">The queue</span>
      <small>{parts.filter(Boolean).join(", and ")}</small>
    </a>
  );
}

function LastTime({ table }: { table: TableCard }) {
  const { now, href } = useCampaign();
  return (
    <Section title="Last time">
      <article class="leaf stack last-time">
        <header>
          <h3>
            <a href={href("table", table.id)}>{table.title}</a>
          </h3>
          {table.closed_at && <small>{ago(table.closed_at, now())}</small>}
        </header>
        <Recap table={table} />
        <NextTable table={table} />
        <div class="row fill">
          <TableLinks table={table} />
        </div>
      </article>
    </Section>
  );
}

function YourCharacters() {
  const { game, characters, counts, you, isStaff, href } = useCampaign();
  const living = characters.filter(({ status }) => status !== "dead" && status !== "retired");
  const shown = characters.length > FEW ? living.slice(0, FEW) : characters;
  return (
    <Section title="Your characters">
      <CharacterRows rows={shown} own />
      {shown.length < characters.length && (
        <a class="button" href={href("member", you.id)}>
          All of yours
        </a>
      )}
      {!characters.length && <Empty>You have no {game.character} yet.</Empty>}
      <a class={living.length || isStaff ? "button" : "button primary"} href={href("new")}>
        {living.length || !counts.characters || isStaff ? "Make" : "Make or claim"}{" "}
        {withArticle(game.character)}
      </a>
    </Section>
  );
}

function YourRequests() {
  const { requests, counts, href } = useCampaign();
  // Friends at one table just talk, so they are given the button and no section.
  if (!requests.length && counts.members <= FEW) return <AskStaff />;
  return (
    <Section title="Your requests">
      <RequestCards requests={requests.slice(0, REQUESTS_SHOWN)} />
      <div class="row fill">
        <AskStaff />
        {requests.length > REQUESTS_SHOWN && (
          <a class="button" href={href("requests")}>
            All of them
          </a>
        )}
      </div>
    </Section>
  );
}
