import type { ActionId } from "../../generated/cabour";
import type { Offer } from "../../generated/protocol";
import type { FormProps } from "../../table/forms";
import { EntryText } from "../../table/Story";
import { SumLine } from "../../ui/Dice";
import { FieldInput } from "../../ui/Fields";
import { OfferButton, useOfferDraft, WordsBox } from "../../ui/Offer";
import { actionOf, DRAGON, useEncounter } from "./encounter";
import { Roll, Rolls } from "./Roll";

const ANSWERS: ActionId[] = ["save", "emerge", "call_ending"];
const CALLS: ActionId[] = ["judge_noise", "give_clue"];
const DEEDS: ActionId[] = [
  "stand",
  "attack",
  "find_way",
  "break_free",
  "invoke_relic",
  "help_up",
  "take_relic",
  "ready",
  "search",
  "enter_tunnel",
];
const SELDOM: ActionId[] = ["hide", "flee"];
export const TURN_ACTIONS: ActionId[] = [
  ...ANSWERS,
  ...CALLS,
  ...DEEDS,
  ...SELDOM,
  "manoeuvre",
  "check",
  "end_turn",
  "move",
  "leap",
];

export function Questions() {
  const { offered, asPlayer } = useEncounter();
  const withheld = asPlayer ? offered("aim_ambush", "call_ending") : [];
  return (
    <>
      {withheld.length > 0 && (
        <p class="plight">The referee has a call to make, out of the players’ sight.</p>
      )}
      <Rolls offers={offered(...ANSWERS).filter((offer) => !withheld.includes(offer))} />
      <Rolls offers={offered(...CALLS)} pairs />
    </>
  );
}

export function HeroTurn() {
  const { table, view, offered } = useEncounter();
  const [end] = offered("end_turn");
  const [check] = offered("check");
  const hero = view.heroes.find(({ id }) => id === view.turn?.who);
  if (!end || !hero) return null;
  const mayMove = offered("move", "stand").some((offer) => offer.enabled);
  const deeds = offered(...DEEDS);
  const open = deeds.filter((offer) => offer.enabled);
  const plans = offered("manoeuvre").filter((offer) => offer.enabled);
  const planned = (...then: string[]) => plans.some(({ defaults }) => then.includes(String(defaults.then)));
  // A plan does the same job better. The action stays in sight for those who roll their own dice.
  const outdone = (offer: Offer) =>
    (offer.defaults.quarry === "dragon" && planned("listen")) ||
    (offer.defaults.quarry === "relic" &&
      plans.some(({ likely, defaults }) => likely && defaults.then === "dig"));
  const pressing = open.filter((offer) => offer.likely && !outdone(offer));
  const digging = pressing.some((offer) => offer.defaults.quarry === "relic");
  const aside = (offer: Offer) =>
    actionOf(offer) === "search" && (digging ? !offer.defaults.device : offer.defaults.device || view.dragon);
  const usual = open.filter((offer) => !pressing.includes(offer) && !aside(offer));
  const blocked = deeds.filter(
    (offer) => !offer.enabled && actionOf(offer) === "attack" && !planned("attack"),
  );
  const rest = [
    ...deeds.filter((offer) => ![...pressing, ...usual, ...blocked].includes(offer)),
    ...offered(...SELDOM),
  ];
  const shown = [
    ...pressing,
    ...plans.toSorted((one, other) => Number(other.likely ?? 0) - Number(one.likely ?? 0)),
    ...usual.map((offer) => ({ ...offer, likely: false })),
    ...blocked,
    mayMove ? { ...end, likely: false, hint: view.turn?.acted ? "Without moving" : "" } : end,
  ];
  // Alone there is nobody to ask, so something is always marked. Plans come likeliest first.
  const possible = shown.filter(({ enabled }) => enabled);
  const unmarked = table.solo && !possible.some(({ likely }) => likely);
  const lead = unmarked && (possible.find((offer) => actionOf(offer) === "stand") ?? possible[0]);
  return (
    <>
      {hero.underground && (
        <p class="plight">It is black down here, and the tunnels fork. Nothing above can touch you.</p>
      )}
      {view.turn?.acted && view.relic?.holder === hero.id && !view.relic.spent && (
        <p class="plight">
          <b>{view.relic.name} is yours,</b> to use once as an action. {view.relic.power}
        </p>
      )}
      {hero.carried && <p class="plight">The ground swings far below. This close, any weapon reaches it.</p>}
      <Rolls offers={shown.map((offer) => (offer === lead ? { ...offer, likely: true } : offer))} pairs />
      {(rest.length > 0 || check) && (
        <details>
          <summary>Other actions</summary>
          <div class="stack">
            <Rolls offers={rest} pairs />
            {check && <OfferButton offer={check} bare />}
            <WordsBox placeholder="Goes into the story with your action" />
          </div>
        </details>
      )}
    </>
  );
}

/** The free-form check, whose odds follow the stat and the difficulty. */
export function Check({ offer, onDone }: FormProps) {
  const { view, fieldsOf } = useEncounter();
  const { values, change } = useOfferDraft(offer);
  const odds = view.reach?.check_odds[String(values.stat)]?.[String(values.difficulty)];
  const asked = (offer.asks ?? []).filter((name) => name !== "noise" || view.phase === "lurking");
  function finish() {
    change({ words: "" });
    onDone();
  }
  return (
    <>
      {asked
        .flatMap((name) => fieldsOf(offer).filter((field) => field.name === name))
        .map((field) => (
          <FieldInput
            key={field.name}
            field={field.name === "words" ? { ...field, label: "What do you try?" } : field}
            value={values[field.name]}
            onChange={(value) => change({ [field.name]: value })}
          />
        ))}
      <Roll offer={{ ...offer, label: "Roll", odds, likely: true }} args={values} onDone={finish} />
    </>
  );
}

/** The dragon's turn in one tap, or piece by piece. `begin` hands an offer to the map. */
export function DragonTurn({ begin }: { begin: (action: ActionId) => void }) {
  const { view, offered } = useEncounter();
  const [acts] = offered("dragon_acts");
  if (!acts || view.turn?.who !== DRAGON) return null;
  if (!view.secrets) return <OfferButton offer={acts} />;
  const strikes = offered("dragon_strike");
  return (
    <>
      <OfferButton offer={acts} />
      {view.secrets.reminders.map((reminder) => (
        <p key={reminder} class="plight">
          {reminder}
        </p>
      ))}
      <h2 class="rubric">Or by hand</h2>
      <div class="choices paired">
        {offered("dragon_move", "breathe", "release", "smash")
          .filter((offer) => offer.enabled || actionOf(offer) !== "breathe" || view.dragon?.warned)
          .map((offer) =>
            !offer.enabled || (view.mapless && actionOf(offer) === "release") ? (
              <OfferButton key={offer.action} offer={offer} args={{}} />
            ) : (
              <button
                type="button"
                key={offer.action}
                data-action={offer.action}
                onClick={() => begin(offer.action as ActionId)}
              >
                {offer.label}
              </button>
            ),
          )}
        {offered("foreshadow").map((offer) => (
          <OfferButton key={offer.action} offer={offer} />
        ))}
      </div>
      <ol class="targets" aria-label="Its order of targets">
        {view.secrets.targets.map(({ hero, why }) => {
          const blows = strikes.filter(({ defaults }) => defaults.hero === hero);
          return (
            <li key={hero}>
              <b>{view.heroes.find(({ id }) => id === hero)?.name}</b>{" "}
              <small>
                {[why, !blows.length && !view.turn?.acted && "out of reach"].filter(Boolean).join(" · ")}
              </small>
              <div class="strikes">
                {blows.map((offer) => (
                  <Roll
                    key={offer.label}
                    offer={{
                      ...offer,
                      label: offer.label.split(":")[0] ?? "",
                      odds: offer.odds?.hit ? { hit: offer.odds.hit } : offer.odds,
                    }}
                    brief
                  />
                ))}
              </div>
            </li>
          );
        })}
      </ol>
      <Rolls offers={offered("end_dragon_turn")} />
    </>
  );
}

/** Stands in for the buttons while the story catches up. */
export function Telling() {
  const { log, catchUp } = useEncounter();
  const entry = log.findLast(({ kind }) => kind !== "rule" && kind !== "table");
  return (
    <div class="telling">
      {entry && (
        <p>
          <EntryText entry={entry} />
        </p>
      )}
      {entry?.sums.map((sum) => (
        <SumLine key={sum.label} sum={sum} />
      ))}
      <button type="button" onClick={catchUp}>
        Skip ahead
      </button>
    </div>
  );
}
