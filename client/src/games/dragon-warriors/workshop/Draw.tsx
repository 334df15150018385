import type { Approach, PackScene as Scene } from "../../../generated/dragon-warriors-pack";
import { type Path, valueAt } from "../../../workshop/paths";
import { Difficulty } from "../Difficulty";
import { Pick, useAdventurePack } from "./inputs";

const TASKS = {
  strength: "Strength",
  reflexes: "Reflexes",
  intelligence: "Intelligence",
  psychic_talent: "Psychic Talent",
  looks: "Looks",
  stealth: "STEALTH, to creep up on the foes",
};

/** The draw that a scene or an approach asks for. A scene's is taken away with its part, and so is not `optional`. */
export function Draw({ path, optional }: { path: Path; optional?: boolean }) {
  const { pack, set } = useAdventurePack();
  const { task, modifier } = valueAt(pack, path) as Scene | Approach;
  return (
    <>
      <Pick
        path={[...path, "task"]}
        label="Draw on"
        none={optional || !task ? "Nothing" : undefined}
        words={TASKS}
      />
      {task && (
        <>
          <Pick
            path={[...path, "who"]}
            label="Who draws"
            words={{ all: "Everyone, and half must succeed", best: "Whoever is best at it" }}
          />
          <Difficulty value={modifier} onChange={(value) => set([...path, "modifier"], value)} />
        </>
      )}
    </>
  );
}
