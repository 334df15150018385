import { useEffect, useRef } from "preact/hooks";
import { entryKey, inOrder } from "../../net/connection";
import { useTable } from "../context";
import { useSound, useVibration } from "./settings";
import { type Effect, sound, wakeAudio } from "./sounds";
import sheet from "./style.css?url";

/** In milliseconds, on and off by turns. */
const VIBRATIONS: Partial<Record<Effect, number[]>> = {
  hit: [15],
  hurt: [45],
  flame: [20, 30, 20, 30, 50],
  unveil: [10, 60, 10],
  fall: [90],
  victory: [25, 70, 25, 70, 70],
  defeat: [160],
};

/** A moment of light, sound and vibration as a line is told. Of several told at once, only the last has it. */
export function Effects() {
  const { log, current } = useTable();
  const [[isLoud], [vibrates]] = [useSound(), useVibration()];
  const opened = useRef(current).current;
  const latest = log.findLast((entry) => entry.effect && !entry.voided);
  const line = latest && (!opened || inOrder(latest, opened) > 0) ? latest : undefined;
  const felt = useRef(opened);
  useEffect(() => {
    if (!isLoud) return;
    addEventListener("click", wakeAudio, true);
    return () => removeEventListener("click", wakeAudio, true);
  }, [isLoud]);
  useEffect(() => {
    if (!line?.effect || (felt.current && inOrder(line, felt.current) <= 0)) return;
    felt.current = line;
    if (document.hidden) return;
    if (isLoud) sound(line.effect);
    const pattern = VIBRATIONS[line.effect];
    if (vibrates && pattern && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
  }, [line && entryKey(line)]);
  return (
    <>
      <link rel="stylesheet" href={new URL(sheet, import.meta.url).href} />
      {line && <div key={entryKey(line)} class="effect" data-effect={line.effect} />}
    </>
  );
}
