import { useId } from "preact/hooks";
import { classes, range } from "./words";

/** Light, middle and dark. */
const COLOURS = {
  red: ["#ff9a5c", "#b53a1d", "#4a0f0c"],
  gold: ["#ffe08a", "#c9962e", "#573810"],
  green: ["#c3e884", "#56802f", "#1b3014"],
  teal: ["#9af0d5", "#2f7d6b", "#0f3532"],
  blue: ["#a8dcff", "#41699f", "#14233f"],
  violet: ["#e0b3ff", "#7a4cb0", "#26143f"],
  white: ["#ffffff", "#c5d2da", "#4b5c6b"],
  black: ["#9a919e", "#413a47", "#141117"],
  brown: ["#e3bd8a", "#87603a", "#33200f"],
} as const;
const { black, brown, ...GLOWS } = COLOURS;

const teeth = (from: number, y: number) =>
  range(Math.floor((58 - from) / 6))
    .map((at) => `M${from + at * 6} ${y + at * 0.3}l2.2 ${at ? 5 : 8} 2.2-${at ? 5 : 8}z`)
    .join("");

/** In profile, facing left. All have the eye and the back of the skull in the same place. */
const HEADS = {
  long: {
    skull: "M92 50C90 36 76 31 64 35L52 41 24 46C17 43 12 49 14 56L17 60 58 62 70 58C74 66 86 66 92 50Z",
    jaw: "M70 56L58 65 23 71C21 75 26 78 31 78L62 78C76 78 88 68 88 54Z",
    teeth: teeth(19, 59),
    nostril: "M19 51q3-3 6 0",
  },
  blunt: {
    skull: "M93 52C92 35 76 29 62 33L50 39 35 40C25 36 20 46 22 54L25 61 58 63 70 58C76 68 88 66 93 52Z",
    jaw: "M70 56L58 66 29 71C25 77 30 84 38 84L64 83C80 81 90 68 88 54Z",
    teeth: teeth(27, 60),
    nostril: "M27 47q4-4 7 0",
  },
  beaked: {
    skull:
      "M92 50C90 35 76 30 63 34L50 40C31 38 15 48 14 70C20 62 28 59 36 60L58 62 70 58C74 66 86 66 92 50Z",
    jaw: "M70 56L58 65 29 69C36 76 48 78 62 77C76 77 88 68 88 54Z",
    teeth: "",
    nostril: "M35 47l6-2M49 41q-4 10 0 20",
  },
};

const HORNS = {
  swept: "M70 38C78 22 94 14 110 15C98 21 90 30 84 43ZM62 37C64 24 74 14 86 9C79 18 75 27 74 38Z",
  curled: "M70 38C72 16 104 12 108 36C110 52 94 60 87 50C95 52 100 45 98 37C95 26 83 28 82 42Z",
  antlers:
    "M69 38L73 25 64 14 67 12 75 21 78 7 82 8 80 23 91 17 94 6 97 7 96 16 107 16 107 20 93 22 81 30 78 40Z",
  crown: "M60 37L55 19 65 27 70 13 76 27 87 18 86 30 97 28 88 43Q75 32 60 37Z",
  candles: "M60 38V23h6V36ZM70 36V17h7V37ZM81 40V26h6V44Z",
  none: "",
};
const WICKS = "M63 22q-5-4 0-10q5 6 0 10M73.5 16q-5-4 0-10q5 6 0 10M84 25q-5-4 0-10q5 6 0 10";

const CRESTS = {
  spines: "M86 42L106 38 97 53 115 55 103 67 120 74 107 83 122 94 108 99 120 114 100 118Z",
  fin: "M84 40L108 32Q105 44 118 50Q111 60 122 70Q113 79 124 92Q114 100 120 116L96 118Z",
  plumes:
    "M84 44Q100 30 114 38Q107 47 98 50Q114 46 120 59Q111 65 102 64Q118 65 121 79Q112 83 105 80Q120 85 119 100L96 104Z",
  none: "",
};

const dot = (x: number, y: number, r: number) => `M${x - r} ${y}a${r} ${r} 0 100-.01z`;
const BREATHS = {
  flame: "M52 64C36 62 20 60 4 66C10 68 12 70 3 78C11 76 14 78 10 90C18 82 20 84 21 94C26 76 36 70 52 64Z",
  mist: [dot(24, 68, 5), dot(15, 73, 7), dot(20, 85, 8), dot(9, 86, 6), dot(31, 93, 6)].join(""),
  sparks: [
    dot(19, 67, 2),
    dot(10, 70, 1.5),
    dot(15, 78, 2.4),
    dot(22, 87, 1.6),
    dot(13, 88, 1.2),
    dot(31, 94, 2),
  ].join(""),
  none: "",
};

const NECK = "M60 62C68 82 56 98 42 122H110C114 96 108 58 88 42Z";
const THROAT = "M60 62C68 82 56 98 42 122H62C72 102 80 86 74 66Z";
const PLATES = "M63 84l13 3M60 92l13 4M55 100l14 5M51 108l14 5";
const SCALES = range(12)
  .map((at) => `M${84 + (at % 3) * 7 - Math.floor(at / 3) * 2.5} ${76 + Math.floor(at / 3) * 9}q2 5 6 1`)
  .join("");

/** The part that was chosen, or else one that the name always gives. */
function part<T>(options: Record<string, T>, chosen: string | undefined, seed: string): T {
  let hash = 2166136261;
  for (const letter of seed) hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 16777619);
  const all = Object.values(options);
  return (options[chosen ?? ""] ?? all[(hash >>> 8) % all.length]) as T;
}

type Parts = Partial<Record<"hide" | "glow" | "head" | "horns" | "crest" | "breath", string>>;
type Props = { name: string; parts?: Parts | null; slain?: boolean };

/** A Dragon's portrait, composed for one that has no picture. */
export function Likeness({ name, parts, slain }: Props) {
  const id = useId();
  const [light, hide, dark] = part<readonly string[]>(COLOURS, parts?.hide, `hide ${name}`);
  const [glow, halo, night] = part<readonly string[]>(
    parts?.glow && parts.glow !== "usual" ? COLOURS : GLOWS,
    parts?.glow,
    `glow ${name}`,
  );
  const head = part(HEADS, parts?.head, `head ${name}`);
  const horns = part(HORNS, parts?.horns, `horns ${name}`);
  return (
    <svg class={classes("likeness", slain && "slain")} viewBox="0 0 120 120" aria-hidden="true">
      <radialGradient id={id}>
        <stop stop-color={halo} />
        <stop offset="1" stop-color={night} />
      </radialGradient>
      <rect width="120" height="120" fill={`url(#${id})`} />
      <g fill={hide} stroke={dark} stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">
        <path d={part(CRESTS, parts?.crest, `crest ${name}`)} fill={light} />
        <path d={NECK} />
        <path d={THROAT + PLATES} fill={light} />
        <path d={SCALES} fill="none" opacity=".5" />
        <path d="M30 58H72L60 70 32 72Z" fill={dark} />
        <path d={head.jaw} />
        {!slain && (
          <path class="breath" d={part(BREATHS, parts?.breath, `breath ${name}`)} fill={glow} stroke="none" />
        )}
        <path d={head.teeth} fill="#fff6e0" stroke-width=".7" />
        <path d={horns} fill="#f0dfb8" />
        {horns === HORNS.candles && !slain && <path class="breath" d={WICKS} fill="#ffd45c" stroke="none" />}
        <path d={head.skull} />
        <path d={`${head.nostril}M76 48q7 3 5 11M82 45q6 4 4 10`} fill="none" />
        {slain ? (
          <path d="M54 48q8 5 16-2" fill="none" stroke-width="2" />
        ) : (
          <>
            <path d="M54 49Q60 41 71 43Q67 53 54 49Z" fill={glow} />
            <path d="M63 44v5M51 47Q60 39 73 41" fill="none" stroke-width="2.2" />
          </>
        )}
      </g>
    </svg>
  );
}
