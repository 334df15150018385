import { useState } from "preact/hooks";
import type { BarrierView } from "../../generated/why-dragon";
import { offerKey } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import { Dialog } from "../../ui/Dialog";
import { OfferButton, Offers } from "../../ui/Offer";
import { classes, inWords } from "../../ui/words";
import { CardArt, CardBack, MEANINGS } from "./CardArt";
import { BUILDING, is, useHunt } from "./hunt";

export function Barriers() {
  const { view, offered } = useHunt();
  if (!view.barriers.length) {
    return view.dm ? (
      <Offers offers={offered(...BUILDING)} quiet />
    ) : (
      <p class="unready">No Barriers are on the table.</p>
    );
  }
  return (
    <ul class="barriers" aria-label="Barriers">
      {view.barriers.map((barrier) => (
        <Barrier key={barrier.id} barrier={barrier} />
      ))}
    </ul>
  );
}

function Barrier({ barrier }: { barrier: BarrierView }) {
  const { view, offered, nameOf } = useHunt();
  const [lifted, setLifted] = useState(false);
  const offers = offered("mark_barrier", "give_barrier").filter(
    ({ defaults }) => defaults.barrier === barrier.id,
  );
  useDrawn(offers);
  const marks = offers.filter((offer) => is(offer, "mark_barrier"));
  const give = offers.find((offer) => is(offer, "give_barrier"));
  const quick = marks.find(({ defaults }) => defaults.mark !== "remove");
  const { kind, name, holder } = barrier;
  const fate = barrier.destroyed
    ? "Destroyed"
    : holder && `${barrier.claimed ? "Claimed" : "Taken"} by ${nameOf(holder)}`;
  const stamp =
    fate ||
    (view.situation?.barrier === barrier.id && "At stake") ||
    (barrier.cracked && "Cracked") ||
    (kind && barrier.secret && "Secret");
  const close = () => setLifted(false);
  return (
    <li>
      <button
        type="button"
        key={kind}
        class={classes(
          "barrier",
          kind ?? "face-down",
          barrier.destroyed && "destroyed",
          holder && "taken",
          barrier.cracked && "cracked",
          barrier.secret && "secret",
        )}
        aria-haspopup="dialog"
        onClick={() => setLifted(true)}
      >
        {kind ? (
          <CardArt
            kind={kind}
            image={barrier.image}
            emblem={barrier.emblem}
            cracked={barrier.cracked && !fate}
          />
        ) : (
          <CardBack />
        )}
        <span class="barrier-kind">{kind ? inWords(kind) : "Secret"}</span>
        {kind && <b>{name}</b>}
        {kind && <span class="barrier-text">{barrier.text}</span>}
        {stamp && <span class="stamp">{stamp}</span>}
      </button>
      {quick && (
        <div class="barrier-tools">
          <OfferButton offer={quick} bare>
            {inWords(String(quick.defaults.mark))}
          </OfferButton>
          <button type="button" aria-haspopup="dialog" onClick={() => setLifted(true)}>
            {give ? "Give…" : "More"}
          </button>
        </div>
      )}
      {lifted && (
        <Dialog title={name ?? "A Secret Barrier"} onClose={close}>
          {kind && (
            <div class={`barrier-banner ${kind}`}>
              <CardArt kind={kind} image={barrier.image} emblem={barrier.emblem} />
            </div>
          )}
          <p>{kind ? barrier.text : "Something guards the Dragon that no Hunter has yet unveiled."}</p>
          {kind && (
            <small>
              {[
                MEANINGS[kind],
                fate ? `${fate}.` : barrier.cracked && "It is cracked, so any 7+ will bring it down.",
                barrier.secret && "Only you can see it.",
              ]
                .filter(Boolean)
                .join(" ")}
            </small>
          )}
          {barrier.cues.length > 0 && (
            <details>
              <summary>Prepared words, which only you see</summary>
              <dl class="cues">
                {barrier.cues.map(({ when, text }) => (
                  <div key={when}>
                    <dt>{when}</dt>
                    <dd>{text}</dd>
                  </div>
                ))}
              </dl>
            </details>
          )}
          {marks.length > 0 && (
            <div class="row fill">
              {marks.map((offer) => (
                <OfferButton key={offerKey(offer)} offer={offer} onDone={close} bare>
                  {inWords(String(offer.defaults.mark))}
                </OfferButton>
              ))}
            </div>
          )}
          {give?.choices?.hunter?.map(({ value, label }) => (
            <OfferButton key={value} offer={give} args={{ hunter: value }} onDone={close} bare>
              Give to {label}
            </OfferButton>
          ))}
          <Offers
            offers={offered("go_for", "burn").filter(({ defaults }) => defaults.barrier === barrier.id)}
            onDone={close}
          />
        </Dialog>
      )}
    </li>
  );
}
