import type { MemberInfo } from "../../generated/campaigns";
import { counted } from "../../ui/words";
import { Arms } from "../Arms";
import { FEW, useCampaign } from "../context";
import { MEMBERS } from "../listings";
import { Heading, Paged, Search, useListOption } from "../parts";
import { usePages } from "../reading";
import { ROLES } from "../words";
import { Invite } from "./Links";

export function Members() {
  const campaign = useCampaign();
  const [q, search] = useListOption("members");
  const pages = usePages(campaign, MEMBERS, { q });
  return (
    <>
      <Heading title="Members" note={counted(campaign.counts.members, "member")}>
        <Invite class="primary" />
      </Heading>
      {(campaign.counts.members > FEW || q) && <Search label="Search by name" value={q} onChange={search} />}
      <Paged pages={pages} empty="Nobody here has that name.">
        {(members) => <MemberRows members={members} />}
      </Paged>
    </>
  );
}

export function MemberRows({ members }: { members: MemberInfo[] }) {
  const { href } = useCampaign();
  return (
    <ul class="register narrow">
      {members.map((member) => (
        <li key={member.id}>
          <a class="row-link" href={href("member", member.id)}>
            <MemberLine member={member} />
          </a>
        </li>
      ))}
    </ul>
  );
}

export function MemberLine({ member: { id, name, role } }: { member: MemberInfo }) {
  const notes = [role !== "member" && ROLES[role], id === useCampaign().you.id && "You"].filter(Boolean);
  return (
    <>
      <Arms name={name} round />
      <span class="row-text">
        <b>{name}</b>
        <small>{notes.join(" · ")}</small>
      </span>
    </>
  );
}
