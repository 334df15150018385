import bandit from "icon:bandit";
import barbarian from "icon:barbarian";
import blackKnight from "icon:black-knight-helm";
import swords from "icon:crossed-swords";
import wight from "icon:crowned-skull";
import goblin from "icon:goblin-head";
import spider from "icon:hanging-spider";
import assassin from "icon:hooded-assassin";
import mystic from "icon:meditation";
import ogre from "icon:ogre";
import drowned from "icon:shambling-zombie";
import skeleton from "icon:skeleton";
import dragon from "icon:spiked-dragon-head";
import troll from "icon:troll";
import knight from "icon:visored-helm";
import warlock from "icon:warlock-hood";
import elementalist from "icon:whirlwind";
import witch from "icon:witch-face";
import sorcerer from "icon:wizard-face";
import wolf from "icon:wolf-head";

const PROFESSIONS: Record<string, string> = {
  assassin,
  barbarian,
  elementalist,
  knight,
  mystic,
  sorcerer,
  warlock,
};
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

/** What stands for someone who has no picture. */
export function emblemOf({ profession, name }: { profession: string; name: string }): string {
  const foe = Object.entries(FOES).find(([word]) => name.toLowerCase().includes(word));
  return PROFESSIONS[profession] ?? foe?.[1] ?? swords;
}
