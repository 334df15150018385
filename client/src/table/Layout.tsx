import book from "icon:open-book";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { Link } from "../app/Link";
import { useTitle } from "../app/routes";
import { emblemOf } from "../games";
import type { Offer } from "../generated/protocol";
import { entryKey } from "../net/connection";
import { skipToMove, useFocusOnArrival } from "../ui/focus";
import { Glyph, GlyphButton, Icon } from "../ui/Icon";
import { later } from "../ui/later";
import { useLayer } from "../ui/layers";
import { Notice } from "../ui/Notice";
import { Offers, WordsBox } from "../ui/Offer";
import { classes, plain } from "../ui/words";
import { Bars } from "./Bars";
import { Composer } from "./Composer";
import { useAsPlayer, useDraft, useTable } from "./context";
import { type Drawn, DrawnContext, useUndrawn } from "./drawn";
import { panelOfAction } from "./offerPanels";
import { Announcer, EntryText, Story } from "./Story";

const Effects = later(async () => (await import("./effects/Effects")).Effects);
const PlayAgain = later(async () => (await import("./PlayAgain")).PlayAgain);

const MOST_DOCKED = 2;
const STATUS = { connecting: "Connecting…", live: "Connected", lost: "Reconnecting…", dead: "Disconnected" };

export function Layout({ Screen, drawn }: { Screen: ComponentType; drawn: Drawn }) {
  const { table, game, campaign, you, prompt, waiting, status, seq, send } = useTable();
  const [reading, setReading] = useState(false);
  useLayer(() => setReading(false), reading);
  useFocusOnArrival();
  const [asPlayer, setAsPlayer] = useAsPlayer();
  const awaited = !table.safety.paused && waiting.some(({ seat }) => seat === you.seat);
  // A spectator's screen is set large, for a TV. A member reads theirs as closely as a player does.
  const looksOn = you.role === "spectator" && campaign;
  const isFelt = useTable().log.some((entry) => entry.effect) || table.solo;
  const hasGame = !table.campaign?.story_only;
  useTitle(`${awaited ? "▶ Your turn · " : ""}${table.title || game.title}`);
  return (
    <div
      class={classes("table", looksOn ? "onlooker" : you.role, reading && "reading")}
      data-status={status}
      data-seq={seq}
    >
      <header>
        <TopBar />
        <p class={classes("prompt", awaited && "yours")} tabIndex={-1}>
          {prompt}
        </p>
        {hasGame && you.role !== "spectator" && (
          <button type="button" class="jump" aria-keyshortcuts="Escape" onClick={skipToMove}>
            Jump to the game <small>Esc goes to your next move</small>
          </button>
        )}
        {status !== "live" && (
          <p class="offline" role="status">
            {STATUS[status]} What you do is kept, and sent when the table is back.
          </p>
        )}
        {you.away && (
          <p class="away">
            You are away, so nobody waits for you.
            <button type="button" onClick={() => send("set_away", { away: false })}>
              I am back
            </button>
          </p>
        )}
        {asPlayer && (
          <p class="away">
            Safe to show to players.
            <button type="button" onClick={() => setAsPlayer(undefined)}>
              Show my secrets
            </button>
          </p>
        )}
        <Ended />
        <Bars />
        <Notice />
        <Announcer />
      </header>
      {isFelt && <Effects />}
      <main class="play">
        <div class="stage" tabIndex={you.role === "spectator" ? 0 : undefined}>
          <DrawnContext.Provider value={drawn}>{hasGame && <Screen />}</DrawnContext.Provider>
          {!hasGame && (
            <button type="button" class="narrow-only" onClick={() => setReading(true)}>
              Read the story
            </button>
          )}
          {!asPlayer && <UnsentWords drawn={drawn} />}
          {!asPlayer && <Undrawn drawn={drawn} />}
        </div>
        {!asPlayer && <Undrawn drawn={drawn} docked />}
        <Ticker onOpen={() => setReading(true)} />
      </main>
      <aside class="story" aria-label="The story">
        <div class="story-head">
          <h2>The story</h2>
          <small class="story-keys">← → reach its buttons</small>
          <button type="button" class="narrow-only" onClick={() => setReading(false)}>
            <Glyph of="back" /> Back to the game
          </button>
        </div>
        <Story />
        {you.role !== "spectator" && !asPlayer && <Composer />}
      </aside>
    </div>
  );
}

function Ended() {
  const { table, token, you, ended, coming, open } = useTable();
  if (!(ended || table.campaign?.closed) || coming.length) return null;
  // At a campaign's table, its own bar leads on.
  const playsOn = you.owner && !table.campaign;
  const brief = playsOn || table.campaign;
  return (
    <nav class="ended" aria-label="The game is over">
      {table.solo && !table.campaign && <PlayAgain />}
      {playsOn && (
        <button type="button" class={table.solo ? "" : "primary"} onClick={() => open("play-on")}>
          Play on
        </button>
      )}
      <Link
        class={classes("button", table.campaign ? "bare" : !playsOn && "primary")}
        label="Read the chronicle"
        to={`chronicle/${table.id}`}
        token={token}
      >
        {brief ? "Chronicle" : "Read the chronicle"}
      </Link>
      {!table.campaign?.story_only && (
        <Link
          class={classes("button", table.campaign && "bare")}
          label="Watch the replay"
          to={`replay/${table.id}`}
          token={token}
        >
          {brief ? "Replay" : "Watch the replay"}
        </Link>
      )}
    </nav>
  );
}

function TopBar() {
  const { table, game, campaign, token, you, seats, waiting, status, open, send } = useTable();
  const people = seats.filter((seat) => seat.role !== "spectator");
  const invites = you.owner || you.role === "referee";
  // A phone has room for one of the two, and until somebody comes there is nobody to count.
  const isAlone = invites && !table.solo && !campaign && people.length === 1;
  const here = people.filter((seat) => seat.online).length;
  return (
    <div class="top-bar">
      {campaign ? (
        <Link
          class="button bare emblem"
          label="Back to the campaign"
          to={`campaign/${campaign}`}
          token={token}
        >
          <Glyph of="back" />
          <Icon of={emblemOf(game.id)} />
        </Link>
      ) : (
        <a class="button bare emblem" href="#/" aria-label="Home">
          <Icon of={emblemOf(game.id)} />
        </a>
      )}
      <h1 tabIndex={-1}>{table.title || game.title}</h1>
      {you.can_undo && <GlyphButton of="undo" label="Undo" onClick={() => send("undo")} />}
      <button
        type="button"
        class={classes("bare presence", isAlone && "wide-only")}
        title={STATUS[status]}
        onClick={() => open("people")}
      >
        <span class="narrow-only">
          <i class={classes("dot", status === "live" && "online")} /> {here} here
        </span>
        {people.slice(0, 7).map((seat) => (
          <span key={seat.id} class="wide-only">
            <i class={classes("dot", seat.online && status === "live" && "online")} /> {seat.name}
            {waiting.some((one) => one.seat === seat.id) && <span class="badge">awaited</span>}
            {seat.away && <span class="badge">away</span>}
          </span>
        ))}
      </button>
      {invites && (
        <button type="button" class={classes("bare", !isAlone && "wide-only")} onClick={() => open("invite")}>
          <Glyph of="plus" /> Invite
        </button>
      )}
      <button type="button" class="bare" aria-label="Guide" title="How to play" onClick={() => open("guide")}>
        <Icon of={book} /> <span class="wide-only">Guide</span>
      </button>
      <GlyphButton of="menu" label="Table menu" onClick={() => open("menu")} />
    </div>
  );
}

/** Whatever the game's screen left out: the likely offers under the thumb, and the rest below the game. */
function Undrawn({ drawn, docked }: { drawn: Drawn; docked?: boolean }) {
  const table = useTable();
  const offers = useUndrawn(drawn, table.offers);
  const pressing = (offer: Offer) => offer.likely && (offer.enabled || offer.ready_at);
  const likely = offers.filter(pressing).slice(0, MOST_DOCKED);
  if (docked) return <Offers class="dock" offers={likely} />;
  // A panel's offers are its own to draw.
  const loose = (offer: Offer) => offer.likely || !panelOfAction(table.game, offer.action);
  const rest = offers.filter((offer) => !likely.includes(offer) && loose(offer));
  if (!rest.length) return null;
  return (
    <section class="stack other-offers">
      <h2 class="rubric">You can also</h2>
      <Offers offers={rest} />
    </section>
  );
}

const WORDS = ["words" as const];

/** Narration goes with the next move, so it stays in sight when the game's screen puts its box away. */
function UnsentWords({ drawn }: { drawn: Drawn }) {
  const [words] = useDraft("words", "");
  const undrawn = useUndrawn(drawn, WORDS).length > 0;
  const [editing, setEditing] = useState(false);
  if (!undrawn || !(words || editing)) return null;
  return (
    <div class="unsent-words" onFocusIn={() => setEditing(true)} onFocusOut={() => setEditing(false)}>
      <WordsBox label="Told with your next move" />
    </div>
  );
}

/** The latest events on a phone, and the way to the rest. */
function Ticker({ onOpen }: { onOpen: () => void }) {
  const { log } = useTable();
  const latest = log
    .filter((entry, place) => !entry.voided && (!entry.routine || place === log.length - 1))
    .slice(-2);
  return (
    <button type="button" class="ticker narrow-only" onClick={onOpen}>
      <span class="ticker-lines" aria-hidden="true">
        {latest.map((entry) => (
          <span key={entryKey(entry)}>
            <EntryText entry={entry} />
            <b>
              {" "}
              {entry.sums
                .flatMap(({ total, verdict }) =>
                  total === null ? [] : [verdict ? `${plain(total)} (${verdict})` : plain(total)],
                )
                .join(" · ")}
            </b>
          </span>
        ))}
      </span>
      <span class="ticker-more">
        <Glyph of="up" /> Story
      </span>
    </button>
  );
}
