import type { Way } from "../../generated/cabour";
import type { Offer } from "../../generated/protocol";
import { percents } from "../../ui/Odds";
import { type Tool, useEncounter, useFresh } from "./encounter";
import { Emblem } from "./Marks";
import { Heading, iconOf, Roll } from "./Roll";
import { areaOf, at, lineThrough, middleOf, SIDE, sizeOf } from "./squares";

/** A hero's move or leap: one tap shows the way and its risks, and a second takes it. */
export function useMoving(): Tool | undefined {
  const { view, offered, act } = useEncounter();
  const [chosen, choose] = useFresh<string | undefined>([view.turn, view.round], undefined);
  const [move] = offered("move").filter((offer) => offer.enabled);
  const [leap] = offered("leap").filter((offer) => offer.enabled);
  const from = view.heroes.find((hero) => hero.id === view.turn?.who)?.square;
  const { reach } = view;
  if (!reach || !from || !(move || leap)) return undefined;
  const landings = leap?.choices?.to?.map(({ value }) => String(value)) ?? [];

  /** The ways to a square, safest first. */
  const waysTo = (to: string) => {
    const { hurried, cautious } = reach.moves.find(({ square }) => square === to) ?? {};
    const walk = (way: Way | null | undefined, creeps: boolean) => {
      if (!move || !way) return [];
      const offer: Offer = {
        ...move,
        label: `${creeps ? "Creep" : "Hurry"} to ${to}`,
        hint: creeps ? "Quiet, and no floor breaks" : way.floor ? "Over a weak floor" : "",
        price: [!creeps && reach.hurry_noise, way.fire && "Through fire"].filter(Boolean).join(". "),
        odds: way.floor ? reach.floor_odds : null,
      };
      return [{ offer, args: { to, cautious: creeps }, path: way.path }];
    };
    const walks = [...walk(cautious, true), ...walk(hurried, false)];
    if (cautious?.fire && !hurried?.fire) walks.reverse();
    const leaps =
      leap && landings.includes(to)
        ? [{ offer: { ...leap, label: `Leap to ${to}`, hint: "Takes your action" }, args: { to }, path: [] }]
        : [];
    return [...walks, ...leaps];
  };

  const ways = chosen ? waysTo(chosen) : [];
  const [best] = ways;
  const size = sizeOf(view.rows);
  const cancel = () => choose(undefined);
  const squares = (creeping: boolean) =>
    reach.moves.filter((one) => !creeping || one.cautious).map(({ square }) => square);
  return {
    cancel,
    actions: [move, leap].flatMap((offer) => offer?.action ?? []),
    advice: [
      move && "Tap a lit square to move.",
      landings.length && "Rings are leaps.",
      reach.attack_from.length
        ? "Swords mark where you can attack."
        : move && "Inside the dashes you can creep.",
    ]
      .filter(Boolean)
      .join(" "),
    pick(square) {
      if (square === chosen && best) act(best.offer, best.args).then(cancel);
      else choose(square);
    },
    describe(square) {
      const offer = waysTo(square)[0]?.offer;
      if (!offer) return square === from ? "" : "Out of reach.";
      const shares = percents(Object.values(offer.odds ?? {}));
      const odds = Object.keys(offer.odds ?? {}).map((outcome, place) => `${outcome} ${shares[place]}`);
      const terms = [
        offer.price,
        odds.join(", "),
        reach.attack_from.includes(square) && "You can attack from there",
      ];
      const verb = offer.label.split(" ")[0]?.toLowerCase();
      return square === chosen
        ? `Choose it again to ${verb} there.`
        : `${[`You can ${verb} there`, ...terms].filter(Boolean).join(". ")}.`;
    },
    overlay: (
      <>
        {move && (
          <path
            class="veil"
            d={
              `M0 0H${size.x * SIDE}V${size.y * SIDE}H0Z` +
              areaOf([from, ...new Set([...squares(false), ...landings])])
            }
          />
        )}
        {move && <path class="lit" d={areaOf([from, ...squares(false)])} />}
        {move && <path class="lit inner" d={areaOf([from, ...squares(true)])} />}
        {reach.attack_from.map((square) => (
          <path
            key={square}
            class="vantage"
            transform={`${at(square)} translate(12 -12) scale(.7)`}
            d="M-5-5L5 5M5-5L-5 5M-6 2l4 4M6 2l-4 4"
          />
        ))}
        {landings.map((square) => (
          <g key={square}>
            <path class="arc" d={arc(from, square)} />
            <circle class="landing" transform={at(square)} r="12" />
          </g>
        ))}
        {offered("manoeuvre").map((offer) => {
          const [to, icon] = [String(offer.defaults.to), iconOf(offer)];
          return (
            icon &&
            to !== from &&
            !chosen && (
              <g key={offer.label} class="aim-pin" transform={at(to)}>
                <circle r="13" />
                <Emblem of={icon} size={18} />
              </g>
            )
          );
        })}
        {best && chosen && (
          <g class="route">
            <path d={best.path.length ? lineThrough([from, ...best.path]) : arc(from, chosen)} />
            <circle transform={at(chosen)} r="9" />
          </g>
        )}
      </>
    ),
    controls: best && chosen && (
      <>
        <Heading onCancel={cancel}>
          {reach.attack_from.includes(chosen) ? `You can attack from ${chosen}` : `Go to ${chosen}?`}
        </Heading>
        <div class="choices paired">
          {ways.map(({ offer, args }) => (
            <Roll
              key={offer.label}
              offer={{ ...offer, likely: offer === best.offer }}
              args={args}
              onDone={cancel}
            />
          ))}
        </div>
      </>
    ),
  };
}

function arc(from: string, to: string): string {
  const [start, end] = [middleOf(from), middleOf(to)];
  const bow = {
    x: (start.x + end.x) / 2 + Math.abs(end.y - start.y) / 4,
    y: (start.y + end.y) / 2 - Math.abs(end.x - start.x) / 3,
  };
  return `M${start.x} ${start.y}Q${bow.x} ${bow.y} ${end.x} ${end.y}`;
}
