import { useEffect } from "preact/hooks";
import { Loading } from "../../app/pages/Page";
import type { Handout } from "../../generated/packs";
import type { HandoutCard } from "../../generated/protocol";
import { useApi } from "../../net/api";
import { Dialog } from "../../ui/Dialog";
import { Letter } from "../../ui/Markdown";
import { usePicture } from "../../ui/Picture";
import { useAsPlayer, useDraft, useOpenHandout, useTable } from "../context";
import { ShowTo, useHolders } from "./ShowTo";

/** A spectator's screen may be a TV, with nobody at it to put a handout away. */
const ON_A_SCREEN = 60_000;

/** The handout that is open, or else the next that this browser has not yet shown to its seat. */
export function OpenHandout() {
  const { handouts, presides, you, campaign, table } = useTable();
  const [opened, setOpened] = useOpenHandout();
  const [read, setRead] = useDraft<number[]>("handouts-read", []);
  const isScreen = you.role === "spectator" && !campaign;
  const unread = presides || table.campaign?.closed ? [] : handouts.filter(({ id }) => !read.includes(id));
  const chosen = handouts.find(({ id }) => id === opened);
  const card = chosen ?? unread.at(isScreen ? -1 : 0);
  function close() {
    setRead(chosen ? [...new Set([...read, chosen.id])] : handouts.map(({ id }) => id));
    setOpened(undefined);
  }
  useEffect(() => {
    if (!isScreen || !card || chosen) return;
    const timer = setTimeout(close, ON_A_SCREEN);
    return () => clearTimeout(timer);
  }, [card?.id, chosen?.id]);
  if (!card) return null;
  const more = chosen || isScreen ? 0 : unread.length - 1;
  return (
    <Dialog title={card.title} onClose={close}>
      <Opened key={card.id} card={card} onDone={close} />
      {!presides && (
        <button type="button" class="primary" onClick={more ? () => setRead([...read, card.id]) : close}>
          {more ? `Next handout (${more} more)` : "Put it away"}
        </button>
      )}
    </Dialog>
  );
}

function Opened({ card, onDone }: { card: HandoutCard; onDone: () => void }) {
  const { table, token, presides, confirm, send } = useTable();
  const [asPlayer] = useAsPlayer();
  const { value, error } = useApi<Handout>(`tables/${table.id}/handouts/${card.id}`, { token });
  const picture = usePicture(card.image);
  const holders = useHolders();
  if (!value) return <Loading error={error} />;
  const manages = presides && !asPlayer && !table.campaign?.closed;
  async function withdraw() {
    const warning = "It leaves everyone’s list. Its first words stay in the story.";
    if (await confirm(`Take back “${card.title}”?`, warning, "Take it back"))
      if (await send("withdraw_handout", { handout: card.id })) onDone();
  }
  return (
    <>
      <Letter {...value} title={value.text || value.image ? undefined : value.title} />
      <small>
        {holders(card)}. {!presides && "It is kept under Handouts, in the table’s menu. "}
        {picture && (
          <a href={picture} target="_blank" rel="noopener">
            See the picture at full size
          </a>
        )}
      </small>
      {manages && card.to && <ShowTo handout={value} having={card.to} onDone={onDone} />}
      {manages && (
        <button type="button" class="bare" onClick={withdraw}>
          Take it back
        </button>
      )}
    </>
  );
}
