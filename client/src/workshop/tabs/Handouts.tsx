import picture from "icon:wood-frame";
import type { Handout } from "../../generated/packs";
import { Icon } from "../../ui/Icon";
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
      {(_, path) => (
        <section class="leaf stack">
          <Ink path={[...path, "title"]} class="heading" />
          <PackPicture path={[...path, "image"]} label="Add a picture" use="art">
            <Icon of={picture} />
          </PackPicture>
          <Ink path={[...path, "text"]} class="long" placeholder="What it says" />
        </section>
      )}
    </Shelf>
  );
}
