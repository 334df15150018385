import type { Offer } from "../../generated/protocol";
import type { ForceView } from "../../generated/war-and-dragons";
import { Chips, Toggle } from "../../parts/Fields";
import { OfferButton, Offers, WordsBox } from "../../parts/Offer";
import { offerKey, useDraft } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { classes } from "../../words";
import { useBattle } from "./battle";
import { emblemOf } from "./Field";

const OWN = ["give_order", "request_defence", "request_front"];

/** What this seat can have its forces do, one force at a time. */
export function Command() {
  const { view, mine, offered, offeredFor, isStaff } = useBattle();
  const [picked, pick] = useDraft("force", "");
  useDrawn(offered(...OWN));
  const able = mine.filter(({ id }) => offeredFor(id, ...OWN).length);
  const force = able.find(({ id }) => id === picked) ?? able.find(({ ordered }) => !ordered) ?? able[0];
  if (!force)
    return <Offers class={classes("offers", !isStaff && "way-out")} offers={offered("flee_now")} quiet />;
  const mustering = view.stage === "muster";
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
      {mustering ? (
        <Offers offers={offeredFor(force.id, ...OWN, "set_orders")} />
      ) : (
        <Orders key={force.id} force={force} onDone={() => pick("")} />
      )}
    </>
  );
  if (mustering && isStaff) {
    return (
      <details>
        <summary>Prepare your own forces</summary>
        <div class="stack">{body}</div>
      </details>
    );
  }
  return (
    <section class={classes("stack command", able.length === 1 && "single")}>
      <h2 class="rubric">{mustering ? "Prepare in secret" : `Orders for ${force.name}`}</h2>
      <Offers offers={offered("open_front", "order_all")} quiet />
      {body}
    </section>
  );
}

function Orders({ force, onDone }: { force: ForceView; onDone: () => void }) {
  const { view, forces, offeredFor } = useBattle();
  const [landed, setLanded] = useDraft(`landed.${force.id}`, force.landed);
  const [favorRound, setFavorRound] = useDraft(`favor.${force.id}`, 0);
  const all = offeredFor(force.id, "give_order");
  const flies = Boolean(force.dragon) && force.status === "fighting";
  const favored = all.filter(({ defaults }) => defaults.favor);
  const favor = favorRound === view.round && favored.length > 0;
  const helps = ({ defaults }: Offer) => favored.some((other) => other.defaults.order === defaults.order);
  const shown = all.filter((offer) => offer.defaults.favor === (favor && helps(offer)));

  const button = (offer: Offer) => {
    const { order, target } = offer.defaults;
    const foe = forces.find(({ id }) => id === target);
    const sealed = force.order?.kind === order && force.order?.target === target;
    return (
      <OfferButton
        key={offerKey(offer)}
        offer={offer}
        icon={foe && emblemOf(foe)}
        args={{ landed: flies && landed }}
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

  return (
    <>
      <div class="row options">
        {flies && (
          <Toggle
            label="Fight from the ground"
            hint={landed ? "No fall, but any army can reach you." : undefined}
            on={landed}
            onChange={setLanded}
          />
        )}
        {favored.length > 0 && (
          <Toggle
            label={`Spend a Favor (${force.favors} left)`}
            hint={favor ? `It multiplies the dice by ${view.sheet_rules.favor_multiplier}.` : undefined}
            on={favor}
            onChange={(on) => setFavorRound(on ? view.round : 0)}
          />
        )}
      </div>
      <div class="targets">{shown.filter(({ defaults }) => defaults.target).map(button)}</div>
      <div class="targets way-out">{shown.filter(({ defaults }) => !defaults.target).map(button)}</div>
      {force.ordered && <small>To change anything, tap an order again before the round is resolved.</small>}
      <WordsBox placeholder="Optional: told when orders are revealed" />
    </>
  );
}
