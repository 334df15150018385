import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Sum } from "../generated/protocol";
import { useStored } from "./stored";
import { inWords } from "./words";

export type Outcomes = Record<string, { label: string; tone: Sum["tone"] }>;

/** A game's own words and colours for the outcomes in its odds. */
export const OutcomeContext = createContext<Outcomes>({});

export const useExactOdds = () => useStored("exact-odds", false);

function chanceOf(fraction: string): number {
  const [over = 0, under = 1] = fraction.split("/").map(Number);
  return over / under;
}

/** Never rounds a possibility away, nor a doubt up to certainty. */
function spelled(chance: number, rounded: number): string {
  if (rounded === 0 && chance > 0) return "<1%";
  return rounded === 100 && chance < 1 ? ">99%" : `${rounded}%`;
}

export const percent = (fraction: string): string =>
  spelled(chanceOf(fraction), Math.round(chanceOf(fraction) * 100));

/** By sixths of one per cent. */
const PARTS: Record<number, string> = { 0: "", 2: "⅓", 3: "½", 4: "⅔" };

/** Such as "16⅔%", if a half or a third makes it exact. */
function exactPercent(fraction: string): string | undefined {
  const [over = 0, under = 1] = fraction.split("/").map(Number);
  const sixths = (over * 600) / under;
  const part = PARTS[sixths % 6];
  return part === undefined ? undefined : `${Math.floor(sixths / 6) || (part ? "" : 0)}${part}%`;
}

const sumOf = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

/**
 * The outcomes of one roll, as percentages that keep their sum. Where the nearest whole numbers do not,
 * halves and thirds are written out, and failing that the largest remainders go up.
 */
export function percents(fractions: string[]): string[] {
  const exact = fractions.map((fraction) => chanceOf(fraction) * 100);
  if (sumOf(exact.map(Math.round)) === Math.round(sumOf(exact))) return fractions.map(percent);
  const written = fractions.map(exactPercent);
  if (written.every((share) => share !== undefined)) return written;
  const remainder = (place: number) => (exact[place] ?? 0) % 1;
  const spare = Math.round(sumOf([...exact.keys()].map(remainder)));
  const raised = [...exact.keys()].sort((a, b) => remainder(b) - remainder(a)).slice(0, spare);
  return exact.map((share, place) =>
    spelled(share / 100, Math.floor(share) + Number(raised.includes(place))),
  );
}

export function Odds({ odds }: { odds: Record<string, string> }) {
  const known = useContext(OutcomeContext);
  const [exact] = useExactOdds();
  const parts = Object.entries(odds)
    .filter(([, fraction]) => chanceOf(fraction) > 0)
    .map(([outcome, fraction], place) => ({
      fraction,
      label: known[outcome]?.label ?? inWords(outcome),
      tone: known[outcome] ? `tone-${known[outcome].tone}` : `shade-${place % 4}`,
    }));
  const shares = percents(parts.map(({ fraction }) => fraction));
  return (
    <span class="odds" title={parts.map(({ label, fraction }) => `${label}: exactly ${fraction}`).join("\n")}>
      <span class="odds-bar">
        {parts.map(({ label, fraction, tone }) => (
          <i key={label} class={tone} style={{ flexGrow: chanceOf(fraction) * 100 }} />
        ))}
      </span>
      <span class="odds-key">
        {parts.map(({ label, fraction, tone }, place) => (
          <span key={label} class={tone}>
            {label} <b>{exact ? fraction : shares[place]}</b>{" "}
          </span>
        ))}
      </span>
    </span>
  );
}
