import claws from "icon:claw-slashes";
import crosshair from "icon:crosshair";
import skull from "icon:death-skull";
import grail from "icon:holy-grail";
import hood from "icon:hood";
import stars from "icon:knocked-out-stars";
import head from "icon:spiked-dragon-head";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DragonView, EncounterView, HeroView } from "../../generated/cabour";
import { usePortrait } from "../../table/Portrait";
import { useEmblem } from "../../ui/Emblem";
import { classes } from "../../ui/words";
import { colourOf, DRAGON, WEAPON_ICONS } from "./encounter";
import { Emblem, Flames } from "./Marks";
import type { Happening } from "./playback";
import { at, lineThrough, middleOf } from "./squares";

const WING =
  "M20-8L52-50 96-24Q80-18 84 2 68-4 64 16 52 6 42 24 34 14 20 18zM52-50L84 2M52-50L64 16M52-50L42 24";
const FLINCH = ["0 0", "-6px 2px", "5px -2px", "-3px 0", "0 0"];
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const sizeOf = (who: string) => (who === DRAGON ? 2 : 1);

export function Tokens({ view, happening }: { view: EncounterView; happening?: Happening }) {
  const token = (hero: HeroView) =>
    hero.square && (
      <Piece key={hero.id} who={hero.id} square={hero.square} happening={happening}>
        <Hero view={view} hero={hero} />
      </Piece>
    );
  return (
    <>
      {view.dragon && (
        <Piece who={DRAGON} square={view.dragon.square} happening={happening}>
          <Dragon
            dragon={view.dragon}
            active={view.turn?.who === DRAGON}
            fallen={view.outcome === "victory"}
          />
        </Piece>
      )}
      {view.heroes.map(token)}
    </>
  );
}

type PieceProps = { who: string; square: string; happening?: Happening; children: ComponentChildren };

/** Travels to its square, by the path that it was said to take. */
function Piece({ who, square, happening, children }: PieceProps) {
  const element = useRef<SVGGElement>(null);
  const was = useRef(square);
  const place = (name: string) => {
    const { x, y } = middleOf(name, sizeOf(who));
    return { transform: `translate(${x}px, ${y}px)` };
  };
  useLayoutEffect(() => {
    const walked = happening?.kind === "move" && happening.who === who && happening.squares.at(-1) === square;
    const path = [was.current, ...(walked ? happening.squares : [square])];
    if (was.current !== square && !isStill())
      element.current?.animate(path.map(place), { duration: 550, easing: "ease-in-out" });
    was.current = square;
  }, [square]);
  useLayoutEffect(() => {
    const struck = happening?.lands && happening.who !== who && happening.squares[0] === square;
    if (struck && !isStill()) element.current?.animate({ translate: FLINCH }, 350);
  }, [happening?.key]);
  return (
    <g ref={element} data-token={who} data-square={square} style={place(square)}>
      {children}
    </g>
  );
}

function Hero({ view, hero }: { view: EncounterView; hero: HeroView }) {
  const fallen = hero.status !== "up";
  const badge = hero.carried
    ? claws
    : hero.prone && !fallen
      ? stars
      : hero.hiding
        ? hood
        : hero.readied && crosshair;
  const portrait = usePortrait(hero.id);
  const relic = useEmblem(view.relic?.emblem, grail);
  const badges = [badge, view.relic?.holder === hero.id && relic];
  return (
    <g
      class={classes(
        "token",
        fallen && "fallen",
        hero.hiding && "hiding",
        hero.hp * 3 <= hero.max_hp && "hurt",
      )}
      style={colourOf(view, hero.id)}
    >
      {view.turn?.who === hero.id && <circle class="halo" r="22" />}
      <circle class="shade" r="18" cx="2" cy="3" />
      <circle class="rim" r="18" />
      <circle
        class="life"
        r="15.500"
        pathLength={hero.max_hp}
        stroke-dasharray={`${hero.hp} ${hero.max_hp}`}
        transform="rotate(-90)"
      />
      <circle class="face" r="13" />
      {portrait && !fallen ? (
        <Face url={portrait} radius={12} />
      ) : (
        <Emblem of={fallen ? skull : WEAPON_ICONS[hero.weapon]} size={19} />
      )}
      <text class="name" y="23">
        {hero.name.split(" ").at(-1)?.slice(0, 7)}
      </text>
      {badges.map(
        (icon, side) =>
          icon && (
            <g key={icon} class="state" transform={`translate(${side ? -14 : 14} -13)`}>
              <circle r="8" />
              <Emblem of={icon} size={12} />
            </g>
          ),
      )}
    </g>
  );
}

function Face({ url, radius }: { url: string; radius: number }) {
  return (
    <image
      href={url}
      x={-radius}
      y={-radius}
      width={2 * radius}
      height={2 * radius}
      preserveAspectRatio="xMidYMid slice"
    />
  );
}

function Dragon({ dragon, active, fallen }: { dragon: DragonView; active: boolean; fallen: boolean }) {
  const portrait = usePortrait(DRAGON);
  const face = useEmblem(dragon.guise?.emblem, head);
  const aloft = dragon.airborne && !fallen;
  return (
    <g class={classes("wyrm", aloft && "aloft", dragon.warned && "warned", fallen && "fallen")}>
      <ellipse
        class="shade"
        rx={aloft ? 58 : 39}
        ry={aloft ? 26 : 39}
        cx={aloft ? 12 : 4}
        cy={aloft ? 34 : 5}
      />
      {aloft && (
        <g class="wings">
          <path d={WING} />
          <path d={WING} transform="scale(-1 1)" />
        </g>
      )}
      {(active || dragon.warned) && <circle class="halo" r="43" />}
      <circle class="spines" r="37" pathLength="48" />
      <circle class="hide" r="35" />
      {portrait ? <Face url={portrait} radius={31} /> : <Emblem of={face} size={54} />}
    </g>
  );
}

/** The path, blow, flames or wreckage of what has just been told. It fades by itself. */
export function Effect({ happening: { kind, who, squares, tokens, from } }: { happening: Happening }) {
  const [first] = squares;
  if (!first) return null;
  if (kind === "breath") {
    return (
      <g class="effect blaze">
        <Flames squares={squares} />
      </g>
    );
  }
  if (kind === "move") {
    const start = from[who];
    return who === DRAGON ? null : (
      <path class="effect trail" d={lineThrough(start ? [start, ...squares] : squares)} />
    );
  }
  if (kind === "strike") {
    const size = who === DRAGON ? 1 : 2;
    const [source, target] = [middleOf(tokens[who] ?? first, sizeOf(who)), middleOf(first, size)];
    return (
      <g class="effect blow">
        <path class="thrust" d={`M${source.x} ${source.y}L${target.x} ${target.y}`} pathLength="1" />
        <g transform={at(first, size)}>
          <Emblem of={claws} size={44} />
        </g>
      </g>
    );
  }
  return (
    <g class={`effect ${kind === "found" ? "ripple" : "dust"}`}>
      {squares.map((square) => (
        <g key={square} transform={at(square, kind === "smash" ? 1 : sizeOf(who))}>
          <circle r="26" />
        </g>
      ))}
    </g>
  );
}
