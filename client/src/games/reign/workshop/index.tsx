import swords from "icon:crossed-swords";
import bandit from "icon:hooded-assassin";
import helm from "icon:visored-helm";
import type { EditorTab } from "../../../workshop/context";
import { ladderTab } from "../../../workshop/kit/Rungs";
import { VOICES } from "../../../workshop/kit/Voices";
import { Fights } from "./Fights";
import { Fighters, Foes } from "./Sheets";
import address from "./style.css?url";

export { references } from "./references";
export const sheet = address;
export const tabs: EditorTab[] = [
  { id: "fights", label: "Fights", icon: swords, holds: ["fights"], Part: Fights },
  { id: "foes", label: "Foes", icon: bandit, holds: ["foes"], Part: Foes },
  { id: "fighters", label: "Fighters", icon: helm, holds: ["fighters"], Part: Fighters },
  ladderTab("fights", "fight"),
  VOICES,
];
