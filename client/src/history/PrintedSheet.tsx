import type { ComponentChildren } from "preact";
import { emblemOf } from "../games";
import type { Blank, PaperSheet, Part } from "../generated/history";
import type { GameSummary } from "../generated/protocol";
import { Icon } from "../ui/Icon";
import { Picture } from "../ui/Picture";
import { classes, range } from "../ui/words";

/** Past this, a row of boxes is harder to read than its number. */
const MOST_BOXES = 120;

function PrintedPage({
  game,
  title,
  portrait,
  children,
}: {
  game: GameSummary;
  title: string;
  portrait?: string;
  children: ComponentChildren;
}) {
  return (
    <article class="printed-sheet">
      <header>
        <Picture eager class="portrait" image={portrait}>
          <Icon of={emblemOf(game.id)} />
        </Picture>
        <h1>{game.title}</h1>
        <p>{title}</p>
      </header>
      {children}
      <footer>{game.credits.join(" ")} Wyrmtable is unofficial.</footer>
    </article>
  );
}

export function PrintedReference({ game, html }: { game: GameSummary; html: string }) {
  return (
    <PrintedPage game={game} title="The rules at a glance">
      <div class="reference" dangerouslySetInnerHTML={{ __html: html }} />
    </PrintedPage>
  );
}

export function PrintedSheet({
  game,
  sheet,
  portrait,
}: {
  game: GameSummary;
  sheet: PaperSheet;
  portrait?: string;
}) {
  const rows = (notes: boolean) =>
    sheet.parts
      .filter(({ kind }) => (kind === "notes") === notes)
      .map((part, place) => <PartOfSheet key={place} part={part} />);
  return (
    <PrintedPage game={game} title={sheet.title} portrait={portrait}>
      <div class="parts">{rows(false)}</div>
      <div class="parts roomy">{rows(true)}</div>
    </PrintedPage>
  );
}

function PartOfSheet({ part }: { part: Part }) {
  const Draw = { lines: Line, scores: Score, tracks: Track, ticks: Tick, notes: Notes }[part.kind];
  return (
    <section class={`part part-${part.kind}`} style={{ "--width": part.width }}>
      {part.title && <h2>{part.title}</h2>}
      <div class="blanks">
        {part.blanks.map((blank) => (
          <Draw key={blank.label} {...blank} />
        ))}
      </div>
      {part.note && <p class="part-note">{part.note}</p>}
    </section>
  );
}

function Line({ label, hint, text, size }: Blank) {
  return (
    <div class="blank">
      <b>{label}</b>
      <Ruled text={text} lines={size} />
      {hint && <i>{hint}</i>}
    </div>
  );
}

function Notes({ label, text, size }: Blank) {
  return (
    <div class="blank">
      <h2>{label}</h2>
      <Ruled text={text} lines={size} />
    </div>
  );
}

/** Ruled lines, drawn as borders because printers leave out backgrounds. Spare lines are clipped. */
function Ruled({ text, lines }: { text: string; lines: number }) {
  return (
    <div class="writing" style={{ "--lines": lines }}>
      <span class="rules" aria-hidden="true">
        {range(30).map((line) => (
          <span key={line} />
        ))}
      </span>
      {text}
    </div>
  );
}

function Score({ label, hint, text }: Blank) {
  return (
    <div class="blank">
      <span class="shield">
        <svg viewBox="0 0 60 66" aria-hidden="true">
          <path d="M30 1.5Q43 8 58 7v25c0 17-13 27-28 32.5C15 59 2 49 2 32V7q15 1 28-5.5z" />
          <path d="M30 5.5q11 5 24.5 5V32c0 15-11 23.5-24.5 28.7C16.5 55.5 5.5 47 5.5 32V10.5q13.5 0 24.5-5z" />
        </svg>
        <span>{text}</span>
      </span>
      <b>{label}</b>
      {hint && <i>{hint}</i>}
    </div>
  );
}

function Track({ label, hint, size, marked }: Blank) {
  return (
    <div class="blank">
      <b>{label}</b>
      {size > MOST_BOXES ? (
        `${marked} of ${size}`
      ) : (
        <span class="boxes" role="img" aria-label={`${marked} of ${size}`}>
          {range(size).map((place) => (
            <Box key={place} marked={place < marked} />
          ))}
        </span>
      )}
      {hint && <i>{hint}</i>}
    </div>
  );
}

function Tick({ label, hint, marked }: Blank) {
  return (
    <div class="blank">
      <span role="img" aria-label={marked ? "Yes" : "No"}>
        <Box marked={marked > 0} />
      </span>
      <span>
        <b>{label}</b> {hint && <i>{hint}</i>}
      </span>
    </div>
  );
}

function Box({ marked }: { marked: boolean }) {
  return (
    <svg class={classes("tick-box", marked && "marked")} viewBox="0 0 20 20" aria-hidden="true">
      <rect x="1" y="1" width="18" height="18" rx="3" />
      {marked && <path d="M5 5l10 10M15 5L5 15" />}
    </svg>
  );
}
