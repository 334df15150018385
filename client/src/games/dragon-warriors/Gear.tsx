import { SheetFields, useSheetDraft } from "../../characters/SheetForm";
import type { FormProps } from "../../table/forms";
import { Form, Submit } from "../../ui/Form";
import { useExpedition } from "./expedition";

/** Gear of the Host's own invention is on no list, so it has no default, and nothing is chosen for it. */
export function Gear({ offer, onDone }: FormProps) {
  const draft = useSheetDraft(offer);
  const fields = useExpedition().game.sheet.fields.filter(({ name }) => offer.asks?.includes(name));
  return (
    <Form offer={offer} onSubmit={draft.submit} onDone={onDone}>
      <p>Carried: {offer.hint}.</p>
      <SheetFields draft={{ ...draft, fields }} except={["name", "description"]} />
      <SheetFields draft={draft} only={["name", "description"]} />
      {draft.reason && <small role="status">{draft.reason}</small>}
      <Submit>Save</Submit>
    </Form>
  );
}
