import type {
  CharacterList,
  CharacterRow,
  HistoryEntry,
  HistoryPage,
  MemberInfo,
  MemberList,
  RequestInfo,
  RequestList,
  Submission,
  SubmissionList,
  TableCard,
  TableList,
} from "../generated/campaigns";
import type { Listing } from "./reading";

const from = (last?: { id: string }) => ({ after: last?.id });

export const CHARACTERS: Listing<CharacterList, CharacterRow> = {
  route: "/characters",
  rows: (page) => page.characters,
  from,
};

export const MEMBERS: Listing<MemberList, MemberInfo> = {
  route: "/members",
  rows: (page) => page.members,
  from,
};

export const TABLES: Listing<TableList, TableCard> = { route: "/tables", rows: (page) => page.tables, from };

export const REQUESTS: Listing<RequestList, RequestInfo> = {
  route: "/requests",
  rows: (page) => page.requests,
  from,
};

export const SUBMISSIONS: Listing<SubmissionList, Submission> = {
  route: "/submissions",
  rows: (page) => page.submissions,
  from: (last) => from(last?.character),
};

/** The latest first. */
export const HISTORY: Listing<HistoryPage, HistoryEntry> = {
  route: "/history",
  rows: (page) => page.history.toReversed(),
  from: (last) => ({ before: last?.id ?? "end" }),
};
