import foe from "icon:goblin-head";
import chest from "icon:open-treasure-chest";
import book from "icon:spell-book";
import stairs from "icon:stairs";
import map from "icon:treasure-map";
import helm from "icon:visored-helm";
import type { EditorTab } from "../../../workshop/context";
import { Adventurers } from "./Adventurers";
import { Adventures } from "./Adventures";
import { Delves } from "./Delves";
import { Foes } from "./Foes";
import { Items } from "./Items";
import { Spells } from "./Spells";
import address from "./style.css?url";

export { references } from "./references";
export const sheet = address;
export const tabs: EditorTab[] = [
  { id: "adventures", label: "Adventures", icon: map, holds: ["adventures"], Part: Adventures },
  { id: "delves", label: "Delves", icon: stairs, holds: ["delves"], Part: Delves },
  { id: "foes", label: "Foes", icon: foe, holds: ["foes"], Part: Foes },
  { id: "spells", label: "Spells", icon: book, holds: ["spells", "usual_spells"], Part: Spells },
  { id: "items", label: "Items", icon: chest, holds: ["items"], Part: Items },
  { id: "adventurers", label: "Party", icon: helm, holds: ["adventurers"], Part: Adventurers },
];
