import star from "icon:cursed-star";
import shield from "icon:dragon-shield";
import spiral from "icon:dragon-spiral";
import fangs from "icon:fangs";
import type { BarrierView } from "../../generated/why-dragon";
import { useEmblem } from "../../ui/Emblem";
import { usePicture } from "../../ui/Picture";
import { range } from "../../ui/words";

export const MEANINGS = {
  scale: "A Scale shields the Dragon.",
  fang: "A Fang keeps its attackers off.",
  curse: "A Curse brings doom if the Dragon dies.",
};

const scales = range(8)
  .flatMap((row) =>
    range(9).map((column) => `M${column * 16 - (row % 2) * 8 - 4} ${row * 10 - 4}q0 8 8 12q8-4 8-12`),
  )
  .join("");

const teeth = range(10)
  .map((place) => {
    const length = 7 + (place - 4.5) ** 2 * 1.2;
    return `M${place * 12} 0q1 ${length / 2} 6 ${length}q5-${length / 2} 6-${length}M${place * 12} 72q1-${length / 2} 6-${length}q5 ${length / 2} 6 ${length}`;
  })
  .join("");

function halo(x: number, y: number, radius: number): string {
  const ring = (r: number) => `M${x - r} ${y}a${r} ${r} 0 100-.01`;
  const rays = range(36).map((ray) => {
    const [across, down] = [Math.cos((ray * Math.PI) / 18), Math.sin((ray * Math.PI) / 18)];
    const far = radius + (ray % 2 ? 12 : 70);
    return `M${x + across * radius} ${y + down * radius}L${x + across * far} ${y + down * far}`;
  });
  return [ring(radius), ring(radius - 3), ...rays].join("");
}

const ART = {
  scale: { pattern: scales, emblem: shield },
  fang: { pattern: teeth, emblem: fangs },
  curse: { pattern: halo(60, 36, 31), emblem: star },
};

export const usualEmblem = (kind: Kind): string => ART[kind].emblem;

type Kind = NonNullable<BarrierView["kind"]>;
type Props = { kind: Kind; image?: string; emblem?: string; cracked?: boolean };

/** The card's own picture once that has come, and otherwise its emblem, or its kind's. */
export function CardArt({ kind, image, emblem, cracked }: Props) {
  const url = usePicture(image);
  const outline = useEmblem(emblem, usualEmblem(kind));
  if (url) return <img class="card-art" src={url} alt="" />;
  return (
    <svg class="card-art" viewBox="0 0 120 72" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path class="pattern" d={ART[kind].pattern} />
      <path class="emblem" d={outline} transform="translate(37 13) scale(.09)" />
      {cracked && <path class="crack" d="M78 0L68 18 74 26 56 40 61 49 44 72M56 40L42 36M68 18L58 14" />}
    </svg>
  );
}

export function CardBack() {
  return (
    <svg class="card-art" viewBox="0 0 120 170" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <path class="pattern" d={halo(60, 85, 42)} />
      <path class="emblem" d={spiral} transform="translate(29 54) scale(.12)" />
    </svg>
  );
}
