import { useEffect, useState } from "preact/hooks";
import { GlyphButton } from "../parts/Icon";
import { later } from "../parts/later";
import { fromNow } from "../words";
import { useTable } from "./context";
import { ORDERS, useMissed } from "./post";

const Missed = later(async () => (await import("./Missed")).Missed);

/** What stands between the prompt and the game: a pause, a flag, trouble, a return, and the deadline. */
export function Bars() {
  const { table, you, due_at, trouble, offered, open, send } = useTable();
  const { paused, flag } = table.safety;
  const orders = table.pace === "post" && !paused && offered(ORDERS).length > 0;
  return (
    <>
      {trouble && (
        <p class="offline" role="status">
          {trouble.replace(/ Try again\.$/, "")} What you did is kept, and sent when it can.
        </p>
      )}
      {(paused || flag !== null) && (
        <div class="bar held">
          <p>
            {flag !== null &&
              `Someone asks to steer away from ${flag ? `“${flag}”` : "what just happened"}. `}
            {paused && flag === null && "Someone needs a moment. "}
            Nobody owes a reason.
          </p>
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
      {you.role !== "spectator" && <Return />}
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

/** By post, catching up is the first thing to do. In a live game it must not get in the way. */
function Return() {
  const { table } = useTable();
  const [missed, dismiss] = useMissed();
  const [reading, setReading] = useState(false);
  if (!missed) return null;
  function close() {
    setReading(false);
    dismiss();
  }
  if (reading || table.pace === "post") return <Missed after={missed.after} onClose={close} />;
  return (
    <div class="bar">
      <p>Play went on without you.</p>
      <button type="button" onClick={() => setReading(true)}>
        Catch up
      </button>
      <GlyphButton of="close" label="Dismiss" onClick={close} />
    </div>
  );
}
