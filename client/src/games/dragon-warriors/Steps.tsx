import { SheetFields, useSheetDraft } from "../../characters/SheetForm";
import type { CreationView } from "../../generated/dragon-warriors";
import type { Offer } from "../../generated/protocol";
import { Text } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { Offers } from "../../ui/Offer";
import { Stepper } from "../../ui/Stepper";
import { inWords, plain } from "../../ui/words";
import { Card, Hand } from "./Card";
import { useExpedition } from "./expedition";
import { professionEmblem } from "./professions";
import { Scores } from "./Sheet";

const GEAR = ["weapon", "missile", "armour", "shield"];

type Props = { offer: Offer; tables: CreationView; onJoined?: () => void };

/** Character generation, step by step as the hack has it. */
export function Steps({ offer, tables, onJoined }: Props) {
  const { view, offered } = useExpedition();
  const draft = useSheetDraft(offer);
  const { sheet, set, figures } = draft;
  const field = (name: string) => draft.fields.find((one) => one.name === name);
  const figure = (name: string) => figures[view.labels[name] ?? ""];
  const bought = Object.keys(tables.modifiers);
  const left = Number(figures["Points left"]);
  const lacking = figures["The parent game asks for"];
  const bandOf = (name: string) =>
    tables.bands.find((span) => Number(sheet[name]) <= Number(span.split("–")[1]));
  const { hp, attack, defence, ...others } = Object.fromEntries(
    Object.keys(tables.professions[0]?.bases ?? {})
      .filter(figure)
      .map((score) => [score, Number(figure(score))]),
  );
  const total = (score: string, value = 0) => (
    <p class="row spread total-line">
      <span>
        {view.labels[score]} <small>{figures[`${view.labels[score]} from`]}</small>
      </span>
      <b data-score={score}>{plain(value)}</b>
    </p>
  );
  const striking = tables.looks === 0 || tables.looks === 21;

  return (
    <Form class="leaf stack" offer={offer} onSubmit={draft.submit} onDone={onJoined}>
      <p class="running" role="status">
        <b class={left ? "price" : ""}>{left < 0 ? `${-left} too many` : `${left} points left`}</b>
        <span>
          HP {hp} · ATT {attack} · DEF {defence}
        </span>
      </p>
      <h2 class="rubric">1. Characteristics</h2>
      {bought.map((name) => (
        <div class="bought" key={name}>
          <div class="row spread">
            <span class="label">{view.labels[name]}</span>
            <Stepper
              label={view.labels[name] ?? name}
              value={Number(sheet[name])}
              least={field(name)?.least}
              most={field(name)?.most}
              onChange={(score) => set({ [name]: score })}
            />
          </div>
          <div class="bands" aria-hidden="true">
            {tables.bands.map((span) => (
              <span key={span} class={span === bandOf(name) ? "here" : ""}>
                {span}
              </span>
            ))}
          </div>
          <small>{figure(name)}</small>
        </div>
      ))}
      {tables.looks_card && !draft.host && (
        <div class="looks">
          <Card card={tables.looks_card} />
          <span class="label">
            Looks {tables.looks}
            {tables.kings.length > 0 && <small>You drew a King on the way, and keep it.</small>}
          </span>
          <Hand kings={tables.kings} />
        </div>
      )}
      {draft.host && <small>A card is drawn for Looks when you send the sheet.</small>}
      <Offers offers={offered("draw_looks", "redraw_looks")} />
      <h2 class="rubric">2. Profession</h2>
      <div class="professions">
        {tables.professions.map(({ id, bases }) => (
          <button
            type="button"
            key={id}
            aria-pressed={id === sheet.profession}
            onClick={() => set({ profession: id })}
          >
            <span>
              <Icon of={professionEmblem(id)} /> {inWords(id)}
            </span>
            <small>
              HP {bases.hp}, ATT {bases.attack}, DEF {bases.defence}
            </small>
          </button>
        ))}
      </div>
      {lacking && <small class="price">The parent game asks for {lacking}. You may go on without.</small>}
      <h2 class="rubric">3. Health Points</h2>
      {total("hp", hp)}
      <h2 class="rubric">4. Combat factors</h2>
      {total("attack", attack)}
      {total("defence", defence)}
      <Scores of={others} />
      <small>
        The hack gives only modifiers for these last scores. Their bases are the parent game’s, or ours.
      </small>
      <details>
        <summary>
          Gear: {sheet.weapon as string}, {sheet.armour === "none" ? "no" : (sheet.armour as string)} armour
        </summary>
        <div class="stack">
          <SheetFields draft={draft} only={GEAR} />
        </div>
      </details>
      <Text
        label="Name"
        required
        most={field("name")?.most}
        value={String(sheet.name)}
        onChange={(name) => set({ name })}
      />
      <Text
        label={
          striking ? (tables.looks ? "Why does everyone stare?" : "What marked you so badly?") : "Description"
        }
        most={field("description")?.most}
        value={String(sheet.description)}
        onChange={(description) => set({ description })}
      />
      <SheetFields draft={draft} except={[...bought, ...GEAR, "profession", "name", "description"]} />
      <Submit unready={left !== 0}>{draft.host?.label ?? "Join the party"}</Submit>
    </Form>
  );
}
