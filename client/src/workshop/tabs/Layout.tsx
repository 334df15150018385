import { inWords } from "../../ui/words";
import { usePack } from "../context";
import { At } from "../kit/fields";
import { without } from "../paths";

function valueInWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === "object" ? "as in its file" : String(value);
}

/** An imported file can set what no editor shows. Unless it can be cleared, a mistake in it is a dead end. */
export function Layout() {
  const { pack, change } = usePack();
  const settings = Object.entries(pack.layout);
  if (!settings.length) return null;
  return (
    <At path={["layout"]} class="leaf stack">
      <h3>
        How a game starts <small>Clear one to go back to the usual.</small>
      </h3>
      {settings.map(([name, value]) => (
        <div key={name} class="row spread">
          <span>
            <b>{inWords(name)}:</b> {valueInWords(value)}
          </span>
          <button
            type="button"
            class="bare"
            aria-label={`Clear ${inWords(name)}`}
            onClick={() => change((now) => without(now, ["layout", name]))}
          >
            Clear
          </button>
        </div>
      ))}
    </At>
  );
}
