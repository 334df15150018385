import type { CabourPack, PackHero } from "../../../generated/cabour-pack";
import { Icon } from "../../../ui/Icon";
import { usePack } from "../../../workshop/context";
import { Ink, PackField, PackPicture, Remarks } from "../../../workshop/kit/fields";
import { AddButtons, ItemTools } from "../../../workshop/kit/lists";
import { Figures } from "../../../workshop/kit/sheets";
import { type Path, pathKey } from "../../../workshop/paths";
import { WEAPON_ICONS } from "../encounter";
import { PartyForecast, PartySize, Setting } from "./tuning";

const STATS = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"] as const;
const NEW_HERO = { name: "A sellsword", strength: 3, constitution: 2, wisdom: 1 };

export function Heroes() {
  const { pack } = usePack<CabourPack>();
  return (
    <div class="lair-editor">
      <div class="stack">
        {!pack.heroes.length && (
          <p class="unready">With no heroes of your own, players take the ready-made ones, or make theirs.</p>
        )}
        <ul class="hero-cards">
          {pack.heroes.map((hero, at) => (
            <Hero key={at} hero={hero} path={["heroes", at]} />
          ))}
        </ul>
        <Remarks path={["heroes"]} />
        <AddButtons<PackHero> path={["heroes"]} noun="hero" blank={NEW_HERO} />
      </div>
      <div class="tuning">
        <PartyForecast />
        <section class="leaf stack" aria-label="The party">
          <PartySize />
          <Setting name="hero_hp" label="HP, before CON" />
        </section>
      </div>
    </div>
  );
}

function Hero({ hero, path }: { hero: PackHero; path: Path }) {
  return (
    <li class="leaf stack" data-path={pathKey(path)}>
      <div class="named">
        <PackPicture path={[...path, "portrait"]} label="Portrait" use="portrait">
          <Icon of={WEAPON_ICONS[hero.weapon]} />
        </PackPicture>
        <div>
          <Ink path={[...path, "name"]} class="heading" />
          <Ink path={[...path, "calling"]} class="flavour" placeholder="Their calling" />
        </div>
      </div>
      <Figures path={path} />
      <div class="scores">
        {[...STATS, "armour"].map((stat) => (
          <PackField key={stat} path={[...path, stat]} hint="" />
        ))}
      </div>
      <Remarks path={path} />
      <PackField path={[...path, "weapon"]} />
      <ItemTools path={path} noun="hero" />
    </li>
  );
}
