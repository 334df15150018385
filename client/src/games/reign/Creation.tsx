import { SheetFields, useSheetDraft } from "../../characters/SheetForm";
import type { FormProps } from "../../table/forms";
import { Text, Toggle } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { Stepper } from "../../ui/Stepper";
import { useFight } from "./fight";

/** A new fighter's sheet, or changes to one. */
export function SheetForm({ offer, onDone }: FormProps) {
  const { view, game, staff, presides } = useFight();
  const draft = useSheetDraft(offer);
  const { values, sheet, touched, set, change } = draft;
  const {
    Health: unhurt,
    "Full Health": full,
    "Health before armour": baseHealth,
    ...points
  } = draft.figures;
  const health = unhurt ?? full;
  const fresh = !("character" in offer.defaults);
  const limited = fresh && !values.veteran && !values.npc;
  const fieldOf = (wanted: string) => draft.fields.find(({ name }) => name === wanted);
  const skills = draft.fields.filter((field) => field.group === "Skills");
  const mostHealth = presides ? fieldOf("health")?.most : view.creation.veteran_health;
  // A new character has no past to copy down.
  const veteransOnly = limited ? ["damage", ...game.sheet.fixed] : [];

  const number = (
    field: string,
    label: string,
    value: unknown,
    least: number | null,
    most?: number | null,
  ) => (
    <div key={field} class="row spread">
      <span class="label">{label}</span>
      <Stepper
        label={label}
        value={Number(value)}
        least={least}
        most={most}
        onChange={(to) => set({ [field]: to })}
      />
    </div>
  );
  const flag = (field: string, label: string, hint: string) => (
    <Toggle
      label={label}
      hint={hint}
      on={values[field] === true}
      onChange={(on) => change({ [field]: on })}
    />
  );

  return (
    <Form offer={offer} onSubmit={draft.submit} onDone={onDone}>
      <Text
        label="Name"
        required
        most={fieldOf("name")?.most}
        value={String((fresh ? touched : sheet).name ?? "")}
        onChange={(name) => set({ name })}
      />
      {fresh && flag("veteran", "A veteran", "Copy an existing sheet, free of a new character’s limits.")}
      {fresh && staff && flag("npc", "An NPC, rare beast or dragon", "Any numbers. Players cannot take it.")}
      {values.npc === true && flag("hide_skills", "Hide its Skills", "Players see only its totals.")}
      {values.npc === true && flag("offstage", "Keep it secret", "Off the roster until it enters a fight.")}
      {limited && (
        <small>
          Two Skills start at +2 and one at +1, and the other points are free. That is {view.creation.points}{" "}
          in all, with none above +{view.creation.most}.
        </small>
      )}
      <div class="skill-steppers">
        {skills.map(({ name, label, least, most }) =>
          number(name, label, sheet[name], least, limited ? view.creation.most : most),
        )}
        {(!limited || presides || Boolean(sheet.health)) &&
          number("health", "Health before armour", sheet.health || baseHealth, 1, mostHealth)}
      </div>
      <SheetFields
        draft={draft}
        choices={view.creation.choices}
        except={["name", "health", ...skills.map(({ name }) => name), ...veteransOnly]}
      />
      {offer.enabled && draft.reason && <small class="price">{draft.reason}</small>}
      <div class="pinned row spread">
        <p role="status">
          <b>Health {health}</b>
          {Object.entries(points).map(([label, value]) => (
            <small key={label}>
              {label}: {value}
            </small>
          ))}
          {!fresh && Object.keys(touched).length > 0 && <small>Not saved yet</small>}
        </p>
        <Submit>{draft.host?.label ?? (fresh ? "Join the roster" : "Save the sheet")}</Submit>
      </div>
    </Form>
  );
}
