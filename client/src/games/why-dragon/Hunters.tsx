import { Details } from "../../characters/Details";
import type { ActionId, HunterView } from "../../generated/why-dragon";
import { offerKey } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { NEW_PANEL, SHEET_PANEL, useOffersOf } from "../../table/offerPanels";
import { Portrait } from "../../table/Portrait";
import { PanelDrawer } from "../../ui/Drawers";
import { OfferButton, Offers } from "../../ui/Offer";
import { Flame, Pips } from "../../ui/Pips";
import { useSearch } from "../../ui/Search";
import { classes, inWords, listed, signed } from "../../ui/words";
import { Glance } from "./Glance";
import { mayTurnRoll, STATS, standing, useHunt } from "./hunt";

export function Pyre({ hunter }: { hunter: HunterView }) {
  const { view } = useHunt();
  return <Pips label="Pyre" value={hunter.pyre} of={view.most_pyre} mark={(lit) => <Flame lit={lit} />} />;
}

/** A label and not a sentence, since a Goal may be any words at all. */
export function Goal({ hunter }: { hunter: HunterView }) {
  return hunter.relinquished ? (
    <span>Goal given up: {hunter.goal}</span>
  ) : (
    <span class="goal">Goal: {hunter.goal}</span>
  );
}

export function Standing({ hunter }: { hunter: HunterView }) {
  return (
    <>
      {standing(hunter).map((mark) => (
        <span class="badge" key={mark}>
          {mark}
        </span>
      ))}
    </>
  );
}

/** Your Goal and your Pyre, which never scroll out of sight. */
export function Vitals({ hunter }: { hunter: HunterView }) {
  return (
    <div class="vitals">
      <Portrait character={hunter.id} />
      <p>
        <b>{hunter.name}</b> <Goal hunter={hunter} />
        <Standing hunter={hunter} />
      </p>
      <span class="xp">{hunter.xp} XP</span>
      <Pyre hunter={hunter} />
      <Glance />
    </div>
  );
}

export function Stats({ of }: { of: Record<(typeof STATS)[number], number> }) {
  return (
    <span class="stats">
      {STATS.map((stat) => (
        <span key={stat}>
          {inWords(stat)} <b>{signed(of[stat])}</b>{" "}
        </span>
      ))}
    </span>
  );
}

export function Party() {
  const { view, you, open, offered } = useHunt();
  const { shown, box, more } = useSearch("Find a Hunter", view.hunters, (hunter) => hunter.name);
  if (!view.hunters.length && !view.dm) return null;
  return (
    <section class="stack company">
      <h2 class="rubric">The Hunters</h2>
      {offered("call_roll").some((call) => call.enabled) && (
        <small class="calling">Tap a stat to call for a roll.</small>
      )}
      {box}
      {view.hunters.length ? (
        <ul class="party">
          {shown.map((hunter) => (
            <Hunter key={hunter.id} hunter={hunter} />
          ))}
        </ul>
      ) : (
        you.role === "referee" && (
          <button type="button" class="primary summons" onClick={() => open("invite")}>
            Invite your players
          </button>
        )
      )}
      {more}
    </section>
  );
}

function Keepsakes({ hunter }: { hunter: HunterView }) {
  const names = useHunt().view.keepsakes[hunter.id];
  return names ? <small>Carries {listed(names)}.</small> : null;
}

function Hunter({ hunter }: { hunter: HunterView }) {
  const { view, offered } = useHunt();
  const about = (...actions: ActionId[]) =>
    offered(...actions).filter(({ defaults }) => defaults.hunter === hunter.id);
  const calls = about("call_roll");
  useDrawn(calls);
  const rulings = [
    ...about("mark_hunter", "land_consumed").filter(({ defaults }) => defaults.mark !== "fled"),
    ...about("give_spotlight").filter((offer) => !offer.likely),
  ];
  return (
    <li class={classes("hunter", (hunter.out || hunter.fate !== "none" || hunter.fled) && "fallen")}>
      <div class="row spread">
        <h3>
          <Portrait character={hunter.id} /> {hunter.name}
        </h3>
        <span class="tracks">
          <span class="xp">{hunter.xp} XP</span>
          <Pyre hunter={hunter} />
        </span>
      </div>
      <p>
        {hunter.hunter_class && `${hunter.hunter_class} · `}
        <Goal hunter={hunter} />
        <Standing hunter={hunter} />
        {view.spotlight === hunter.id && <span class="badge">In the spotlight</span>}
        {view.dm?.least_spotlight === hunter.id && <span class="badge">Fewest rolls</span>}
      </p>
      <Details card={hunter} />
      {hunter.kept.length > 0 && <Kept hunter={hunter} />}
      {hunter.why && (
        <small>
          <i>“{hunter.why}”</i>
        </small>
      )}
      {calls.some((call) => call.enabled) ? (
        <fieldset class="calls columns" aria-label={`Call on ${hunter.name} to roll`}>
          {calls.map((call) => {
            const stat = STATS.find((one) => one === call.defaults.roll);
            return (
              <OfferButton key={offerKey(call)} offer={call}>
                {inWords(stat ?? "burn")} {signed(stat ? hunter[stat] : hunter.pyre)}
              </OfferButton>
            );
          })}
        </fieldset>
      ) : (
        <Stats of={hunter} />
      )}
      <Offers offers={rulings} />
      <Keepsakes hunter={hunter} />
    </li>
  );
}

/** The pieces of earlier Dragons that a campaign's Hunter carries. */
function Kept({ hunter }: { hunter: HunterView }) {
  return (
    <details class="kept">
      <summary>Keeps {listed([...new Set(hunter.kept.map((piece) => piece.name))])}</summary>
      {hunter.kept.map(({ name, kind, text }, place) => (
        <p key={place}>
          <b>{name}</b>, a {inWords(kind)}. <small>{text}</small>
        </p>
      ))}
    </details>
  );
}

/** A Hunter who comes to a campaign's next hunt with their Goal behind them is asked before the first roll. */
function useNewGoals() {
  const { offered, view } = useHunt();
  if (view.dm || view.hunters.some((hunter) => hunter.rolls)) return [];
  const seekers = view.hunters.filter((hunter) => hunter.seeks_goal).map((hunter) => hunter.id);
  return offered("take_goal").filter(({ defaults }) => seekers.includes(String(defaults.character)));
}

export function NewGoal() {
  return <Offers class="offers turn" offers={useNewGoals()} />;
}

/** What a Hunter can do apart from rolling. */
export function OwnMoves() {
  const { offered, view, mine } = useHunt();
  const newGoals = useNewGoals();
  const moves = [
    ...offered("bellow", "adapt_bellow", "claim_goal_xp"),
    ...offered("take_goal").filter((offer) => !newGoals.includes(offer)),
    ...offered("relinquish").filter((offer) => !mayTurnRoll(view, offer)),
    ...offered("level_up")
      .filter(() => !view.resting)
      .slice(0, 1),
  ];
  useDrawn(offered("level_up", "relinquish", "ask_to_adapt"));
  return (
    <>
      {moves.length > 0 && (
        <section class="stack">
          <h2 class="rubric">Your other moves</h2>
          <Offers offers={moves} />
        </section>
      )}
      {(mine.length > 0 || offered("ask_to_adapt").length > 0) && (
        <Sheets title="Your sheet, and more" more={["ask_to_adapt"]} />
      )}
    </>
  );
}

/** The drawer for rewording Hunters, and for adding one. */
export function Sheets({ title, more = [] }: { title: string; more?: ActionId[] }) {
  return (
    <PanelDrawer title={title} panel={SHEET_PANEL}>
      <SheetOffers more={more} />
    </PanelDrawer>
  );
}

function SheetOffers({ more }: { more: ActionId[] }) {
  const { offered, view } = useHunt();
  useOffersOf(NEW_PANEL);
  const claims = offered("claim").filter((offer) => !offer.likely);
  const adding = view.creation ? [] : offered("take_hunter", "create_hunter");
  return <Offers offers={[...offered("edit_hunter", ...more), ...adding, ...claims]} quiet />;
}
