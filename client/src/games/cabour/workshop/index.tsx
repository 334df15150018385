import quill from "icon:quill-ink";
import friends from "icon:three-friends";
import map from "icon:treasure-map";
import type { EditorTab } from "../../../workshop/context";
import { Heroes } from "./Heroes";
import { Lair } from "./Lair";
import { Lore } from "./Lore";
import address from "./style.css?url";

export const sheet = address;
export const tabs: EditorTab[] = [
  {
    id: "lair",
    label: "Map and dragon",
    icon: map,
    holds: ["map", "dragon", "relic", "place", "powers"],
    Part: Lair,
  },
  { id: "heroes", label: "Heroes", icon: friends, holds: ["heroes"], Part: Heroes },
  { id: "lore", label: "Looks and lines", icon: quill, holds: ["guises", "lines"], Part: Lore },
];
