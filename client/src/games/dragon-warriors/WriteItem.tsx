import type { FormProps } from "../../table/forms";
import { OfferForm, useOfferDraft } from "../../ui/Offer";
import { ITEM_FIELDS } from "./itemFields";

/** It asks only for the numbers that count for the kind that is chosen. */
export function WriteItem({ offer, onDone }: FormProps) {
  const { values } = useOfferDraft(offer);
  const asks = ["name", "kind", "text", ...(ITEM_FIELDS[String(values.kind)] ?? []), "value", "to"];
  return <OfferForm offer={{ ...offer, asks }} submit="Give it" onDone={onDone} />;
}
