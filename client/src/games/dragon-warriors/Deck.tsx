import { useState } from "preact/hooks";
import type { DeckView } from "../../generated/dragon-warriors";
import type { LogEntry } from "../../generated/protocol";
import { entryKey } from "../../net/connection";
import { Dialog } from "../../ui/Dialog";
import { SumLine } from "../../ui/Dice";
import { cardInWords, RANKS, SUITS } from "../../ui/PlayingCard";
import { classes } from "../../ui/words";
import { Card, Hand } from "./Card";
import { useExpedition } from "./expedition";

const SYMBOLS: Record<string, string> = { H: "♥", D: "♦", S: "♠", C: "♣" };

/** The card to show large: this seat's own, until a later command turns another. */
function useLatest(): LogEntry | undefined {
  const { log, mine, coming } = useExpedition();
  const opened = log.findLastIndex((entry) => entry.kind === "scene" && !entry.voided);
  const turned = log.slice(opened + 1).filter((entry) => !entry.voided && entry.sums[0]?.cards.length);
  const last = turned.at(-1);
  const own = turned.findLast((entry) => mine.some(({ id }) => id === (entry.cue as { who?: string })?.who));
  return own && own.seq === last?.seq && !coming.length ? own : last;
}

/** What came of a card: the wound that it gave, or whatever stopped it. */
function upshotOf(turned: LogEntry, log: LogEntry[]): string {
  const after = log.slice(log.indexOf(turned) + 1).filter((entry) => entry.seq === turned.seq);
  const landing = after[0]?.kind === "roll" && !after[0].sums[0]?.cards.length ? after.shift() : undefined;
  return (after[0]?.kind === "story" ? after[0] : landing)?.text ?? "";
}

/** The cloth in the middle of the table: the deck, the card just turned, and your Kings. */
export function Cloth() {
  const { view, mine, log } = useExpedition();
  const [counting, setCounting] = useState(false);
  const latest = useLatest();
  const failed = view.draws.find((draw) => draw.failed && mine.some(({ id }) => id === draw.character));
  const sum = failed?.failed ?? latest?.sums[0];
  const card = sum?.cards[0] ?? (view.phase === "over" ? undefined : view.deck.discards.at(-1));
  const upshot = latest && !failed ? upshotOf(latest, log) : "";
  const kings = mine.flatMap((one) => one.kings);
  const left = view.deck.unseen.length;
  if (view.phase === "over" && !sum && !view.draws.length) return null;
  return (
    <section class="cloth" aria-label="The deck">
      <button type="button" class="bare pile" aria-haspopup="dialog" onClick={() => setCounting(true)}>
        <Card />
        <span>{left} left</span>
      </button>
      <div class="turned" key={latest ? entryKey(latest) : ""}>
        {card ? <Card card={card} /> : <span class="card empty" />}
      </div>
      <div class="reading">
        {sum ? (
          <>
            <p>{failed?.text ?? latest?.text}</p>
            <SumLine sum={{ ...sum, cards: [] }} />
            {upshot && <small>{upshot}</small>}
          </>
        ) : (
          <p class="legend">
            Black adds 10, and low is good. Jacks fail, Queens succeed, and Kings are kept.
          </p>
        )}
      </div>
      {kings.length > 0 && (
        <div class="in-hand">
          <Hand kings={kings} />
          <span>In your hand: each King redraws a failure.</span>
        </div>
      )}
      <div class="count">
        <Count deck={view.deck} />
      </div>
      {counting && (
        <Dialog
          title={view.deck.owner ? `${view.deck.owner}’s deck` : "The deck"}
          onClose={() => setCounting(false)}
        >
          <Count deck={view.deck} />
          <h3>Discards, latest first</h3>
          <div class="discards">
            {view.deck.discards.toReversed().map((discard) => (
              <Card key={discard} card={discard} />
            ))}
            {!view.deck.discards.length && <small>None yet.</small>}
          </div>
        </Dialog>
      )}
    </section>
  );
}

/** All 52 cards, with those that have gone struck out and those that would succeed underlined. */
function Count({ deck }: { deck: DeckView }) {
  const { view, mine, isHost } = useExpedition();
  const asked = view.draws.find((draw) => mine.some(({ id }) => id === draw.character));
  const winners = (asked ?? (isHost ? view.draws[0] : undefined))?.winners ?? [];
  const place = (card: string) =>
    deck.unseen.includes(card) ? "left" : deck.held.includes(card) ? "held" : "gone";
  const tally = [
    `${deck.unseen.length} left`,
    `${deck.discards.length} discarded`,
    deck.held.length > 0 && `${deck.held.length} in hand`,
    deck.face_down.length > 0 && `${deck.face_down.length} drawn in secret`,
    winners.length > 0 && `the ${winners.length} in gold succeed`,
  ];
  return (
    <>
      <div class="spread-out" role="img" aria-label={`Left: ${deck.unseen.map(cardInWords).join("; ")}`}>
        {Object.entries(SYMBOLS).flatMap(([suit, symbol]) =>
          RANKS.map((rank) => (
            <i
              key={rank + suit}
              class={classes(
                place(rank + suit),
                SUITS[suit]?.colour,
                winners.includes(rank + suit) && "wins",
              )}
              data-rank={rank}
              data-suit={`${symbol}\uFE0E`}
            />
          )),
        )}
      </div>
      <small>{tally.filter(Boolean).join(" · ")}</small>
    </>
  );
}
