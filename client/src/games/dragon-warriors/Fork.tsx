import sign from "icon:direction-signs";
import type { WayView } from "../../generated/dragon-warriors";
import { useDrawn } from "../../table/drawn";
import { Emblem } from "../../ui/Emblem";
import { Icon } from "../../ui/Icon";
import { OfferButton } from "../../ui/Offer";
import { classes, listed } from "../../ui/words";
import { having, useExpedition } from "./expedition";

/** The ways on, with what each needs or costs, and who wants it. */
export function Fork({ ways }: { ways: WayView[] }) {
  const { view, offered, isHost } = useExpedition();
  const offers = offered("choose_way");
  useDrawn(offers);
  return (
    <section class={classes("stack fork", view.delve && "dealt")}>
      <h2 class="rubric">{view.delve?.in_place ? "What do you do?" : "Which way?"}</h2>
      {view.delve?.meal && !view.delve.in_place && <small>{view.delve.meal}</small>}
      {ways.map((way) => {
        const [offer] = having(offers, "way", way.way);
        // The Host is told what a closed way needs, which the players' reason keeps back.
        const untold = way.terms
          .split(". ")
          .filter((term) => isHost && !way.why_closed.toLowerCase().includes(term.toLowerCase()));
        const reason = way.why_closed && [...untold, way.why_closed].join(". ");
        const label = (
          <>
            {way.emblem ? <Emblem name={way.emblem} otherwise={sign} /> : !way.stakes && <Icon of={sign} />}
            <span>
              {way.label}
              {way.mine && <span class="badge">your vote</span>}
              {way.taken_before && <span class="badge">taken before</span>}
            </span>
          </>
        );
        if (offer)
          return (
            <OfferButton
              key={way.label + way.way}
              offer={{ ...offer, reason: reason || offer.reason }}
              class={offer.enabled ? "urged" : ""}
              quiet={!offer.likely}
            >
              {label}
            </OfferButton>
          );
        return (
          <p key={way.way} class={classes("button offer", reason && "closed")} aria-disabled>
            <span class="offer-label">{label}</span>
            {way.stakes && !reason && <small>{way.stakes}</small>}
            <small>{reason || way.terms}</small>
            {way.votes.length > 0 && <small>Wanted by {listed(way.votes)}</small>}
          </p>
        );
      })}
    </section>
  );
}
