import { useId } from "preact/hooks";
import type { Choice, Field } from "../generated/protocol";
import { later } from "./later";
import { useSearch } from "./Search";
import { Stepper } from "./Stepper";

const PictureInput = later(async () => (await import("./PictureInput")).PictureInput);

type Value = Choice["value"];
type ChipsProps = {
  label: string;
  hint?: string;
  choices: Choice[];
  chosen: unknown[];
  onPick: (value: Value) => void;
};

/** A rulebook's longest lists are chosen from by sight. Only a roster grows past this. */
const MOST_UNSEARCHED = 30;

/** Choices as buttons that stay pressed. */
export function Chips({ label, hint, choices, chosen, onPick }: ChipsProps) {
  const { shown, box, more } = useSearch("Find by name", choices, (choice) => choice.label, {
    kept: (choice) => chosen.includes(choice.value),
    few: MOST_UNSEARCHED,
  });
  return (
    <fieldset>
      <legend>{label}</legend>
      {hint && <small>{hint}</small>}
      {box}
      <div class="chips">
        {shown.map((choice) => (
          <button
            type="button"
            key={choice.value}
            aria-pressed={chosen.includes(choice.value)}
            onClick={() => onPick(choice.value)}
          >
            {choice.label}
            {choice.hint && <small>{choice.hint}</small>}
          </button>
        ))}
      </div>
      {more}
    </fieldset>
  );
}

export function Toggle(props: {
  label: string;
  hint?: string;
  on: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>
        {props.label}
        {props.hint && <small>{props.hint}</small>}
      </span>
    </label>
  );
}

type TextProps = {
  label: string;
  value: string;
  onChange: (text: string) => void;
  hint?: string;
  placeholder?: string;
  most?: number | null;
  rows?: number;
  required?: boolean;
};

export function Text({ label, value, onChange, hint, placeholder, most, rows, required }: TextProps) {
  const id = useId();
  const shared = {
    id,
    value,
    placeholder,
    required,
    maxLength: most ?? undefined,
    "aria-describedby": hint ? `${id}-hint` : undefined,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      {rows ? <textarea rows={rows} {...shared} /> : <input autocomplete="off" {...shared} />}
    </div>
  );
}

type Props = { field: Field; value: unknown; onChange: (value: unknown) => void; choices?: Choice[] };

/** The control for any field that the server describes. */
export function FieldInput({ field, value, onChange, choices = field.choices }: Props) {
  const { label, hint, kind } = field;
  if (kind === "choices") {
    const chosen: unknown[] = Array.isArray(value) ? value : [];
    const flip = (picked: Value) =>
      onChange(chosen.includes(picked) ? chosen.filter((one) => one !== picked) : [...chosen, picked]);
    return <Chips label={label} hint={hint} choices={choices} chosen={chosen} onPick={flip} />;
  }
  if (choices.length)
    return <Chips label={label} hint={hint} choices={choices} chosen={[value]} onPick={onChange} />;
  if (kind === "flag") return <Toggle label={label} hint={hint} on={value === true} onChange={onChange} />;
  if (kind === "number") {
    return (
      <div class="row spread">
        <span class="label">
          {label}
          {hint && <small>{hint}</small>}
        </span>
        <Stepper
          label={label}
          value={Number(value ?? field.least ?? 0)}
          least={field.least}
          most={field.most}
          onChange={onChange}
        />
      </div>
    );
  }
  if (kind === "image") {
    const use = field.name === "portrait" ? "portrait" : "art";
    return (
      <PictureInput label={label} use={use} image={String(value ?? "")} onChange={(id) => onChange(id)} />
    );
  }
  if (kind === "other") return null;
  const rows = kind === "words" ? 3 : undefined;
  return (
    <Text
      label={label}
      hint={hint}
      value={String(value ?? "")}
      most={field.most}
      rows={rows}
      onChange={onChange}
    />
  );
}
