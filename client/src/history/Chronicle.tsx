import { useState } from "preact/hooks";
import { emblemOf } from "../games";
import type { Chapter, Chronicle, Paragraph, Reading } from "../generated/history";
import type { GameSummary } from "../generated/protocol";
import { download, useApi, useTask } from "../net/api";
import { Toggle } from "../ui/Fields";
import { Icon } from "../ui/Icon";
import { Letter } from "../ui/Markdown";
import { Failure } from "../ui/Notice";
import { PictureSource } from "../ui/Picture";
import { useStored } from "../ui/stored";
import { classes, inWords } from "../ui/words";
import { BackToTable, ReaderPage, useToken, Waiting } from "./ReaderPage";
import { SeatLink } from "./SeatLink";

const USUAL: Reading = { rolls: true, rules: true, secrets: true, asides: false, whispers: false };
const CHOICES: [keyof Reading, string][] = [
  ["rolls", "Dice and cards"],
  ["rules", "Notes from the rules"],
  ["secrets", "Secrets that you know"],
  ["asides", "Table talk"],
  ["whispers", "Your whispers"],
];
const NOTES: Partial<Record<Paragraph["kind"], string>> = { aside: "Aside", whisper: "Whisper" };
/** A drop capital is two lines deep, and needs as much text beside it. */
const LONG_OPENING = 90;

export function ChroniclePage({ table, games }: { table: string; games: GameSummary[] }) {
  const token = useToken(table);
  const [reading, setReading] = useStored(`reading.${table}`, USUAL);
  const query = new URLSearchParams(CHOICES.map(([name]) => [name, String(reading[name])]));
  const { value: story, error } = useApi<Chronicle>(`tables/${table}/chronicle?${query}`, { token });
  // The last copy stays on screen while the next comes, and may hold secrets that were just turned off.
  const [outdated, setOutdated] = useState<Chronicle>();
  const saving = useTask();
  const game = games.find(({ id }) => id === story?.game);
  if (!story || !game) return <Waiting error={error} />;
  const save = () => download(`tables/${table}/chronicle.md?${query}`, token, `${story.title}.md`);
  function choose(name: keyof Reading, on: boolean) {
    setOutdated(story);
    setReading({ ...reading, [name]: on });
  }
  return (
    <ReaderPage
      title={`The chronicle of ${story.title}`}
      game={game.id}
      back={<BackToTable table={table} token={token} />}
      ready={story !== outdated}
      tools={
        <button type="button" aria-disabled={saving.busy} onClick={() => saving.run(save)}>
          Download
        </button>
      }
      choices={
        <div class="row reading-choices">
          <details>
            <summary>What to include</summary>
            <div class="inclusions">
              {CHOICES.map(([name, label]) => (
                <Toggle key={name} label={label} on={reading[name]} onChange={(on) => choose(name, on)} />
              ))}
            </div>
          </details>
          <SeatLink class="bare" to="replay" table={table} token={token}>
            Replay
          </SeatLink>
        </div>
      }
    >
      <Failure text={saving.error} />
      <article class="chronicle">
        <TitlePage story={story} game={game} />
        <PictureSource.Provider value={{ path: `tables/${table}`, token }}>
          {story.chapters.map((chapter, place) => (
            <ChapterText key={place} chapter={chapter} />
          ))}
        </PictureSource.Provider>
        <footer>
          <Icon of={emblemOf(game.id)} />
          <p>{story.ended ? "Here the tale ends." : "The tale goes on."}</p>
        </footer>
      </article>
    </ReaderPage>
  );
}

function TitlePage({ story, game }: { story: Chronicle; game: GameSummary }) {
  const day = new Date(story.began * 1000).toLocaleDateString("en-GB", { dateStyle: "long" });
  const guarded = story.chapters.some(({ passages }) => passages.some((passage) => passage.private));
  return (
    <header>
      <Icon of={emblemOf(game.id)} />
      <h1>{story.title}</h1>
      <p>
        A chronicle{story.title !== game.title && ` of ${game.title}`}, begun on {day}
      </p>
      {guarded && <small>This is {story.reader}’s copy. It holds things that not everyone knows.</small>}
      <h2 class="rubric">The cast</h2>
      <ul class="cast">
        {story.cast.map(({ name, player }, place) => (
          <li key={place}>
            <b>{name}</b>
            {player && <i>, played by {player}</i>}
          </li>
        ))}
      </ul>
      {/* A referee who gave no name goes by the role's. */}
      {story.referee.player !== story.referee.name && (
        <p>
          {inWords(story.referee.name)}: {story.referee.player}
        </p>
      )}
    </header>
  );
}

function ChapterText({ chapter: { title, passages } }: { chapter: Chapter }) {
  return (
    <section>
      <h2>{title || "Prologue"}</h2>
      {passages.map((passage, place) => (
        <PassageText key={place} passage={passage} opens={place === 0} />
      ))}
    </section>
  );
}

function PassageText({ passage, opens }: { passage: Paragraph; opens: boolean }) {
  const { kind, speaker, phrases, handout } = passage;
  if (handout)
    return <Letter {...handout} title={`${handout.title}${passage.private ? " (in secret)" : ""}`} />;
  const note = NOTES[kind] ?? (passage.private && "In secret");
  const told = phrases.flatMap(({ rule, text }) => (rule ? [] : text)).join(" ");
  const grand = opens && !note && !speaker && !phrases[0]?.rule && told.length > LONG_OPENING;
  return (
    <p class={classes("passage", kind === "speech" && "spoken", note && "noted", grand && "opening")}>
      {note && <span class="passage-note">{note} </span>}
      {speaker && <b class="speaker">{speaker} </b>}
      {phrases.map(({ text, rolls, rule }, place) => (
        <span key={place} class={classes(rule && "by-the-rules")}>
          {kind === "speech" ? `“${text}”` : text}{" "}
          {rolls.length > 0 && <span class="workings">({rolls.join("; ")}) </span>}
        </span>
      ))}
    </p>
  );
}
