import { useState } from "preact/hooks";
import { forgetPack, rememberPack } from "../app/packs";
import { go } from "../app/routes";
import type { PackLinks } from "../generated/packs";
import { api, download, request, useTask } from "../net/api";
import { SharedLink } from "../table/seat/SharedLink";
import { Confirm, Dialog } from "../ui/Dialog";
import { Chips } from "../ui/Fields";
import { Failure } from "../ui/Notice";
import { usePack } from "./context";

const WAYS = [
  { value: "play", label: "A link to play", hint: "Shows no secrets" },
  { value: "file", label: "Its file", hint: "For another referee" },
  { value: "edit", label: "A link to edit", hint: "For you, or a co-writer" },
];

export function Share({ onClose }: { onClose: () => void }) {
  const { game } = usePack();
  const [way, setWay] = useState<string | number>("play");
  return (
    <Dialog title="Share" game={game.id} onClose={onClose}>
      <Chips label="Share it as" choices={WAYS} chosen={[way]} onPick={setWay} />
      {way === "file" ? <PackFile /> : <Link key={way} link={way === "edit" ? "edit" : "play"} />}
    </Dialog>
  );
}

function PackFile() {
  const { pack, game, autosave } = usePack();
  const { run, busy, error } = useTask();
  const stem =
    pack.title
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()
      .slice(0, 60) || game.id;
  const save = () =>
    run(async () => {
      await autosave.flush();
      await download(`packs/${autosave.id}/file`, autosave.token, `${stem}.wyrmpack`);
    });
  return (
    <>
      <p>
        The file holds everything, pictures and secrets included. Whoever has it opens their own copy in the
        Workshop of any Wyrmtable.
      </p>
      {!(pack.author && pack.licence) && (
        <small>Its author and its licence are under About, and are worth filling in first.</small>
      )}
      <Failure text={error} />
      <button type="button" class="primary" aria-disabled={busy} onClick={save}>
        Download the file
      </button>
    </>
  );
}

function Link({ link }: { link: "edit" | "play" }) {
  const { pack, game, autosave } = usePack();
  const { run, busy, error } = useTask();
  const [asking, setAsking] = useState(false);
  const { id, token, playKey } = autosave;
  function answer(yes: boolean) {
    setAsking(false);
    if (!yes) return;
    run(async () => {
      const links = await api<PackLinks>(`packs/${id}/links`, { token, body: { link } });
      autosave.playKey = links.play_key;
      rememberPack({ pack: id, token: links.token });
      autosave.onChange();
    });
  }
  return (
    <>
      <p>
        {link === "play"
          ? `Whoever opens it plays the pack as it stands, with the autopilot as ${game.referee}. They can bring friends.`
          : "Whoever has it can read, change and delete the pack. Keep it somewhere safe: it is your way back in from another browser."}
      </p>
      <SharedLink
        route={link === "play" ? `play/${id}/${playKey}` : `edit/${id}/${token}`}
        title={pack.title || game.title}
      />
      <Failure text={error} />
      <button type="button" aria-disabled={busy} onClick={() => setAsking(true)}>
        Replace this link
      </button>
      {asking && (
        <Confirm title="Replace this link?" yes="Replace it" onAnswer={answer}>
          <p>The old one stops working. Tables that are under way play on.</p>
        </Confirm>
      )}
    </>
  );
}

export function DeletePack() {
  const { autosave } = usePack();
  const { run, error } = useTask();
  const [asking, setAsking] = useState(false);
  function answer(yes: boolean) {
    setAsking(false);
    if (!yes) return;
    run(async () => {
      await request(`packs/${autosave.id}`, { token: autosave.token, method: "DELETE" });
      autosave.discard();
      go("workshop", "", "replaceState");
      forgetPack(autosave.id);
    });
  }
  return (
    <>
      <button type="button" class="bare" onClick={() => setAsking(true)}>
        Delete this pack
      </button>
      <Failure text={error} />
      {asking && (
        <Confirm title="Delete this pack?" yes="Delete it" onAnswer={answer}>
          <p>It goes for good, with its pictures and its links. Tables that were made from it play on.</p>
        </Confirm>
      )}
    </>
  );
}
