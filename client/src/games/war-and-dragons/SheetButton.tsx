import type { Offer } from "../../generated/protocol";
import { FormButton } from "../../parts/FormButton";
import { later } from "../../parts/later";

const SheetForm = later(async () => (await import("./SheetForm")).SheetForm);

/** The way to a new force's sheet, or to changing one. */
export function SheetButton({ offer }: { offer?: Offer }) {
  if (!offer) return null;
  return <FormButton offer={offer} Form={SheetForm} name={`writing.${offer.defaults.character ?? "new"}`} />;
}
