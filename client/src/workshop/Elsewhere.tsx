import { useState } from "preact/hooks";
import { type Membership, useMemberships } from "../app/memberships";
import { go } from "../app/routes";
import { keepForLab } from "../lab/scenario";
import { useTask } from "../net/api";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Notice";
import { usePack } from "./context";

export function OpenInLab() {
  const { game, autosave } = usePack();
  const { run, busy, error } = useTask();
  async function open() {
    await autosave.flush();
    keepForLab(game.id, autosave.id);
    location.hash = `#/lab/${game.id}`;
  }
  return (
    <>
      <button type="button" class="bare to-lab" aria-disabled={busy} onClick={() => run(open)}>
        Open in the Lab
      </button>
      <Failure text={error} />
    </>
  );
}

/** Leads to the set-up screen of a campaign that this browser is staff of, if there is one. */
export function RunInCampaign() {
  const { game, autosave } = usePack();
  const campaigns = useMemberships().filter((one) => one.game === game.id && one.staff);
  const [choosing, setChoosing] = useState(false);
  const { run, busy, error } = useTask();
  const [first, second] = campaigns;
  if (!first) return null;
  const open = ({ campaign, token }: Membership) =>
    run(async () => {
      await autosave.flush();
      go(`campaign/${campaign}/from-pack/${autosave.id}`, token, choosing ? "replaceState" : "pushState");
    });
  return (
    <>
      <button type="button" aria-disabled={busy} onClick={() => (second ? setChoosing(true) : open(first))}>
        Run it in a campaign
      </button>
      {choosing ? (
        <Dialog title="Which campaign?" game={game.id} onClose={() => setChoosing(false)}>
          {campaigns.map((one) => (
            <button key={one.token} type="button" onClick={() => open(one)}>
              {one.title}
            </button>
          ))}
          <Failure text={error} />
        </Dialog>
      ) : (
        <Failure text={error} />
      )}
    </>
  );
}
