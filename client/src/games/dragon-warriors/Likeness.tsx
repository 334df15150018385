import { Portrait } from "../../table/Portrait";
import { Icon } from "../../ui/Icon";
import { later } from "../../ui/later";
import { professionEmblem } from "./professions";

// The foes' emblems weigh as much as the game's screens, so they come with the first foe.
const FoeEmblem = later(() => import("./FoeEmblem").then((loaded) => loaded.FoeEmblem));

/** Someone's portrait, or else the emblem of their profession or their kind. */
export function Likeness({
  id = "",
  profession,
  name = "",
  emblem,
}: {
  id?: string;
  profession: string;
  name?: string;
  emblem?: string;
}) {
  return (
    <span class="likeness">
      <Portrait character={id}>
        {profession ? <Icon of={professionEmblem(profession)} /> : <FoeEmblem name={name} emblem={emblem} />}
      </Portrait>
    </span>
  );
}
