import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LogEntry } from "../generated/protocol";
import { useTask } from "../net/api";
import { entryKey, inOrder } from "../net/connection";
import { SumLine, sumInWords } from "../ui/Dice";
import { walkButtons } from "../ui/focus";
import { GlyphButton } from "../ui/Icon";
import { later } from "../ui/later";
import { Failure } from "../ui/Notice";
import { classes } from "../ui/words";
import { useOpenHandout, useTable } from "./context";
import { rewindPoints, useRewind } from "./rewinding";
import { useUnreadWhispers } from "./seat/unread";

const RollLink = later(async () => (await import("../history/RollLink")).RollLink);

const NEAR_THE_END = 80;
const SHORTEST_FOLD = 2;

export function Story() {
  const { log, earlier, loadEarlier, coming, catchUp, presides, you, handouts } = useTable();
  const [, openHandout] = useOpenHandout();
  const { run, error } = useTask();
  const scroller = useRef<HTMLElement>(null);
  const [linking, setLinking] = useState<LogEntry>();
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const folds = foldsOf(log, unfolded);
  const fromEnd = useRef(0);
  const points = new Set(presides || you.owner ? rewindPoints(log) : []);
  const askToRewind = useRewind();

  // Follows the newest line, unless the reader has scrolled back.
  function follow() {
    if (fromEnd.current < NEAR_THE_END) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }
  useLayoutEffect(follow, [log]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const element = scroller.current;
    element?.scrollTo(0, element.scrollHeight - element.clientHeight - fromEnd.current);
  }, [log[0]?.seq]);

  useReadWhenSeen(scroller, log);

  async function rewind(entry: LogEntry) {
    if (!(await askToRewind(entry))) return;
    fromEnd.current = 0;
    follow();
  }

  return (
    <section
      class="log"
      aria-label="Events"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the log must scroll by keyboard.
      tabIndex={0}
      ref={scroller}
      // A long story has hundreds of buttons, which would all lie between the game and the message box.
      onKeyDown={walkButtons}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        fromEnd.current = scrollHeight - scrollTop - clientHeight;
      }}
    >
      {earlier && (
        <button type="button" onClick={() => run(loadEarlier)}>
          Load earlier
        </button>
      )}
      <Failure text={error} />
      <ol>
        {log.map((entry, place) =>
          folds.has(place) ? (
            folds.get(place) !== 0 && (
              <li key={entryKey(entry)} class="entry fold">
                <button
                  type="button"
                  class="bare"
                  tabIndex={-1}
                  onClick={() => setUnfolded([...unfolded, entryKey(entry)])}
                >
                  Show {folds.get(place)} routine lines
                </button>
              </li>
            )
          ) : (
            <Line key={entryKey(entry)} entry={entry}>
              <span class="entry-tools">
                {handouts.some(({ id }) => id === entry.handout) && (
                  <button type="button" class="bare open-handout" onClick={() => openHandout(entry.handout)}>
                    Open<span class="unseen"> the handout</span>
                  </button>
                )}
                {entry.sums.length > 0 && (
                  <GlyphButton
                    of="link"
                    label="Link to this roll"
                    tabIndex={-1}
                    onClick={() => setLinking(entry)}
                  />
                )}
                {points.has(entry) && (
                  <GlyphButton
                    of="undo"
                    class="rewind"
                    label="Rewind to here"
                    tabIndex={-1}
                    onClick={() => rewind(entry)}
                  />
                )}
              </span>
            </Line>
          ),
        )}
      </ol>
      {linking && <RollLink roll={linking} onClose={() => setLinking(undefined)} />}
      {coming.length > 0 && (
        <button type="button" class="bare" onClick={catchUp}>
          Skip ahead
        </button>
      )}
    </section>
  );
}

/** The places of the lines that are folded away. The first of each stretch has its length, and the rest 0. */
function foldsOf(log: LogEntry[], unfolded: string[]): Map<number, number> {
  const folds = new Map<number, number>();
  let start = 0;
  for (let end = 0; end <= log.length; end++) {
    if (log[end]?.routine) continue;
    const first = log[start];
    if (first && end - start >= SHORTEST_FOLD && !unfolded.includes(entryKey(first)))
      for (let place = start; place < end; place++) folds.set(place, place === start ? end - start : 0);
    start = end + 1;
  }
  return folds;
}

/** A whisper counts as read once its line has been on screen, in a window that is in use. */
function useReadWhenSeen(scroller: RefObject<HTMLElement | null>, log: LogEntry[]): void {
  const [unread, markRead] = useUnreadWhispers();
  useEffect(() => {
    if (!unread.length) return;
    const lines = new Map(
      unread.map((entry) => [scroller.current?.querySelector(`[data-seq="${entry.seq}"]`), entry]),
    );
    const observer = new IntersectionObserver((changes) => {
      if (document.hidden || !document.hasFocus()) return;
      markRead(changes.flatMap(({ isIntersecting, target }) => (isIntersecting && lines.get(target)) || []));
    });
    function watch() {
      observer.disconnect();
      for (const line of lines.keys()) if (line) observer.observe(line);
    }
    watch();
    addEventListener("focus", watch);
    return () => {
      observer.disconnect();
      removeEventListener("focus", watch);
    };
  }, [unread.map(entryKey).join(), log]);
}

type LineProps = { entry: LogEntry; marked?: boolean; children?: ComponentChildren };

export function Line({ entry, marked, children }: LineProps) {
  return (
    <li
      class={classes(
        "entry",
        `kind-${entry.kind}`,
        entry.voided && "voided",
        entry.private && "private",
        marked && "marked",
      )}
      aria-current={marked || undefined}
      data-seq={entry.seq}
    >
      <div title={new Date(entry.at * 1000).toLocaleString()}>
        <p>
          <EntryText entry={entry} />
          {entry.private && <span class="badge">private</span>}
          {entry.voided && <span class="badge">undone</span>}
        </p>
        {entry.sums.map((sum) => (
          <SumLine key={sum.label} sum={sum} />
        ))}
      </div>
      {children}
    </li>
  );
}

export function EntryText({ entry }: { entry: LogEntry }) {
  return (
    <>
      {entry.speaker && <b class="speaker">{entry.speaker} </b>}
      <span class="entry-text">{entry.text}</span>
    </>
  );
}

/** Reads each new entry to a screen reader, once. Nothing else on the page announces results. */
export function Announcer() {
  const { log, current } = useTable();
  const [opened] = useState(current);
  const [lines, setLines] = useState<LogEntry[]>([]);
  useEffect(() => {
    setLines(log.filter((entry) => !opened || inOrder(entry, opened) > 0).slice(-30));
  }, [current]);
  return (
    <div class="unseen" role="log" aria-label="New events" aria-live="polite" aria-relevant="additions">
      {lines.map((entry) => (
        <p key={entryKey(entry)}>{[entry.speaker, entry.text, ...entry.sums.map(sumInWords)].join(" ")}</p>
      ))}
    </div>
  );
}
