import type { Control, Field } from "../generated/lab";
import type { Opening } from "../generated/packs";
import { Chips, FieldInput, Text } from "../ui/Fields";
import { plain } from "../ui/words";

export type Values = Record<string, unknown>;

export const firstValue = ({ default: given, least, most, choices }: Field): unknown =>
  given ?? choices[0]?.value ?? Math.min(most ?? 2, Math.max(least ?? 2, 2));

type Props = { fields: Field[]; values: Values; onChange: (values: Values) => void };

/** The options of an odds question. */
export function Controls({ fields, values, onChange }: Props) {
  return (
    <>
      {fields.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          value={values[field.name] ?? field.default}
          onChange={(value) => onChange({ ...values, [field.name]: value })}
        />
      ))}
    </>
  );
}

type OpeningProps = {
  openings: Opening[];
  layout: Values;
  /** What is played if none is chosen, where that is not the first. */
  usual?: string;
  onPick: (layout: Values) => void;
};

/** What a pack begins with. The chosen one is that whose keys the layout has. */
export function OpeningChips({ openings, layout, usual, onPick }: OpeningProps) {
  if (openings.length < 2) return null;
  const all = usual ? [{ label: usual, layout: {} as Values }, ...openings] : openings;
  const fits = (keys: Values) =>
    Object.keys(keys).length > 0 &&
    Object.entries(keys).every(([name, value]) => JSON.stringify(value) === JSON.stringify(layout[name]));
  return (
    <Chips
      label="Begin with"
      choices={all.map(({ label }, at) => ({ value: at, label, hint: "" }))}
      chosen={[
        Math.max(
          0,
          all.findIndex((one) => fits(one.layout)),
        ),
      ]}
      onPick={(at) => onPick(all[Number(at)]?.layout ?? {})}
    />
  );
}

const isUnset = ({ field, unset }: Control, value: unknown) => !!unset && value === field.default;

/** The number that is played, if it is one number. */
export const numberOf = (control: Control, value: unknown): number | undefined =>
  isUnset(control, value) ? (control.unset?.number ?? undefined) : Number(value);

export function inPlainWords(control: Control, value: unknown): string {
  const { field, unset } = control;
  if (unset && isUnset(control, value)) return unset.words;
  if (field.kind === "flag") return value ? "yes" : "no";
  const choice = field.choices.find((one) => one.value === value);
  return choice?.label ?? (typeof value === "number" ? plain(value) : String(value));
}

type InputProps = { control: Control; value: unknown; onChange: (value: unknown) => void; label?: string };

/** One key of a scenario, or one ruling. A default that means "leave it be" shows what is played instead. */
export function ControlInput({ control, value, onChange, label }: InputProps) {
  const { unset } = control;
  const field = label ? { ...control.field, label, hint: "" } : control.field;
  if (!unset) return <FieldInput field={field} value={value} onChange={onChange} />;
  const leftBe = isUnset(control, value);
  if (field.choices.length) {
    return (
      <Chips
        label={field.label}
        hint={field.hint}
        choices={[{ value: "", label: unset.words, hint: "" }, ...field.choices]}
        chosen={[leftBe ? "" : value]}
        onPick={(picked) => onChange(picked === "" ? field.default : picked)}
      />
    );
  }
  if (field.kind !== "number") {
    return (
      <Text
        label={field.label}
        placeholder={unset.words}
        most={field.most}
        value={leftBe ? "" : String(value)}
        onChange={(text) => onChange(text.trim() ? text : field.default)}
      />
    );
  }
  if (unset.number !== null) {
    const change = (number: unknown) => onChange(number === unset.number ? field.default : number);
    return <FieldInput field={field} value={numberOf(control, value)} onChange={change} />;
  }
  return (
    <div class="stack">
      <Chips
        label={field.label}
        hint={field.hint}
        choices={[
          { value: "unset", label: unset.words, hint: "" },
          { value: "set", label: "A number", hint: "" },
        ]}
        chosen={[leftBe ? "unset" : "set"]}
        onPick={(picked) => onChange(picked === "unset" ? field.default : leftBe ? unset.near : value)}
      />
      {!leftBe && <FieldInput field={{ ...field, hint: "" }} value={value} onChange={onChange} />}
    </div>
  );
}
