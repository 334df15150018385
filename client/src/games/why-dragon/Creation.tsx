import { SheetFields, useSheetDraft } from "../../characters/SheetForm";
import type { Offer } from "../../generated/protocol";
import type { Creation as Options } from "../../generated/why-dragon";
import { useDraft } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import type { FormProps } from "../../table/forms";
import { Chips } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { OfferButton, Offers } from "../../ui/Offer";
import { Picture } from "../../ui/Picture";
import { Stepper } from "../../ui/Stepper";
import { inWords, signed } from "../../ui/words";
import { Stats } from "./Hunters";
import { STATS, useHunt } from "./hunt";

const asChoices = (words: string[]) => words.map((word) => ({ value: word, label: word, hint: "" }));

export function Creation({ options }: { options: Options }) {
  const { offered } = useHunt();
  const [own, setOwn] = useDraft("own-hunter", false);
  const [take] = offered("take_hunter");
  const [create] = offered("create_hunter");
  useDrawn(offered("take_hunter", "create_hunter"));
  const writing = own || !take;
  return (
    <section class="stack creation">
      <Offers offers={offered("choose_length")} class="offers turn" quiet />
      <h2 class="rubric">Who hunts the Dragon?</h2>
      <div class="row fill turn">
        <button type="button" aria-pressed={!writing} disabled={!take} onClick={() => setOwn(false)}>
          Ready-made
        </button>
        <button type="button" aria-pressed={writing} onClick={() => setOwn(true)}>
          Make your own
        </button>
      </div>
      {writing ? (
        create && <OwnHunter offer={create} options={options} />
      ) : (
        <div class="offers">
          {options.ready_made.map((hunter) => (
            <OfferButton key={hunter.name} offer={take} args={{ name: hunter.name }} class="ready-made" quiet>
              <b>
                <Picture image={hunter.portrait} class="portrait" /> {hunter.name}
              </b>
              <span>
                {hunter.hunter_class && `${hunter.hunter_class}, `}
                <span class="goal">for {hunter.goal}</span>
              </span>
              {hunter.why && <small>“{hunter.why}”</small>}
              <Stats of={hunter} />
            </OfferButton>
          ))}
        </div>
      )}
    </section>
  );
}

export function NewSheet({ offer }: FormProps) {
  const { creation } = useHunt().view;
  return creation && <OwnHunter offer={offer} options={creation} />;
}

function OwnHunter({ offer, options }: { offer: Offer; options: Options }) {
  const draft = useSheetDraft(offer);
  const { sheet: values, set: change } = draft;
  const field = (name: string) => draft.fields.find((one) => one.name === name);
  const text = (name: string) => String(values[name] ?? "");
  const scores = STATS.map((stat) => Number(values[stat]));
  const spelled = (spread: number[]) => spread.map(signed).join(", ");
  const spread = spelled([...scores].sort((a, b) => b - a));
  const spreads = options.spreads.map(spelled);

  function suggesting(name: string, suggestions: string[], several = false) {
    const chosen = several ? text(name).split(", ").filter(Boolean) : [text(name)];
    const flipped = (word: string) =>
      chosen.includes(word) ? chosen.filter((one) => one !== word) : [...chosen, word];
    return (
      <div class="suggesting">
        <SheetFields draft={draft} only={[name]} />
        <Chips
          label={`Suggestions for ${field(name)?.label}`}
          choices={asChoices(suggestions)}
          chosen={chosen}
          onPick={(word) => change({ [name]: several ? flipped(String(word)).join(", ") : word })}
        />
      </div>
    );
  }

  function assign(picked: unknown) {
    const [body, wits, soul] = options.spreads[spreads.indexOf(String(picked))] ?? scores;
    change({ body, wits, soul });
  }

  return (
    <Form class="leaf stack turn" offer={offer} onSubmit={() => draft.submit()}>
      {suggesting("name", options.names)}
      {suggesting("hunter_class", options.classes)}
      {suggesting("look", options.looks, true)}
      {suggesting("goal", options.goals)}
      <SheetFields draft={draft} except={["name", "hunter_class", "look", "goal", ...STATS]} />
      <Chips
        label="Stats"
        hint="One of these, in any order."
        choices={asChoices(spreads)}
        chosen={[spread]}
        onPick={assign}
      />
      {STATS.map((stat) => (
        <div class="row spread" key={stat}>
          <span class="label">{inWords(stat)}</span>
          <Stepper
            label={inWords(stat)}
            value={Number(values[stat])}
            least={field(stat)?.least}
            most={field(stat)?.most}
            onChange={(score) => change({ [stat]: score })}
          />
        </div>
      ))}
      <small class="price" role="status">
        {draft.reason}
      </small>
      <Submit>{draft.host?.label ?? "Join the hunt"}</Submit>
    </Form>
  );
}
