import { useMemo } from "preact/hooks";
import { useTitle } from "../app/routes";
import { accentOf, useScreens } from "../games";
import type { GameScreens } from "../games/entry";
import type { Replay } from "../generated/history";
import type { GameInfo, Snapshot } from "../generated/protocol";
import { useApi } from "../net/api";
import { entryKey } from "../net/connection";
import { type Table, TableContext } from "../table/context";
import { EntryText, Story } from "../table/Story";
import { sumInWords } from "../ui/Dice";
import { Glyph, GlyphButton } from "../ui/Icon";
import { OutcomeContext } from "../ui/Odds";
import { PictureSource } from "../ui/Picture";
import { type Playhead, usePlayhead } from "./playhead";
import { BackToTable, Styled, useToken, Waiting } from "./ReaderPage";
import sheet from "./replay.css?url";
import { SeatLink } from "./SeatLink";

const LINES_BESIDE = 150;
const SPEEDS = [1, 2, 4];

export function ReplayPage({ table }: { table: string }) {
  const token = useToken(table);
  const { value: snapshot, error } = useApi<Snapshot>(`tables/${table}`, { token });
  const replay = useApi<Replay>(`tables/${table}/replay`, { token });
  const game = useApi<GameInfo>(snapshot && `games/${snapshot.table.game}`);
  const loaded = useScreens(snapshot?.table.game);
  if (!snapshot || !replay.value || !game.value || !loaded.screens)
    return <Waiting error={error ?? replay.error ?? game.error ?? loaded.error} />;
  return (
    <Styled sheet={sheet}>
      <Theatre {...{ snapshot, token }} replay={replay.value} game={game.value} screens={loaded.screens} />
    </Styled>
  );
}

type Props = { snapshot: Snapshot; token: string; replay: Replay; game: GameInfo; screens: GameScreens };

const nothing = async () => false;

function Theatre({ snapshot, token, replay, game, screens }: Props) {
  const { id, title } = snapshot.table;
  const head = usePlayhead(id, token, replay);
  const { frame, told = 0, end = 0 } = head.shown ?? {};
  const log = useMemo(() => replay.log.slice(Math.max(0, told - LINES_BESIDE), told), [replay, told]);
  useTitle(`Replay of ${title}`);
  if (head.error || !frame) return <Waiting error={head.error} />;

  // The frame holds what this seat saw. Calling it a spectator only keeps the screen's controls away.
  const table: Table = {
    ...snapshot,
    ...{ game, token, log, view: frame.view, cast: frame.cast, seq: frame.step },
    ...{
      offers: [],
      waiting: [],
      handouts: [],
      voided: [],
      prompt: "",
      earlier: false,
      presides: false,
      mayEnterDice: false,
    },
    ...{ act: nothing, send: nothing, confirm: nothing, open: nothing, loadEarlier: async () => {} },
    table: { ...snapshot.table, rulings: frame.rulings },
    you: { ...snapshot.you, role: "spectator", owner: false, away: false, can_undo: false },
    status: "live",
    current: log.at(-1),
    coming: replay.log.slice(told, end),
    catchUp: head.next,
    now: () => frame.at,
    offered: () => [],
    openPanel: () => () => {},
    fetched: [],
    fieldsOf: () => [],
    busy: () => false,
  };
  return (
    <TableContext.Provider value={table}>
      <OutcomeContext.Provider value={screens.outcomes ?? {}}>
        <div class="table replay" data-step={frame.step} {...accentOf(game.id)}>
          <header class="top-bar">
            <BackToTable table={id} token={token} />
            <h1>Replay: {title}</h1>
            <SeatLink class="bare" to="chronicle" table={id} token={token}>
              Chronicle
            </SeatLink>
          </header>
          <main class="play">
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with no buttons in it, it must still scroll by keyboard. */}
            <div class="stage" tabIndex={0}>
              <PictureSource.Provider value={{ path: `tables/${id}`, token, step: frame.step }}>
                <screens.Screen />
              </PictureSource.Provider>
            </div>
            <Caption {...table} />
            <Transport head={head} steps={replay.steps} />
          </main>
          <aside class="story" aria-label="The story">
            <div class="story-head">
              <h2>The story</h2>
            </div>
            <Story />
          </aside>
        </div>
      </OutcomeContext.Provider>
    </TableContext.Provider>
  );
}

/** The latest lines, where there is no room for the story, and for a screen reader. */
function Caption({ log, seq }: Table) {
  return (
    <div class="replay-lines" role="log" aria-label="This step">
      {log
        .filter((line) => line.seq === seq)
        .map((line) => (
          <p key={entryKey(line)}>
            <EntryText entry={line} /> <i>{line.sums.map(sumInWords).join("; ")}</i>
          </p>
        ))}
    </div>
  );
}

function Transport({ head, steps }: { head: Playhead; steps: number }) {
  const { step, speed, playing } = head;
  return (
    <section class="transport" aria-label="Replay controls">
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`${step} of ${steps}`}
        min={1}
        max={steps}
        value={step}
        onInput={(event) => head.goTo(event.currentTarget.valueAsNumber)}
      />
      <span class="step-count">
        {step} of {steps}
      </span>
      <GlyphButton of="back" label="Previous step" onClick={() => head.goTo(step - 1)} />
      <button type="button" class="primary" onClick={head.toggle}>
        <Glyph of={playing ? "pause" : "play"} /> {playing ? "Pause" : "Play"}
      </button>
      <GlyphButton of="next" label="Next step" onClick={head.next} />
      <button
        type="button"
        class="bare"
        aria-label={`Speed ${speed}×`}
        onClick={() => head.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1)}
      >
        {speed}×
      </button>
    </section>
  );
}
