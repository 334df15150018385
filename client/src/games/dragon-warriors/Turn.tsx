import { useEffect, useRef, useState } from "preact/hooks";
import type { ActionId, CombatantView } from "../../generated/dragon-warriors";
import type { Offer } from "../../generated/protocol";
import { useDrawn } from "../../table/drawn";
import { PanelDrawer } from "../../ui/Drawers";
import { Chips } from "../../ui/Fields";
import { OfferButton, Offers, WordsBox } from "../../ui/Offer";
import { Stepper } from "../../ui/Stepper";
import { classes, plain } from "../../ui/words";
import { choiceOf, having, standing, useExpedition } from "./expedition";
import { Likeness } from "./Likeness";

const DEEDS: ActionId[] = [
  "strike",
  "shoot",
  "all_out",
  "fight_on",
  "cast",
  "use_feat",
  "use_item",
  "breathe",
  "improvise",
  "flee",
  "hold_back",
];

/** Who acts when, by Reflexes. */
export function Order() {
  const { view, find } = useExpedition();
  if (!view.fight) return null;
  return (
    <ol class="order" aria-label={`Order of round ${view.fight.round}`}>
      <li class="round">Round {view.fight.round}</li>
      {view.fight.order
        .flatMap((id) => find(id) ?? [])
        .filter(standing)
        .map((one) => (
          <li
            key={one.id}
            class={classes(one.due && "due", one.acted && "acted", !one.profession && "foe")}
            aria-current={one.due}
            title={one.name}
          >
            <Likeness id={one.id} profession={one.profession} name={one.name} emblem={one.emblem} />
            <span class={one.due ? "" : "unseen"}>{one.name}</span>
          </li>
        ))}
      {view.fight.conditions.length > 0 && <li class="conditions">{view.fight.conditions.join(" · ")}</li>}
    </ol>
  );
}

export function Turn() {
  const { view, offered, everyone } = useExpedition();
  const deeds = offered(...DEEDS);
  const splits = offered("split_defence");
  const actors = everyone.filter(({ id }) => having(deeds, "character", id).length);
  useDrawn([...deeds, ...splits]);
  return (
    <>
      <Offers offers={offered("draw", "judge_death", "apply_spell")} />
      <Offers offers={offered("redraw")} />
      <Offers offers={offered("let_stand")} quiet />
      {actors.map((one) => {
        const own = <Deeds key={one.id} one={one} offers={having(deeds, "character", one.id)} />;
        if (view.fight && actors.length === 1) return own;
        return (
          <PanelDrawer
            key={one.id}
            title={`${one.name}’s ${view.fight ? "turn" : one.numbers?.magic ? "magic" : "items"}`}
            panel={`turn/${one.id}`}
          >
            {own}
          </PanelDrawer>
        );
      })}
      {((view.fight && actors.length > 0) || offered("draw").length > 0) && (
        <WordsBox label="In your own words" placeholder="Optional" />
      )}
      {everyone.flatMap((one) =>
        having(splits, "character", one.id).map((offer) => (
          <Split key={`${one.id} ${offer.defaults.shares}`} one={one} offer={offer} />
        )),
      )}
    </>
  );
}

/** Choose a target, then what to do to it. */
function Deeds({ one, offers }: { one: CombatantView; offers: Offer[] }) {
  const { everyone } = useExpedition();
  const [picked, pick] = useState<unknown>();
  const aimed = offers.filter((offer) => offer.defaults.target);
  const isEnemy = (other: CombatantView) => !other.profession !== !one.profession;
  const targets = everyone.filter(({ id }) => having(aimed, "target", id).length);
  const groups = [targets.filter(isEnemy), targets.filter((other) => !isEnemy(other))];
  const suggested = aimed.find((offer) => offer.likely)?.defaults.target ?? groups.flat()[0]?.id;
  const target = targets.some(({ id }) => id === picked) ? picked : suggested;
  const unaimed = offers.filter((offer) => !aimed.includes(offer));
  const leading = unaimed.filter((offer) => ["breathe", "use_feat"].includes(offer.action) || offer.likely);
  const first = (a: Offer, b: Offer) =>
    Number(b.likely ?? 0) - Number(a.likely ?? 0) || +b.enabled - +a.enabled;
  const panel = useRef<HTMLDivElement>(null);
  // A phone keeps the targets to one row, which may hide the chosen one. Only that row is scrolled.
  useEffect(() => {
    const chip = panel.current?.querySelector(".chips > [aria-pressed=true]");
    const row = chip?.parentElement;
    if (!chip || !row) return;
    const [inner, outer] = [chip.getBoundingClientRect(), row.getBoundingClientRect()];
    row.scrollLeft += Math.max(0, inner.right - outer.right) + Math.min(0, inner.left - outer.left);
  }, [target, targets.length]);
  return (
    <div
      ref={panel}
      class="stack deeds"
      data-actions={[...new Set(aimed.map(({ action }) => action))].join(" ")}
    >
      <Offers offers={leading} />
      {targets.length > 1 && (
        <Chips
          label="Target"
          choices={groups
            .flat()
            .map(({ id, name, numbers, condition }) =>
              choiceOf(id, name, numbers ? `HP ${plain(numbers.hp)}/${numbers.full_hp}` : condition),
            )}
          chosen={[target]}
          onPick={pick}
        />
      )}
      <Offers offers={having(aimed, "target", target).toSorted(first)} />
      <Offers class="offers lesser" offers={unaimed.filter((offer) => !leading.includes(offer))} />
    </div>
  );
}

function Split({ one, offer }: { one: CombatantView; offer: Offer }) {
  const present = offer.defaults.shares as number[];
  const [shares, setShares] = useState(present);
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  const left = sum(present) - sum(shares);
  return (
    <details>
      <summary>
        {one.name}’s DEFENCE is split {present.join(" / ")}
      </summary>
      <div class="stack">
        {shares.map((share, place) => {
          const name = one.attackers[place]?.name;
          return (
            <div class="row spread" key={name}>
              <span>Against {name}</span>
              <Stepper
                label={`DEFENCE against ${name}`}
                value={share}
                least={0}
                most={share + left}
                onChange={(value) => setShares(shares.with(place, value))}
              />
            </div>
          );
        })}
        <OfferButton offer={offer} args={{ shares }}>
          {left ? `${left} still to share out` : "Split it so"}
        </OfferButton>
      </div>
    </details>
  );
}
