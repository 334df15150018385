import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EncounterView, Secrets } from "../../generated/cabour";
import { Icon } from "../../ui/Icon";
import { Camera } from "./camera";
import { describe } from "./describe";
import { DRAGON, dragonName, type Tool, useFresh } from "./encounter";
import { Ground } from "./Ground";
import { Bands, Marks, openHints, Pins, QUARRY_ICONS, type Quarry, SecretLayer } from "./Marks";
import type { Happening } from "./playback";
import { areaOf, cellUnder, isOn, middleOf, nameOf, type Point, sizeOf, stepped } from "./squares";
import { Effect, Tokens } from "./Tokens";
import { Viewport } from "./Viewport";

type Props = { view: EncounterView; secrets: Secrets | null; happening?: Happening; tool?: Tool };

export function Board({ view, secrets, happening, tool }: Props) {
  const size = sizeOf(view.rows);
  // A referee who is laying the table wants to see all of it.
  const isLaying = Boolean(secrets) && view.phase === "setup";
  const [camera] = useState(() => new Camera(isLaying));
  const focus = focusOf(view, secrets, happening);
  const [cursor, setCursor] = useFresh<string | undefined>(
    [view.turn?.who, view.round, focus, size],
    undefined,
  );
  const { quarry, next, choose } = useQuarry(view);
  const hinting = next
    ? `Show where ${next === "dragon" ? view.dragon_name : "the relic"} may be`
    : "Hide the hatching";
  const isOpen = useRef(false);
  useLayoutEffect(() => {
    camera.opensWhole = isLaying;
    camera.centre(middleOf(focus.square, focus.size), !isOpen.current);
    isOpen.current = true;
  }, [focus.square, view.turn?.who, isLaying]);

  const under = (point: Point) => (isOn(size, cellUnder(point)) ? nameOf(cellUnder(point)) : undefined);
  const here = cursor ?? focus.square;
  function pick(square: string | undefined) {
    setCursor(square);
    if (square) tool?.pick(square);
  }
  // A drag outlives the drawing that began it.
  const latest = useRef(tool);
  latest.current = tool;
  function grab(start: Point) {
    let from = under(start);
    function move(point: Point) {
      const square = under(point);
      if (square) latest.current?.drag?.(square, point, from ?? square);
      from = square;
    }
    return { move };
  }

  return (
    <div class="board" data-actions={tool?.actions?.join(" ")}>
      <Viewport
        camera={camera}
        size={size}
        label="The map. Arrow keys move the cursor, Enter chooses a square, and plus and minus zoom."
        isWorking={Boolean(tool?.drag)}
        onTap={(point) => pick(under(point))}
        grab={tool?.drag && grab}
        onStep={(step) => {
          const to = stepped(size, here, step);
          setCursor(to);
          camera.reveal(middleOf(to));
        }}
        onEnter={() => pick(here)}
        onEscape={() => {
          setCursor(undefined);
          tool?.cancel?.();
          return cursor !== undefined;
        }}
        ground={
          <Ground
            rows={view.rows}
            legend={view.legend}
            backdrop={view.backdrop}
            firstRows={view.first_rows}
          />
        }
        status={
          cursor
            ? `${describe(view, secrets, quarry, cursor)} ${tool?.describe?.(cursor) ?? ""}`
            : [
                tool?.advice,
                quarry && `${quarry === "dragon" ? dragonName(view) : "The relic"} is in the hatched area.`,
              ]
                .filter(Boolean)
                .join(" ") || "Tap any square to see what is there."
        }
        buttons={
          (quarry || next) && (
            <button type="button" class="bare" aria-label={hinting} title={hinting} onClick={choose}>
              <Icon of={QUARRY_ICONS[next ?? quarry ?? "relic"]} />
            </button>
          )
        }
      >
        <Marks view={view} />
        <Bands view={view} quarry={quarry} cursor={cursor} />
        {tool?.overlay}
        {secrets && <SecretLayer view={view} secrets={secrets} />}
        <Tokens view={view} happening={happening} />
        <Pins view={view} />
        {happening && <Effect key={happening.key} happening={happening} />}
        {cursor && <path class="cursor" d={areaOf([cursor])} />}
      </Viewport>
    </div>
  );
}

/** Whose hints are hatched. In a fight they would be clutter, so they wait to be asked for. */
function useQuarry(view: EncounterView) {
  const [wanted, want] = useFresh<Quarry | undefined>(
    view.phase,
    view.phase === "lurking" ? "dragon" : undefined,
  );
  const quarries = [...new Set(openHints(view).flatMap((hint) => (hint.stale ? [] : [hint.quarry])))].sort();
  const quarry = wanted && (quarries.includes(wanted) ? wanted : quarries[0]);
  const next = quarries[quarry ? quarries.indexOf(quarry) + 1 : 0];
  return { quarry, next, choose: () => want(next) };
}

/** What the camera follows. */
function focusOf(view: EncounterView, secrets: Secrets | null, happening?: Happening) {
  const who = view.turn?.who;
  const flames = happening?.kind === "breath" && (!who || who === DRAGON) && happening.squares;
  const square = flames ? flames[Math.floor(flames.length / 2)] : !who && secrets?.aim_from;
  if (square) return { square, size: 1 };
  const struck =
    who === DRAGON && happening?.kind === "strike" && happening.who === DRAGON && happening.squares[0];
  if (struck) return { square: struck, size: 1 };
  if (view.dragon && (who === DRAGON || !who)) return { square: view.dragon.square, size: 2 };
  const placed = view.heroes.filter((hero) => hero.square);
  const hero =
    [who, happening?.who].flatMap((id) => placed.filter((one) => one.id === id))[0] ??
    placed.find((one) => one.mine) ??
    placed[0];
  return { square: hero?.square ?? view.start, size: 1 };
}
