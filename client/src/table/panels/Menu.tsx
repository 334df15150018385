import { useState } from "preact/hooks";
import { Link } from "../../app/Link";
import { useTheme } from "../../app/theme";
import { type Place, SeatLink } from "../../history/SeatLink";
import { Toggle } from "../../ui/Fields";
import { useExactOdds } from "../../ui/Odds";
import { type Panel, useAsPlayer, useDraft, useTable } from "../context";
import { useSound, useVibration } from "../effects/settings";
import { ORDERS } from "../offerPanels";
import { rewindPoints } from "../rewinding";
import { YourLink } from "../seat/YourLink";

export function Menu() {
  const {
    table,
    token,
    campaign,
    ended,
    you,
    game,
    cast,
    log,
    presides,
    mayEnterDice,
    waiting: [awaited],
    open,
    send,
  } = useTable();
  const [realDice, setRealDice] = useDraft("real-dice", false);
  const [exact, setExact] = useExactOdds();
  const [asPlayer] = useAsPlayer();
  const [isLoud, setLoud] = useSound();
  const [vibrates, setVibrates] = useVibration();
  const theme = useTheme();
  const [showingLink, setShowingLink] = useState(false);
  const plays = you.role !== "spectator";
  const closed = table.campaign?.closed;
  // Even a spectator may pause, but not a member who only looks in.
  const takesPart = !closed && (plays || !campaign);
  const takesOrders =
    plays && game.actions.some(({ id }) => id === ORDERS) && cast.some(({ seat }) => seat === you.seat);
  const manages = presides || you.owner;
  const item = (label: string, hint: string, onClick: () => void) => (
    <button type="button" class="offer" onClick={onClick}>
      <span class="offer-label">{label}</span>
      <small>{hint}</small>
    </button>
  );
  const link = (label: string, hint: string, to: Place) => (
    <SeatLink class="offer" to={to} table={table.id} token={token}>
      <span class="offer-label">{label}</span>
      <small>{hint}</small>
    </SeatLink>
  );
  const show = (panel: Panel) => () => open(panel);
  const command = (action: string) => async () => (await send(action)) && open(null);
  const discord = item("Discord", "Posts and pings", show("discord"));
  return (
    <>
      <div class="offers pairs">
        {campaign && (
          <Link class="button offer" to={`campaign/${campaign}`} token={token}>
            <span class="offer-label">The campaign</span>
            <small>Roster, tables, history</small>
          </Link>
        )}
        {campaign &&
          item("This table", closed ? "What follows it" : "Joining, leaving, closing", show("campaign"))}
        {takesPart && item("Safety", "Pause, flag, lines and veils", show("safety"))}
        {you.can_undo && item("Undo", "Take back your last act", command("undo"))}
        {manages && item("Invite", "By link or QR code", show("invite"))}
        {!asPlayer && item("Your link", "Keep it, or change device", () => setShowingLink(true))}
        {item("People", "Seats and characters", show("people"))}
        {plays &&
          item(
            "Characters",
            campaign ? "Portraits and files" : "Portraits, files, bringing in",
            show("characters"),
          )}
        {item(
          "Handouts",
          table.from_pack ? "And the pack’s house rules" : "Letters and pictures",
          show("handouts"),
        )}
        {(plays || you.note) && item("Notes", "Private to your seat", show("notes"))}
        {takesOrders && item("Standing orders", "Answer in advance", show("orders"))}
        {item("Rulings", "How we read the rules", show("rulings"))}
        {!manages && plays && table.discord && discord}
      </div>
      {manages && (
        <>
          <h3 class="rubric">Running it</h3>
          <div class="offers pairs">
            {presides && item("Correct", "Fix a number or status", show("correct"))}
            {rewindPoints(log).length > 0 && item("Rewind", "Go back to an earlier moment", show("rewind"))}
            {presides &&
              item(
                "Move play on",
                awaited ? `Stop waiting for ${awaited.name} to ${awaited.task}` : "Nobody is awaited",
                command("move_on"),
              )}
            {you.role === "referee" && item("Forecast", "How is this likely to end?", show("forecast"))}
            {item(
              "Settings",
              campaign ? "Title, pace, deadline" : "Pace, deadline, deleting",
              show("settings"),
            )}
            {discord}
            {you.owner &&
              !table.campaign &&
              item(
                ended ? "Play on" : "Make it a campaign",
                "Keep the group for more games",
                show("play-on"),
              )}
          </div>
        </>
      )}
      <h3 class="rubric">To keep</h3>
      <div class="offers pairs">
        {link("Chronicle", "Read it as a story", "chronicle")}
        {link("Replay", "Watch it step by step", "replay")}
        {link("Print", "Sheets and rules", "sheets")}
        {manages && !table.sealed && item("Export", "Save the game to a file", show("export"))}
        {you.role === "referee" && item("Save to a pack", "Keep what you made up", show("save-to-pack"))}
      </div>
      <h3 class="rubric">For you</h3>
      <div>
        {mayEnterDice && (
          <Toggle
            label="Use real dice and cards"
            hint="You are asked what they show."
            on={realDice}
            onChange={setRealDice}
          />
        )}
        <Toggle label="Quiet sounds" on={isLoud} onChange={setLoud} />
        {"vibrate" in navigator && <Toggle label="Vibration" on={vibrates} onChange={setVibrates} />}
        <Toggle label="Show odds as exact fractions" on={exact} onChange={setExact} />
        {plays && (
          <Toggle
            label="I am away"
            hint="Nobody waits for you."
            on={you.away}
            onChange={(away) => send("set_away", { away })}
          />
        )}
      </div>
      <div class="row fill">
        <a class="button bare" href="#/">
          Home
        </a>
        <a class="button bare" href="#/credits">
          Credits
        </a>
        <button type="button" class="bare" onClick={theme.swap}>
          {theme.other}
        </button>
      </div>
      {showingLink && <YourLink onClose={() => setShowingLink(false)} />}
    </>
  );
}
