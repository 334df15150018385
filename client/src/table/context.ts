import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Field, GameInfo, LogEntry, Offer, Snapshot } from "../generated/protocol";
import type { Args, Live } from "../net/connection";
import { recall, store, useStored } from "../ui/stored";

export type Panel =
  | "menu"
  | "invite"
  | "guide"
  | "people"
  | "characters"
  | "notes"
  | "handouts"
  | "save-to-pack"
  | "rulings"
  | "settings"
  | "correct"
  | "rewind"
  | "export"
  | "orders"
  | "safety"
  | "discord"
  | "delete"
  | "forecast"
  | "play-on"
  | "campaign";

/** Everything that a screen knows and can do. */
export type Table<View = unknown, Action extends string = string> = Omit<Snapshot, "view" | "now"> & {
  view: View;
  game: GameInfo;
  token: string;
  status: Live["status"];
  trouble?: Live["trouble"];
  /** The log as far as it has been shown. It trails `view` while the autopilot's events are paced. */
  log: LogEntry[];
  /** The entry shown last, whose `cue` a map can follow, and those still to come. */
  current: LogEntry | undefined;
  coming: LogEntry[];
  catchUp: () => void;
  loadEarlier: () => Promise<void>;
  /** Whether this seat may correct, rewind and move play on. */
  presides: boolean;
  mayEnterDice: boolean;
  /** The server's time, in seconds. */
  now: () => number;
  offered: (...actions: Action[]) => Offer[];
  /** For `useOffersOf`. */
  openPanel: (panel: string) => () => void;
  fetched: string[];
  fieldsOf: (offer: Offer) => Field[];
  /** Takes an offer, confirming it if grave and asking for real dice if in use. True once acknowledged. */
  act: (offer: Offer, args?: Args) => Promise<boolean>;
  busy: (offer: Offer) => boolean;
  /** Sends one of the table's own actions. */
  send: (action: string, args?: Args) => Promise<boolean>;
  confirm: (title: string, text: string, yes: string) => Promise<boolean>;
  /** The campaign of which this seat is a member, if any. */
  campaign?: string;
  panel?: Panel | null;
  open: (panel: Panel | null) => void;
};

export const TableContext = createContext<Table | null>(null);

export function useTable<View = unknown, Action extends string = string>(): Table<View, Action> {
  const table = useContext(TableContext);
  if (!table) throw new Error("This part can only be drawn at a table.");
  return table as Table<View, Action>;
}

/** By `defaults`, which a copy of an offer with another label or hint still shares. */
const keys = new WeakMap<Offer["defaults"], string>();

export const keepKey = (offer: Offer, key: string): void => void keys.set(offer.defaults, key);

/** Offers that differ only in what their forms suggest are told apart by their order. */
export function numberTwins(offers: Offer[]): void {
  const seen = new Map<string, number>();
  for (const offer of offers) {
    const fixed = fixedPart(offer);
    const earlier = seen.get(fixed) ?? 0;
    seen.set(fixed, earlier + 1);
    keepKey(offer, `${fixed}${earlier || ""}`);
  }
}

/** Names an offer across updates: neither a new revision nor a new suggestion makes it another one. */
export const offerKey = (offer: Offer): string => keys.get(offer.defaults) ?? fixedPart(offer);

function fixedPart(offer: Offer): string {
  const fixed = Object.entries(offer.defaults).filter(
    ([name]) => name !== "revision" && name !== "sheet" && !offer.asks?.includes(name),
  );
  return JSON.stringify([offer.action, ...fixed.map(([, value]) => value)]);
}

export const draftKey = ({ table, you }: Pick<Snapshot, "table" | "you">, name: string): string =>
  `draft.${table.id}.${you.seat}.${name}`;

/** Clears a draft once its command is acknowledged, unless it has been changed since. */
export async function clearWhenSent(key: string, sending: Promise<boolean>): Promise<boolean> {
  const draft = () => JSON.stringify(recall(key, null));
  const sent = draft();
  const accepted = await sending;
  if (accepted && draft() === sent) store(key, undefined);
  return accepted;
}

/** State that outlives others' actions and a reload. Pass a command to the third item to clear it. */
export function useDraft<T>(name: string, otherwise: T) {
  const key = draftKey(useTable(), name);
  const [value, set] = useStored(key, otherwise);
  return [value, set, (sending: Promise<boolean>) => clearWhenSent(key, sending)] as const;
}

/** The id of the handout that this seat has opened, or 0. */
export const useOpenHandout = () => useDraft("open-handout", 0);

export const AS_PLAYER = "as-player";

/** Whether a referee has put their secrets away, so that players may look at this screen. */
export const useAsPlayer = () => useDraft(AS_PLAYER, false);
