import type { GameInfo, Ruling } from "../generated/protocol";
import type { Args } from "../net/connection";
import { Chips, FieldInput } from "./Fields";

const PACES = [
  { value: "table", label: "At one table", hint: "Spoken aloud" },
  { value: "live", label: "Live online", hint: "Typed, together" },
  { value: "post", label: "By post", hint: "Over days" },
];

const DEADLINES = [
  { value: 0, label: "None" },
  { value: 120, label: "2 minutes" },
  { value: 3600, label: "1 hour" },
  { value: 43_200, label: "12 hours" },
  { value: 86_400, label: "1 day" },
  { value: 172_800, label: "2 days" },
  { value: 604_800, label: "1 week" },
].map((choice) => ({ ...choice, hint: "" }));

export function PaceFields({ values, onChange }: { values: Args; onChange: (changes: Args) => void }) {
  return (
    <>
      <Chips label="Pace" choices={PACES} chosen={[values.pace]} onPick={(pace) => onChange({ pace })} />
      <Chips
        label="Deadline"
        hint="How long anyone has to answer. Then the harmless default is taken: nothing spent, nobody killed."
        choices={DEADLINES}
        chosen={[values.deadline]}
        onPick={(deadline) => onChange({ deadline })}
      />
    </>
  );
}

type RulingsProps = { game: GameInfo; values: Args; onChange?: (changes: Args) => void };

/** A game's rulings with their settings, which are only read if there is no `onChange`. */
export function RulingList({ game, values, onChange }: RulingsProps) {
  return (
    <>
      <p>
        Each ruling says where it comes from: the <b>source</b> text, the <b>parent game</b> that it leans on,
        or the <b>house</b>, where the text is silent.
      </p>
      {[...new Set(game.rulings.map(({ subject }) => subject))].map((subject) => (
        <section key={subject} class="stack">
          {subject && <h3 class="rubric">{subject}</h3>}
          <ul class="ruled">
            {game.rulings
              .filter((ruling) => ruling.subject === subject)
              .map((ruling) => (
                <RulingItem
                  key={ruling.title}
                  ruling={ruling}
                  game={game}
                  values={values}
                  onChange={onChange}
                />
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function RulingItem({ ruling, game, values, onChange }: RulingsProps & { ruling: Ruling }) {
  return (
    <li>
      <h3>
        {ruling.title} <span class="badge">{ruling.origin}</span>
      </h3>
      {ruling.text.split("\n\n").map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {game.settings
        .filter(({ name }) => ruling.settings.includes(name))
        .map((field) => (
          <fieldset key={field.name} disabled={!onChange}>
            <FieldInput
              field={field}
              value={values[field.name]}
              onChange={(value) => onChange?.({ [field.name]: value })}
            />
          </fieldset>
        ))}
    </li>
  );
}
