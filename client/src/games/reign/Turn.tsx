import hood from "icon:hood";
import quill from "icon:quill-ink";
import run from "icon:run";
import shield from "icon:shield";
import { useEffect, useRef } from "preact/hooks";
import type { ActionId } from "../../generated/reign";
import { offerKey } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { sheetPanel, useOffersOf } from "../../table/offerPanels";
import { PanelDrawer } from "../../ui/Drawers";
import { Chips } from "../../ui/Fields";
import { OfferButton, Offers, WordsBox } from "../../ui/Offer";
import { classes } from "../../ui/words";
import { placingPanel, useFight } from "./fight";
import { Surrender } from "./Surrender";

const ANSWERS: ActionId[] = [
  "answer_surrender",
  "plead",
  "rule_on_kill",
  "decide_fate",
  "answer_skill",
  "answer_order",
];

const ON_A_TURN: ActionId[] = [
  "fight_on",
  "run_on",
  "attack",
  "retreat",
  "ambush",
  "defense",
  "move",
  "describe",
];

/** Whatever this seat is being asked. A lone likely roll is left to the dock, under the thumb. */
export function Questions() {
  const { offered, view, staff, fighter, table } = useFight();
  // A campaign's duel has no muster, so a companion's part is chosen here.
  const keepers =
    table.campaign && !staff && view.stage === "initiative"
      ? view.ladder.flatMap((rung) => fighter(rung.id) ?? []).filter((who) => who.mine && who.companion)
      : [];
  useOffersOf(...keepers.map((who) => placingPanel(who.id)));
  const panel = useRef<HTMLDivElement>(null);
  const rolls = offered("oppose", "let_go");
  const docked = rolls.filter((offer) => offer.likely).length === 1;
  const answers = offered(...ANSWERS).filter((offer) => !view.open_roll || offer.enabled);
  const first = answers[0]?.defaults.question;
  const asked = [
    ...rolls.filter((offer) => !(docked && offer.likely)),
    ...answers.filter((offer) => offer.defaults.question === first),
  ];
  // Staff's buttons for a whole skirmish would bury the page, so theirs stay on the sheets.
  const few = !staff || view.ladder.length === 2;
  const declining = offered("stand_aside").filter(
    (offer) => view.stage === "initiative" && few && fighter(offer.defaults.character)?.mine,
  );
  useDrawn(offered(...ANSWERS));
  useEffect(() => {
    panel.current?.scrollIntoView({ block: "nearest" });
  }, [asked[0]?.defaults.question]);
  return (
    <>
      {asked.length > 0 && (
        <div ref={panel} class="stack question">
          <Offers offers={asked} />
          {asked.some((offer) => "words" in offer.defaults) && <WordsBox />}
        </div>
      )}
      {keepers.length > 0 && <Offers offers={offered("set_companion")} />}
      <Offers offers={offered("use_foresight")} class={classes("offers", view.climb && "foresight tray")} />
      <Offers offers={offered("roll_initiative").filter((offer) => !offer.likely)} />
      {view.stage === "initiative" && <Offers offers={[...offered("narrate_order"), ...declining]} />}
    </>
  );
}

type Props = { targets: string[]; target?: string; onAim: (id: string) => void };

export function Turn({ targets, target, onAim }: Props) {
  const { view, offered, offeredFor, nameOf, fighter, staff } = useFight();
  const attacks = offered("attack").filter((offer) => offer.defaults.target === target);
  const [attack, ...otherAttacks] = attacks;
  const [retreat, ...otherRetreats] = offered("retreat");
  const ambushes = offered("ambush");
  const ambush = ambushes.find((offer) => String(offer.defaults.targets) === target);
  const group = ambushes.filter((offer) => (offer.defaults.targets as string[]).length > 1 && offer.enabled);
  const [move] = offered("move");
  const hide = view.may_hide && move?.enabled ? move : undefined;
  const [defense] = offered("defense");
  const acting = Boolean(defense?.enabled);
  const onward = offered("fight_on", "run_on").find(
    ({ action, defaults }) => action === "run_on" || defaults.target === target,
  );
  // The attack on the chosen target is left to the dock, unless the aim is to get away.
  const docked = [onward, retreat?.likely ? retreat : undefined, attack].find((offer) => offer?.enabled);
  useDrawn(offered(...ON_A_TURN).filter((offer) => offer !== docked));
  const blows = offered("describe").filter((offer) => fighter(offer.defaults.character)?.mine);
  const others = [...otherAttacks, ...otherRetreats, ...offeredFor(view.turn, "move", "propose_skill")];
  return (
    <>
      <div class={classes("stack choices", acting && !staff && "tray")}>
        {acting && targets.length > 1 && (
          <Chips
            label="Target"
            choices={targets.map((id) => ({ value: id, label: nameOf(id), hint: "" }))}
            chosen={[target]}
            onPick={(id) => onAim(String(id))}
          />
        )}
        <div class="offers pairs actions">
          {acting && attack && attack !== docked && (
            <OfferButton offer={attack} class={classes(docked?.action !== "fight_on" && "undocked")}>
              {docked?.action === "fight_on" ? "Attack once" : "Attack"}
            </OfferButton>
          )}
          {acting && defense && <OfferButton offer={defense} icon={shield} />}
          {acting && retreat && retreat !== docked && (
            <OfferButton offer={retreat} icon={run}>
              {docked?.action === "run_on" ? "Retreat once" : retreat.label}
            </OfferButton>
          )}
          <Surrender />
        </div>
      </div>
      <div class="offers pairs actions">
        {!staff &&
          blows.map((offer) => (
            <OfferButton key={offerKey(offer)} offer={offer} icon={quill} brief={blows.length < 2} />
          ))}
        {acting && ambush && !hide && <OfferButton offer={ambush} icon={hood} />}
        {acting && hide && (
          <OfferButton offer={hide} args={{ aim: "hide" }} icon={hood} brief>
            <span>
              Hide<small>A free move, to set up an Ambush.</small>
            </span>
          </OfferButton>
        )}
        {acting && group.map((offer) => <OfferButton key={offerKey(offer)} offer={offer} icon={hood} />)}
      </div>
      {acting && <WordsBox label="Your intent" placeholder="Optional. The defender tells the outcome." />}
      {acting && view.turn && (
        <PanelDrawer title="Move, or use another Skill" panel={sheetPanel(view.turn)}>
          <Offers offers={others} />
        </PanelDrawer>
      )}
      {staff && blows.length > 0 && (
        <details>
          <summary>Blows to describe ({blows.length})</summary>
          <Offers offers={blows} icon={quill} />
        </details>
      )}
    </>
  );
}
