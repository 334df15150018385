import crown from "icon:crown";
import jester from "icon:jester-hat";
import tiara from "icon:queen-crown";

const HATS: Record<string, string> = { J: jester, Q: tiara, K: crown };

/** The emblem in the middle of a court card. */
export function Court({ rank }: { rank: string }) {
  return <path d={HATS[rank]} transform="translate(28 48) scale(0.086)" />;
}
