// The Host's calls for cards, whose forms show the odds as they are filled in.
import type { ComponentChildren } from "preact";
import type { CombatantView } from "../../generated/dragon-warriors";
import { type FormProps, useOfferDraft } from "../../table/forms";
import { Chips, FieldInput } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { Odds, percent, useExactOdds } from "../../ui/Odds";
import { Difficulty } from "./Difficulty";
import { choiceOf, useExpedition } from "./expedition";

/** Beyond either end of a forecast's list, only Jacks and Queens matter. */
const within = <T,>(list: T[] | undefined, place: number) =>
  list?.[Math.max(0, Math.min(list.length - 1, place))];

const score = (one: CombatantView | undefined, name: unknown): number =>
  one?.numbers?.characteristics[String(name)] ?? one?.numbers?.scores[String(name)] ?? 0;

/** The parts of a form, and the odds that follow them. */
function useCall({ offer, onDone }: FormProps) {
  const { view, find, fieldsOf } = useExpedition();
  const { values, change, submit } = useOfferDraft(offer);
  const [exact] = useExactOdds();
  const chosen = (values.characters ?? []) as string[];
  const party = view.party
    .map(({ id }) => id)
    .filter((id) => offer.choices?.characters?.some(({ value }) => value === id));
  return {
    values,
    modifier: Number(values.modifier),
    chance(deck: string | undefined, need: number) {
      const fraction = within(view.forecast?.draws[deck ?? ""], need) ?? "0";
      return exact ? fraction : percent(fraction);
    },
    field: (name: string) =>
      fieldsOf(offer)
        .filter((field) => field.name === name)
        .map((field) => (
          <FieldInput
            key={name}
            field={field}
            choices={offer.choices?.[name]}
            value={values[name]}
            onChange={(value) => change({ [name]: value })}
          />
        )),
    difficulty: <Difficulty value={Number(values.modifier)} onChange={(modifier) => change({ modifier })} />,
    who: (hint: string, termsOf: (one: CombatantView) => string) => (
      <>
        <Chips
          label="Who"
          hint={hint}
          choices={(offer.choices?.characters ?? [])
            .flatMap(({ value }) => find(value) ?? [])
            .map((one) => choiceOf(one.id, one.name, termsOf(one)))}
          chosen={chosen}
          onPick={(id) =>
            change({
              characters: chosen.includes(String(id))
                ? chosen.filter((other) => other !== id)
                : [...chosen, id],
            })
          }
        />
        <button type="button" onClick={() => change({ characters: chosen.length > 1 ? [] : party })}>
          {chosen.length > 1 ? "Clear the choice" : "Choose the whole party"}
        </button>
      </>
    ),
    form: (label: string, fields: ComponentChildren) => (
      <Form offer={offer} onSubmit={submit} onDone={onDone}>
        {fields}
        <Submit>{label}</Submit>
      </Form>
    ),
  };
}

export function AskDraw(props: FormProps) {
  const { values, modifier, chance, field, difficulty, who, form } = useCall(props);
  return form(
    values.secret ? "Draw" : "Ask",
    <>
      {field("characteristic")}
      {difficulty}
      {who("Each one’s score, and chance on the next card.", (one) => {
        const own = score(one, values.characteristic);
        return `${own}: ${chance(one.deck, own - modifier)}`;
      })}
      {field("task")}
      {field("secret")}
    </>,
  );
}

export function AskSneak(props: FormProps) {
  const { values, modifier, chance, field, difficulty, who, form } = useCall(props);
  const watcher = useExpedition().find(values.watcher);
  const perception = score(watcher, "perception");
  return form(
    values.secret ? "Draw" : "Ask",
    <>
      {field("watcher")}
      {difficulty}
      {who(`Each one’s STEALTH, and chance to slip past PERCEPTION ${perception}.`, (one) => {
        const own = score(one, "stealth");
        return one === watcher ? "Watching" : `${own}: ${chance(one.deck, own - perception - modifier)}`;
      })}
      {field("secret")}
    </>,
  );
}

export function Hazard(props: FormProps) {
  const { values, chance, field, who, form } = useCall(props);
  const deck = useExpedition().view.forecast?.hazards;
  return form(
    "Let it loose",
    <>
      {["name", "speed", "damage"].map(field)}
      {who("Each one’s EVASION, and chance of being struck.", (one) => {
        const own = score(one, "evasion");
        return `${own}: ${chance(deck, Number(values.speed) - own)}`;
      })}
    </>,
  );
}

export function AskOpposed(props: FormProps) {
  const { view, find } = useExpedition();
  const { values, field, form } = useCall(props);
  const [first, second] = [find(values.first), find(values.second)];
  const [ours, theirs] = [score(first, values.characteristic), score(second, values.second_characteristic)];
  const outlook = (a: CombatantView | undefined, b: CombatantView | undefined, lead: number) => {
    const leads = view.forecast?.opposed.find(
      ({ decks }) => decks[0] === a?.deck && decks[1] === b?.deck,
    )?.by_lead;
    return leads && within(leads, lead + (leads.length - 1) / 2);
  };
  const [win, tie, lose] =
    outlook(first, second, ours - theirs) ?? outlook(second, first, theirs - ours)?.toReversed() ?? [];
  return form(
    "Ask",
    <>
      {["first", "characteristic", "second", "second_characteristic"].map(field)}
      {first !== second && win && tie && lose && (
        <div role="status">
          <small>
            {first?.name}’s {ours} against {second?.name}’s {theirs}, before any King is spent
          </small>
          <Odds odds={{ win, tie, lose }} />
        </div>
      )}
    </>,
  );
}
