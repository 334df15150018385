import picture from "icon:wood-frame";
import type { Handout } from "../../generated/packs";
import { Icon } from "../../ui/Icon";
import { Letter } from "../../ui/Markdown";
import { Ink, PackPicture } from "../kit/fields";
import { Shelf } from "../kit/lists";

export function Handouts() {
  return (
    <Shelf<Handout>
      path={["handouts"]}
      noun="handout"
      blank={{ title: "A letter" }}
      empty="A letter, a riddle or a picture. At the table it stays hidden until you show it, to everyone or to one player."
    >
      {(handout, path) => (
        <div class="pack-columns">
          <section class="leaf stack">
            <Ink path={[...path, "title"]} class="heading" />
            <Ink path={[...path, "text"]} class="long" placeholder="What it says" />
            <small>
              You can use *italics*, **bold**, # headings, &gt; quotations, lists, tables, and --- for a rule.
            </small>
            <PackPicture path={[...path, "image"]} label="Add a picture" use="map">
              <Icon of={picture} />
            </PackPicture>
          </section>
          <section class="stack" aria-label="As players will see it">
            <Letter key={path.join()} {...handout} />
          </section>
        </div>
      )}
    </Shelf>
  );
}
