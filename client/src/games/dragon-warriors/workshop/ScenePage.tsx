import sign from "icon:direction-signs";
import frame from "icon:wood-frame";
import { useState } from "preact/hooks";
import { GlyphButton, Icon } from "../../../ui/Icon";
import { Ink, PackPicture, Remarks, useFindings } from "../../../workshop/kit/fields";
import { NameInk } from "../../../workshop/kit/NameInk";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { type Path, pathKey } from "../../../workshop/paths";
import { canFail, copyScene, removeScene, startHere } from "./course";
import { useAdventurePack } from "./inputs";
import { Picker } from "./Named";
import { Onward } from "./Onward";
import { PARTS, type Part } from "./Parts";
import { useScene } from "./scene";

/** A scene as a page of the adventure, typed in place. */
export function ScenePage({ path }: { path: Path }) {
  const { reveal } = useAdventurePack();
  const { scenes, scene, at, blank, write, apply, fits } = useScene(path);
  // A part stays on the page while it is being filled in, even if it is empty for the moment.
  const [wanted, setWanted] = useState<Part[]>([]);
  const [picking, setPicking] = useState(false);
  const remarked = useFindings(path, true).map((finding) => finding.path[path.length]);
  const shown = PARTS.filter(
    (part) =>
      part.isIn(scene) || wanted.includes(part) || part.fields.some((field) => remarked.includes(field)),
  );
  const want = (part: Part) => setWanted((now) => (now.includes(part) ? now : [...now, part]));
  function add(part: Part) {
    want(part);
    write(part.start(scene));
    if (part.fields.includes("foes")) setPicking(true);
    else reveal([...path, ...part.fields.slice(0, 1)]);
  }
  function remove(part: Part) {
    setWanted(wanted.filter((other) => other !== part));
    write(Object.fromEntries(part.fields.map((field) => [field, blank[field]])));
  }
  const isFight = scene.foes.length > 0;
  return (
    <section class="leaf stack scene-page" aria-label="The open scene" data-path={pathKey(path)}>
      <PackEmblem path={[...path, "emblem"]} otherwise={sign} class="place-emblem" />
      <NameInk path={[...path, "title"]} label="The scene’s title" />
      <Remarks path={path} />
      <PackPicture path={[...path, "image"]} label="Add a picture" use="art" class="scene-art">
        <Icon of={frame} />
      </PackPicture>
      <Ink
        path={[...path, "text"]}
        class="read-aloud"
        label="Read aloud"
        placeholder="Read aloud: what the party sees and hears"
      />
      <Ink
        path={[...path, "notes"]}
        class="flavour"
        caption="For the Host alone"
        placeholder="What is really going on"
      />
      {shown.map((part) => (
        <section key={part.label} class="stack part" aria-label={part.label} onFocusIn={() => want(part)}>
          <header class="row spread">
            <h3>
              <Icon of={part.icon} /> {part.label}
            </h3>
            <GlyphButton
              of="close"
              label={`Remove the ${part.label.toLowerCase()}`}
              onClick={() => remove(part)}
            />
          </header>
          <part.Fields path={path} />
        </section>
      ))}
      <div class="row adders">
        {PARTS.filter((part) => !shown.includes(part)).map((part) => (
          <button
            type="button"
            key={part.label}
            class="adder"
            aria-label={`Add ${part.label.toLowerCase()}`}
            onClick={() => add(part)}
          >
            <Icon of={part.icon} /> {part.label}
          </button>
        ))}
      </div>
      {picking && <Picker path={[...path, "foes"]} kind="foes" onClose={() => setPicking(false)} />}
      {(canFail(scene) || scene.success) && (
        <Ink
          path={[...path, "success"]}
          class="told tone-good"
          caption={isFight ? "Told when the fight is won" : "Told on success"}
        />
      )}
      {((scene.task && !isFight) || scene.failure) && (
        <Ink path={[...path, "failure"]} class="told tone-bad" caption="Told on failure" />
      )}
      <Onward path={path} />
      <div class="row item-tools">
        {at > 0 && (
          <button type="button" class="bare" onClick={() => apply(startHere)}>
            Start here
          </button>
        )}
        {fits(copyScene) && (
          <button type="button" class="bare" onClick={() => apply(copyScene, "title")}>
            Copy this scene
          </button>
        )}
        {scenes.length > 1 && (
          <button type="button" class="bare" onClick={() => apply(removeScene)}>
            Remove this scene
          </button>
        )}
      </div>
    </section>
  );
}
