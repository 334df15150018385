import { enterTable } from "../../app/memberships";
import type { CharacterRow, TableCard } from "../../generated/campaigns";
import { Chips } from "../../ui/Fields";
import { Command, type CommandProps, DialogButton, WHY } from "../Command";
import { Picker } from "../characters/Picker";
import { useCampaign, useCampaignDraft } from "../context";

type Props = { table: TableCard };

export const SIDES = [1, 2] as const;

function usePowers(table: TableCard) {
  const { campaign, token } = useCampaign();
  return {
    enter: () => enterTable(campaign.id, token, table.id),
    command: (action: TableCard["may"][number], { args, ...props }: Omit<CommandProps, "action">) =>
      table.may.includes(action) && (
        <Command action={action} args={{ table: table.id, ...args }} {...props} />
      ),
  };
}

/** Those that belong on a table's card. */
export function PressingPowers({ table }: Props) {
  const { campaign } = useCampaign();
  const { command } = usePowers(table);
  const refusal = table.challenged ? "Decline" : "Take back";
  const joins = !campaign.has_sides && table.role === "spectator" && !table.ended;
  return (
    <>
      {command("decline", {
        label: refusal,
        done: "The challenge is off.",
        ask: { title: `${refusal} the challenge?`, text: "The table closes, and nobody wins or loses." },
      })}
      {table.ended && command("close_table", { label: "Close it", done: "The results are on the roster." })}
      {joins && <Bring table={table} label="Join in" />}
    </>
  );
}

export function NextTable({ table }: Props) {
  const { campaign, openTable, href } = useCampaign();
  const noun = campaign.table_noun;
  if (table.next) {
    return (
      <a class="button" href={href("table", table.next)}>
        The next {noun}
      </a>
    );
  }
  const [follows, setsUp] = [table.may.includes("follow"), table.may.includes("set_up_next")];
  if (!follows && !setsUp) return null;
  return (
    <div class="row fill">
      {follows && (
        <button
          type="button"
          class={campaign.has_sides ? undefined : "primary"}
          onClick={() => openTable({ follows: table.id })}
        >
          {campaign.has_sides ? "Start a rematch" : `Start the next ${noun}`}
        </button>
      )}
      {setsUp && (
        <a class="button" href={href("set-up", table.id)}>
          {follows ? "Set it up first" : `Set up the next ${noun}`}
        </a>
      )}
    </div>
  );
}

export function OtherPowers({ table }: Props) {
  const { campaign, game, isStaff, moveTo } = useCampaign();
  const { command, enter } = usePowers(table);
  return (
    <div class="row fill table-powers">
      {command("referee_table", {
        label: table.referee ? "Take over as referee" : "Referee it",
        onDone: enter,
        ask: {
          title: `Referee ${table.title}?`,
          text: `You take the place of ${table.referee_name || "the autopilot"}, and see the table’s secrets.`,
        },
      })}
      {(campaign.has_sides || table.role !== "spectator") && (
        <Bring table={table} label="Bring a character" />
      )}
      {command("sit", { label: `Sit down with no ${game.character}`, onDone: enter })}
      {command("leave_table", {
        label: table.role === "referee" ? "Step down" : "Leave the table",
        done: "You have left the table.",
        ask: {
          title: `Leave ${table.title}?`,
          text: `${table.role === "referee" ? "The autopilot takes over" : "Play goes on without you"}, and you can still watch.`,
        },
      })}
      {command("agree_to_close", {
        label: "Agree to stop",
        done: "The table knows that you would stop.",
        ask: {
          title: "Stop unfinished?",
          text: "Once every player agrees, the table closes, and everyone goes home as they are now.",
        },
      })}
      {!table.ended &&
        command("close_table", {
          label: "Close it unfinished",
          done: "The table is closed.",
          ask: { title: `Close ${table.title}?`, text: "Everyone goes home as they are now.", words: WHY },
        })}
      {isStaff &&
        table.role !== "player" &&
        command("close_table", {
          label: "Close with no results",
          args: { discard: true },
          done: "The table is closed, and changed nobody.",
          ask: {
            title: `Set ${table.title} aside?`,
            text: "Everyone goes home as they came. Nothing that happened here counts.",
            words: WHY,
          },
        })}
      {command("reopen_table", {
        label: "Reopen it",
        done: "The table is open again.",
        ask: {
          title: `Reopen ${table.title}?`,
          text: "It borrows its characters again, and its results are taken back until it closes. Whoever referees it can then correct or rewind it.",
        },
      })}
      {command("delete_table", {
        label: "Delete it",
        done: "The table has been deleted.",
        onDone: () => moveTo("tables"),
        ask: {
          title: `Delete ${table.title}?`,
          text: `Its story and its rolls go for good. ${
            table.closed
              ? "Its results stay on the roster."
              : "It is closed first, so everyone goes home as they are now."
          }`,
          yes: "Delete for good",
          words: WHY,
        },
      })}
    </div>
  );
}

function Bring({ table, label }: Props & { label: string }) {
  if (!table.may.includes("bring")) return null;
  return (
    <DialogButton name={`bring.${table.id}`} label={label} title={`Who comes to ${table.title}?`}>
      {(close) => <Bringing table={table} onDone={close} />}
    </DialogButton>
  );
}

function Bringing({ table, onDone }: Props & { onDone: () => void }) {
  const { campaign, you, isStaff, send, announce } = useCampaign();
  const { enter } = usePowers(table);
  const [side, setSide] = useCampaignDraft<unknown>(`side.${table.id}`, 1);
  const sides = SIDES.map((value) => ({
    value,
    label: `Side ${value}`,
    hint: table.characters.find((one) => one.side === value)?.name ?? "",
  }));
  async function bring({ id, name, member }: CharacterRow) {
    if (!(await send("bring", { table: table.id, character: id, ...(campaign.has_sides && { side }) })))
      return;
    announce(`${name} is at the table.`);
    onDone();
    if (member === you.id) enter();
  }
  return (
    <>
      {campaign.has_sides && <Chips label="On which side" choices={sides} chosen={[side]} onPick={setSide} />}
      <Picker
        query={{ filter: "ready", member: isStaff && table.role !== "player" ? undefined : you.id }}
        empty="Nobody is ready to come."
        onPick={bring}
      />
    </>
  );
}
