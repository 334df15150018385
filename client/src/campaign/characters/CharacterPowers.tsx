import { useState } from "preact/hooks";
import { Link } from "../../app/Link";
import type { CharacterPage, CharacterRow } from "../../generated/campaigns";
import type { Field } from "../../generated/protocol";
import { download, useTask } from "../../net/api";
import type { Args } from "../../net/connection";
import { Chips, FieldInput, Text } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { Failure } from "../../ui/Notice";
import { SaveBar } from "../../ui/SaveBar";
import { Command, type CommandProps, DialogButton, WHY } from "../Command";
import { FEW, useCampaign, useCampaignChanges, useCampaignDraft } from "../context";
import { MEMBERS } from "../listings";
import { MemberLine } from "../members/Members";
import { Paged, Search } from "../parts";
import { usePages } from "../reading";
import { isGone } from "./CharacterRow";

type Props = { page: CharacterPage };

export function Verdict({ character: { id, name } }: { character: CharacterRow }) {
  const args = { character: id };
  return (
    <>
      <Command action="approve" args={args} label="Approve" class="primary" done={`${name} is approved.`} />
      <Command
        action="return"
        args={args}
        label="Return"
        done={`${name} has been returned.`}
        ask={{
          title: `Return ${name}`,
          yes: "Return it",
          words: {
            name: "why",
            most: 1000,
            rows: 3,
            label: "What should change?",
            hint: "Its member reads this.",
            required: true,
          },
        }}
      />
    </>
  );
}

/** What a reader has most likely come to do. */
export function MainPowers({ page: { character, may, editable, values } }: Props) {
  const { token, href } = useCampaign();
  const { id, name, table, why_returned } = character;
  return (
    <div class="row powers">
      {may.includes("approve") && <Verdict character={character} />}
      {may.includes("submit") && why_returned && (
        <a class="button primary" href={href("revise", id)}>
          Change it and resubmit
        </a>
      )}
      {may.includes("claim") && (
        <Command
          action="claim"
          args={{ character: id }}
          label={`Claim ${name}`}
          class="primary"
          done={`${name} is yours.`}
        />
      )}
      {may.includes("challenge") && (
        <a class="button primary" href={href("challenge", id)}>
          Challenge {name}
        </a>
      )}
      {editable.includes("captor") && Boolean(values.captor) && !isGone(character) && (
        <Command
          action="edit_character"
          args={{ character: id, values: { captor: "" } }}
          label="Set free"
          done={`${name} is no longer a captive.`}
          ask={{ title: `Set ${name} free?`, text: `${values.captor} holds them now.`, words: WHY }}
        />
      )}
      {table && (
        <Link to={`table/${table}`} token={token} class="button">
          Go to their table
        </Link>
      )}
    </div>
  );
}

export function OtherPowers({ page }: Props) {
  const { game, base, token, href, moveTo } = useCampaign();
  const { run, error } = useTask();
  const { character, may } = page;
  const { id, name } = character;
  const command = (action: CharacterPage["may"][number], props: Omit<CommandProps, "action">) =>
    may.includes(action) && <Command action={action} args={{ character: id }} {...props} />;
  return (
    <>
      <div class="row fill">
        {may.includes("submit") && !character.why_returned && (
          <a class="button" href={href("revise", id)}>
            Rewrite the sheet
          </a>
        )}
        {may.includes("edit_character") && (
          <DialogButton name="correct" label="Correct" title={`Correct ${name}`}>
            {(close) => <Correction page={page} onDone={close} />}
          </DialogButton>
        )}
        {may.includes("assign") && (
          <DialogButton name="assign" label="Hand over" title={`Who plays ${name}?`}>
            {(close) => <Assigning character={character} onDone={close} />}
          </DialogButton>
        )}
        {page.sheet && (
          <button
            type="button"
            onClick={() => run(() => download(`${base}/characters/${id}`, token, `${name}.${game.id}.json`))}
          >
            Save as a file
          </button>
        )}
        {command("withdraw", {
          label: "Withdraw",
          done: "It is withdrawn.",
          onDone: () => character.status !== "approved" && moveTo(),
          ask:
            character.status === "approved"
              ? { title: "Withdraw the change?", text: `${name} stays as Staff last approved.` }
              : { title: `Withdraw ${name}?`, text: "The sheet is thrown away." },
        })}
        {command("release", {
          label: "Give away",
          done: `${name} is free to claim.`,
          ask: { title: `Give ${name} away?`, text: "Any member can then claim them." },
        })}
        {command("retire", {
          label: "Retire",
          done: `${name} has retired.`,
          ask: {
            title: `Retire ${name}?`,
            text: "They keep their page and their record, and come to no more tables. Staff can bring them back.",
            words: WHY,
          },
        })}
        {command("restore", {
          label: "Bring back",
          done: `${name} is back on the roster.`,
          ask: { title: `Bring ${name} back?`, words: WHY },
        })}
        {command("delete_character", {
          label: "Delete",
          done: `${name} has been deleted.`,
          onDone: () => moveTo("characters"),
          ask: {
            title: `Delete ${name}?`,
            text: "The sheet and the record go for good. The history still tells of them.",
            yes: "Delete for good",
            words: WHY,
          },
        })}
      </div>
      <Failure text={error} />
    </>
  );
}

function Correction({ page, onDone }: Props & { onDone: () => void }) {
  const { campaign, send, announce } = useCampaign();
  const { id } = page.character;
  const standing: Args = { group: page.character.group, ...page.values };
  const { values, changes, change, unsaved, discard, sent } = useCampaignChanges(`correct.${id}`, standing);
  const [why, setWhy, whySent] = useCampaignDraft(`correct-why.${id}`, "");
  const fields = page.fields.filter(({ name }) => page.editable.includes(name) && name !== "group");
  // What play has done, such as wounds, is what staff most often come to put right.
  const isWritten = (field: Field) => field.name !== "wounds" && (!page.sheet || field.name in page.sheet);
  const [played, written] = [fields.filter((field) => !isWritten(field)), fields.filter(isWritten)];
  const inputFor = (field: Field) => (
    <FieldInput
      key={field.name}
      field={field}
      value={values[field.name]}
      onChange={(value) => change({ [field.name]: value })}
    />
  );
  const save = () =>
    whySent(sent(send("edit_character", { character: id, values: changes, why: why.trim() })));
  function finish() {
    announce("The sheet is changed, and the history says so.");
    onDone();
  }
  return (
    <Form onSubmit={() => unsaved && save()} onDone={finish}>
      <Text {...WHY} value={why} onChange={setWhy} />
      {played.map(inputFor)}
      {played.length > 0 && <h3 class="rubric">The sheet</h3>}
      {written.map(inputFor)}
      {page.editable.includes("group") && (
        <>
          <Text
            label="Group"
            hint="Such as a house."
            most={80}
            value={String(values.group)}
            onChange={(group) => change({ group })}
          />
          {campaign.groups.length > 0 && campaign.groups.length <= FEW && (
            <Chips
              label="Groups so far"
              choices={campaign.groups.map((group) => ({ value: group, label: group, hint: "" }))}
              chosen={[values.group]}
              onPick={(group) => change({ group })}
            />
          )}
        </>
      )}
      <SaveBar unsaved={unsaved} onDiscard={discard}>
        <Submit unready={!unsaved}>Save</Submit>
      </SaveBar>
    </Form>
  );
}

function Assigning({ character, onDone }: { character: CharacterRow; onDone: () => void }) {
  const campaign = useCampaign();
  const [q, search] = useState("");
  const pages = usePages(campaign, MEMBERS, { q });
  async function assign(member: string | null, whose: string, free = false) {
    if (!(await campaign.send("assign", { character: character.id, member, free }))) return;
    campaign.announce(`${character.name} is ${whose}.`);
    onDone();
  }
  return (
    <>
      <div class="row fill">
        <button
          type="button"
          aria-pressed={character.free}
          onClick={() => assign(null, "free to claim", true)}
        >
          Anyone who claims them
        </button>
        <button
          type="button"
          aria-pressed={!character.free && !character.member}
          onClick={() => assign(null, "Staff’s")}
        >
          Staff
        </button>
      </div>
      {campaign.counts.members > FEW && <Search label="Search the members" value={q} onChange={search} />}
      <Paged pages={pages} empty="Nobody here has that name.">
        {(members) => (
          <ul class="register narrow">
            {members.map((member) => (
              <li key={member.id}>
                <button
                  type="button"
                  class="row-link"
                  aria-pressed={member.id === character.member}
                  onClick={() => assign(member.id, `${member.name}’s`)}
                >
                  <MemberLine member={member} />
                </button>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
