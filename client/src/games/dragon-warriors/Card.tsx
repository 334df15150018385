import dragon from "icon:dragon-spiral";
import { later } from "../../ui/later";
import { cardInWords, SUITS } from "../../ui/PlayingCard";
import { classes } from "../../ui/words";

const Court = later(() => import("./Court").then((loaded) => loaded.Court));

const pairs = (...rows: number[]) => rows.flatMap((y) => [37, 63].map((x) => [x, y]));
const middle = (...rows: number[]) => rows.map((y) => [50, y]);
const PIPS: Record<string, number[][]> = {
  2: middle(32, 108),
  3: middle(32, 70, 108),
  4: pairs(32, 108),
  5: [...pairs(32, 108), ...middle(70)],
  6: pairs(32, 70, 108),
  7: [...pairs(32, 70, 108), ...middle(51)],
  8: [...pairs(32, 70, 108), ...middle(51, 89)],
  9: [...pairs(28, 56, 84, 112), ...middle(70)],
  10: [...pairs(28, 56, 84, 112), ...middle(42, 98)],
};

/** A full face with its pips, or the back when there is no card. It is sized by the font. */
export function Card({ card }: { card?: string }) {
  const rank = card?.slice(0, -1) ?? "";
  const suit = SUITS[card?.slice(-1) ?? ""];
  const pip = (x: number, y: number, size: number) => (
    <path
      key={`${x} ${y}`}
      d={suit?.outline}
      transform={`translate(${x} ${y}) scale(${size} ${y > 70 ? -size : size}) translate(-10 -10)`}
    />
  );
  return (
    <svg
      class={classes("card", suit?.colour ?? "back")}
      viewBox="0 0 100 140"
      role="img"
      aria-label={card ? cardInWords(card) : "The deck"}
    >
      <rect class="stock" x="1" y="1" width="98" height="138" rx="8" />
      {card ? (
        [0, 180].map((turn) => (
          <g key={turn} transform={`rotate(${turn} 50 70)`}>
            <text x="14" y="22">
              {rank}
            </text>
            {pip(14, 33, 0.6)}
          </g>
        ))
      ) : (
        <>
          <path class="frame" d="M8 8h84v124H8zM50 12l38 58-38 58-38-58z" />
          <path d={dragon} transform="translate(27 47) scale(0.09)" />
        </>
      )}
      {rank === "A" && pip(50, 70, 2.4)}
      {PIPS[rank]?.map(([x = 0, y = 0]) => pip(x, y, Number(rank) > 8 ? 0.78 : 0.9))}
      {["J", "Q", "K"].includes(rank) && (
        <>
          <rect class="court" x="25" y="20" width="50" height="100" rx="3" />
          <Court rank={rank} />
          {pip(50, 34, 0.7)}
          {pip(50, 106, 0.7)}
        </>
      )}
    </svg>
  );
}

export function Hand({ kings }: { kings: string[] }) {
  if (!kings.length) return null;
  return (
    <span class="hand" title="Kings in hand">
      {kings.map((king, place) => (
        <Card key={`${place}${king}`} card={king} />
      ))}
    </span>
  );
}
