import sign from "icon:direction-signs";
import frame from "icon:wood-frame";
import type { Approach, Place } from "../../../generated/dragon-warriors-pack";
import { Glyph, GlyphButton, Icon } from "../../../ui/Icon";
import { inWords } from "../../../ui/words";
import { Ink, PackField, PackPicture } from "../../../workshop/kit/fields";
import { useList } from "../../../workshop/kit/lists";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { type Path, pathKey } from "../../../workshop/paths";
import { Draw } from "./Draw";
import { Fold, Pick, Stats, useAdventurePack } from "./inputs";
import { Named, NeededItem } from "./Named";

type Props = { place: Place; path: Path; isLast?: boolean };

/** One card of a delve's deck, typed in place. */
export function PlacePage({ place, path, isLast }: Props) {
  const approaches = useList<Approach>([...path, "approaches"]);
  const isGuarded = place.foes.length > 0;
  return (
    <section class="leaf stack scene-page" aria-label={isLast ? "The last place" : "The open place"}>
      <PackEmblem path={[...path, "emblem"]} otherwise={sign} class="place-emblem" />
      <Ink path={[...path, "title"]} label="The place’s title" class="heading" />
      <Ink path={[...path, "sign"]} class="flavour" placeholder="What is seen of it from the fork" />
      <Ink
        path={[...path, "text"]}
        class="read-aloud"
        label="Read aloud"
        placeholder="Read aloud: what the party sees and hears"
      />
      <Named path={[...path, "foes"]} kind="foes" />
      <div>
        {isGuarded && (
          <Fold title="The fight, and its spoils">
            <Pick path={[...path, "range"]} />
            <PackField path={[...path, "poor_light"]} />
            <Ink path={[...path, "won"]} class="told tone-good" caption="Told when the fight is won" />
            <Treasure path={[...path, "spoils"]} />
          </Fold>
        )}
        <Fold title="Picture, notes and depth">
          <PackPicture path={[...path, "image"]} label="Add a picture" use="art" class="scene-art">
            <Icon of={frame} />
          </PackPicture>
          <Ink path={[...path, "notes"]} class="flavour" caption="For the Host alone" />
          {!isLast && <PackField path={[...path, "deep"]} />}
        </Fold>
      </div>
      <h3 class="rubric">{isLast ? "The ways in" : "What the party can do"}</h3>
      {place.approaches.map((one, at) => (
        <Way
          key={at}
          one={one}
          path={[...path, "approaches", at]}
          mayAvoid={isGuarded && !isLast}
          onRemove={() => approaches.remove(at)}
        />
      ))}
      {!approaches.isFull && (
        <button type="button" class="adder" onClick={() => approaches.add({ label: "Search the place" })}>
          <Glyph of="plus" /> Add an approach
        </button>
      )}
      <small>If none is free to all, the party can always {isGuarded ? "stand and fight" : "pass by"}.</small>
    </section>
  );
}

function Treasure({ path }: { path: Path }) {
  return (
    <>
      <Stats path={path} of={{ coin: true }} />
      <Named path={[...path, "items"]} kind="items" />
      <Named path={[...path, "spells"]} kind="spells" />
    </>
  );
}

const summary = (title: string, parts: unknown[]) =>
  `${title}: ${parts.filter(Boolean).join(", ") || "nothing"}`;

type WayProps = { one: Approach; path: Path; mayAvoid: boolean; onRemove: () => void };

function Way({ one, path, mayAvoid, onRemove }: WayProps) {
  const { set } = useAdventurePack();
  const { coin, items: found, spells } = one.treasure;
  const needs = [
    one.profession && inWords(one.profession),
    one.feat && "their feat",
    one.needs,
    one.coin && `${one.coin} coin`,
    one.supplies && "supplies",
  ];
  const gives = [
    one.heal && `${one.heal} HP`,
    one.dawn && "magic",
    one.restock && "supplies",
    one.clue && "a clue",
    coin && `${coin} coin`,
    ...found,
    ...spells,
  ];
  return (
    <div class="way delve-way stack" data-path={pathKey(path)}>
      <div class="row spread">
        <Icon of={sign} />
        <Ink path={[...path, "label"]} label="Approach" placeholder="What the players read" />
        <GlyphButton of="close" label={`Remove ${one.label}`} onClick={onRemove} />
      </div>
      <div>
        <Fold title={summary("Needs", needs)}>
          <Pick path={[...path, "profession"]} label="Only with" none="Any profession" />
          {(one.profession || one.feat) && <PackField path={[...path, "feat"]} />}
          <NeededItem
            path={[...path, "needs"]}
            label="Uses up"
            value={one.needs}
            onPick={(name) => set([...path, "needs"], name)}
          />
          <Stats path={path} of={{ coin: true, supplies: true }} />
        </Fold>
        <Fold
          title={summary("Risks", [
            one.task && `a draw on ${inWords(one.task)}`,
            one.wound && `${one.wound} HP`,
            mayAvoid && (one.fight === "always" || (one.fight === "failure" && one.task)) && "a fight",
          ])}
        >
          <Draw path={path} optional />
          <Stats path={path} of={{ wound: "Wounds for" }} />
          {mayAvoid && <Pick path={[...path, "fight"]} />}
        </Fold>
        <Fold title={summary("Gives", gives)}>
          <Stats path={path} of={{ heal: "HP restored", restock: true }} />
          <PackField path={[...path, "dawn"]} />
          <PackField path={[...path, "clue"]} />
          <Treasure path={[...path, "treasure"]} />
        </Fold>
      </div>
      <Ink path={[...path, "success"]} class="told tone-good" caption="Told on success" />
      {(one.task || one.failure) && (
        <Ink path={[...path, "failure"]} class="told tone-bad" caption="Told on failure" />
      )}
    </div>
  );
}
