import type {
  PackAdventure as Adventure,
  PackScene as Scene,
  Way,
} from "../../../generated/dragon-warriors-pack";
import { shapeAt } from "../../../workshop/context";
import { useList } from "../../../workshop/kit/lists";
import { type Path, valueAt, withValue } from "../../../workshop/paths";
import type { Edit } from "./course";
import { useAdventurePack } from "./inputs";

/** The scene at a path, among its adventure's, and the ways to change it. */
export function useScene(path: Path) {
  const { pack, shape, change, choose, reveal } = useAdventurePack();
  const [list, at] = [path.slice(0, -1), Number(path.at(-1))];
  const { items: scenes, most } = useList<Scene>(list);
  const scene = scenes[at] as Scene;
  const blanks = {
    scene: shapeAt(shape, list)?.blank as Scene,
    way: shapeAt(shape, [...list, "choices"])?.blank as Way,
  };
  return {
    adventure: valueAt(pack, path.slice(0, 2)) as Adventure,
    scenes,
    scene,
    at,
    blank: blanks.scene,
    /** Whether the adventure has room for the scenes that an edit adds. */
    fits: (edit: Edit) => edit(scenes, at, blanks).scenes.length <= most,
    write: (fields: Partial<Scene>) => change((now) => withValue(now, path, { ...scene, ...fields })),
    /** One step to undo. The cursor goes to `field`, in the scene that it leaves open. */
    apply(edit: Edit, ...field: Path) {
      const edited = edit(scenes, at, blanks);
      change((now) => withValue(now, list, edited.scenes));
      choose(list, edited.open);
      if (field.length) reveal([...list, edited.open, ...field]);
    },
  };
}
