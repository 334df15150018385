import { Import } from "../../characters/spreadsheet/Import";
import { Facts, Some } from "../../characters/spreadsheet/parts";
import type { RosterUpdate } from "../../generated/rosters";
import { api, download, useTask } from "../../net/api";
import { Failure } from "../../ui/Notice";
import { counted } from "../../ui/words";
import { DialogButton } from "../Command";
import { useCampaign, useCampaignDraft } from "../context";
import { Changes } from "../parts";

/** Staff bring a spreadsheet, and anyone takes one away. */
export function Spreadsheet() {
  const { campaign, isStaff, counts } = useCampaign();
  if (!campaign.has_roster || !(isStaff || counts.characters)) return null;
  return (
    <DialogButton name="spreadsheet" label="Spreadsheet" title="The roster as a spreadsheet">
      {(close) => (
        <>
          {isStaff && <Bring onSaved={close} />}
          {counts.characters > 0 && <Download />}
        </>
      )}
    </DialogButton>
  );
}

function Bring({ onSaved }: { onSaved: () => void }) {
  const { game, base, token, refresh, announce } = useCampaign();
  const [pasted, setPasted, sent] = useCampaignDraft("roster", "");

  async function save({ source }: RosterUpdate, body: Blob) {
    const query = new URLSearchParams({ choices: JSON.stringify(source.choices) });
    const { added, changed } = await api<RosterUpdate>(`${base}/roster?${query}`, { token, body });
    const [first, second] = added.length ? [added, changed] : [changed, []];
    const done = `${counted(first.length, "character")} ${added.length ? "added" : "changed"}`;
    announce(second.length ? `${done}, and ${second.length} changed.` : `${done}.`);
    refresh();
    return true;
  }

  return (
    <>
      <h3 class="rubric">Bring one</h3>
      <p>New names are added, and known ones updated. Whatever has no column stays as it is.</p>
      <Import<RosterUpdate>
        game={game.id}
        draft={[pasted, setPasted, sent]}
        read={(body, query) => api(`${base}/roster?preview=true&${query}`, { token, body })}
        action={actionFor}
        save={save}
        onSaved={onSaved}
      >
        {(update) => <Update update={update} />}
      </Import>
    </>
  );
}

function actionFor({ added, changed }: RosterUpdate): string | undefined {
  if (!changed.length) return added.length ? `Add ${counted(added.length, "character")}` : undefined;
  return added.length
    ? `Add ${added.length}, change ${changed.length}`
    : `Change ${counted(changed.length, "character")}`;
}

function Update({ update }: { update: RosterUpdate }) {
  const { added, changed, unchanged, changes, columns, rows } = update;
  const away = new Set(update.at_table);
  return (
    <>
      {changed.length > 0 && (
        <>
          <h3 class="rubric">To change ({changed.length})</h3>
          <Some items={[...changed.entries()]}>
            {([at, name]) => (
              <>
                <b>{name}</b>
                <Changes changes={changes[at] ?? []} />
              </>
            )}
          </Some>
        </>
      )}
      {added.length > 0 && (
        <>
          <h3 class="rubric">To add ({added.length})</h3>
          <Some items={[...added.entries()]}>
            {([at, name]) => (
              <Facts name={name} facts={(rows[at] ?? []).slice(1).map((cell, n) => [columns[n + 1], cell])} />
            )}
          </Some>
        </>
      )}
      {unchanged.length > 0 && (
        <details class="roster-more">
          <summary>Unchanged ({unchanged.length})</summary>
          <Some items={unchanged}>{(name) => (away.has(name) ? `${name}, who is at a table` : name)}</Some>
        </details>
      )}
    </>
  );
}

function Download() {
  const { campaign, base, token, isStaff } = useCampaign();
  const { run, busy, error } = useTask();
  return (
    <>
      {isStaff && <h3 class="rubric">Take one away</h3>}
      <p>
        {isStaff
          ? "It has the hidden characters too. Change it, and bring it back."
          : "It has every sheet that you may see, with its group and its player."}
      </p>
      <button
        type="button"
        aria-disabled={busy}
        onClick={() => run(() => download(`${base}/roster`, token, `${campaign.title} roster.csv`))}
      >
        Download the roster as CSV
      </button>
      <Failure text={error} />
    </>
  );
}
