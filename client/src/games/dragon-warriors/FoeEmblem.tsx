import bandit from "icon:bandit";
import blackKnight from "icon:black-knight-helm";
import swords from "icon:crossed-swords";
import wight from "icon:crowned-skull";
import goblin from "icon:goblin-head";
import spider from "icon:hanging-spider";
import ogre from "icon:ogre";
import drowned from "icon:shambling-zombie";
import skeleton from "icon:skeleton";
import dragon from "icon:spiked-dragon-head";
import troll from "icon:troll";
import witch from "icon:witch-face";
import wolf from "icon:wolf-head";
import { Emblem } from "../../ui/Emblem";

const FOES = {
  goblin,
  wolf,
  outlaw: bandit,
  barrow: skeleton,
  drowned,
  spider,
  witch,
  ogre,
  knight: blackKnight,
  wight,
  troll,
  dragon,
};

export const foeEmblem = (name: string): string =>
  Object.entries(FOES).find(([word]) => name.toLowerCase().includes(word))?.[1] ?? swords;

export function FoeEmblem({ name, emblem }: { name: string; emblem?: string }) {
  return <Emblem name={emblem} otherwise={foeEmblem(name)} />;
}
