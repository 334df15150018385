import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Needs } from "../generated/protocol";
import type { Faces } from "../net/connection";
import { Dialog } from "../ui/Dialog";
import { DieFace } from "../ui/Dice";
import { Chips } from "../ui/Fields";
import { PlayingCard, RANKS, SUITS } from "../ui/PlayingCard";
import { Stepper } from "../ui/Stepper";
import { range, signed } from "../ui/words";

const MOST_BUTTONS = 20;

type Props = { needs: Needs; first: boolean; onAnswer: (answer: Faces | "roll" | null) => void };

/** Asks what real dice or cards showed, by taps. */
export function DiceEntry({ needs: { count, sides, purpose, fate }, first, onAnswer }: Props) {
  const [faces, setFaces] = useState<Faces>([]);
  const add = (face: number | string) =>
    faces.length + 1 < count ? setFaces([...faces, face]) : onAnswer([...faces, face]);
  const task = sides ? `Roll ${count}d${fate ? "F" : sides}` : "Draw a card";
  return (
    <Dialog title={purpose || task} onClose={() => onAnswer(null)}>
      {purpose && <h3>{task}</h3>}
      {sides ? (
        <>
          <p role="status">
            {count > 1 ? `What does die ${faces.length + 1} of ${count} show?` : "What does it show?"}
            {faces.length > 0 &&
              ` So far: ${faces.map((face) => (fate ? signed(Number(face)) : face)).join(", ")}.`}
          </p>
          <FacePicker sides={sides} fate={fate} onPick={add} />
        </>
      ) : (
        <CardPicker key={faces.length} onPick={add} />
      )}
      <div class="row fill">
        {faces.length > 0 && (
          <button type="button" onClick={() => setFaces(faces.slice(0, -1))}>
            Take back the last
          </button>
        )}
        {first && (
          <button type="button" onClick={() => onAnswer("roll")}>
            Let the table {sides ? "roll" : "draw"}
          </button>
        )}
      </div>
    </Dialog>
  );
}

/** Typing a number puts the focus on that face, so that Enter picks it. */
function useTypedFace(sides: number) {
  const faces = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let typed = "";
    function onKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) {
      if (!/^\d$/.test(key) || ctrlKey || metaKey || altKey) typed = "";
      else typed = Number(typed + key) <= sides ? typed + key : key;
      faces.current?.querySelectorAll("button")[Number(typed) - 1]?.focus();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [sides]);
  return faces;
}

function FacePicker({
  sides,
  fate,
  onPick,
}: {
  sides: number;
  fate?: boolean;
  onPick: (face: number) => void;
}) {
  const [face, setFace] = useState(1);
  const faces = useTypedFace(sides);
  if (sides > MOST_BUTTONS) {
    return (
      <div class="row spread">
        <Stepper label="the face" value={face} least={1} most={sides} onChange={setFace} />
        <button type="button" class="primary" onClick={() => onPick(face)}>
          Enter
        </button>
      </div>
    );
  }
  return (
    <div class="faces" ref={fate ? undefined : faces}>
      {range(sides, fate ? -1 : 1).map((face) => (
        <button type="button" class="bare" key={face} onClick={() => onPick(face)}>
          <DieFace sides={sides} face={face} fate={fate} />
        </button>
      ))}
    </div>
  );
}

function CardPicker({ onPick }: { onPick: (card: string) => void }) {
  const [rank, setRank] = useState("");
  const choices = RANKS.map((value) => ({ value, label: value, hint: "" }));
  return (
    <>
      <Chips
        label="Its rank, then its suit"
        choices={choices}
        chosen={[rank]}
        onPick={(value) => setRank(String(value))}
      />
      <div class="faces">
        {Object.keys(SUITS).map((suit) => (
          <button type="button" class="bare" key={suit} disabled={!rank} onClick={() => onPick(rank + suit)}>
            <PlayingCard card={rank ? rank + suit : undefined} />
          </button>
        ))}
      </div>
    </>
  );
}
