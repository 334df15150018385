const BONUS = ["bonus", "score"];
const POWER = ["effect", "amount"];

/** The fields that count for each kind of item, beside its name, description and worth. */
export const ITEM_FIELDS: Record<string, string[]> = {
  weapon: ["dice", "die", "damage", "two_handed", ...BONUS],
  missile: ["die", "damage", ...BONUS],
  armour: ["armour", ...BONUS],
  shield: BONUS,
  charm: BONUS,
  potion: [...POWER, "charges"],
  scroll: [...POWER, "charges"],
  spell: ["level", ...POWER],
  told: ["charges"],
};
