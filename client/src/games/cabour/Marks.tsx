import tent from "icon:camping-tent";
import cave from "icon:cave-entrance";
import grail from "icon:holy-grail";
import head from "icon:spiked-dragon-head";
import type { EncounterView, HintView, Secrets } from "../../generated/cabour";
import { classes } from "../../ui/words";
import { at, cellOf, cellsOf, coastline, outline, type Point, wobble } from "./squares";

export type Quarry = HintView["quarry"];
export const QUARRY_ICONS = { dragon: head, relic: grail };

/** An icon on the map, centred on the origin. */
export function Emblem({ of, size }: { of: string; size: number }) {
  return <path class="emblem" d={of} transform={`scale(${size / 512}) translate(-256 -256)`} />;
}

/** The hints to whatever is still sought. */
export const openHints = (view: EncounterView): HintView[] =>
  view.hints.filter(({ quarry }) => (quarry === "dragon" ? view.phase === "lurking" : !view.relic));

export const spanOf = ({ least, most }: HintView): string =>
  most === null ? `${least} or more squares away` : `${least} to ${most} squares away`;

/** Whether a square is as far off as a hint says. */
function bandOf(hint: HintView): (cell: Point) => boolean {
  const from = cellOf(hint.square);
  return ({ x, y }) => {
    const distance = Math.max(Math.abs(from.x - x), Math.abs(from.y - y));
    return distance >= hint.least && distance <= (hint.most ?? Infinity);
  };
}

const isExplored = (view: EncounterView, { x, y }: Point) => view.explored[y]?.[x] === "1";

/** The squares that fit every fresh hint to one quarry. */
export function agreed(view: EncounterView, quarry: Quarry | undefined): Point[] {
  const fresh = openHints(view).filter((hint) => hint.quarry === quarry && !hint.stale);
  if (!fresh.length) return [];
  const tests = fresh.map(bandOf);
  return cellsOf(view.rows).filter(
    (cell) => tests.every((isIn) => isIn(cell)) && !(quarry === "dragon" && isExplored(view, cell)),
  );
}

export function Bands({ view, quarry, cursor }: { view: EncounterView; quarry?: Quarry; cursor?: string }) {
  const hints = openHints(view);
  const latest = hints.filter((hint) => hint.quarry === quarry && !hint.stale).slice(-3);
  const drawn = new Set([...latest, ...hints.filter((hint) => hint.square === cursor)]);
  return (
    <>
      <pattern
        id="agreed"
        class={`of-${quarry}`}
        width="9"
        height="9"
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <path class="hatching" d="M4 0v9" />
      </pattern>
      <path class={`agreed of-${quarry}`} d={outline(agreed(view, quarry))} fill="url(#agreed)" />
      {[...drawn].map((hint) => (
        <path
          key={hints.indexOf(hint)}
          class={classes(
            "band",
            `of-${hint.quarry}`,
            hint.stale && "stale",
            hint.square === cursor && "chosen",
          )}
          d={outline(cellsOf(view.rows).filter(bandOf(hint)))}
        />
      ))}
    </>
  );
}

export function Pins({ view }: { view: EncounterView }) {
  const latest = new Map(openHints(view).map((hint) => [hint.quarry + hint.square, hint]));
  return [...latest].map(([key, hint]) => (
    <g
      key={key}
      class={classes("pin", `of-${hint.quarry}`, hint.stale && "stale")}
      transform={at(hint.square)}
    >
      <g
        transform={`translate(0 ${hint.quarry === "relic" && latest.has(`dragon${hint.square}`) ? -39 : -24})`}
      >
        <path d="M-22-7h44v14H4l-4 5-4-5h-18z" />
        <g transform="translate(-14 0)">
          <Emblem of={QUARRY_ICONS[hint.quarry]} size={12} />
        </g>
        <text x="7" y="4">
          {hint.band}
        </text>
      </g>
    </g>
  ));
}

export function Flames({ squares }: { squares: string[] }) {
  return (
    <>
      <path class="scorch" d={coastline(squares.map(cellOf), 4)} />
      {squares.map((square) => (
        <g
          key={square}
          transform={`${at(square)} translate(${7 * wobble(cellOf(square))} ${6 * wobble(cellOf(square), 1)})`}
        >
          <path class="tongue" d="M1-13c1 6 8 9 8 16a9 9 0 01-18 0c0-3 2-5 3-8 1 2 1 4 3 4-1-5 0-9 4-12z" />
          <path class="ember" d="M0-1c1 3 4 5 4 8a4 4 0 01-8 0c0-3 3-5 4-8z" />
        </g>
      ))}
    </>
  );
}

/** What everyone knows to be on the ground. */
export function Marks({ view }: { view: EncounterView }) {
  const explored = cellsOf(view.rows).filter((cell) => isExplored(view, cell));
  return (
    <>
      {view.phase === "lurking" && <path class="explored" d={outline(explored)} />}
      {view.phase === "setup" && <Camp square={view.start} />}
      {view.entrances.map((square) => (
        <g key={square} class="entrance" transform={at(square)}>
          <ellipse rx="13" ry="12" cy="4" />
          <Emblem of={cave} size={38} />
        </g>
      ))}
      {view.fires.map((fire) => (
        <Flames key={fire.squares.join() + fire.rounds_left} squares={fire.squares} />
      ))}
      {view.relic?.square && (
        <g class="relic-spot" transform={at(view.relic.square)}>
          <circle r="19" />
          <Emblem of={grail} size={26} />
        </g>
      )}
    </>
  );
}

/** Where the heroes start. */
export function Camp({ square }: { square: string }) {
  return (
    <g class="camp" transform={at(square)}>
      <circle r="17" />
      <Emblem of={tent} size={23} />
    </g>
  );
}

/** An entrance, or with no number the relic, as only the referee sees it. */
export function Secret({ square, number, lair }: { square: string; number?: number; lair?: boolean }) {
  return (
    <g class={classes("secret", lair && "lair")} transform={at(square)}>
      <circle r="17" />
      <Emblem of={lair ? head : number ? cave : grail} size={23} />
      {number && (
        <>
          <circle class="number" cx="13" cy="13" r="8" />
          <text x="13" y="17">
            {number}
          </text>
        </>
      )}
    </g>
  );
}

export function SecretLayer({ view, secrets }: { view: EncounterView; secrets: Secrets }) {
  return (
    <g class="secrets">
      {secrets.entrances.map(
        (entrance) => !entrance.revealed && <Secret key={entrance.number} {...entrance} />,
      )}
      {!view.relic && <Secret square={secrets.relic_square} />}
    </g>
  );
}
