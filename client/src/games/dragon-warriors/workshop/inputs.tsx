import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { AdventurePack } from "../../../generated/dragon-warriors-pack";
import { useBoundNote } from "../../../ui/bounds";
import { inWords } from "../../../ui/words";
import { fieldAt, usePack } from "../../../workshop/context";
import { At, Remarks, useFigures } from "../../../workshop/kit/fields";
import { type Path, pathKey, valueAt } from "../../../workshop/paths";
import { Terms } from "../Tile";

export const useAdventurePack = () => usePack<AdventurePack>();

type StatProps = { path: Path; label?: string /** What it means to leave it empty. */; unset?: string };

/** A number in its box on a card, typed where it stands. */
function Stat({ path, label, unset }: StatProps) {
  const { pack, shape, set } = usePack();
  const field = fieldAt(shape, path);
  const [least, most] = [field?.least ?? -Infinity, field?.most ?? Infinity];
  const [typing, setTyping] = useState<string>();
  const [note, noteTyped] = useBoundNote(valueAt(pack, path), least, most, typing !== undefined);
  const [workedOut] = useFigures(path);
  return (
    <At path={path} class="stat">
      <label>
        <span>{label ?? field?.label}</span>
        <input
          type="number"
          min={field?.least ?? undefined}
          max={field?.most ?? undefined}
          placeholder={workedOut ?? unset}
          value={typing ?? String(valueAt(pack, path) ?? "")}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onInput={({ currentTarget: { value, valueAsNumber } }) => {
            setTyping(value);
            noteTyped(valueAsNumber);
            if (value) set(path, Math.max(least, Math.min(most, Math.round(valueAsNumber))));
            else if (unset) set(path, null);
          }}
          onBlur={() => setTyping(undefined)}
          // An undo must show at once.
          onKeyDown={({ ctrlKey, metaKey }) => (ctrlKey || metaKey) && setTyping(undefined)}
        />
      </label>
      {note && (
        <p class="remarks" role="status">
          {note}
        </p>
      )}
    </At>
  );
}

/** A row of a record's numbers, by field. `true` keeps the field's own label. */
export function Stats({
  path,
  of,
  unset,
}: {
  path: Path;
  of: Record<string, string | true>;
  unset?: string;
}) {
  return (
    <div class="stats">
      {Object.entries(of).map(([name, label]) => (
        <Stat key={name} path={[...path, name]} label={label === true ? undefined : label} unset={unset} />
      ))}
    </div>
  );
}

type SelectProps = {
  path: Path;
  label: string;
  value: string;
  onPick: (value: string) => void;
  children: ComponentChildren;
};

export function Select({ path, label, value, onPick, children }: SelectProps) {
  const id = useId();
  return (
    <div class="pick" data-path={pathKey(path)}>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
        {children}
      </select>
      <Remarks path={path} />
    </div>
  );
}

type PickProps = {
  path: Path;
  label?: string;
  /** The words for choosing nothing, where that is allowed. */
  none?: string;
  /** In place of the server's words for a choice. */
  words?: Record<string, string>;
};

/** One of a field's choices, in the room of one line. */
export function Pick({ path, label, none, words = {} }: PickProps) {
  const { pack, shape, set } = usePack();
  const field = fieldAt(shape, path);
  const given = Object.fromEntries(
    (field?.choices ?? []).map((choice) => [choice.value, inWords(choice.label)]),
  );
  return (
    <Select
      path={path}
      label={label ?? field?.label ?? ""}
      value={String(valueAt(pack, path) ?? "")}
      onPick={(value) => set(path, value || null)}
    >
      {none && <option value="">{none}</option>}
      {Object.entries({ ...given, ...words }).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
}

/** What the rules work out about a card. */
export function Figures({ path }: { path: Path }) {
  return (
    <>
      {useFigures(path).map((text) => (
        <Terms key={text} text={text} />
      ))}
    </>
  );
}

export function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details class="fold">
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
