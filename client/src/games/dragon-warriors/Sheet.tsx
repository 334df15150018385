import { useEffect, useRef, useState } from "preact/hooks";
import { Details } from "../../characters/Details";
import type { CombatantView } from "../../generated/dragon-warriors";
import { useDrawn } from "../../table/drawn";
import { NEW_PANEL, ORDERS_PANEL, sheetPanel, useOffersOf } from "../../table/offerPanels";
import { Portrait } from "../../table/Portrait";
import { Dialog } from "../../ui/Dialog";
import { Offers } from "../../ui/Offer";
import { Meter } from "../../ui/Pips";
import { useSearch } from "../../ui/Search";
import { classes, counted, inWords, plain } from "../../ui/words";
import { Belongings } from "./Belongings";
import { Hand } from "./Card";
import { having, standing, useExpedition } from "./expedition";
import { Likeness } from "./Likeness";

export function Scores({ of }: { of: Record<string, number> }) {
  const { labels } = useExpedition().view;
  return (
    <dl class="scores">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{labels[name]}</dt>
          <dd>{plain(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** For a moment after HP changes, the class that shows which way. */
function useChange(hp = 0): string {
  const before = useRef(hp);
  const [change, setChange] = useState("");
  useEffect(() => {
    if (hp === before.current) return;
    setChange(hp < before.current ? "struck" : "mended");
    before.current = hp;
    const timer = setTimeout(() => setChange(""), 450);
    return () => clearTimeout(timer);
  }, [hp]);
  return change;
}

/** One line of the party or of the foes. A tap opens the whole sheet. */
function Combatant({ one }: { one: CombatantView }) {
  const { offered } = useExpedition();
  const [open, setOpen] = useState(false);
  const { numbers, condition } = one;
  const offers = [
    ...having(offered("equip", "set_orders", "claim"), "character", one.id),
    ...having(offered("give_rank", "reveal_foe", "dismiss_adventurer"), "target", one.id),
  ];
  const panels = [
    sheetPanel(one.id),
    `${ORDERS_PANEL}/${one.id}`,
    `${NEW_PANEL}/${one.id}`,
    `manage/${one.id}`,
  ];
  const fetched = useOffersOf(...(open ? panels : []));
  useDrawn(offers);
  const change = useChange(numbers?.hp);
  const marks = [...(standing(one) && numbers ? [] : [inWords(condition)]), ...one.marks];
  const health = numbers && (
    <span class={3 * numbers.hp <= numbers.full_hp ? "tone-bad" : "tone-good"}>
      <Meter label="HP" value={numbers.hp} of={numbers.full_hp} />
    </span>
  );
  const calling = one.profession && `${inWords(one.profession)}, rank ${one.rank}`;
  return (
    <li class={classes("combatant", change, one.due && "due", one.mine && "mine", !standing(one) && "down")}>
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Likeness id={one.id} profession={one.profession} name={one.name} emblem={one.emblem} />
        <span class="about">
          <span>
            {one.name}
            {one.mine && <span class="badge">you</span>}
            {marks.map((mark) => (
              <span class="badge" key={mark}>
                {mark}
              </span>
            ))}
          </span>
          {health}
          <small>
            {[
              calling,
              numbers && `ATT ${numbers.scores.attack}, DEF ${numbers.scores.defence}`,
              numbers?.magic,
              one.items.length > 0 && counted(one.items.length, "item"),
            ]
              .filter(Boolean)
              .join(" · ")}
          </small>
          {one.attackers.length > 0 && (
            <small>
              Facing{" "}
              {one.attackers
                .map(({ name, share }) => (share === null ? name : `${name} (DEF ${share})`))
                .join(", ")}
            </small>
          )}
        </span>
        <Hand kings={one.kings} />
      </button>
      {open && (
        <Dialog title={one.name} onClose={() => setOpen(false)}>
          <div class="described">
            <Portrait character={one.id} />
            <p>
              {calling && <b>{calling}. </b>}
              <i>{one.description}</i>
            </p>
          </div>
          {numbers ? (
            <>
              {health}
              <Scores of={numbers.characteristics} />
              <Scores of={numbers.scores} />
              <p>{[...numbers.gear, numbers.magic].filter(Boolean).join(" · ")}</p>
            </>
          ) : (
            <p>Only the Host knows its numbers.</p>
          )}
          <Belongings one={one} whole />
          <Details card={one} />
          {one.notes && <p class="note">{one.notes}</p>}
          {fetched && <Offers offers={offers} quiet />}
        </Dialog>
      )}
    </li>
  );
}

/** Your own HP, for a screen too narrow to keep the party in view. */
export function Vitals({ one: { name, numbers } }: { one: CombatantView }) {
  if (!numbers) return null;
  return (
    <div class={classes("vitals", 3 * numbers.hp <= numbers.full_hp ? "tone-bad" : "tone-good")}>
      <Meter label={`${name}’s HP`} value={numbers.hp} of={numbers.full_hp} />
    </div>
  );
}

export function Side({ title, those }: { title: string; those: CombatantView[] }) {
  const { shown, box, more } = useSearch(`Find among ${title.toLowerCase()}`, those, (one) => one.name);
  if (!those.length) return null;
  return (
    <section class="side">
      <h2 class="rubric">{title}</h2>
      {box}
      <ul>
        {shown.map((one) => (
          <Combatant key={one.id} one={one} />
        ))}
      </ul>
      {more}
    </section>
  );
}
