import banner from "icon:knight-banner";
import dragon from "icon:wyvern";
import type { EditorTab } from "../../../workshop/context";
import { ladderTab } from "../../../workshop/kit/Rungs";
import { VOICES } from "../../../workshop/kit/Voices";
import { Battles } from "./Battles";
import { Forces } from "./Forces";
import address from "./style.css?url";

export { references } from "./references";
export const sheet = address;
export const tabs: EditorTab[] = [
  { id: "battles", label: "Battles", icon: banner, holds: ["battles"], Part: Battles },
  { id: "forces", label: "Forces", icon: dragon, holds: ["forces"], Part: Forces },
  ladderTab("battles", "battle"),
  VOICES,
];
