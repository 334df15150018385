import { RulingList } from "../../ui/SettingFields";
import { usePack } from "../context";
import { At, Ink } from "../kit/fields";
import { isEqual } from "../paths";
import { Layout } from "./Layout";

export function Rules() {
  const { pack, game, usualRulings, set } = usePack();
  const values = { ...usualRulings, ...pack.rulings };
  function change(changes: Record<string, unknown>) {
    const all = Object.entries({ ...values, ...changes });
    set(["rulings"], Object.fromEntries(all.filter(([name, value]) => !isEqual(value, usualRulings[name]))));
  }
  return (
    <div class="pack-columns">
      <div class="stack">
        <section class="leaf stack">
          <h3>
            House rules <small>In your own words. Players can read them, and the table enforces none.</small>
          </h3>
          <Ink path={["house_rules"]} class="long" placeholder="Whatever your table does differently" />
        </section>
        <Layout />
      </div>
      <At path={["rulings"]} class="leaf stack">
        <RulingList game={game} values={values} onChange={change} />
      </At>
    </div>
  );
}
