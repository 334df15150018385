import { useState } from "preact/hooks";
import type { HuntPack, PreparedDragon, Stranger } from "../../../generated/why-dragon-pack";
import { Chips } from "../../../ui/Fields";
import { Likeness } from "../../../ui/Likeness";
import { counted } from "../../../ui/words";
import { usePack } from "../../../workshop/context";
import { Forecast } from "../../../workshop/kit/Forecast";
import { Ink, PackField, PackPicture, RemarkCount, useFigures } from "../../../workshop/kit/fields";
import { Shelf } from "../../../workshop/kit/lists";
import { NameInk } from "../../../workshop/kit/NameInk";
import { type Path, valueAt } from "../../../workshop/paths";
import { barriersOf, GROUPS, withDragon } from "./changes";
import { Trail } from "./Places";
import { Placeholders, Prose } from "./Prose";
import { Row } from "./Row";

const LENGTHS = [
  { value: "short", label: "A short game", hint: "" },
  { value: "long", label: "Four hours", hint: "" },
];

const PARTIES = [1, 2, 3, 4].map((size) => ({ value: size, label: String(size), hint: "" }));

export function Dragons() {
  const { pack, readyMade, shape, change, choose } = usePack<HuntPack>();
  const room = (shape.longest.barriers ?? Infinity) - pack.barriers.length;
  return (
    <Shelf<PreparedDragon>
      path={["dragons"]}
      noun="Dragon"
      blank={{ name: "A new Dragon" }}
      models={readyMade.dragons.filter((model) => barriersOf(model).length <= room)}
      detail={(dragon) => dragon.look || counted(barriersOf(dragon).length, "Barrier")}
      onModel={(model) => {
        change((now) => withDragon(now, model, readyMade));
        choose(["dragons"], pack.dragons.length);
      }}
      empty="With no Dragon here, one is dealt from your Barriers, or a ready-made one is played."
    >
      {(dragon, path) => <Dragon dragon={dragon} path={path} />}
    </Shelf>
  );
}

function Dragon({ dragon, path }: { dragon: PreparedDragon; path: Path }) {
  const [figure] = useFigures(path);
  return (
    <div class="pack-columns beside">
      <div class="stack">
        <section class="leaf stack">
          <DragonHeading path={path} />
        </section>
        {GROUPS.map((group) => (
          <Row key={group} dragon={Number(path.at(-1))} group={group} />
        ))}
        {figure && <small class="tally">{figure}.</small>}
      </div>
      <Odds dragon={dragon} />
    </div>
  );
}

export function DragonHeading({ path }: { path: Path }) {
  const { name, likeness, portrait } = valueAt(usePack().pack, path) as Stranger;
  return (
    <>
      <div class="dragon-heading">
        <PackPicture path={[...path, "portrait"]} label="Add a picture" use="art">
          <Likeness name={name} parts={likeness} />
        </PackPicture>
        <div>
          <NameInk path={[...path, "name"]} label="Dragon’s name" />
          <Ink path={[...path, "look"]} class="flavour" placeholder="What do the Hunters see?" />
        </div>
      </div>
      {!portrait && (
        <details>
          <summary>Its portrait, until it has a picture</summary>
          <div class="stack">
            {Object.keys(likeness).map((part) => (
              <PackField key={part} path={[...path, "likeness", part]} />
            ))}
          </div>
        </details>
      )}
      <Trail dragon={path} />
      <details>
        <summary>
          How the hunt opens and ends{" "}
          <RemarkCount paths={["intro", "death"].map((part) => [...path, part])} />
        </summary>
        <div class="stack">
          <Prose path={[...path, "intro"]} example="Begin in the thick of it. Everyone may hear this." />
          <Prose path={[...path, "death"]} example="{hunter} drives the blow home, and…" />
          <Placeholders of={["hunter", "dragon"]} />
        </div>
      </details>
    </>
  );
}

function Odds({ dragon }: { dragon: PreparedDragon }) {
  const { pack } = usePack<HuntPack>();
  const [picked, pick] = useState<string>();
  const length = picked ?? String(pack.layout.length ?? "short");
  const [partySize, setPartySize] = useState(Number(pack.layout.party_size ?? 3));
  // Prose changes no odds, so typing it starts no simulation.
  const about = [
    GROUPS.map((group) => dragon[group].map((name) => pack.barriers.findIndex((one) => one.name === name))),
    pack.barriers.map(({ kind, danger }) => [kind, danger]),
    pack.places.map(({ perils }) => perils.map(({ danger }) => danger)),
    dragon.places.map(({ lair, perils }) => [lair, perils.map(({ danger }) => danger)]),
    pack.perils.map(({ danger }) => danger),
    pack.hunters.map(({ body, wits, soul }) => [body, wits, soul]),
    pack.hunters_start,
  ];
  return (
    <div class="stack">
      <Chips label="Length" choices={LENGTHS} chosen={[length]} onPick={(value) => pick(String(value))} />
      {!(pack.hunters_start && pack.hunters.length) && (
        <Chips
          label="Hunters in the forecast"
          choices={PARTIES}
          chosen={[partySize]}
          onPick={(size) => setPartySize(Number(size))}
        />
      )}
      <Forecast
        layout={{ dragon: dragon.name, length, party_size: partySize }}
        outcomes={{ victory: "The Hunters win" }}
        about={about}
        playable
      />
    </div>
  );
}
