import assassin from "icon:hooded-assassin";
import barbarian from "icon:horned-helm";
import mystic from "icon:meditation";
import knight from "icon:visored-helm";
import warlock from "icon:warlock-hood";
import elementalist from "icon:whirlwind";
import sorcerer from "icon:wizard-face";

const PROFESSIONS: Record<string, string> = {
  assassin,
  barbarian,
  elementalist,
  knight,
  mystic,
  sorcerer,
  warlock,
};

export const professionEmblem = (profession: string): string => PROFESSIONS[profession] ?? knight;
