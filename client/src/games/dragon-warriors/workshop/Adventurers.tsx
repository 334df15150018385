import type { PackAdventurer } from "../../../generated/dragon-warriors-pack";
import { Icon } from "../../../ui/Icon";
import { inWords } from "../../../ui/words";
import { Ink, PackField, PackPicture } from "../../../workshop/kit/fields";
import { Shelf } from "../../../workshop/kit/lists";
import { professionEmblem } from "../professions";
import { Fold, Pick, Stats, useAdventurePack } from "./inputs";
import { Named } from "./Named";

const BLANK: Partial<PackAdventurer> = {
  name: "New adventurer",
  profession: "knight",
  strength: 13,
  reflexes: 11,
  intelligence: 9,
  psychic_talent: 7,
};

const calling = ({ profession, rank }: PackAdventurer) => `${inWords(profession)}, rank ${rank}`;

export function Adventurers() {
  return (
    <Shelf<PackAdventurer>
      path={["adventurers"]}
      noun="adventurer"
      blank={BLANK}
      models={useAdventurePack().readyMade.adventurers}
      detail={calling}
      empty="Adventurers for players to take. With none here, they take the ready-made ones or make their own."
    >
      {(one, path) => (
        <div class="card-desk">
          <article class="tile large of-item">
            <p class="tile-kind">{calling(one)}</p>
            <PackPicture path={[...path, "portrait"]} label="Add a portrait" use="portrait">
              <Icon of={professionEmblem(one.profession)} />
            </PackPicture>
            <Ink path={[...path, "name"]} class="heading" />
            <Ink path={[...path, "description"]} class="flavour" placeholder="A line about them" />
            <Stats
              path={path}
              of={{ strength: true, reflexes: true, intelligence: true, psychic_talent: true }}
            />
            <Stats
              path={path}
              of={{ looks: true, health_points: "HP", attack: "ATTACK", defence: "DEFENCE" }}
              unset="Drawn"
            />
            <small>Faint scores are worked out. Type over one to set it yourself.</small>
          </article>
          <div class="stack">
            <Pick path={[...path, "profession"]} />
            <Pick path={[...path, "weapon"]} />
            <Pick path={[...path, "missile"]} />
            <Pick path={[...path, "armour"]} />
            <PackField path={[...path, "shield"]} />
            <Stats path={path} of={{ rank: true, coin: true }} />
            <Named path={[...path, "carries"]} kind="items" />
            <Named path={[...path, "knows"]} kind="spells" />
            <Fold title="Other scores">
              <Stats
                path={path}
                unset="–"
                of={{
                  magical_attack: true,
                  magical_defence: true,
                  magic_points: true,
                  evasion: true,
                  stealth: true,
                  perception: true,
                }}
              />
              <Stats path={path} of={{ wounds: "Wounds to start with" }} />
            </Fold>
          </div>
        </div>
      )}
    </Shelf>
  );
}
