import skull from "icon:death-skull";
import banner from "icon:knight-banner";
import army from "icon:rally-the-troops";
import seal from "icon:wax-seal";
import dragon from "icon:wyvern";
import { useState } from "preact/hooks";
import { Details } from "../../characters/Details";
import type { ActionId, ForceView, Track } from "../../generated/war-and-dragons";
import { useDrawn } from "../../table/drawn";
import { NEW_PANEL, ORDERS_PANEL, sheetPanel, useOffersOf } from "../../table/offerPanels";
import { Portrait } from "../../table/Portrait";
import { Struck } from "../../table/Struck";
import { Dialog } from "../../ui/Dialog";
import { Emblem } from "../../ui/Emblem";
import { Icon } from "../../ui/Icon";
import { Likeness } from "../../ui/Likeness";
import { OfferButton, Offers } from "../../ui/Offer";
import { Meter, Pips } from "../../ui/Pips";
import { classes } from "../../ui/words";
import { Arrows } from "./Arrows";
import { useBattle } from "./battle";

const MOST_PIPS = 8;
const ON_THE_SHEET: ActionId[] = [
  "claim",
  "edit_force",
  "set_orders",
  "act_first",
  "disengage",
  "close_front",
  "remove_force",
];

export const emblemOf = (force: ForceView): string =>
  force.status === "dead" || force.dragon_fate === "dead" ? skull : force.dragon ? dragon : army;

/** The two hosts, facing each other across their orders. */
export function Field() {
  const { view } = useBattle();
  // Until the battle begins, every free force has its button to take command.
  useOffersOf(view.stage === "muster" && NEW_PANEL);
  return (
    <div class="hosts">
      {view.hosts.map((host) => (
        <section key={host.side} class={`host side-${host.side}`} aria-label={host.name}>
          <h3>
            <Icon of={banner} /> {host.name}
          </h3>
          {host.forces.map((force) => (
            <ForceCard key={force.id} force={force} />
          ))}
          {host.defence_spent && <small>Prepared defence spent</small>}
        </section>
      ))}
      <Arrows />
    </div>
  );
}

function ForceCard({ force }: { force: ForceView }) {
  const { view, offeredFor, forces, isStaff } = useBattle();
  const [open, setOpen] = useState(false);
  useDrawn(offeredFor(force.id, ...ON_THE_SHEET));
  const claim = offeredFor(force.id, "claim").find((offer) => offer.likely || view.stage === "muster");
  const target = forces.find((other) => other.id === force.target);
  const numbers = [
    force.status === "fighting" && `${force.attack}d6`,
    force.place > 0 && `Defence ${force.defence}`,
  ];
  return (
    <article
      class={classes(
        "force",
        force.mine && !isStaff && "mine",
        !force.place && "out",
        force.awaited && "owed",
      )}
      data-force={force.id}
    >
      <button type="button" class="force-head bare" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Struck left={force.tracks.reduce((sum, { left }) => sum + left, 0)}>
          <Portrait character={force.id}>
            <Face force={force} />
          </Portrait>
        </Struck>
        <span>
          <b>{force.name}</b>
          <small class={force.dragon ? "mount" : undefined}>
            {force.dragon ? `on ${force.dragon}` : `${force.men.toLocaleString("en-GB")} men`}
          </small>
        </span>
      </button>
      <div class="force-tracks">
        {force.tracks.map((track) => (
          <Gauge key={track.label} {...track} />
        ))}
      </div>
      <small class="force-facts">
        {[numbers.filter(Boolean).join(" · "), ...force.traits].filter(Boolean).map((fact) => (
          <span key={fact}>{fact}</span>
        ))}
      </small>
      {target && <span class="unseen">Attacked {target.name}</span>}
      {force.marks.length > 0 && <small class="price">{force.marks.join(" · ")}</small>}
      {force.last_roll && <small class="force-roll">Rolled {force.last_roll}</small>}
      <div class="force-state">
        {force.ordered ? (
          <span class="sealed">
            <Icon of={seal} /> {force.order ? `To ${force.order.text}` : "Orders in"}
          </span>
        ) : (
          force.awaited && <span class="badge">Awaited</span>
        )}
        {!claim && <small>{force.mine && !isStaff ? "You" : force.commander}</small>}
      </div>
      {claim && (
        <OfferButton offer={claim} quiet={!claim.likely}>
          Command<span class="unseen"> {force.name}</span>
        </OfferButton>
      )}
      {open && <SheetDialog force={force} onClose={() => setOpen(false)} />}
    </article>
  );
}

function Face({ force }: { force: ForceView }) {
  if (force.dragon) return <Likeness name={force.dragon} slain={force.dragon_fate === "dead"} />;
  return <Emblem name={force.status === "dead" ? "" : force.emblem} otherwise={emblemOf(force)} />;
}

function Gauge({ label, left, full }: Track) {
  if (full > MOST_PIPS) return <Meter label={label} value={left} of={full} />;
  return (
    <span class="gauge">
      <span aria-hidden="true">{label}</span>
      <Pips label={label} value={left} of={full} />
    </span>
  );
}

function SheetDialog({ force, onClose }: { force: ForceView; onClose: () => void }) {
  const { offeredFor, presides, open } = useBattle();
  useOffersOf(sheetPanel(force.id), `${ORDERS_PANEL}/${force.id}`, `${NEW_PANEL}/${force.id}`);
  const numbers = {
    ...force.scores,
    Attack: `${force.attack}d6`,
    Defence: force.defence,
    Favors: force.favors,
  };
  return (
    <Dialog title={force.dragon ? `${force.name} on ${force.dragon}` : force.name} onClose={onClose}>
      <div class="row force-portrait">
        <Portrait character={force.id}>{force.dragon && <Face force={force} />}</Portrait>{" "}
        <small>
          Played by {force.commander}. {force.place > 0 && `Number ${force.place} in the order of the round.`}
        </small>
      </div>
      <dl class="scores">
        {Object.entries(numbers).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p>{[...force.marks, ...force.traits, force.ruthless && "Ruthless"].filter(Boolean).join(" · ")}</p>
      {force.other_skills && <p>{force.other_skills}</p>}
      <Details card={force} />
      <Offers offers={offeredFor(force.id, ...ON_THE_SHEET)} quiet onDone={onClose} />
      {presides && (
        <button
          type="button"
          onClick={() => {
            onClose();
            open("correct");
          }}
        >
          Correct a number
        </button>
      )}
    </Dialog>
  );
}
