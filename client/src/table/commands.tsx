import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Needs } from "../generated/protocol";
import type { Args, Connection, Faces } from "../net/connection";
import { Confirm } from "../ui/Dialog";
import { DiceEntry } from "./DiceEntry";

const DOUBLE_TAP = 400;

/** Sends commands, with the questions that some of them put on the way. */
export function useCommands(connection: Connection) {
  const [notice, setNotice] = useState("");
  const [question, setQuestion] = useState<ComponentChildren>(null);
  const [, redraw] = useState({});
  const inFlight = useMemo(() => new Set<string>(), []);

  function ask<T>(draw: (answer: (value: T) => void) => ComponentChildren): Promise<T> {
    return new Promise<T>((resolve) => setQuestion(draw(resolve))).finally(() => setQuestion(null));
  }

  const confirm = (title: string, text: string, yes: string) =>
    ask<boolean>((answer) => (
      <Confirm title={title} yes={yes} onAnswer={answer}>
        {text && <p>{text}</p>}
      </Confirm>
    ));

  async function deliver(action: string, args: Args, dice?: Faces, words?: string): Promise<boolean> {
    const problem = await connection.command(action, args, dice, words);
    const needs: Needs | null | undefined = problem?.needs;
    if (!dice || !needs) {
      setNotice(problem?.detail ?? "");
      return !problem;
    }
    const more = await ask<Faces | "roll" | null>((answer) => (
      <DiceEntry key={dice.length} needs={needs} first={!dice.length} onAnswer={answer} />
    ));
    return more !== null && deliver(action, args, more === "roll" ? undefined : [...dice, ...more], words);
  }

  /** Ignores the same thing again while it is on its way, or within a double tap of it. */
  async function once(key: string, task: () => Promise<boolean>): Promise<boolean> {
    if (inFlight.has(key)) return false;
    inFlight.add(key);
    redraw({});
    const running = task();
    const pause = new Promise((done) => setTimeout(done, DOUBLE_TAP));
    // What was refused may be mended, and sent again at once.
    Promise.allSettled([running.then((accepted) => accepted && pause)]).then(() => {
      inFlight.delete(key);
      redraw({});
    });
    return running;
  }

  return { notice, dismiss: () => setNotice(""), question, confirm, deliver, once, inFlight };
}
