import { useState } from "preact/hooks";
import type { Offer } from "../../generated/protocol";
import { Dialog } from "../../parts/Dialog";
import { Chips, Text, Toggle } from "../../parts/Fields";
import { percent } from "../../parts/Odds";
import { OfferButton, Offers, useOfferDraft } from "../../parts/Offer";
import { useDrawn } from "../../table/drawn";
import { choiceOf, useCampaign } from "./campaign";

const MOST_MODIFIER = 10;

/** A modifier in words, since a plus makes a draw harder. */
function Difficulty({ value, onChange }: { value: number; onChange: (value: number) => void }) {
  const step = (by: number) => onChange(Math.max(-MOST_MODIFIER, Math.min(MOST_MODIFIER, value + by)));
  return (
    <div class="row spread difficulty">
      <button type="button" onClick={() => step(-1)}>
        Easier
      </button>
      <output>{value ? `${Math.abs(value)} ${value > 0 ? "harder" : "easier"}` : "As it stands"}</output>
      <button type="button" onClick={() => step(1)}>
        Harder
      </button>
    </div>
  );
}

export function PlayScene({ offer }: { offer: Offer }) {
  const [modifier, setModifier] = useState(0);
  return (
    <>
      <OfferButton offer={offer} args={{ modifier }} />
      {useCampaign().view.scene?.has_task && <Difficulty value={modifier} onChange={setModifier} />}
    </>
  );
}

function AskDraw({ offer, onDone }: { offer: Offer; onDone: () => void }) {
  const { find, fieldsOf, busy } = useCampaign();
  const { values, change, submit } = useOfferDraft(offer);
  const chosen = values.characters as string[];
  const modifier = Number(values.modifier);
  const who = (offer.choices?.characters ?? []).map(({ value, label }) => {
    const one = find(value);
    const score = one?.numbers?.characteristics[String(values.characteristic)] ?? 0;
    const chance = one?.chances[Math.max(0, Math.min(one.chances.length - 1, score - modifier))];
    return choiceOf(String(value), label, `${score}: ${percent(chance ?? "0")}`);
  });
  const flip = (id: unknown) =>
    change({
      characters: chosen.includes(String(id)) ? chosen.filter((other) => other !== id) : [...chosen, id],
    });
  return (
    <form
      class="stack"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await submit()) onDone();
      }}
    >
      <Chips
        label="Characteristic"
        choices={fieldsOf(offer).find(({ name }) => name === "characteristic")?.choices ?? []}
        chosen={[values.characteristic]}
        onPick={(characteristic) => change({ characteristic })}
      />
      <Difficulty value={modifier} onChange={(value) => change({ modifier: value })} />
      <Chips
        label="Who"
        hint="Each one’s score, and chance on the next card."
        choices={who}
        chosen={chosen}
        onPick={flip}
      />
      <button
        type="button"
        onClick={() => change({ characters: chosen.length ? [] : offer.defaults.characters })}
      >
        {chosen.length ? "Clear the choice" : "Choose the whole party"}
      </button>
      <Text
        label="What for?"
        placeholder="Optional"
        most={300}
        value={String(values.task)}
        onChange={(task) => change({ task })}
      />
      <Toggle
        label="Draw it in secret"
        hint="Only you see the card, and no King can change it."
        on={values.secret === true}
        onChange={(secret) => change({ secret })}
      />
      <button type="submit" class="primary" aria-disabled={busy(offer)}>
        {values.secret ? "Draw" : "Ask"}
      </button>
    </form>
  );
}

/** The Host's side of the table. */
export function Desk() {
  const { offered } = useCampaign();
  const [asking, setAsking] = useState(false);
  const [ask] = offered("ask_draw");
  useDrawn(offered("ask_draw"));
  const spare = (...actions: string[]) => offered(...actions).filter((offer) => !offer.likely);
  const drawers = {
    "Foes and fights": spare(
      "add_foe",
      "write_foe",
      "start_fight",
      "set_shooting",
      "stop_fight",
      "pilot_foes",
    ),
    "Scenes and endings": spare("set_scene", "next_scene", "dawn", "rest", "end_adventure"),
    "Professions’ starting scores": offered("set_bases"),
  };
  return (
    <section class="desk">
      <h2 class="rubric">The Host’s desk</h2>
      <div class="offers lesser">
        {ask && (
          <button
            type="button"
            class="offer"
            data-action="ask_draw"
            aria-haspopup="dialog"
            onClick={() => setAsking(true)}
          >
            {ask.label}
          </button>
        )}
        {offered("ask_opposed", "ask_sneak", "wound", "heal", "hazard", "shuffle").map((offer) => (
          <OfferButton key={offer.action} offer={offer} />
        ))}
      </div>
      {Object.entries(drawers)
        .filter(([, offers]) => offers.length)
        .map(([title, offers]) => (
          <details key={title}>
            <summary>{title}</summary>
            <Offers offers={offers} quiet />
          </details>
        ))}
      {ask && asking && (
        <Dialog title={ask.label} onClose={() => setAsking(false)}>
          <AskDraw offer={ask} onDone={() => setAsking(false)} />
        </Dialog>
      )}
    </section>
  );
}
