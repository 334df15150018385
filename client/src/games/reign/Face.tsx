import helm from "icon:visored-helm";
import wolf from "icon:wolf-head";
import type { FighterView } from "../../generated/reign";
import { Portrait } from "../../table/Portrait";
import { Struck } from "../../table/Struck";
import { Emblem } from "../../ui/Emblem";

export function Face({ of: who }: { of: FighterView }) {
  return (
    <Struck left={who.health}>
      <Portrait character={who.id}>
        <Emblem name={who.emblem} otherwise={who.beast ? wolf : helm} />
      </Portrait>
    </Struck>
  );
}
