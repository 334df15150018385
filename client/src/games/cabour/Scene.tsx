import type { EncounterView } from "../../generated/cabour";
import type { LogEntry } from "../../generated/protocol";
import { entryKey } from "../../net/connection";
import { Portrait } from "../../table/Portrait";
import { EntryText } from "../../table/Story";
import { DRAGON, dragonName, useEncounter } from "./encounter";
import { Likeness } from "./Likeness";

const SCENE_LINES = 2;

/** The pack's picture of the dragon, or else its likeness. */
export function DragonFace({ view }: { view: EncounterView }) {
  const mood = view.outcome === "victory" ? "fallen" : view.dragon?.warned ? "glowing" : undefined;
  return (
    <span class="dragon-face">
      <Portrait character={DRAGON}>
        <Likeness guise={view.dragon?.guise} mood={mood} />
      </Portrait>
    </span>
  );
}

const standing = (log: LogEntry[]) => log.filter(({ voided }) => !voided);
const isScene = ({ kind }: LogEntry) => kind === "scene";
const isStory = ({ kind }: LogEntry) => kind === "story";

/** Over the map, while the story tells of the dragon's being found, taking off or falling. */
export function Unveiling({ view }: { view: EncounterView }) {
  const log = standing(useEncounter().log);
  const [title, ...since] = log.slice(Math.max(0, log.findLastIndex(isScene)));
  if (!title || !isScene(title) || !view.dragon || since.length > SCENE_LINES) return null;
  return (
    <div key={entryKey(title)} class="unveiling" aria-hidden="true">
      <DragonFace view={view} />
      <b>{title.text}</b>
    </div>
  );
}

/** The last scenes, which stay on the table. */
export function Ending() {
  const { view, log: whole } = useEncounter();
  if (!view.outcome) return null;
  const log = standing(whole);
  const scenes = log.flatMap((entry, at) => (isScene(entry) ? [at] : []));
  const from = scenes.at(view.outcome === "victory" ? -2 : -1) ?? log.length;
  const fates = { up: "still standing", fled: "got away", down: "fell", dead: "died" };
  const party = Object.entries(fates).flatMap(([fate, words]) => {
    const names = view.heroes.filter(({ status }) => status === fate).map(({ name }) => name);
    const verb = fate === "up" ? `${names.length === 1 ? "is" : "are"} ${words}` : words;
    return names.length ? [`${new Intl.ListFormat("en-GB").format(names)} ${verb}.`] : [];
  });
  const title = {
    victory: `${dragonName(view)} has fallen`,
    defeat: `${dragonName(view)} keeps ${view.place}`,
    fled: "You live to tell of it",
  }[view.outcome];
  const told = log.slice(from).filter(isStory);
  return (
    <div class="leaf ending">
      <div class="who">
        {view.dragon && <DragonFace view={view} />}
        <h2>{title}</h2>
      </div>
      {told.map((entry) => (
        <p key={entryKey(entry)}>
          <EntryText entry={entry} />
        </p>
      ))}
      <small>
        It ended in round {view.round}. {party.join(" ")}
        {view.relic?.holder ? ` ${view.relic.name} was found.` : " The relic still lies among the ruins."}
      </small>
    </div>
  );
}
