import { useEffect, useState } from "preact/hooks";
import { memberRoute, rememberMembership, useMemberships } from "../../app/memberships";
import { forget, remember, useHeldSeats } from "../../app/seats";
import type { SeatMade } from "../../generated/protocol";
import { api, useTask } from "../../net/api";
import { Confirm, Dialog } from "../../ui/Dialog";
import { GlyphButton } from "../../ui/Icon";
import { Failure } from "../../ui/Notice";
import { classes } from "../../ui/words";
import { useDraft, useTable } from "../context";
import { SharedLink } from "./SharedLink";

function useLinkKept(): [kept: boolean, keep: () => void] {
  const { table, campaign, token } = useTable();
  const held = [...useMemberships(), ...useHeldSeats()].find((one) => one.token === token);
  const kept = { token, nudged: true };
  return [
    held?.nudged ?? false,
    () => (campaign ? rememberMembership({ campaign, ...kept }) : remember({ table: table.id, ...kept })),
  ];
}

/** The link that opens this seat. It reuses this browser's token, so other devices stay signed in. */
export function YourLink({ onClose }: { onClose: () => void }) {
  const { table, campaign, token, you } = useTable();
  const [, keep] = useLinkKept();
  const runs = !campaign && (you.owner || you.role === "referee");
  return (
    <Dialog title="Your link" onClose={onClose}>
      <p>
        It opens {campaign ? "the campaign and all its tables" : "your seat"} on any device, and this one
        stays open. <b>Keep it somewhere safe:</b> browsers forget, some after a week away.
      </p>
      <SharedLink
        route={campaign ? memberRoute(campaign, token) : `seat/${table.id}/${token}`}
        title={campaign ? "My link to the campaign" : `My seat at ${table.title}`}
        onTaken={keep}
      />
      <small>
        Show it to nobody. Whoever has it plays as you, and reads your secrets, whispers and notes.
        {campaign && " If it gets out, replace it from the campaign’s page."}
        {!campaign && !runs && " If it gets out, ask whoever runs the table for a new one."}
      </small>
      {runs && <Replace />}
    </Dialog>
  );
}

function Replace() {
  const { table, token, you } = useTable();
  const [asking, setAsking] = useState(false);
  const { run, busy, error } = useTask();
  async function replace() {
    const made = await api<SeatMade>(`tables/${table.id}/seats/${you.seat}/token`, { token, body: {} });
    remember({ table: table.id, token: made.token });
    forget(token);
    history.replaceState({ ...history.state, token: made.token }, "");
    location.reload();
  }
  function answer(yes: boolean) {
    setAsking(false);
    if (yes) run(replace);
  }
  return (
    <>
      <button type="button" aria-disabled={busy} onClick={() => setAsking(true)}>
        Replace your link
      </button>
      <Failure text={error} />
      {asking && (
        <Confirm title="Replace your link?" yes="Replace it" onAnswer={answer}>
          <p>
            The old one stops working everywhere. This device stays in your seat, with a new link to keep.
          </p>
        </Confirm>
      )}
    </>
  );
}

/** Whether a solo game has moved on since this browser first showed it. */
function useUnderWay(): boolean {
  const { table, token, seq } = useTable();
  const [arrival] = useState(seq);
  // A replaced link is one to be reminded of afresh.
  const [underWay, setUnderWay] = useDraft(`under-way.${token.slice(-4)}`, false);
  const moved = table.solo && seq > arrival;
  useEffect(() => {
    if (moved) setUnderWay(true);
  }, [moved]);
  return underWay || moved;
}

/** A reminder, shown until the link is copied or shared from this browser, or it is dismissed. */
export function KeepYourLink() {
  const [showing, setShowing] = useState(false);
  const [nudged, keep] = useLinkKept();
  const underWay = useUnderWay();
  return (
    <>
      {!nudged && (
        <div class={classes("nudge", underWay && "aside")}>
          <button type="button" class="bare" onClick={() => setShowing(true)}>
            <span>
              <u>Your link</u> gets you back in. Keep it.
            </span>
          </button>
          <GlyphButton of="close" label="Hide this advice" onClick={keep} />
        </div>
      )}
      {showing && <YourLink onClose={() => setShowing(false)} />}
    </>
  );
}
