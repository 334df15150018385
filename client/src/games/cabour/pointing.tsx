import type { ActionId } from "../../generated/cabour";
import type { Offer } from "../../generated/protocol";
import { Chips } from "../../ui/Fields";
import { OfferButton } from "../../ui/Offer";
import { actionOf, counted, type Tool, useEncounter, useFresh } from "./encounter";
import { Heading } from "./Roll";
import { areaOf, at, cellOf, lineOf, nameOf, SIDE } from "./squares";
import { TERRAINS } from "./terrains";

const POINTED: Partial<Record<ActionId, { argument: string; title: string }>> = {
  dragon_move: { argument: "to", title: "Tap where it goes" },
  release: { argument: "to", title: "Tap where they land" },
  smash: { argument: "square", title: "Tap what it destroys" },
};

/** One square for the dragon, starting from the table's suggestion. */
export function usePointing(offer: Offer | undefined, cancel: () => void): Tool | undefined {
  const { view, act } = useEncounter();
  const [chosen, choose] = useFresh<string | undefined>(offer?.action, undefined);
  const action = actionOf(offer);
  const kind = action && POINTED[action];
  if (!offer || !kind || !view.secrets) return undefined;
  const { dragon_moves, throws, breakable } = view.secrets;
  const allowed = action === "dragon_move" ? dragon_moves : action === "release" ? throws : breakable;
  const square = chosen ?? String(offer.defaults[kind.argument]);
  const size = action === "dragon_move" ? 2 : 1;
  const args = { [kind.argument]: square };
  return {
    cancel,
    pick(picked) {
      if (picked === chosen) act(offer, args).then((done) => done && cancel());
      else if (allowed.includes(picked)) choose(picked);
    },
    describe: (asked) => (allowed.includes(asked) ? "" : "Not there."),
    overlay: (
      <>
        <path class="lit" d={areaOf(allowed)} />
        <circle class="victim" transform={at(square, size)} r={(size * SIDE) / 2} />
      </>
    ),
    controls: (
      <>
        <Heading onCancel={cancel}>{kind.title}</Heading>
        <OfferButton offer={{ ...offer, likely: true }} args={args} onDone={cancel}>
          {offer.label}: {square}
        </OfferButton>
      </>
    ),
  };
}

/** Puts a token or a secret wherever the referee taps. */
export function usePlacing(offer: Offer | undefined, cancel: () => void): Tool | undefined {
  const { act } = useEncounter();
  const [chosen, choose] = useFresh<unknown>(offer?.action, undefined);
  if (!offer || actionOf(offer) !== "place") return undefined;
  const what = chosen ?? offer.defaults.what;
  return {
    cancel,
    pick: (square) => act(offer, { what, square }),
    controls: (
      <>
        <Heading>Choose, then tap a square</Heading>
        <Chips label="What moves" choices={offer.choices?.what ?? []} chosen={[what]} onPick={choose} />
        <button type="button" class="primary" onClick={cancel}>
          Done
        </button>
      </>
    ),
  };
}

/** Gathers squares by tap or drag. `rows` is the board as it would be. */
export function usePainting(
  offer: Offer | undefined,
  cancel: () => void,
): (Tool & { rows: string[] }) | undefined {
  const { view } = useEncounter();
  const [terrain, setTerrain] = useFresh<unknown>(offer?.action, "tree");
  const [squares, setSquares] = useFresh<string[]>(offer?.action, []);
  if (!offer || actionOf(offer) !== "paint") return undefined;
  const letter = Object.keys(view.legend).find((key) => view.legend[key] === terrain);
  const choices = Object.entries(TERRAINS).map(([value, { name }]) => ({ value, label: name, hint: "" }));
  const painted = new Set(squares);
  const add = (square: string, from = square) =>
    setSquares([...new Set([...squares, ...lineOf(cellOf(from), cellOf(square)).map(nameOf)])]);
  return {
    cancel,
    rows: view.rows.map((row, y) =>
      [...row].map((old, x) => (painted.has(nameOf({ x, y })) ? letter : old)).join(""),
    ),
    pick: (square) =>
      squares.includes(square) ? setSquares(squares.filter((one) => one !== square)) : add(square),
    drag: (square, _, from) => add(square, from),
    overlay: <path class="lit" d={areaOf(squares)} />,
    controls: (
      <>
        <Heading>Tap or drag to paint</Heading>
        <div class="row fill">
          {squares.length > 0 && (
            <OfferButton
              offer={{ ...offer, likely: true }}
              args={{ terrain, squares }}
              onDone={() => setSquares([])}
            >
              Keep {counted(squares.length, "square")}
            </OfferButton>
          )}
          <button type="button" onClick={squares.length ? () => setSquares([]) : cancel}>
            {squares.length ? "Discard" : "Done"}
          </button>
        </div>
        <Chips label="Terrain" choices={choices} chosen={[terrain]} onPick={setTerrain} />
      </>
    ),
  };
}
