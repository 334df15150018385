import { useMemo, useRef } from "preact/hooks";
import type { GameScreens } from "../games/entry";
import type { LogEntry, Snapshot } from "../generated/protocol";
import { useStored } from "../ui/stored";
import { AS_PLAYER, draftKey } from "./context";
import { usePacedLog } from "./pacing";

const [OPEN, DECIDED, ENDED] = [0, 1, 2];

/** What the screen shows, which is less than the seat was sent during a playback or with players looking. */
export function useShowing(snapshot: Snapshot, log: LogEntry[], screens: GameScreens) {
  const [asPlayer] = useStored(draftKey(snapshot, AS_PLAYER), false);
  const entries = useMemo(() => (asPlayer ? log.filter((entry) => !entry.private) : log), [log, asPlayer]);
  const story = usePacedLog(entries, snapshot);

  const stageOf = ({ ended, view }: Snapshot) => (ended ? ENDED : screens.isDecided?.(view) ? DECIDED : OPEN);
  const beforeEnd = useRef(snapshot);
  const endingUntold = stageOf(snapshot) > stageOf(beforeEnd.current) && story.coming.length > 0;
  const shown = { ...snapshot, ...story };
  if (endingUntold) {
    const { view, cast } = screens.playsBack ? snapshot : beforeEnd.current;
    Object.assign(shown, { ended: false, prompt: "The story goes on…", offers: NO_OFFERS, view, cast });
  } else {
    beforeEnd.current = snapshot;
  }
  // A closed table takes no command, and a spectator's screen is the one that has no controls.
  if (snapshot.table.campaign?.closed) shown.you = { ...snapshot.you, role: "spectator", away: false };
  if (asPlayer) {
    shown.prompt = "";
    shown.handouts = snapshot.handouts.filter(({ to }) => !to);
    shown.waiting = snapshot.waiting.filter(({ seat }) => seat !== snapshot.you.seat);
  }
  return shown;
}

const NO_OFFERS: Snapshot["offers"] = [];
