import type { HistoryEntry } from "../generated/campaigns";
import { useCampaign } from "./context";
import { HISTORY } from "./listings";
import { Changes, Heading, Paged, Search, useListOption } from "./parts";
import { usePages } from "./reading";
import { dayOf, timeOf } from "./words";

/** Longer lists of changes are folded away. */
const CHANGES_SHOWN = 4;

type About = { q?: string; character?: string; member?: string; table?: string };

export function HistoryPage() {
  const [q, search] = useListOption("history");
  return (
    <div class="one-column">
      <Heading title="History" note="Every change to a sheet, a role or a result, the latest first" />
      <Search label="Search the history" value={q} onChange={search} />
      <History about={{ q }} level="h2" />
    </div>
  );
}

export function History({ about, level: Day = "h3" }: { about: About; level?: "h2" | "h3" }) {
  const pages = usePages(useCampaign(), HISTORY, about);
  return (
    <Paged
      pages={pages}
      empty={about.q ? "Nothing in the history matches that." : "Nothing has happened yet."}
    >
      {(entries) =>
        [...byDay(entries)].map(([day, ofDay]) => (
          <div key={day} class="annals">
            <Day>{day}</Day>
            <ol>
              {ofDay.map((entry) => (
                <Entry key={entry.id} entry={entry} about={about} />
              ))}
            </ol>
          </div>
        ))
      }
    </Paged>
  );
}

function byDay(entries: HistoryEntry[]): Map<string, HistoryEntry[]> {
  const days = new Map<string, HistoryEntry[]>();
  for (const entry of entries) {
    const day = dayOf(entry.at);
    days.set(day, [...(days.get(day) ?? []), entry]);
  }
  return days;
}

function Entry({ entry, about }: { entry: HistoryEntry; about: About }) {
  const { href } = useCampaign();
  const { changes = [] } = entry;
  const link = (page: "character" | "member" | "table", label: string) => {
    const id = entry[page];
    return id && id !== about[page] && <a href={href(page, id)}>{label}</a>;
  };
  return (
    <li>
      <p>
        {entry.text}
        {entry.secret && <span class="badge">Secret</span>}
      </p>
      {entry.why && <blockquote class="written">{entry.why}</blockquote>}
      {changes.length > CHANGES_SHOWN ? (
        <details>
          <summary>{changes.length} changes</summary>
          <Changes changes={changes} />
        </details>
      ) : (
        <Changes changes={changes} />
      )}
      <small>
        <span>
          {timeOf(entry.at)}
          {entry.by_name && ` · ${entry.by_name}`}
        </span>
        {link("table", "Table")}
        {link("character", "Character")}
        {!entry.character && !entry.table && link("member", "Member")}
      </small>
    </li>
  );
}
