import body from "icon:biceps";
import wits from "icon:owl";
import soul from "icon:spark-spirit";
import { useEffect, useRef } from "preact/hooks";
import type { Offer } from "../../generated/protocol";
import type { ActionId, RollView } from "../../generated/why-dragon";
import { type Args, entryKey } from "../../net/connection";
import { offerKey, useDraft } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { SumLine } from "../../ui/Dice";
import { PanelDrawer } from "../../ui/Drawers";
import { Toggle } from "../../ui/Fields";
import { Icon } from "../../ui/Icon";
import { Odds, OutcomeContext, type Outcomes } from "../../ui/Odds";
import { OfferButton, OfferForm, Offers, WordsBox } from "../../ui/Offer";
import { classes, inWords, listed } from "../../ui/words";
import { DmMoves } from "./Desk";
import { is, mayTurnRoll, STATS, useHunt } from "./hunt";

const STAT_ICONS = { body, wits, soul };
/** Left to the shell, which puts them under the thumb. */
const DOCKED: ActionId[] = ["roll_dice", "settle", "jump"];

/** The moment in play: what has just happened, the live roll, and this seat's answers to it. */
export function Turn() {
  const { view, offers, offered, fieldsOf, you, table, mine } = useHunt();
  const box = useRef<HTMLDivElement>(null);
  const maySand = mine.some((hunter) => view.sand_throwers.includes(hunter.id));
  const asked = offers.filter(
    (offer) =>
      "question" in offer.defaults && !is(offer, "throw_sand") && !(offer.likely && is(offer, ...DOCKED)),
  );
  const answers = [
    ...asked,
    ...offered("relinquish").filter((offer) => mayTurnRoll(view, offer)),
    ...(view.resting ? offered("level_up") : []),
  ];
  const [form, ...otherForms] = answers.filter((offer) => offer.likely && offer.asks?.length);
  const inline = otherForms.length || view.rolls.length || view.situation ? undefined : form;
  const tellings = answers.filter((offer) => offer !== inline && is(offer, "tell"));
  const kill = offered("go_for").filter((offer) => offer.enabled && offer.defaults.aim === "kill");
  const buttons = answers.filter((offer) => ![inline, ...tellings, ...kill].includes(offer));
  const reflecting = view.stage !== "hunt" || offered("press_on").length > 0;
  const owesMove = offered("hurt").some((offer) => offer.likely);
  const narrates =
    maySand ||
    [...asked, ...offered(...DOCKED, "face_fury", "dm_move")].some(
      (offer) => offer.enabled && !offer.asks?.length && fieldsOf(offer).some(({ name }) => name === "words"),
    );

  const words = narrates && (!view.dm || view.hunters.length > 0) && (
    <WordsBox
      label={you.role === "referee" ? "Narrate" : reflecting ? "In your own words" : "What do you do?"}
      placeholder={table.pace === "table" ? "Or just say it aloud" : "Optional: told with your next move"}
    />
  );

  const moment = JSON.stringify([
    view.rolls.map((roll) => roll.sum.dice),
    view.situation?.text,
    view.stage,
    asked.length,
  ]);
  useEffect(() => {
    const typing = document.activeElement?.matches("input, textarea");
    if (!typing && !view.creation && (view.rolls.length || asked.length || view.situation)) {
      // From the top, so that as much of the Dragon as will fit stays in sight.
      box.current?.closest(".stage")?.scrollTo(0, 0);
      box.current?.scrollIntoView({ block: "nearest" });
      // Where the whole moment is too tall, its oldest lines give way, and never a choice.
      box.current?.querySelector(".ways, .openings")?.scrollIntoView({ block: "nearest" });
    }
  }, [moment]);

  return (
    <>
      <div class="turn stack" ref={box}>
        {view.rolls.map((roll) => (
          <LiveRoll key={roll.question} roll={roll} />
        ))}
        {!view.rolls.length && <Lately />}
        <Offers offers={tellings} quiet />
        {view.situation && !view.rolls.length && (
          <div class="situation">
            <p>{view.situation.text}</p>
            {view.situation.stakes && !offered("pay_cost").length && <small>{view.situation.stakes}</small>}
            {view.threatened && <small class="price">The next miss Hurts for 2.</small>}
          </div>
        )}
        {view.dm?.opening && !view.hunters.some((hunter) => hunter.rolls) && (
          <div class="situation">
            <small>You might begin like this</small>
            <p>{view.dm.opening}</p>
          </div>
        )}
        {owesMove && <DmMoves />}
        {inline && (
          <div class="leaf stack">
            <h3>{inline.label}</h3>
            <OfferForm
              key={offerKey(inline)}
              offer={inline}
              submit={is(inline, "tell") ? "It is told" : undefined}
            />
          </div>
        )}
        {reflecting && words}
        <Offers offers={kill} quiet />
        <Offers
          class={classes("offers", offered("go_for").length > 0 && "pairs openings")}
          offers={buttons}
          quiet={buttons.filter((offer) => offer.likely).length > 1}
        />
        {maySand && (
          <PanelDrawer
            title={`Throw Sand, to hinder ${view.rolls.length ? "this roll" : "that 10+"}`}
            panel="sand"
          />
        )}
        <FaceFury />
      </div>
      {words && !reflecting && <div class="turn">{words}</div>}
    </>
  );
}

function LiveRoll({ roll }: { roll: RollView }) {
  const { nameOf, view } = useHunt();
  const improvable = roll.result && roll.result !== "full";
  const facts = [
    roll.helpers.length > 0 && `${listed(roll.helpers.map(nameOf))} Jumped in`,
    roll.live ? (roll.result ? "Not settled yet" : "The dice are in hand") : "Waiting for the Sand to land",
    roll.live && improvable && view.hunters.length > 1 && `Jumping in costs ${inWords(roll.danger)}`,
  ];
  return (
    <div class={classes("live-roll leaf", `tone-${roll.sum.tone}`)}>
      <h3>
        {nameOf(roll.hunter)}: {roll.sum.label}
      </h3>
      <SumLine sum={{ ...roll.sum, label: "" }} large={roll.live} />
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </div>
  );
}

/** A roll that settles at once would otherwise never be seen, nor on a phone what came of it. */
function Lately() {
  const { log, coming, view, table } = useHunt();
  // Not paced: lines arriving one by one would move the buttons under a thumb.
  const played = [...log, ...coming].filter((entry) => entry.voidable && !entry.voided);
  const latest = played.filter((entry) => entry.at === played.at(-1)?.at);
  const moments = [...new Set(played.map((entry) => entry.at))].slice(-2);
  const roll = played.findLast((entry) => entry.sums.length && moments.includes(entry.at));
  // The roll that ends the hunt is shown with the ending.
  const last = view.stage === "hunt" || roll?.at === moments.at(-1) ? roll?.sums.at(-1) : undefined;
  // A lesser roll stays one moment longer, beside what came of it. A 10+ is over at once.
  const sum = last?.tone === "good" && roll?.at !== moments.at(-1) ? undefined : last;
  const told = latest
    .slice(latest.findLastIndex((entry) => entry.sums.length) + 1)
    .filter(
      (entry) =>
        table.solo && entry.kind !== "speech" && !entry.routine && entry.text !== view.situation?.text,
    )
    .filter((entry) => entry.kind !== "scene" || view.stage !== "toast");
  if (view.creation || view.stage === "over" || (!sum && !told.length)) return null;
  return (
    <div class="lately">
      {roll && sum && (
        <SumLine key={entryKey(roll)} sum={view.hunters.length > 1 ? { ...sum, label: roll.text } : sum} />
      )}
      {told.map((entry) => (
        <p
          key={entryKey(entry)}
          class={classes(view.stage === "hunt" && "narrow-only", `told-${entry.kind}`)}
        >
          {entry.text.replaceAll(" → ", "\u00a0→\u00a0")}{" "}
        </p>
      ))}
    </div>
  );
}

function FaceFury() {
  const { view, offered, nameOf, table } = useHunt();
  const [announce, setAnnounce] = useDraft("announce", false);
  const offers = offered("face_fury", "burn");
  useDrawn(offers);
  const rollers = [...new Set(offers.map((offer) => offer.defaults.character))];
  const company = view.hunters.length > rollers.length && !table.solo;
  const args = { announce: announce && company };
  const of = (id: unknown, action: ActionId): Offer[] =>
    offers.filter((offer) => offer.defaults.character === id && is(offer, action));

  // The top line says why nobody can roll, and three dead buttons would only crowd out the live ones.
  if (!offers.some((offer) => offer.enabled)) return null;
  return (
    <>
      {rollers.map((id) => (
        <section class="stack fury" key={id}>
          <h2 class={view.situation && rollers.length === 1 ? "unseen" : "rubric"}>
            {rollers.length > 1 || view.dm ? `${nameOf(id)}: ` : ""}Face Fury
          </h2>
          <div class={classes("stat-buttons", view.situation ? "ways" : "columns")}>
            {of(id, "face_fury").map((offer) => {
              const stat = STATS.find((one) => one === offer.defaults.stat) ?? "body";
              return <Way key={stat} offer={offer} icon={STAT_ICONS[stat]} args={args} />;
            })}
          </div>
          <Offers offers={of(id, "burn")} args={args} />
        </section>
      ))}
      {company && rollers.length > 0 && (
        <Toggle
          label="Announce my rolls first"
          hint="So that others can Throw Sand."
          on={announce}
          onChange={setAnnounce}
        />
      )}
    </>
  );
}

/** One stat's button, with what its approach stands to win and to lose. */
function Way({ offer, icon, args }: { offer: Offer; icon: string; args: Args }) {
  const { reward, stake } = offer.figures ?? {};
  if (!stake) return <OfferButton offer={offer} icon={icon} args={args} quiet />;
  return (
    <OfferButton offer={offer} args={args} class="approach" quiet bare>
      <span class="approach-stat">
        <Icon of={icon} /> {offer.label}
      </span>
      <small class="approach-way">{offer.hint}</small>
      <small class="approach-terms">
        {reward && <span class="reward">{reward}</span>} <span class="stake">{stake}</span>
      </small>
      <OutcomeContext.Provider value={BANDS}>
        {offer.odds && <Odds odds={offer.odds} />}
      </OutcomeContext.Provider>
    </OfferButton>
  );
}

/** Named by the total, since with some approaches a 6− is no miss. */
const BANDS: Outcomes = {
  miss: { label: "6−", tone: "bad" },
  partial: { label: "7–9", tone: "mixed" },
  full: { label: "10+", tone: "good" },
};
