import type { Offer } from "../../generated/protocol";
import type { ActionId, ForceView } from "../../generated/war-and-dragons";
import { offerKey, useDraft } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { ORDERS_PANEL, useOffersOf } from "../../table/offerPanels";
import { Chips, Toggle } from "../../ui/Fields";
import { OfferButton, Offers, WordsBox } from "../../ui/Offer";
import { classes } from "../../ui/words";
import { useBattle } from "./battle";
import { emblemOf } from "./Field";

const OWN: ActionId[] = ["give_order", "request_defence", "request_front"];

/** What this seat can have its forces do, one force at a time. */
export function Command() {
  const { view, mine, offered, offeredFor, isStaff } = useBattle();
  const [picked, pick] = useDraft("force", "");
  const mustering = view.stage === "muster";
  useDrawn(offered(...OWN));
  useOffersOf(mustering && mine.length > 0 && ORDERS_PANEL);
  const able = mine.filter(({ id }) => offeredFor(id, ...OWN).length);
  const force = able.find(({ id }) => id === picked) ?? able.find(({ ordered }) => !ordered) ?? able[0];
  if (!force) {
    const flights = offered("flee_now");
    // A ladder waits for its player, so there is no hurry, and the thumb belongs to the question.
    const pinned = !isStaff && !view.climb && flights.some(({ enabled }) => enabled);
    return <Offers class={classes("offers way-out", pinned && "tray")} offers={flights} quiet />;
  }
  // With no Staff, a campaign's battle takes preparations beside its first orders.
  const preparations = mustering ? [] : offeredFor(force.id, "request_defence", "request_front");
  const owing = able.some(({ ordered }) => !ordered);
  // Whoever climbs a ladder has few forces, and must see the field while ordering them.
  const compact = able.length === 1 || (view.climb !== null && !isStaff);
  const body = (
    <>
      {able.length > 1 && (
        <Chips
          label="Force"
          choices={able.map(({ id, name, ordered }) => ({
            value: id,
            label: name,
            hint: ordered ? "sealed" : "",
          }))}
          chosen={[force.id]}
          onPick={(id) => pick(String(id))}
        />
      )}
      {preparations.length > 0 && (
        <Offers class="offers pairs" offers={preparations.filter(({ enabled }) => enabled)} />
      )}
      {mustering ? (
        <Offers offers={offeredFor(force.id, ...OWN, "set_orders")} />
      ) : (
        <Orders
          key={force.id}
          force={force}
          pinned={compact && owing}
          named={compact && able.length > 1}
          onDone={() => pick("")}
        />
      )}
    </>
  );
  if (mustering && isStaff) {
    return (
      <details>
        <summary>Prepare your own forces</summary>
        <div class="stack" data-actions={OWN.join(" ")}>
          {body}
        </div>
      </details>
    );
  }
  return (
    <section
      class={classes("stack command", compact ? "single" : owing && "owing")}
      data-actions={OWN.join(" ")}
    >
      <h2 class="rubric">{mustering ? "Prepare in secret" : `Orders for ${force.name}`}</h2>
      <Offers offers={offered("prepare_and_begin").filter(({ likely }) => !likely)} />
      <Offers offers={offered("open_front", "order_all")} quiet />
      {body}
    </section>
  );
}

type OrdersProps = { force: ForceView; pinned: boolean; named: boolean; onDone: () => void };

function Orders({ force, pinned, named, onDone }: OrdersProps) {
  const { view, forces, offered, offeredFor, send } = useBattle();
  // A switch holds for one round. Left on, it would ground a dragon in the next battle.
  const moment = `${view.title} ${view.round}`;
  const [landing, setLanding] = useDraft(`landing.${force.id}`, { moment: "", on: false });
  const wantsLanded = landing.moment === moment ? landing.on : force.landed;
  const [wish, setWish] = useDraft(`favoring.${force.id}`, { moment: "", on: false });
  const all = offeredFor(force.id, "give_order");
  const flies = Boolean(force.dragon) && force.status === "fighting";
  const favored = all.filter(({ defaults }) => defaults.favor);
  const helps = ({ defaults }: Offer) => favored.some((other) => other.defaults.order === defaults.order);
  const isSealed = ({ defaults }: Offer) =>
    force.order?.kind === defaults.order && force.order?.target === defaults.target;

  // A switch that bears on the sealed order shows that order, and seals it again when it is changed.
  const standing = all.find(isSealed);
  const landedOrder = standing && force.order?.kind !== "flee" ? force.order : null;
  const favorOrder = standing && helps(standing) ? force.order : null;
  const landed = flies && (landedOrder?.landed ?? wantsLanded);
  const wanted = wish.moment === moment ? wish.on : favored.some(({ likely }) => likely);
  const favor = favored.length > 0 && (favorOrder?.favor ?? wanted);
  // Taking the offer again so soon after sealing it would be dropped as a double tap.
  const reseal = (change: { landed: boolean } | { favor: boolean }) =>
    standing &&
    send(standing.action, {
      ...standing.defaults,
      landed: force.order?.landed,
      favor: force.order?.favor,
      ...change,
    });
  const land = (on: boolean) => {
    setLanding({ moment, on });
    if (landedOrder) reseal({ landed: on });
  };
  const spend = (on: boolean) => {
    setWish({ moment, on });
    if (favorOrder) reseal({ favor: on });
  };
  const shown = all.filter((offer) => offer.defaults.favor === (favor && helps(offer)));

  const button = (offer: Offer) => {
    const { order, target } = offer.defaults;
    const foe = forces.find(({ id }) => id === target);
    const sealed = isSealed(offer);
    return (
      <OfferButton
        key={offerKey(offer)}
        offer={offer}
        icon={foe && emblemOf(foe)}
        args={{ landed }}
        class={classes(sealed && "chosen")}
        onDone={onDone}
      >
        {order === "attack" && foe
          ? `Attack ${foe.dragon_fate === "unbeaten" && foe.dragon ? foe.dragon : foe.name}`
          : offer.label}
        {sealed && <span class="badge">sealed</span>}
      </OfferButton>
    );
  };

  // When it is advised, it is left to the dock, and the other orders wait below the field.
  const onward = offered("fight_on");
  const advised = onward.some(({ likely }) => likely);
  const others = shown.filter(({ defaults }) => !defaults.target);
  const waysOut = <div class="targets way-out">{others.map(button)}</div>;
  const attacks = <div class="targets">{shown.filter(({ defaults }) => defaults.target).map(button)}</div>;
  // On a ladder the tray must leave both hosts in sight, so it holds only the kind of order that is advised.
  const [first, second] =
    view.climb && others.some(({ likely }) => likely) ? [waysOut, attacks] : [attacks, waysOut];

  return (
    <>
      {!advised && <Offers offers={onward} class="offers onward" />}
      <div class={classes("stack", pinned && !advised && "tray")}>
        {named && <b class="narrow-only">Orders for {force.name}</b>}
        <div class="row options">
          {flies && (
            <Toggle
              label={view.climb ? "Land to fight" : "Fight from the ground"}
              hint={landed ? "No fall, but any army can reach you." : undefined}
              on={landed}
              onChange={land}
            />
          )}
          {favored.length > 0 && (
            <Toggle
              label="Spend a Favor"
              hint={`Dice ×${view.sheet_rules.favor_multiplier} · ${force.favors} left`}
              on={favor}
              onChange={spend}
            />
          )}
        </div>
        {first}
        {!view.climb && second}
      </div>
      {view.climb && second}
      {force.ordered && <small>You can change this until the round is resolved.</small>}
      <WordsBox placeholder="Optional: told when orders are revealed" />
    </>
  );
}
