import grail from "icon:holy-grail";
import type { ComponentChildren } from "preact";
import { Details } from "../../characters/Details";
import type { EncounterView, HeroView } from "../../generated/cabour";
import { Portrait } from "../../table/Portrait";
import { Emblem } from "../../ui/Emblem";
import { Icon } from "../../ui/Icon";
import { Meter } from "../../ui/Pips";
import { classes, signed } from "../../ui/words";
import { colourOf, dragonName, heroName, statesOf, WEAPON_ICONS } from "./encounter";
import { DragonFace } from "./Scene";

/** A hero's portrait or weapon, on their colour. */
export function Crest({ view, hero }: { view: EncounterView; hero: HeroView }) {
  return (
    <span class="crest" style={colourOf(view, hero.id)}>
      <Portrait character={hero.id}>
        <Icon of={WEAPON_ICONS[hero.weapon]} />
      </Portrait>
    </span>
  );
}

export function Stats({ hero }: { hero: HeroView }) {
  return (
    <span class="stats">
      {hero.stats.map(({ stat, score, lost }) => (
        <span key={stat} class={classes(lost > 0 && "burnt")}>
          {stat.slice(0, 3).toUpperCase()}{" "}
          <b>
            {signed(score)}
            {lost > 0 && (
              <span role="img" aria-label={`, ${lost} lost to fire`}>
                ▾
              </span>
            )}
          </b>
        </span>
      ))}
    </span>
  );
}

export const armsOf = (hero: HeroView): string =>
  `Defence ${hero.defence} · ${hero.reach > 1 ? `range\u00a0${hero.reach}` : "melee"}`;

export function Party({ view, children }: { view: EncounterView; children?: ComponentChildren }) {
  const { relic } = view;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a large party must scroll by keyboard.
    <ul class="party" aria-label="The heroes" tabIndex={0}>
      {view.heroes
        .toSorted((one, other) => Number(other.mine) - Number(one.mine))
        .map((hero) => (
          <li key={hero.id} class={classes("card hero", view.turn?.who === hero.id && "active")}>
            <div class="who">
              <Crest view={view} hero={hero} />
              <div>
                <h3>{hero.name}</h3>
                <small>{armsOf(hero)}</small>
              </div>
              <Health hero={hero} />
            </div>
            <Stats hero={hero} />
            <Details card={hero} />
            <States view={view} hero={hero} />
          </li>
        ))}
      {view.dragon && !view.outcome && (
        <li class="card">
          <div class="who">
            <DragonFace view={view} />
            <div>
              <h3>{dragonName(view)}</h3>
              <small>{view.dragon.guise?.look || view.dragon.condition}</small>
            </div>
          </div>
        </li>
      )}
      {relic && (
        <li class="card relic">
          <h3>
            <Emblem name={relic.emblem} otherwise={grail} /> {relic.name}
          </h3>
          {relic.holder ? (
            <small>
              {(relic.waiting || !relic.spent) && `${relic.power} `}
              {relic.waiting
                ? "Its power is gathering."
                : relic.spent
                  ? "It is spent."
                  : `${heroName(view, relic.holder)} holds it.`}
            </small>
          ) : (
            <Meter
              label={view.mapless ? "Effort" : `Effort at ${relic.square}`}
              value={relic.effort}
              of={relic.needed}
            />
          )}
        </li>
      )}
      {children}
    </ul>
  );
}

function Health({ hero }: { hero: HeroView }) {
  return (
    <span class={classes("health", hero.hp * 3 <= hero.max_hp ? "tone-bad" : "tone-good")}>
      <Meter label="HP" value={hero.hp} of={hero.max_hp} />
    </span>
  );
}

function States({ view, hero }: { view: EncounterView; hero: HeroView }) {
  const states = statesOf(view, hero);
  if (!states.length) return null;
  return (
    <span class="states">
      {states.map((state) => (
        <span key={state} class="badge">
          {state}
        </span>
      ))}
    </span>
  );
}

/** A player's own hero in one line, for a phone, where the party is out of sight. */
export function Vitals({ view }: { view: EncounterView }) {
  const own = view.heroes.filter((hero) => hero.mine);
  const hero =
    own.find(({ id }) => id === view.turn?.who) ?? own.find(({ status }) => status === "up") ?? own[0];
  if (!hero) return null;
  const burnt = hero.stats.filter(({ lost }) => lost > 0);
  return (
    <div class="vitals">
      <Crest view={view} hero={hero} />
      <b>{hero.name}</b>
      {burnt.length > 0 && (
        <span class="burnt">
          {burnt.map(({ stat, lost }) => `${stat.slice(0, 3).toUpperCase()} ▾${lost}`).join(" ")}
        </span>
      )}
      <States view={view} hero={hero} />
      {view.relic && !view.relic.holder && (
        <span class="badge">
          Relic {view.relic.effort}/{view.relic.needed}
        </span>
      )}
      <Health hero={hero} />
    </div>
  );
}
