import type { ComponentChildren } from "preact";
import type { PackAdventure as Adventure, PackScene as Scene } from "../../../generated/dragon-warriors-pack";
import { Glyph } from "../../../ui/Icon";
import { counted } from "../../../ui/words";
import { shapeAt } from "../../../workshop/context";
import { Forecast } from "../../../workshop/kit/Forecast";
import { Ink, PackField, Remarks } from "../../../workshop/kit/fields";
import { AddButtons, ItemChips, ItemTools, useList, useOpen } from "../../../workshop/kit/lists";
import { NameInk } from "../../../workshop/kit/NameInk";
import { type Path, pathKey } from "../../../workshop/paths";
import { newScene, UNTITLED } from "./course";
import { useAdventurePack } from "./inputs";
import { Grow } from "./Onward";
import { SceneGraph } from "./SceneGraph";
import { ScenePage } from "./ScenePage";

const PATH = ["adventures"];

export function Adventures() {
  const { pack, readyMade, shape } = useAdventurePack();
  const open = useOpen(PATH);
  const adventure = pack.adventures[open];
  const first = newScene([], shapeAt(shape, [...PATH, "scenes"])?.blank as Scene);
  const adding = (
    <AddButtons<Adventure>
      path={PATH}
      noun="adventure"
      blank={{ title: "New adventure", scenes: [first] }}
      models={readyMade.adventures.map((model) => ({ ...model, key: "" }))}
      detail={({ scenes, hook }) => `${counted(scenes.length, "scene")}. ${hook}`}
    />
  );
  return (
    <>
      <ItemChips path={PATH} label="Adventures" />
      {adventure ? (
        <Opened key={open} adventure={adventure} path={[...PATH, open]}>
          {adding}
        </Opened>
      ) : (
        <div class="pack-shelf is-empty">
          <p class="unready">
            An adventure is a run of scenes, which may fork. Without one, the Host improvises.
          </p>
          {adding}
        </div>
      )}
    </>
  );
}

function Opened({
  adventure,
  path,
  children,
}: {
  adventure: Adventure;
  path: Path;
  children: ComponentChildren;
}) {
  const { pack, choose } = useAdventurePack();
  const list = [...path, "scenes"];
  const { items: scenes, add } = useList<Scene>(list);
  const open = useOpen(list);
  function openScene(at: number) {
    choose(list, at);
    // Its page may begin above the window or, on a phone, below it.
    requestAnimationFrame(() =>
      document.querySelector(".scene-page .heading")?.scrollIntoView({ block: "nearest" }),
    );
  }
  return (
    <div class="adventure" data-path={pathKey(path)}>
      <header>
        <NameInk path={[...path, "title"]} label="The adventure’s title" />
        <Ink path={[...path, "hook"]} class="flavour" placeholder="The hook: why the party sets out" />
        <Remarks path={path} />
        <Remarks path={list} />
      </header>
      {open < 0 ? (
        <button type="button" onClick={() => add({ title: UNTITLED })}>
          <Glyph of="plus" /> Write the first scene
        </button>
      ) : (
        <>
          <div class="stack course">
            <SceneGraph path={list} scenes={scenes} open={open} onOpen={openScene} />
            <Grow path={[...list, open]} />
          </div>
          <ScenePage key={open} path={[...list, open]} />
        </>
      )}
      <div class="stack whole">
        {open >= 0 && (
          <Forecast
            title="Start to end"
            layout={{ adventure: adventure.title }}
            outcomes={{ victory: "The party wins" }}
            about={[mechanicsOf(adventure), { ...pack, adventures: [] }]}
            playable={pack.adventures.length > 1}
          />
        )}
        <h3 class="rubric">This adventure</h3>
        <Ink path={[...path, "victory"]} class="told tone-good" caption="Told when it is won" />
        <Ink path={[...path, "defeat"]} class="told tone-bad" caption="Told when it is lost" />
        <PackField path={[...path, "rank"]} />
        {adventure.key && <PackField path={[...path, "key"]} label="Short name" hint="For scenario files." />}
        <ItemTools path={path} noun="adventure" />
        {children}
      </div>
    </div>
  );
}

/** An adventure without its prose, which no forecast depends on. */
const mechanicsOf = ({ rank, scenes }: Adventure) => [
  rank,
  scenes.map(({ text, notes, success, failure, image, ...rest }) => rest),
];
