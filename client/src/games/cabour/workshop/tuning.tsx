// What tips the fight, and its forecast, beside both the map and the heroes.

import type { CabourPack } from "../../../generated/cabour-pack";
import { FieldInput } from "../../../ui/Fields";
import { Stepper } from "../../../ui/Stepper";
import { usePack } from "../../../workshop/context";
import { Forecast } from "../../../workshop/kit/Forecast";
import { At } from "../../../workshop/kit/fields";

const USUAL_PARTY = 4;
const LARGEST_PARTY = 6;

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
