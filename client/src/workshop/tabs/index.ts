import book from "icon:book-cover";
import letter from "icon:envelope";
import scales from "icon:scales";
import type { EditorTab } from "../context";
import { About } from "./About";
import { Handouts } from "./Handouts";
import { Rules } from "./Rules";

/** Those that every game's packs have, after its own. */
export const COMMON_TABS: EditorTab[] = [
  { id: "handouts", label: "Handouts", icon: letter, holds: ["handouts"], Part: Handouts },
  { id: "rules", label: "Rulings", icon: scales, holds: ["rulings", "house_rules", "layout"], Part: Rules },
  {
    id: "about",
    label: "About",
    icon: book,
    holds: ["title", "summary", "author", "licence", "cover", "notes"],
    Part: About,
  },
];
