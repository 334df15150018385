import grail from "icon:holy-grail";
import head from "icon:spiked-dragon-head";
import type { CabourPack } from "../../../generated/cabour-pack";
import { useEmblem } from "../../../ui/Emblem";
import { Icon } from "../../../ui/Icon";
import { usePack } from "../../../workshop/context";
import { Ink, PackField, PackPicture } from "../../../workshop/kit/fields";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { MapEditor } from "./MapEditor";
import { PartyForecast, PartySize, Setting } from "./tuning";

const MAIN_NUMBERS = { dragon_hp: "HP", dragon_attack: "Attack bonus" };
const OTHER_NUMBERS = {
  dragon_move: "MV",
  dragon_reach: "Reach",
  bite_die: "Bite’s die",
  claws_die: "Claws’ die",
  tail_die: "Tail’s die",
  breath_dice: "Breath, in d6s",
  crush_dice: "Crush, in d8s",
};

/** The map, and beside it all that tips the fight. */
export function Lair() {
  return (
    <div class="lair-editor">
      <MapEditor />
      <div class="tuning">
        <PartyForecast />
        <Dragon />
        <Relic />
      </div>
    </div>
  );
}

const settings = (labels: Record<string, string>) =>
  Object.entries(labels).map(([name, label]) => <Setting key={name} name={name} label={label} />);

function Dragon() {
  return (
    <section class="leaf stack dragon-card" aria-label="The dragon">
      <div class="named">
        <PackPicture path={["dragon", "portrait"]} label="Portrait" use="portrait">
          <Icon of={head} />
        </PackPicture>
        <Ink
          path={["dragon", "name"]}
          class="heading"
          label="The dragon’s name"
          placeholder="Name the dragon"
        />
      </div>
      <Ink path={["place"]} class="flavour" placeholder="Name the place, such as the Quarry" />
      {settings(MAIN_NUMBERS)}
      <PartySize />
      <details>
        <summary>Speed, reach and damage</summary>
        <div class="stack">{settings(OTHER_NUMBERS)}</div>
      </details>
    </section>
  );
}

function Relic() {
  const { pack, readyMade } = usePack<CabourPack>();
  const { relic } = pack;
  const usual = useEmblem(relic.power === "any" ? "" : readyMade.powers[relic.power].emblem, grail);
  return (
    <section class="leaf stack relic-card">
      <h3>
        {relic.power === "any" ? (
          <Icon of={grail} />
        ) : (
          <PackEmblem path={["powers", relic.power, "emblem"]} otherwise={usual} />
        )}{" "}
        The relic
      </h3>
      <PackField path={["relic", "power"]} label="Its power" />
      {relic.power === "written" && (
        <Ink path={["relic", "text"]} class="flavour" placeholder="What it does. You apply it yourself." />
      )}
    </section>
  );
}
