import { DetailRows } from "../../characters/Details";
import type { ActionId } from "../../generated/reign";
import { NEW_PANEL, ORDERS_PANEL, sheetPanel, useOffersOf } from "../../table/offerPanels";
import { Portrait } from "../../table/Portrait";
import { Dialog } from "../../ui/Dialog";
import { SumLine } from "../../ui/Dice";
import { Offers } from "../../ui/Offer";
import { signed } from "../../ui/words";
import { placingPanel, useFight } from "./fight";
import { condition, Health } from "./Health";

const ON_SHEET: ActionId[] = [
  "claim",
  "join_fight",
  "stand_aside",
  "lie_in_wait",
  "set_companion",
  "set_health",
  "set_care",
  "set_orders",
  "propose_skill",
  "add_modifier",
  "remove_modifier",
  "release_captive",
  "retire",
];

export function SheetDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { view, game, fighter, offeredFor } = useFight();
  const fetched = useOffersOf(
    sheetPanel(id),
    placingPanel(id),
    `${NEW_PANEL}/${id}`,
    `${ORDERS_PANEL}/${id}`,
  );
  const who = fighter(id);
  if (!who) return null;
  const initiative = view.ladder.find((rung) => rung.id === id)?.roll;
  const labelOf = (name: "quality" | "armour") =>
    game.sheet.fields.find((field) => field.name === name)?.choices.find(({ value }) => value === who[name])
      ?.label;
  const lines = {
    Weapon: [who.weapon, labelOf("quality"), who.damage !== 1 && `${who.damage} damage`],
    Armour: [labelOf("armour")],
    Modifiers: who.modifiers,
  };
  return (
    <Dialog title={who.name} onClose={onClose}>
      <div class="fighter-sheet stack" aria-busy={!fetched}>
        <div class="row">
          <Portrait character={id} />
          <div>
            <Health fighter={who} />
            <p>{condition(who)}</p>
          </div>
        </div>
        {who.skills && (
          <ul class="skills">
            {who.skills.map(({ label, value }) => (
              <li key={label}>
                {label} <b>{signed(value)}</b>
              </li>
            ))}
          </ul>
        )}
        <dl>
          {Object.entries(lines)
            .filter(([, parts]) => parts.some(Boolean))
            .map(([label, parts]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{parts.filter(Boolean).join(" · ")}</dd>
              </div>
            ))}
          <DetailRows card={who} />
          <div>
            <dt>Surrenders</dt>
            <dd>
              {who.false_surrenders} false · {who.refused_surrenders} refused
            </dd>
          </div>
        </dl>
        {initiative && <SumLine sum={{ ...initiative, label: "Initiative" }} />}
        {fetched && (
          <>
            <Offers offers={offeredFor(id, "edit_fighter").filter((offer) => offer.enabled)} />
            <Offers offers={offeredFor(id, ...ON_SHEET)} quiet onDone={onClose} />
          </>
        )}
      </div>
    </Dialog>
  );
}
