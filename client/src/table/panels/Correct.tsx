import { useState } from "preact/hooks";
import type { Correctable } from "../../generated/protocol";
import { useApi } from "../../net/api";
import type { Args } from "../../net/connection";
import { Unready } from "../../pages/Page";
import { Chips, FieldInput } from "../../parts/Fields";
import { useDraft, useTable } from "../context";

export function Correct() {
  const { table, token, seq } = useTable();
  const { value: sheets, error } = useApi<Correctable[]>(`tables/${table.id}/corrections`, { token }, seq);
  const [target, setTarget] = useState<unknown>();
  if (!sheets) return <Unready error={error} />;
  const sheet = sheets.find((one) => one.target === target) ?? sheets[0];
  if (!sheet) return <p>There is nothing to correct yet.</p>;
  const choices = sheets.map((one) => ({ value: one.target, label: one.name, hint: "" }));
  return (
    <>
      <Chips label="Sheet" choices={choices} chosen={[sheet.target]} onPick={setTarget} />
      <SheetForm key={sheet.target} sheet={sheet} />
    </>
  );
}

function SheetForm({ sheet: { target, fields } }: { sheet: Correctable }) {
  const { send, open } = useTable();
  const [changes, setChanges, sent] = useDraft<Args>(`correct.${target}`, {});
  const numbersFirst = fields.toSorted((a, b) => Number(b.kind === "number") - Number(a.kind === "number"));
  const changed = fields.filter((field) => field.name in changes && changes[field.name] !== field.default);

  async function sendAll(): Promise<boolean> {
    for (const { name } of changed) {
      if (!(await send("correct", { target, field: name, value: changes[name] }))) return false;
    }
    return true;
  }

  return (
    <>
      {numbersFirst.map((field) => (
        <FieldInput
          key={field.name}
          field={field}
          value={changes[field.name] ?? field.default}
          onChange={(value) => setChanges({ ...changes, [field.name]: value })}
        />
      ))}
      <div class="row fill pinned">
        <button
          type="button"
          class="primary"
          aria-disabled={!changed.length}
          onClick={async () => (await sent(sendAll())) && open(null)}
        >
          Correct, and say so in the story
        </button>
      </div>
    </>
  );
}
