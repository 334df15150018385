import hourglass from "icon:sands-of-time";
import { Fragment } from "preact";
import { Link } from "../../app/Link";
import type { AtTable, TableCard } from "../../generated/campaigns";
import { Icon } from "../../ui/Icon";
import { classes, fromNow, listed } from "../../ui/words";
import { useCampaign } from "../context";
import { ago, lasting } from "../words";
import { PressingPowers } from "./TablePowers";

const MINUTE = 60;
/** A wait as long as this stands out on the board, in seconds. */
const LONG_WAIT = 86_400;
/** A card names this many on a side, or of those awaited. The table's page has them all. */
const NAMED = 4;

const OUTCOMES = { won: "won", lost: "lost", drew: "drew", unfinished: "" };

type Props = { table: TableCard };

const isChallenged = ({ may, challenged }: TableCard): boolean => challenged && may.includes("decline");

export const awaits = (table: TableCard): boolean => table.asked.length > 0 || isChallenged(table);

export function TableCards({ tables }: { tables: TableCard[] }) {
  if (!tables.length) return null;
  return (
    <ul class="table-cards">
      {tables.map((table) => (
        <Card key={table.id} table={table} />
      ))}
    </ul>
  );
}

function Card({ table }: Props) {
  const { href } = useCampaign();
  const titleNamesThem = table.characters.every(({ name }) => table.title.includes(name));
  return (
    <li class={classes("slip", awaits(table) && "yours-to-move")}>
      <h3>
        <a href={href("table", table.id)}>{table.title}</a>
      </h3>
      {!titleNamesThem && <Cast table={table} most={NAMED} />}
      {table.closed && table.recap[0] && <p class="recap">{table.recap[0]}</p>}
      <Standing table={table} most={NAMED} />
      <div class="row fill">
        <TableLinks table={table} />
        <PressingPowers table={table} />
        <a class="button bare" href={href("table", table.id)} aria-label={`More about ${table.title}`}>
          More
        </a>
      </div>
    </li>
  );
}

export function TableLinks({ table }: Props) {
  const { token } = useCampaign();
  const link = (page: string, label: string, look?: string | false) => (
    <Link to={`${page}/${table.id}`} token={token} class={classes("button", look)}>
      {label}
    </Link>
  );
  if (table.closed) {
    return (
      <>
        {link("chronicle", "Chronicle")}
        {table.story_only ? link("table", "The story") : link("replay", "Replay")}
      </>
    );
  }
  return link("table", table.role === "spectator" ? "Watch" : "Go to the table", awaits(table) && "primary");
}

/** Who is there, side against side. */
export function Cast({ table, most }: Props & { most?: number }) {
  const { campaign, href } = useCampaign();
  const onSide = (side: number) => table.characters.filter((one) => one.side === side);
  const sides = (campaign.has_sides ? [onSide(1), onSide(2)] : [table.characters]).filter(
    (side) => side.length,
  );
  const names = (side: AtTable[]) => (
    <>
      {side.slice(0, most).map(({ character, name }, at) => (
        <Fragment key={character}>
          {at > 0 && ", "}
          <a href={href("character", character)}>{name}</a>
        </Fragment>
      ))}
      {most && side.length > most && ` and ${side.length - most} more`}
    </>
  );
  if (!sides.length) return null;
  return (
    <p class="table-cast">
      {sides.map((side, at) => {
        const [outcome, ...others] = new Set(side.map((one) => one.outcome));
        return (
          <Fragment key={side[0]?.side}>
            {at > 0 && <i> against </i>}
            {names(side)}
            {outcome && !others.length && OUTCOMES[outcome] && <span class="badge">{OUTCOMES[outcome]}</span>}
          </Fragment>
        );
      })}
      {table.more_characters > 0 && `, and ${table.more_characters} others`}
    </p>
  );
}

/** What the table waits for, and since when. */
export function Standing({ table, most }: Props & { most?: number }) {
  const { now, you, href } = useCampaign();
  const referee = table.referee ? `Refereed by ${table.referee_name}` : "No referee";
  if (table.closed) return <small>Closed {table.closed_at && ago(table.closed_at, now())}</small>;
  const waited = table.waiting_since ? now() - table.waiting_since : 0;
  const others = table.waiting.filter(({ member }) => member !== you.id || !table.asked.length);
  const notes = [
    table.paused && "Paused",
    table.ended && "Ended",
    table.closes_at && `Closes by itself ${fromNow(table.closes_at - now())}`,
    table.due_at && `Deadline ${fromNow(table.due_at - now())}`,
    table.agreed_to_close.length > 0 && `${listed(table.agreed_to_close)} would close it`,
    referee,
  ];
  return (
    <>
      {awaits(table) && (
        <p class="up-to-you">
          {isChallenged(table) && "You are challenged. "}
          {table.asked.length > 0 && `It is up to you to ${listed([...new Set(table.asked)])}.`}
        </p>
      )}
      {others.length > 0 && (
        <div class={classes("awaited", waited >= LONG_WAIT && "overdue")}>
          <Icon of={hourglass} />
          <div>
            <b>{waited < MINUTE ? "Waiting for" : `Waiting ${lasting(waited)} for`}</b>
            <ul>
              {others.slice(0, most).map(({ name, task, member, member_name }) => (
                <li key={name + task}>
                  {member ? <a href={href("member", member)}>{member_name}</a> : name}
                  {member && name !== member_name && ` (${name})`} to {task}
                </li>
              ))}
              {most && others.length > most && <li>and {others.length - most} more</li>}
            </ul>
          </div>
        </div>
      )}
      <small>{notes.filter(Boolean).join(" · ")}</small>
    </>
  );
}

export function Recap({ table: { recap } }: Props) {
  if (!recap.length) return null;
  return (
    <div class="recap">
      {recap.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}
