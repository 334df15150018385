import grail from "icon:holy-grail";
import head from "icon:spiked-dragon-head";
import type { CabourPack } from "../../../generated/cabour-pack";
import { useEmblem } from "../../../ui/Emblem";
import { FieldInput } from "../../../ui/Fields";
import { Icon } from "../../../ui/Icon";
import { Stepper } from "../../../ui/Stepper";
import { usePack } from "../../../workshop/context";
import { Forecast } from "../../../workshop/kit/Forecast";
import { At, Ink, PackField, PackPicture } from "../../../workshop/kit/fields";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { MapEditor } from "./MapEditor";

const USUAL_PARTY = 4;
const LARGEST_PARTY = 6;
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

export function PartyForecast() {
  const { map, relic, heroes } = usePack<CabourPack>().pack;
  const fighters = heroes.map(({ name, calling, portrait, ...numbers }) => numbers);
  return (
    <Forecast
      outcomes={{ victory: "The party wins" }}
      about={[{ ...map, backdrop: null }, relic.power, fighters]}
    />
  );
}

/** One of the pack's rulings. It is left out of the pack while it is as usual. */
export function Setting({ name, label }: { name: string; label: string }) {
  const { pack, game, usualRulings, change } = usePack();
  const field = game.settings.find((one) => one.name === name);
  function set(value: unknown) {
    change((now) => {
      const { [name]: _, ...others } = now.rulings;
      return { ...now, rulings: value === usualRulings[name] ? others : { ...others, [name]: value } };
    }, name);
  }
  return (
    field && (
      <At path={["rulings", name]}>
        <FieldInput
          field={{ ...field, label }}
          value={pack.rulings[name] ?? usualRulings[name]}
          onChange={set}
        />
      </At>
    )
  );
}

export function PartySize() {
  const { pack, set } = usePack<CabourPack>();
  const most = Math.min(LARGEST_PARTY, pack.heroes.length || LARGEST_PARTY);
  const value = Math.min(most, Number(pack.layout.party_size ?? USUAL_PARTY));
  return (
    <div class="row spread">
      <span class="label">Heroes in the party</span>
      <Stepper
        label="Heroes in the party"
        value={value}
        least={1}
        most={most}
        onChange={(size) => set(["layout", "party_size"], size)}
      />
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
