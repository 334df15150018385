import { Loading } from "../../app/pages/Page";
import type { Correctable } from "../../generated/protocol";
import { useApi } from "../../net/api";
import { Chips, FieldInput } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { SaveBar } from "../../ui/SaveBar";
import { useDraft, useTable } from "../context";
import { useChanges } from "../forms";

export function Correct() {
  const { table, token, seq } = useTable();
  const { value: sheets, error } = useApi<Correctable[]>(`tables/${table.id}/corrections`, { token }, seq);
  const [target, setTarget] = useDraft<unknown>("correcting", null);
  if (!sheets) return <Loading error={error} />;
  const sheet = sheets.find((one) => one.target === target) ?? sheets[0];
  if (!sheet) return <p>There is nothing to correct yet.</p>;
  const groups = new Set(sheets.map((one) => one.group ?? ""));
  const chips = (group: string) => (
    <Chips
      label={group ? "Which one" : "Sheet"}
      choices={sheets
        .filter((one) => (one.group ?? "") === group)
        .map((one) => ({ value: one.target, label: one.name, hint: "" }))}
      chosen={[sheet.target]}
      onPick={setTarget}
    />
  );
  return (
    <>
      {groups.has("") && chips("")}
      {[...groups].filter(Boolean).map((group) => (
        <details key={group} open={sheet.group === group}>
          <summary>{group}</summary>
          {chips(group)}
        </details>
      ))}
      <SheetForm key={sheet.target} sheet={sheet} />
    </>
  );
}

function SheetForm({ sheet: { target, fields } }: { sheet: Correctable }) {
  const { send, open } = useTable();
  const standing = Object.fromEntries(fields.map((field) => [field.name, field.default]));
  const { values, changes, change, unsaved, discard, sent } = useChanges(`correct.${target}`, standing);
  const numbersFirst = fields.toSorted((a, b) => Number(b.kind === "number") - Number(a.kind === "number"));
  const changed = fields.filter((field) => field.name in changes);

  async function sendAll(): Promise<boolean> {
    for (const { name } of changed) {
      if (!(await send("correct", { target, field: name, value: changes[name] }))) return false;
    }
    return true;
  }

  return (
    <Form onSubmit={() => unsaved && sent(sendAll())} onDone={() => open(null)}>
      {numbersFirst.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          value={values[field.name]}
          onChange={(value) => change({ [field.name]: value })}
        />
      ))}
      <SaveBar unsaved={unsaved} onDiscard={discard}>
        <Submit unready={!unsaved}>Correct, and say so in the story</Submit>
      </SaveBar>
    </Form>
  );
}
