import { useState } from "preact/hooks";
import { memberRoute } from "../../app/memberships";
import { forget, remember } from "../../app/seats";
import type { SeatMade } from "../../generated/protocol";
import { api, useTask } from "../../net/api";
import { Confirm, Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Notice";
import { useTable } from "../context";
import { SharedLink } from "./SharedLink";

/** The link that opens this seat. It reuses this browser's token, so other devices stay signed in. */
export function LinkDialog({ onClose, onTaken }: { onClose: () => void; onTaken: () => void }) {
  const { table, campaign, token, you } = useTable();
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
        onTaken={onTaken}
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
