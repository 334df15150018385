import { Dialog } from "../ui/Dialog";
import { inWords } from "../ui/words";
import { type Editing, fieldAt, usePack } from "./context";
import { nameOf, type Path, pathKey, valueAt } from "./paths";

/** Such as "Dragons › Old Soot › Name". */
function trail({ pack, shape }: Editing, path: Path): string {
  const steps = path.map((step, at) => {
    const here = path.slice(0, at + 1);
    if (typeof step === "number") return nameOf(valueAt(pack, here)) || `Number ${step + 1}`;
    return fieldAt(shape, here)?.label ?? inWords(step);
  });
  return steps.join(" › ") || "The pack";
}

/** Every mistake and warning, each leading to its field. */
export function Mistakes({ onClose }: { onClose: () => void }) {
  const editing = usePack();
  const listed = (level: string) => editing.findings.filter((one) => one.level === level);
  const groups = [
    ["Mistakes", "It is saved all the same, and can be played once these are mended.", listed("mistake")],
    ["Warnings", "It can be played as it is.", listed("warning")],
  ] as const;
  return (
    <Dialog title="To look at" game={editing.game.id} onClose={onClose}>
      {groups
        .filter(([, , findings]) => findings.length)
        .map(([title, about, findings]) => (
          <section class="stack" key={title}>
            <h3>
              {title} <small>{about}</small>
            </h3>
            {findings.map(({ path, text }) => (
              <button
                type="button"
                class="offer"
                key={pathKey(path) + text}
                onClick={() => {
                  onClose();
                  editing.reveal(path);
                }}
              >
                <span class="offer-label">{trail(editing, path)}</span>
                <small>{text}</small>
              </button>
            ))}
          </section>
        ))}
    </Dialog>
  );
}
