import type { CharacterRow } from "../../generated/campaigns";
import { Picture } from "../../ui/Picture";
import { classes } from "../../ui/words";
import { Arms } from "../Arms";
import { useCampaign } from "../context";
import { unbroken } from "../words";

type Mark = [text: string, tone: "plain" | "good" | "mixed" | "bad"];

const STATUSES: Record<CharacterRow["status"], Mark | false> = {
  submitted: ["Awaits approval", "mixed"],
  returned: ["Returned", "bad"],
  approved: false,
  retired: ["Retired", "plain"],
  dead: ["Dead", "bad"],
};

export const isGone = ({ status }: CharacterRow): boolean => status === "dead" || status === "retired";

export function Marks({ row }: { row: CharacterRow }) {
  const all: (Mark | false)[] = [
    STATUSES[row.status],
    row.revised && ["Change awaits approval", "mixed"],
    row.status === "approved" && Boolean(row.why_returned) && ["Change returned", "bad"],
    Boolean(row.table) && ["At a table", "good"],
    row.free && !isGone(row) && ["Free to claim", "good"],
    row.hidden && ["Secret", "plain"],
    ...row.marks.map((text): Mark => [text, "mixed"]),
  ];
  const marks = all.filter((mark) => mark !== false);
  if (!marks.length) return null;
  return (
    <span class="row-marks">
      {marks.map(([text, tone]) => (
        <span key={text} class={`status-mark tone-${tone}`}>
          {text}
        </span>
      ))}
    </span>
  );
}

function recordOf({ tally: { won, lost, drew } }: CharacterRow): string {
  const parts = [won && `won ${won}`, lost && `lost ${lost}`, drew && `drew ${drew}`];
  // With a capital, or it would read as the end of the line above: "light armour lost 1".
  return parts
    .filter(Boolean)
    .join(", ")
    .replace(/^./, (first) => first.toUpperCase());
}

/** `own` leaves out whose it is, where the page has said so. */
export function CharacterLine({ row, own }: { row: CharacterRow; own?: boolean }) {
  const keeper = !own && (row.member_name ? `Played by ${row.member_name}` : !row.free && "Kept by Staff");
  return (
    <>
      <Picture class="portrait" image={row.portrait}>
        <Arms name={row.name} group={row.group} />
      </Picture>
      <span class="row-text">
        <b>{row.name}</b>
        <small>{unbroken(row.summary)}</small>
        <small>{[row.group, keeper, recordOf(row)].filter(Boolean).join(" · ")}</small>
        <Marks row={row} />
      </span>
    </>
  );
}

export function CharacterRows({ rows, own }: { rows: CharacterRow[]; own?: boolean }) {
  const { href } = useCampaign();
  if (!rows.length) return null;
  return (
    <ul class="register">
      {rows.map((row) => (
        <li key={row.id} class={classes(isGone(row) && "departed")}>
          <a class="row-link" href={href("character", row.id)}>
            <CharacterLine row={row} own={own} />
          </a>
        </li>
      ))}
    </ul>
  );
}
