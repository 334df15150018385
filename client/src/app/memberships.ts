import { heldList } from "./held";
import { go, type How } from "./routes";

/** A campaign that this browser belongs to. Its token opens the campaign's pages, and every table of it. */
export type Membership = {
  campaign: string;
  token: string;
  game?: string;
  title?: string;
  name?: string;
  staff?: boolean;
  seen?: number;
  /** Whether the reminder to keep its link has been followed or dismissed. */
  nudged?: boolean;
  /** The tables opened last, which then open again without asking which campaign has them. */
  tables?: string[];
};

const MOST_TABLES = 50;
const held = heldList<Membership>("memberships", ({ token }) => token);

export const { all: memberships, useAll: useMemberships, forget: forgetMembership } = held;

export function rememberMembership(membership: Membership): void {
  const tables = new Set([...(membership.tables ?? []), ...(held.find(membership.token)?.tables ?? [])]);
  held.remember({ ...membership, tables: [...tables].slice(0, MOST_TABLES) });
}

/** Keeps this browser and this tab in the campaign once the member's link has been replaced. */
export function replaceMemberToken(campaign: string, old: string, token: string): void {
  rememberMembership({ ...held.find(old), campaign, token, nudged: false });
  forgetMembership(old);
  go(location.hash.slice(2), token, "replaceState");
}

/** The tab's own membership, or else the one used last. */
export function memberTokenFor(campaign: string): string | undefined {
  const here = memberships().filter((membership) => membership.campaign === campaign);
  return (here.find(({ token }) => token === history.state?.token) ?? here[0])?.token;
}

export function enterCampaign(membership: Membership, how?: How): void {
  rememberMembership(membership);
  go(`campaign/${membership.campaign}`, membership.token, how);
}

/** Goes to one of the campaign's tables: to the member's seat if they have one, and otherwise to watch. */
export function enterTable(campaign: string, token: string, table: string, how?: How): void {
  rememberMembership({ campaign, token, tables: [table] });
  go(`table/${table}`, token, how);
}

/** The routes of a member's own link and of the invitation, for `SharedLink`. */
export const memberRoute = (campaign: string, token: string): string => `member/${campaign}/${token}`;
export const invitationRoute = (campaign: string, invite: string): string =>
  `campaign-join/${campaign}/${invite}`;
