import { heldList } from "./held";
import { type Membership, memberships, rememberMembership } from "./memberships";
import { go, type How } from "./routes";

/** A seat that this browser holds. There are no accounts: the token is the way back in. */
export type HeldSeat = {
  table: string;
  token: string;
  game?: string;
  title?: string;
  name?: string;
  seen?: number;
  /** Whether the reminder to keep its link has been followed or dismissed. */
  nudged?: boolean;
};

const held = heldList<HeldSeat>("seats", ({ token }) => token);

export const { useAll: useHeldSeats, remember, forget } = held;
export const isHeldSeat = (token: string): boolean => held.find(token) !== undefined;

/** A seat whose table has become a campaign's is from then on a membership, under the same token. */
export function joinFromTable(membership: Membership): void {
  const seat = held.find(membership.token);
  const known = memberships().some(({ token }) => token === membership.token);
  rememberMembership(
    known ? membership : { title: seat?.title, name: seat?.name, nudged: seat?.nudged, ...membership },
  );
  if (seat) forget(seat.token);
}

export function sit(seat: HeldSeat, how?: How): void {
  remember(seat);
  go(`table/${seat.table}`, seat.token, how);
}

/** The tab's own seat or membership, unless its link has been replaced here since. */
export function tokenFor(table: string): string | undefined {
  const noted: string | undefined = history.state?.token;
  if (memberships().some(({ token }) => token === noted)) return noted;
  const ways = [
    ...memberships().filter(({ tables }) => tables?.includes(table)),
    ...held.all().filter((seat) => seat.table === table),
  ];
  return (ways.find(({ token }) => token === noted) ?? ways[0])?.token ?? noted;
}
