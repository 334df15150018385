import type { Foe } from "../../../generated/dragon-warriors-pack";
import { Emblem } from "../../../ui/Emblem";
import { Ink, PackField, PackPicture } from "../../../workshop/kit/fields";
import { NameInk } from "../../../workshop/kit/NameInk";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { Cards, Uses } from "./Cards";
import { Fold, Stats } from "./inputs";
import { KINDS } from "./kinds";
import { Named } from "./Named";

export function Foes() {
  return (
    <Cards<Foe>
      kind="foes"
      empty="Any scene can use the ready-made foes. Write your own here, or copy one and change it."
    >
      {(foe, path) => (
        <div class="card-desk">
          <article class="tile large of-foe">
            <p class="tile-kind">Foe</p>
            <PackPicture path={[...path, "portrait"]} label="Add a picture" use="portrait">
              <Emblem name={foe.emblem} otherwise={KINDS.foes.emblem(foe)} />
            </PackPicture>
            <NameInk path={[...path, "name"]} label="Name" />
            <Ink path={[...path, "description"]} class="flavour" placeholder="What the players see" />
            <Stats path={path} of={{ hp: true, attack: true, defence: true, armour: "Armour" }} />
            <div class="row armed">
              <small>Fights with</small>
              <Ink path={[...path, "weapon"]} placeholder="a weapon, or claws" />
            </div>
            <Stats path={path} of={{ weapon_dice: "Dice", weapon_die: "Sides", damage: "Damage" }} />
            <small>A hit rolls these dice to get past armour, and then does that damage.</small>
          </article>
          <div class="stack">
            <div class="row">
              <PackEmblem path={[...path, "emblem"]} otherwise={KINDS.foes.emblem(foe)} />
              <small>Its emblem, where it has no picture.</small>
            </div>
            <Uses path={path} none="In no scene yet. The Host can still bring it on at the table." />
            <Ink
              path={[...path, "notes"]}
              caption="For the Host alone"
              placeholder="What it wants, and what it fears"
            />
            <div>
              <Fold title="Magic">
                <Stats path={path} of={{ magical_attack: true, magical_defence: true, magic_points: true }} />
                <small>It casts only if it has a MAGICAL ATTACK and Magic Points.</small>
                <Named path={[...path, "knows"]} kind="spells" />
              </Fold>
              <Fold title="Missiles and breath">
                <Ink path={[...path, "missile"]} placeholder="A missile weapon, if it has one" />
                {foe.missile && <Stats path={path} of={{ missile_die: true, missile_damage: true }} />}
                <Stats path={path} of={{ breath_speed: true, breath_damage: true }} />
                <small>With a SPEED of 0, it has no breath.</small>
              </Fold>
              <Fold title="Other scores">
                <Stats path={path} of={{ evasion: true, stealth: true, perception: true }} />
                <Stats
                  path={path}
                  of={{
                    strength: true,
                    reflexes: true,
                    intelligence: true,
                    psychic_talent: true,
                    looks: true,
                  }}
                />
                <PackField path={[...path, "shield"]} />
                <PackField path={[...path, "small"]} />
              </Fold>
            </div>
          </div>
        </div>
      )}
    </Cards>
  );
}
