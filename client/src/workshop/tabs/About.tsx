import { emblemOf } from "../../games";
import { Chips } from "../../ui/Fields";
import { Icon } from "../../ui/Icon";
import { usePack } from "../context";
import { Ink, PackField, PackPicture } from "../kit/fields";
import { DeletePack } from "../Share";

const LICENCES = [
  { value: "CC BY 4.0", hint: "Anyone may use it, with credit" },
  { value: "CC BY-SA 4.0", hint: "And must share changes alike" },
  { value: "CC0", hint: "No conditions" },
  { value: "All rights reserved", hint: "Ask first" },
].map((choice) => ({ ...choice, label: choice.value }));

export function About() {
  const { pack, game, set } = usePack();
  return (
    <div class="pack-columns">
      <section class="leaf stack pack-cover" aria-label="Its cover">
        <PackPicture path={["cover"]} label="Add a cover" use="art">
          <Icon of={emblemOf(game.id)} />
        </PackPicture>
        <Ink path={["title"]} class="heading" label="Title on the cover" placeholder="Its title" />
        <Ink path={["summary"]} class="flavour" placeholder="A line or two to draw players in" />
        <Ink path={["author"]} placeholder="Who wrote it" />
        <small>A link to play shows this cover and the house rules, and nothing else.</small>
      </section>
      <div class="stack">
        <section class="leaf stack">
          <h3>
            Notes <small>Only whoever referees can read them at the table.</small>
          </h3>
          <Ink path={["notes"]} class="long" placeholder="What is really going on, and what to remember" />
        </section>
        <PackField path={["licence"]} />
        <Chips
          label="Usual licences"
          choices={LICENCES}
          chosen={[pack.licence]}
          onPick={(licence) => set(["licence"], licence)}
        />
        <DeletePack />
      </div>
    </div>
  );
}
