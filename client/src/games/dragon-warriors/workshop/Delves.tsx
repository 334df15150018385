import type { Delve, Place, Quest } from "../../../generated/dragon-warriors-pack";
import { counted, listed } from "../../../ui/words";
import { Forecast } from "../../../workshop/kit/Forecast";
import { Ink } from "../../../workshop/kit/fields";
import { AddButtons, ItemChips, ItemTools, Shelf, useOpen } from "../../../workshop/kit/lists";
import { NameInk } from "../../../workshop/kit/NameInk";
import { Pile } from "../../../workshop/kit/Pile";
import { type Path, pathKey } from "../../../workshop/paths";
import { Stats, useAdventurePack } from "./inputs";
import { PlacePage } from "./PlacePage";

const PATH = ["delves"];

const LINES = [
  ["camps", "Told at a camp"],
  ["falls", "Told of a falling foe, after “and”"],
  ["laments", "Told after a death"],
  ["vigils", "Told at each camp after a death"],
  ["absences", "Told on the road after a death"],
] as const;

const detail = ({ foes, approaches }: Place) =>
  foes.length ? listed([...new Set(foes)]) : `Choices: ${approaches.length}`;

export function Delves() {
  const { pack, readyMade } = useAdventurePack();
  const open = useOpen(PATH);
  const delve = pack.delves[open];
  return (
    <div class="stack">
      <ItemChips path={PATH} label="Delves" />
      {delve ? (
        <Opened key={open} delve={delve} path={[...PATH, open]} />
      ) : (
        <p class="unready">A delve is a deck of places, dealt afresh each time. It needs no Host.</p>
      )}
      <AddButtons<Delve>
        path={PATH}
        noun="delve"
        blank={{ title: "New delve", depth: 4 }}
        models={readyMade.delves.map((model) => ({ ...model, key: "" }))}
        detail={({ places, hook }) => `${counted(places.length, "place")}. ${hook}`}
      />
    </div>
  );
}

function Opened({ delve, path }: { delve: Delve; path: Path }) {
  const { pack, readyMade } = useAdventurePack();
  return (
    <div class="stack" data-path={pathKey(path)}>
      <NameInk path={[...path, "title"]} label="The delve’s title" />
      <Ink path={[...path, "hook"]} class="flavour" placeholder="What players read before it is dealt" />
      <Stats
        path={path}
        of={{
          depth: "Forks",
          routes: "Ways at each",
          supplies: "Supplies",
          camp_cost: "A camp costs",
          camp_heal: "A camp heals",
          meal_every: "Places to a meal",
        }}
      />
      <h3 class="rubric">Places</h3>
      <Shelf<Place>
        path={[...path, "places"]}
        noun="place"
        blank={{ title: "New place" }}
        models={readyMade.delves.flatMap(({ places }) => places)}
        detail={detail}
        empty="Each fork deals a few of these. Give about a third of them foes."
      >
        {(place, at) => <PlacePage place={place} path={at} />}
      </Shelf>
      <h3 class="rubric">Quests</h3>
      <Shelf<Quest>
        path={[...path, "quests"]}
        noun="quest"
        blank={{ name: "New quest", title: "The lair", foes: ["Dragon"] }}
        models={readyMade.delves.flatMap(({ quests }) => quests)}
        detail={detail}
        empty="One is dealt as the reason to set out, and the last fight. Without any, a ready-made one is."
      >
        {(quest, at) => (
          <>
            <Ink path={[...at, "name"]} label="The quest’s name" class="heading" />
            <Ink path={[...at, "hook"]} class="flavour" placeholder="The hook: why the party sets out" />
            <PlacePage place={quest} path={at} isLast />
            <Ink path={[...at, "victory"]} class="told tone-good" caption="Told when it is won" />
            <Ink
              path={[...at, "mourned"]}
              class="told tone-good"
              caption="Told instead if it is won after a death"
              placeholder="Type {name} for the dead"
            />
            <Ink path={[...at, "defeat"]} class="told tone-bad" caption="Told when it is lost" />
          </>
        )}
      </Shelf>
      <div>
        {LINES.map(([field, label]) => (
          <Pile
            key={field}
            path={[...path, field]}
            label={label}
            usual={readyMade.delves[0]?.[field] ?? []}
          />
        ))}
      </div>
      <Forecast
        title="Start to end"
        layout={{ adventure: delve.title }}
        outcomes={{ victory: "The party wins" }}
        about={[delve, pack.foes, pack.items, pack.spells, pack.adventurers]}
        playable
      />
      <ItemTools path={path} noun="delve" />
    </div>
  );
}
