import helm from "icon:visored-helm";
import type { Foe, Group, PreparedFight, ReignPack } from "../../../generated/reign-pack";
import { fieldAt, shapeAt, usePack } from "../../../workshop/context";
import { Member, Recruit, SceneFields, useSheets } from "../../../workshop/kit/encounters";
import { Forecast } from "../../../workshop/kit/Forecast";
import { PackField, Remarks } from "../../../workshop/kit/fields";
import { Shelf } from "../../../workshop/kit/lists";
import { OnARung } from "../../../workshop/kit/Rungs";
import { type Path, pathKey } from "../../../workshop/paths";
import { emblemOf } from "./Sheets";

const TERRAIN = [
  { value: "none", label: "Nobody", hint: "" },
  { value: "both", label: "Everyone", hint: "" },
  { value: "first", label: "The players", hint: "" },
  { value: "second", label: "The foes", hint: "" },
];
const FIRST_STRIKE = [
  { value: "rolled", label: "Roll Initiative", hint: "" },
  { value: "fighters", label: "The players", hint: "" },
  { value: "foes", label: "The foes", hint: "" },
];
const ENTRANCES = {
  open: "",
  ambush: "Unseen until they spring. Each rolls Stealth against Awareness, for a free round.",
  reserve: "Unseen until Staff bring them on. With no Staff, they come in that round.",
};

const inWords = ({ groups }: PreparedFight) =>
  groups.map(({ foe, count }) => (count > 1 ? `${foe} ×${count}` : foe)).join(", ") || "Nobody yet";

export function Fights() {
  const { readyMade } = usePack<ReignPack>();
  return (
    <Shelf<PreparedFight>
      path={["fights"]}
      noun="fight"
      blank={{ title: "Another fight" }}
      models={readyMade.fights}
      detail={inWords}
      empty="A fight is who is in it, where they wait, and the ground that they meet on."
    >
      {(fight, path) => <Fight fight={fight} path={path} />}
    </Shelf>
  );
}

function Fight({ fight, path }: { fight: PreparedFight; path: Path }) {
  const { pack } = usePack<ReignPack>();
  const { party, groups, terrain, first_strike } = fight;
  const foes = pack.foes.filter(({ name }) => groups.some(({ foe }) => foe === name));
  return (
    <div class="pack-columns beside">
      <div class="reign fight-editor">
        <SceneFields path={path} />
        <div class="facing">
          <section class="host first" aria-label="The players’ side">
            <h3>The players’ side</h3>
            {party.map((name, at) => (
              <Member key={at} path={[...path, "party", at]} list="fighters" name={name} icon={helm} />
            ))}
            {!party.length && (
              <small>Players bring their own fighters. Add some here to forecast it for a whole party.</small>
            )}
            <Groups fight={fight} path={path} side="first" />
            <Recruit<string>
              list="fighters"
              into={[...path, "party"]}
              label="Add a fighter"
              join={(names, name) => [...names, name]}
            />
            <AddGroup path={path} side="first" />
          </section>
          <section class="host second" aria-label="The foes" data-path={pathKey([...path, "groups"])}>
            <h3>The foes</h3>
            <Groups fight={fight} path={path} side="second" />
            <Remarks path={[...path, "groups"]} />
            <AddGroup path={path} side="second" />
          </section>
        </div>
        <section class="leaf stack">
          <PackField path={[...path, "terrain"]} label="Uncertain terrain hinders" choices={TERRAIN} />
          <PackField path={[...path, "first_strike"]} choices={FIRST_STRIKE} />
        </section>
        <OnARung path={path} fields={["lie_in_wait", "escape"]} />
      </div>
      <Forecast
        layout={{ fight: fight.title }}
        outcomes={{ victory: party.length ? "The party wins" : "A lone fighter wins" }}
        about={[party, groups, terrain, first_strike, foes, pack.fighters]}
        risk="A fighter is felled or taken"
        playable
      />
    </div>
  );
}

type SideProps = { path: Path; side: Group["side"] };

function Groups({ fight, path, side }: SideProps & { fight: PreparedFight }) {
  const foeNamed = useSheets<Foe>("foes");
  return fight.groups.map((group, at) => {
    const here = [...path, "groups", at];
    const foe = foeNamed(group.foe);
    return (
      group.side === side && (
        <Member key={at} path={here} list="foes" name={group.foe} icon={emblemOf(foe)}>
          <PackField path={[...here, "count"]} />
          <PackField path={[...here, "entrance"]} />
          {group.entrance !== "open" && <PackField path={[...here, "round"]} label="In round" />}
          {group.entrance !== "open" && <small>{ENTRANCES[group.entrance]}</small>}
          {(group.foresight || Boolean(foe?.tactics)) && <PackField path={[...here, "foresight"]} />}
        </Member>
      )
    );
  });
}

/** Another tap on a foe who stands in the open makes one more of them. */
function AddGroup({ path, side }: SideProps) {
  const { shape } = usePack();
  const into = [...path, "groups"];
  const most = fieldAt(shape, [...into, "count"])?.most ?? 1;
  function join(groups: Group[], foe: string): Group[] {
    const alike = groups.find(
      (one) => one.foe === foe && one.side === side && one.entrance === "open" && one.count < most,
    );
    if (!alike) return [...groups, { ...(shapeAt(shape, into)?.blank as Group), foe, side }];
    return groups.map((one) => (one === alike ? { ...one, count: one.count + 1 } : one));
  }
  const isAlly = side === "first";
  return (
    <Recruit
      list="foes"
      into={into}
      label={isAlly ? "Add an ally" : "Add a foe"}
      join={join}
      folded={isAlly}
    />
  );
}
