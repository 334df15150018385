import "./seat/style.css";
import { useEffect, useState } from "preact/hooks";
import { GlyphButton } from "../ui/Icon";
import { later } from "../ui/later";
import { fromNow, listed } from "../ui/words";
import { useAsPlayer, useTable } from "./context";
import { ORDERS, ORDERS_PANEL, useOffersOf } from "./offerPanels";
import { useMissed } from "./seat/unread";
import { Whispers } from "./seat/Whispers";
import { KeepYourLink } from "./seat/YourLink";

const CampaignBar = later(async () => (await import("./campaign/CampaignBar")).CampaignBar);
const OpenHandout = later(async () => (await import("./handouts/Reader")).OpenHandout);
const Missed = later(async () => (await import("./Missed")).Missed);

/** The bars under the prompt: a pause, a flag, trouble, what is unread, and the deadline. */
export function Bars() {
  const { table, campaign, you, due_at, ended, handouts, trouble, offered, open, send } = useTable();
  const [asPlayer] = useAsPlayer();
  const { paused, flags } = table.safety;
  useOffersOf(table.pace === "post" && you.role !== "spectator" && ORDERS_PANEL);
  const orders = table.pace === "post" && !paused && !ended && offered(ORDERS).length > 0;
  // Noted here, since Play on can open the next table before the bar's code has come.
  const [nextOnArrival] = useState(table.campaign?.next);
  return (
    <>
      {campaign && <CampaignBar nextOnArrival={nextOnArrival} />}
      {handouts.length > 0 && <OpenHandout />}
      {trouble && (
        <p class="offline" role="status">
          {trouble.replace(/ Try again\.$/, "")} What you did is kept, and sent when it can.
        </p>
      )}
      {(paused || flags.length > 0) && !table.campaign?.closed && (
        <div class="bar held">
          {flags.length ? <Flags flags={flags} /> : <p>Someone needs a moment. Nobody owes a reason.</p>}
          {you.role !== "spectator" && (
            <button type="button" onClick={() => send("resume")}>
              Carry on
            </button>
          )}
        </div>
      )}
      {you.discord_trouble && (
        <div class="bar held">
          <p>Posts are not reaching Discord.</p>
          <button type="button" onClick={() => open("discord")}>
            See why
          </button>
        </div>
      )}
      {you.role !== "spectator" && !asPlayer && (
        <>
          <Whispers />
          <Return />
          <KeepYourLink />
        </>
      )}
      {(due_at || orders) && (
        <div class="bar quiet">
          {due_at && <Due at={due_at} />}
          {orders && (
            <button type="button" class="bare" onClick={() => open("orders")}>
              Standing orders
            </button>
          )}
        </div>
      )}
    </>
  );
}

export function Due({ at }: { at: number }) {
  const { now } = useTable();
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <p title={new Date(at * 1000).toLocaleString()}>Deadline {fromNow(at - now())}</p>;
}

function Flags({ flags }: { flags: string[] }) {
  const subjects = flags.map((flag) => (flag ? `“${flag}”` : "what just happened"));
  if (flags.length === 1) return <p>Someone asks to steer away from {subjects[0]}. Nobody owes a reason.</p>;
  const times = (subject: string) => subjects.filter((other) => other === subject).length;
  const newestFirst = [...new Set(subjects.toReversed())];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard.
    <p class="flags" tabIndex={0}>
      <b>{flags.length} flags</b> ask to steer away from{" "}
      {listed(
        newestFirst.map((subject) => (times(subject) > 1 ? `${subject} (×${times(subject)})` : subject)),
      )}
      . Nobody owes a reason.
    </p>
  );
}

/** By post, catching up is the first thing to do. In a live game it must not get in the way. */
function Return() {
  const [missed, setMissed] = useMissed();
  return missed === null ? null : <CatchUp after={missed} onRead={setMissed} />;
}

function CatchUp({ after, onRead }: { after: number; onRead: (upTo: number | undefined) => void }) {
  const [reading, setReading] = useState(useTable().table.pace === "post");
  function close(upTo: number | undefined) {
    setReading(false);
    onRead(upTo);
  }
  if (reading) return <Missed after={after} onClose={close} />;
  return (
    <div class="bar">
      <p>Play went on without you.</p>
      <button type="button" onClick={() => setReading(true)}>
        Catch up
      </button>
      <GlyphButton of="close" label="Dismiss" onClick={() => onRead(undefined)} />
    </div>
  );
}
