import cards from "icon:card-random";
import dragon from "icon:dragon-head";
import hunter from "icon:hooded-figure";
import voice from "icon:scroll-quill";
import place from "icon:tower-fall";
import type { EditorTab } from "../../../workshop/context";
import { Autopilot } from "./Autopilot";
import { Deck } from "./Deck";
import { Dragons } from "./Dragons";
import { Hunters } from "./Hunters";
import { Places } from "./Places";
import address from "./style.css?url";

export { references } from "./references";
export const sheet = address;
export const tabs: EditorTab[] = [
  { id: "dragons", label: "Dragons", icon: dragon, holds: ["dragons"], Part: Dragons },
  { id: "barriers", label: "Barriers", icon: cards, holds: ["barriers", "strangers"], Part: Deck },
  { id: "places", label: "Places", icon: place, holds: ["places", "perils"], Part: Places },
  { id: "hunters", label: "Hunters", icon: hunter, holds: ["hunters", "hunters_start"], Part: Hunters },
  { id: "autopilot", label: "Solo", icon: voice, holds: ["temptations", "goals", "lines"], Part: Autopilot },
];
