import sign from "icon:direction-signs";
import type { PackScene as Scene, Way } from "../../../generated/dragon-warriors-pack";
import { Glyph, GlyphButton, Icon } from "../../../ui/Icon";
import { inWords } from "../../../ui/words";
import { Ink, PackField, Remarks } from "../../../workshop/kit/fields";
import { useList } from "../../../workshop/kit/lists";
import { type Path, pathKey } from "../../../workshop/paths";
import { addChoice, addNext, branch, canFail, destination, isGuarded, removeChoice, wayTo } from "./course";
import { Fold, Pick, Select, Stats, useAdventurePack } from "./inputs";
import { NeededItem } from "./Named";
import { useScene } from "./scene";

const NEW = "new";

type LeadsProps = {
  path: Path;
  /** Within the scene. */
  field: Path;
  label: string;
  /** The place of the scene that it leads to, or the key of one of the `others`. */
  value: number | string;
  others?: Record<string, string>;
  /** The fields that make it lead to a scene's title. */
  link: (scene: Scene, title: string) => Partial<Scene>;
  onOther?: (key: string) => void;
};

/** Where a way leads: to any scene, or to a new one. */
function Leads({ path, field, label, value, others = {}, link, onOther }: LeadsProps) {
  const { reveal } = useAdventurePack();
  const { scenes, scene, write, apply, fits } = useScene(path);
  const target = typeof value === "number" ? scenes[value] : undefined;
  function pick(picked: string) {
    if (picked === NEW) apply(branch(link), "title");
    else if (picked in others) onOther?.(picked);
    else write(link(scene, scenes[Number(picked)]?.title ?? ""));
  }
  return (
    <div class="leads">
      <Select path={[...path, ...field]} label={label} value={String(value)} onPick={pick}>
        {!target && !(value in others) && (
          <option value={value} disabled>
            Choose a scene
          </option>
        )}
        {Object.entries(others).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
        {fits(branch(link)) && <option value={NEW}>A new scene…</option>}
        <optgroup label="Scenes">
          {scenes.map(({ title }, at) => (
            <option key={at} value={at}>
              {title}
            </option>
          ))}
        </optgroup>
      </Select>
      {target && (
        <GlyphButton
          of="next"
          label={`Open ${target.title}`}
          onClick={() => reveal([...path.slice(0, -1), value, "title"])}
        />
      )}
    </div>
  );
}

const termsOf = ({ needs, spends, coin, profession }: Way) =>
  [
    needs && `${spends ? "uses up" : "needs"} ${needs}`,
    coin && `costs ${coin} coin`,
    profession && `${inWords(profession)}s only`,
  ]
    .filter(Boolean)
    .join(", ");

function Choice({ path, place }: { path: Path; place: number }) {
  const { set } = useAdventurePack();
  const { scenes, scene, at, apply } = useScene(path);
  const way = scene.choices[place] as Way;
  const here = [...path, "choices", place];
  return (
    <li class="way" data-path={pathKey(here)}>
      <div class="row spread">
        <Icon of={sign} />
        <Ink path={[...here, "label"]} label={`Choice ${place + 1}`} placeholder="What the players read" />
        <GlyphButton
          of="close"
          label={`Remove choice ${place + 1}`}
          onClick={() => apply(removeChoice(place))}
        />
      </div>
      <Remarks path={here} />
      <Leads
        path={path}
        field={["choices", place, "to"]}
        label="Leads to"
        value={wayTo(scenes, at, way)}
        link={({ choices }, to) => ({ choices: choices.with(place, { ...way, to }) })}
      />
      <Fold title={inWords(termsOf(way)) || "Open to anyone, and free"}>
        <NeededItem
          path={[...here, "needs"]}
          label="Needs"
          value={way.needs}
          onPick={(needs) => set(here, { ...way, needs, spends: way.spends && needs !== "" })}
        />
        {(way.needs || way.spends) && <PackField path={[...here, "spends"]} />}
        <Pick path={[...here, "profession"]} label="Only with" none="Any profession" />
        <Stats path={here} of={{ coin: true }} />
      </Fold>
    </li>
  );
}

/** The two quickest ways to make an adventure grow. */
export function Grow({ path }: { path: Path }) {
  const { scene, apply, fits } = useScene(path);
  const ways = useList([...path, "choices"]);
  const count = scene.ending ? 0 : scene.choices.length;
  if (!fits(addNext)) return <small>The adventure has no room for another scene.</small>;
  return (
    <div class="row fill grow">
      {!count && (
        <button type="button" onClick={() => apply(addNext, "title")}>
          <Glyph of="plus" /> Add the next scene
        </button>
      )}
      {count < ways.most && fits(addChoice) && (
        <button type="button" onClick={() => apply(addChoice, "choices", count, "label")}>
          <Icon of={sign} /> {count ? "Add a choice" : "Add a fork"}
        </button>
      )}
    </div>
  );
}

const ENDINGS = { victory: "The end: victory", defeat: "The end: defeat" };

/** Where a scene leads: on, to a fork, or to an ending, and elsewhere if it is failed. */
export function Onward({ path }: { path: Path }) {
  const { scenes, scene, at, write } = useScene(path);
  const isFork = !scene.ending && scene.choices.length > 0;
  const mayFail = canFail(scene) || scene.on_failure !== "";
  const onward = destination(scenes, at, scene.next);
  return (
    <section class="stack onward" aria-label="What comes next">
      <h3 class="rubric">{isFork ? "The players choose" : "What comes next"}</h3>
      {isFork ? (
        <ol class="stack">
          {scene.choices.map((_, place) => (
            <Choice key={place} path={path} place={place} />
          ))}
        </ol>
      ) : (
        <Leads
          path={path}
          field={["next"]}
          label={scene.on_failure ? "On success" : "Then"}
          value={scene.ending ?? onward}
          others={ENDINGS}
          link={(_, next) => ({ next, ending: null, choices: [] })}
          onOther={(ending) => write({ ending: ending as Scene["ending"], next: "", choices: [] })}
        />
      )}
      <Remarks path={[...path, "choices"]} deep={!isFork} />
      <Remarks path={[...path, "ending"]} />
      {isFork && (scene.choices.every(isGuarded) || scene.next) && (
        <Leads
          path={path}
          field={["next"]}
          label="If none is open"
          value={scene.next ? onward : "usual"}
          others={{ usual: "The party turns back" }}
          onOther={() => write({ next: "" })}
          link={(_, next) => ({ next })}
        />
      )}
      {mayFail && (
        <Leads
          path={path}
          field={["on_failure"]}
          label="On failure"
          value={scene.on_failure ? destination(scenes, at, scene.on_failure) : "usual"}
          others={{ usual: scene.foes.length ? "The adventure ends" : "The same way" }}
          link={(_, on_failure) => ({ on_failure })}
          onOther={() => write({ on_failure: "" })}
        />
      )}
      <Grow path={path} />
    </section>
  );
}
