import type { CharacterRow, TableCard } from "../../generated/campaigns";
import { useApi } from "../../net/api";
import type { Args } from "../../net/connection";
import { Chips, Text } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { GlyphButton } from "../../ui/Icon";
import { PaceFields } from "../../ui/SettingFields";
import { counted } from "../../ui/words";
import { DialogButton } from "../Command";
import { CharacterLine } from "../characters/CharacterRow";
import { Picker } from "../characters/Picker";
import { FEW, useCampaign, useCampaignDraft } from "../context";
import { CHARACTERS } from "../listings";
import { Heading, Pending, Section } from "../parts";
import { usePages } from "../reading";
import { withArticle } from "../words";
import { PackFields, packOf } from "./Pack";
import { ScenarioFields, type ScenarioPlan } from "./Scenario";
import { Cast } from "./TableCard";
import { SIDES } from "./TablePowers";

type Called = CharacterRow & { side: number };
type Plan = ScenarioPlan & {
  called: Called[];
  title: string;
  referee: boolean;
  pace: string;
  deadline: number;
};

const REFEREES = [
  { value: "me", label: "Me", hint: "" },
  { value: "autopilot", label: "The autopilot", hint: "" },
];

/** A new table from the roster. One that `follows` another has its characters and settings already. */
export function SetUp({ follows, pack }: { follows: string; pack?: string }) {
  const source = useCampaign();
  const { campaign, game, you, base, token, isStaff, openTable } = source;
  const eligible = { filter: "ready", member: isStaff ? undefined : you.id };
  const ready = usePages(source, CHARACTERS, eligible);
  const [draft, setDraft, sent] = useCampaignDraft<Partial<Plan>>(`set-up.${pack ?? follows}`, {});
  const earlier = useApi<TableCard>(follows ? `${base}/tables/${follows}` : undefined, { token });
  if (!ready.rows || (follows && !earlier.value)) return <Pending error={ready.error ?? earlier.error} />;
  const returning = earlier.value?.characters.map(({ character }) => character) ?? [];

  // A small party comes whole, unless someone is left out.
  const party = ready.rows.filter(({ member }) => member).map((row) => ({ ...row, side: 1 }));
  const whole = !follows && !campaign.has_sides && ready.rows.length <= FEW;
  // The next table keeps the last one's, which its card does not tell.
  const { pace, deadline } = follows ? { pace: "", deadline: -1 } : campaign;
  const usual = { called: whole ? party : [], title: "", referee: true, layout: {}, pack, pace, deadline };
  const plan: Plan = { ...usual, ...draft };
  const change = (changes: Args) => setDraft({ ...draft, ...changes });
  const plays = plan.called.some(({ member }) => member === you.id);
  const noun = campaign.table_noun;

  const open = () =>
    sent(
      openTable({
        ...{ title: plan.title.trim(), referee: plan.referee, pace: draft.pace, deadline: draft.deadline },
        ...packOf(plan, follows),
        ...{ scenario: plan.file?.text ?? null, layout: plan.layout },
        characters: plan.called.map(({ id }) => id),
        sides: campaign.has_sides ? Object.fromEntries(plan.called.map(({ id, side }) => [id, side])) : {},
      }),
    );

  function side(number: number, title: string) {
    const here = plan.called.filter((one) => one.side === number);
    const without = (id: string) => plan.called.filter((one) => one.id !== id);
    const flip = (row: CharacterRow) =>
      change({
        called: here.some(({ id }) => id === row.id)
          ? without(row.id)
          : [...without(row.id), { ...row, side: number }],
      });
    return (
      <Section key={number} title={title}>
        {here.length > 0 && (
          <ul class="register called">
            {here.map((row) => (
              <li key={row.id}>
                <span class="row-link">
                  <CharacterLine row={row} />
                </span>
                <GlyphButton of="close" label={`Leave ${row.name} out`} onClick={() => flip(row)} />
              </li>
            ))}
          </ul>
        )}
        <DialogButton
          name={`side.${number}`}
          label={campaign.has_sides ? `Choose side ${number}` : "Choose who comes"}
          title={title}
          wide
        >
          {(close) => (
            <>
              <Picker
                query={eligible}
                omit={({ id }) =>
                  returning.includes(id) || plan.called.some((one) => one.id === id && one.side !== number)
                }
                empty="Nobody else is ready to come."
                chosen={here.map(({ id }) => id)}
                onPick={flip}
              />
              <div class="row spread pinned">
                <span role="status">{counted(here.length, "character")} chosen</span>
                <button type="button" class="primary" onClick={close}>
                  Done
                </button>
              </div>
            </>
          )}
        </DialogButton>
      </Section>
    );
  }

  return (
    <div class="one-column">
      <Heading
        title={follows ? `The next ${noun}` : `Set up ${withArticle(noun)}`}
        note={follows ? "Everyone from last time comes, if they are fit" : undefined}
      />
      {earlier.value && (
        <Cast
          table={{
            ...earlier.value,
            characters: earlier.value.characters.map((one) => ({ ...one, outcome: null })),
          }}
        />
      )}
      {campaign.has_sides
        ? SIDES.map((number) => side(number, `Side ${number}`))
        : side(1, follows ? "Who else comes" : "Who comes")}
      {!campaign.has_sides && !campaign.approval && <small>Other members can join in once it is open.</small>}
      <Form class="leaf stack" onSubmit={open}>
        <Text
          label="Title"
          placeholder="Optional"
          most={300}
          value={plan.title}
          onChange={(title) => change({ title })}
        />
        {isStaff && !plays && !follows && (
          <Chips
            label={game.referee}
            choices={REFEREES}
            chosen={[plan.referee ? "me" : "autopilot"]}
            onPick={(who) => change({ referee: who === "me" })}
          />
        )}
        {isStaff && plays && !follows && (
          <small>You have a character here, so you play, and the autopilot referees.</small>
        )}
        {isStaff && <PackFields plan={plan} follows={follows} onChange={change} />}
        <details>
          <summary>Pace and deadline {follows && <small>as last time</small>}</summary>
          <div class="stack">
            <PaceFields values={plan} onChange={change} />
          </div>
        </details>
        {isStaff && <ScenarioFields plan={plan} follows={follows} onChange={change} />}
        <Submit>Open the table</Submit>
      </Form>
    </div>
  );
}
