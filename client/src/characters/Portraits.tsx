import figure from "icon:cowled";
import { useTable } from "../table/context";
import { Icon } from "../ui/Icon";
import { PictureInput } from "../ui/PictureInput";
import { useSearch } from "../ui/Search";

export function Portraits() {
  const { cast, you, presides, send } = useTable();
  const own = cast.filter(({ seat }) => presides || seat === you.seat);
  const { shown, box, more } = useSearch("Find a portrait", own, ({ name }) => name);
  if (!own.length || you.role === "spectator") return null;
  return (
    <>
      <h3 class="rubric">Portraits</h3>
      <small>Tap a frame, or drop or paste a picture on it.</small>
      {box}
      <ul class="portraits">
        {shown.map(({ id, name, portrait }) => (
          <li key={id}>
            <PictureInput
              label={`Portrait of ${name}`}
              use="portrait"
              class="wordless"
              image={portrait}
              onChange={(image) => send("set_portrait", { character: id, image })}
            >
              <Icon of={figure} />
            </PictureInput>
            {name}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
