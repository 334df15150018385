import type { Field } from "../generated/lab";
import { FieldInput } from "../parts/Fields";

export type Values = Record<string, unknown>;

export const settable = (fields: Field[]) =>
  fields.filter(({ kind }) => kind !== "other" && kind !== "words");

export const firstValue = ({ default: given, least, most, choices }: Field): unknown =>
  given ?? choices[0]?.value ?? Math.min(most ?? 2, Math.max(least ?? 2, 2));

type Props = { fields: Field[]; values: Values; onChange: (values: Values) => void };

export function Controls({ fields, values, onChange }: Props) {
  return (
    <>
      {settable(fields).map((field) => (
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

export function inPlainWords(field: Field, value: unknown): string {
  if (field.kind === "flag") return value ? "yes" : "no";
  return field.choices.find((choice) => choice.value === value)?.label ?? String(value);
}
