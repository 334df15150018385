import type {
  Contingent,
  PreparedBattle,
  ReadyForce,
  Stratagem,
  WarPack,
} from "../../../generated/war-and-dragons-pack";
import { Toggle } from "../../../ui/Fields";
import { shapeAt, usePack } from "../../../workshop/context";
import { Member, Recruit, SceneFields, useSheets } from "../../../workshop/kit/encounters";
import { Forecast } from "../../../workshop/kit/Forecast";
import { At, Ink, PackField, Remarks } from "../../../workshop/kit/fields";
import { Shelf } from "../../../workshop/kit/lists";
import { OnARung } from "../../../workshop/kit/Rungs";
import { type Path, pathKey } from "../../../workshop/paths";
import { emblemOf, rides, Strength } from "./Forces";

const choice = (value: string | number, label = String(value)) => ({ value, label, hint: "" });

export function Battles() {
  const { readyMade } = usePack<WarPack>();
  return (
    <Shelf<PreparedBattle>
      path={["battles"]}
      noun="battle"
      blank={{ title: "Another battle" }}
      models={readyMade.battles}
      detail={({ summary, first_side, second_side }) => summary || `${first_side} against ${second_side}`}
      empty="A battle is two hosts, what each has prepared in secret, and whoever is still on the road."
    >
      {(battle, path) => <Battle battle={battle} path={path} />}
    </Shelf>
  );
}

function Battle({ battle, path }: { battle: PreparedBattle; path: Path }) {
  const { pack, shape } = usePack<WarPack>();
  const into = [...path, "forces"];
  const blank = shapeAt(shape, into)?.blank as Contingent;
  const hosts = [
    { side: 1, field: "first_side", name: battle.first_side },
    { side: 2, field: "second_side", name: battle.second_side },
  ];
  const sheets = pack.forces.filter(({ name }) => battle.forces.some(({ force }) => force === name));
  return (
    <div class="pack-columns beside">
      <div class="war battle-editor">
        <SceneFields path={path}>
          <Ink path={[...path, "summary"]} caption="In Staff’s list of battles" />
        </SceneFields>
        <div data-path={pathKey(into)}>
          <Remarks path={into} />
          <div class="facing">
            {hosts.map(({ side, field, name }) => (
              <section key={side} class={`host side-${side}`} aria-label={name}>
                <Ink path={[...path, field]} class="heading" />
                {battle.forces.map(
                  (one, at) =>
                    one.side === side && <Force key={at} battle={battle} force={one} path={[...into, at]} />,
                )}
                <Recruit<Contingent>
                  list="forces"
                  into={into}
                  label="Add a force"
                  join={(forces, force) => [...forces, { ...blank, force, side }]}
                />
              </section>
            ))}
          </div>
        </div>
        <section class="leaf">
          <PackField
            path={[...path, "acts_first"]}
            choices={hosts.map(({ side, name }) => choice(side, name))}
          />
        </section>
        <OnARung path={path} fields={["hold_until"]} />
      </div>
      <Forecast
        layout={{ battle: battle.title }}
        outcomes={{ victory: `${battle.first_side} wins` }}
        about={[battle.forces, battle.acts_first, sheets]}
        playable
      />
    </div>
  );
}

type ForceProps = { battle: PreparedBattle; force: Contingent; path: Path };

function Force({ battle, force, path }: ForceProps) {
  const { set } = usePack();
  const sheet = useSheets<ReadyForce>("forces")(force.force);
  const secrets = [
    force.reserve && `In reserve until round ${force.round}`,
    ...force.preparations.map(({ kind }) => (kind === "front" ? "Second front" : "Prepared defence")),
  ].filter(Boolean);
  return (
    <Member path={path} list="forces" name={force.force} icon={emblemOf(sheet)}>
      <PackField path={[...path, "count"]} />
      {sheet && rides(sheet) && (
        <Strength path={[...path, "dragon_health"]} value={force.dragon_health || sheet.dragon_health} />
      )}
      {sheet && !rides(sheet) && (
        <>
          <Strength path={[...path, "men"]} value={force.men || sheet.men} />
          <Toggle
            label="Scorpions"
            on={force.scorpions === "usual" ? sheet.scorpions : force.scorpions === "with"}
            onChange={(on) =>
              set([...path, "scorpions"], on === sheet.scorpions ? "usual" : on ? "with" : "without")
            }
          />
        </>
      )}
      <details>
        <summary>{secrets.join(" · ") || "Reserve, defence and second front"}</summary>
        <PackField path={[...path, "reserve"]} />
        {force.reserve && <PackField path={[...path, "round"]} />}
        <Preparation battle={battle} force={force} path={path} kind="defence" />
        <Preparation battle={battle} force={force} path={path} kind="front" />
      </details>
    </Member>
  );
}

function Preparation({ battle, force, path, kind }: ForceProps & Pick<Stratagem, "kind">) {
  const { set } = usePack();
  const sheetOf = useSheets<ReadyForce>("forces");
  const list = [...path, "preparations"];
  const at = force.preparations.findIndex((one) => one.kind === kind);
  const enemies = battle.forces.filter((one) => one.side !== force.side && !one.reserve);
  const armies = [...new Set(enemies.map((one) => one.force))].filter((name) => !rides(sheetOf(name)));
  const isFront = kind === "front";
  if (isFront && at < 0 && !armies.length) return null;
  const others = force.preparations.filter((one) => one.kind !== kind);
  const fresh = { kind, story: "", target: isFront ? armies[0] : "" };
  return (
    <>
      <Toggle
        label={isFront ? "A second front" : "A prepared defence"}
        hint={
          isFront
            ? "Splits an enemy army, once it is opened."
            : "Negates one hit on this side’s ground forces."
        }
        on={at >= 0}
        onChange={(on) => set(list, on ? [...others, fresh].slice(-2) : others)}
      />
      {at >= 0 && (
        <At path={[...list, at]} class="stratagem">
          <Ink path={[...list, at, "story"]} class="flavour" />
          {isFront && armies.length > 0 && (
            <PackField path={[...list, at, "target"]} choices={armies.map((name) => choice(name))} />
          )}
        </At>
      )}
    </>
  );
}
