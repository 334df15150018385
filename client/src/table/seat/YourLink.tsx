import { useEffect, useState } from "preact/hooks";
import { rememberMembership, useMemberships } from "../../app/memberships";
import { remember, useHeldSeats } from "../../app/seats";
import { GlyphButton } from "../../ui/Icon";
import { later } from "../../ui/later";
import { classes } from "../../ui/words";
import { useDraft, useTable } from "../context";

const LinkDialog = later(async () => (await import("./LinkDialog")).LinkDialog);

function useLinkKept(): [kept: boolean, keep: () => void] {
  const { table, campaign, token } = useTable();
  const held = [...useMemberships(), ...useHeldSeats()].find((one) => one.token === token);
  const kept = { token, nudged: true };
  return [
    held?.nudged ?? false,
    () => (campaign ? rememberMembership({ campaign, ...kept }) : remember({ table: table.id, ...kept })),
  ];
}

export function YourLink({ onClose }: { onClose: () => void }) {
  const [, keep] = useLinkKept();
  return <LinkDialog onClose={onClose} onTaken={keep} />;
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
