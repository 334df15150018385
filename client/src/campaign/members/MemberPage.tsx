import { forgetMembership } from "../../app/memberships";
import type { MemberInfo } from "../../generated/campaigns";
import { Text } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { Arms } from "../Arms";
import { Command, DialogButton, WHY } from "../Command";
import { CharacterRows } from "../characters/CharacterRow";
import { useCampaign, useCampaignDraft } from "../context";
import { DiscordAccount } from "../Discord";
import { History } from "../History";
import { CHARACTERS } from "../listings";
import { Paged, Pending, Section } from "../parts";
import { usePages, useRead } from "../reading";
import { TablesOf } from "../tables/Board";
import { ROLES } from "../words";
import { Dice } from "./Dice";
import { NewLink, YourLink } from "./Links";

export function MemberPage({ id }: { id: string }) {
  const campaign = useCampaign();
  const { value: member, failure } = useRead<MemberInfo>(campaign, `/members/${id}`);
  const characters = usePages(campaign, CHARACTERS, { member: id });
  if (!member) return <Pending error={failure?.message} />;
  return (
    <>
      <header class="profile-head">
        <Arms name={member.name} round />
        <div>
          <h1>{member.name}</h1>
          <p>{ROLES[member.role]}</p>
        </div>
      </header>
      <Powers member={member} />
      <div class="two-columns">
        <div>
          <Section title="Characters">
            <Paged pages={characters} empty="None yet.">
              {(rows) => <CharacterRows rows={rows} own />}
            </Paged>
          </Section>
          <TablesOf about={{ member: id }} />
          <Section title="Dice">
            <Dice member={id} />
          </Section>
        </div>
        <Section title="History">
          <History about={{ member: id }} />
        </Section>
      </div>
    </>
  );
}

function Powers({ member }: { member: MemberInfo }) {
  const { campaign, you, token, isStaff, moveTo } = useCampaign();
  const { name, role } = member;
  const own = member.id === you.id;
  const owns = you.role === "owner";
  const outranks = !own && (owns || (isStaff && role === "member"));
  const args = { member: member.id };
  function left() {
    forgetMembership(token);
    location.hash = "#/";
  }
  return (
    <div class="row powers">
      {own && <YourLink class="primary" />}
      {(own || outranks) && (
        <DialogButton name="rename" label="Change name" title={own ? "Your name" : `${name}’s name`}>
          {(close) => <Renaming member={member} onDone={close} />}
        </DialogButton>
      )}
      {owns && role === "member" && (
        <Command
          action="set_role"
          args={{ ...args, role: "staff" }}
          label="Make Staff"
          done={`${name} is Staff.`}
          ask={{
            title: `Make ${name} Staff?`,
            text: "Staff approve and correct sheets, read hidden ones, and may referee any table where they have no character.",
          }}
        />
      )}
      {owns && role === "staff" && (
        <>
          <Command
            action="set_role"
            args={{ ...args, role: "member" }}
            label="Take off Staff"
            done={`${name} is no longer Staff.`}
            ask={{ title: `Take ${name} off Staff?`, text: "They stay a member, and keep their characters." }}
          />
          <Command
            action="set_role"
            args={{ ...args, role: "owner" }}
            label="Make owner"
            done={`${name} owns the campaign.`}
            ask={{
              title: `Give the campaign to ${name}?`,
              text: "You become Staff, and only they can give it back.",
            }}
          />
        </>
      )}
      {owns && !own && <NewLink member={member} />}
      {(own || owns) && <DiscordAccount member={member} own={own} />}
      {outranks && (
        <Command
          action="remove_member"
          args={args}
          label="Remove"
          done={`${name} has been removed.`}
          onDone={() => moveTo("members")}
          ask={{
            title: `Remove ${name}?`,
            text: "Their link stops working. Their characters and their history stay with the campaign.",
            words: WHY,
          }}
        />
      )}
      {own && !owns && (
        <Command
          action="remove_member"
          args={args}
          label="Leave the campaign"
          onDone={left}
          ask={{
            title: `Leave ${campaign.title}?`,
            text: "Your link stops working. Your characters and your history stay with the campaign.",
          }}
        />
      )}
    </div>
  );
}

function Renaming({ member, onDone }: { member: MemberInfo; onDone: () => void }) {
  const { send } = useCampaign();
  const [name, setName, sent] = useCampaignDraft(`name.${member.id}`, member.name);
  return (
    <Form onSubmit={() => sent(send("rename", { member: member.id, name: name.trim() }))} onDone={onDone}>
      <Text label="Name" required most={80} value={name} onChange={setName} />
      <Submit>Save</Submit>
    </Form>
  );
}
