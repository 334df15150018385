import { useEffect, useMemo, useState } from "preact/hooks";
import { Link } from "../app/Link";
import { memberships } from "../app/memberships";
import { NoSeat } from "../app/pages/AtTable";
import { Loading, Page } from "../app/pages/Page";
import { forget, isHeldSeat, joinFromTable, remember, tokenFor } from "../app/seats";
import { accentOf, useScreens } from "../games";
import type { GameScreens } from "../games/entry";
import type { GameInfo, Offer, Snapshot } from "../generated/protocol";
import { useApi } from "../net/api";
import { type Args, Connection, type Live } from "../net/connection";
import { NoticeContext } from "../ui/Notice";
import { OutcomeContext } from "../ui/Odds";
import { PictureSource } from "../ui/Picture";
import { recall, store } from "../ui/stored";
import { campaignOf } from "./campaign/membership";
import { useCommands } from "./commands";
import { clearWhenSent, draftKey, numberTwins, offerKey, type Table, TableContext } from "./context";
import { Drawn } from "./drawn";
import { FormDialog } from "./FormDialog";
import { FormsContext, OPEN_FORM, type OpenForm, WRITING } from "./forms";
import { Layout } from "./Layout";
import { ORDERS } from "./offerPanels";
import { Panels, usePanel } from "./panels/Panels";
import { useShowing } from "./showing";

export function TablePage({ id }: { id: string }) {
  const [token] = useState(() => tokenFor(id) ?? "");
  const [live, setLive] = useState<Live>();
  const connection = useMemo(() => new Connection(id, token, setLive), [id, token]);
  const snapshot = live?.snapshot;
  const { value: game, error } = useApi<GameInfo>(snapshot && `games/${snapshot.table.game}?schemas=false`);
  const loaded = useScreens(snapshot?.table.game);

  const [followed] = useState(() => isHeldSeat(token));
  const [leaving, setLeaving] = useState<boolean>();
  const campaign = snapshot && campaignOf(snapshot);

  useEffect(() => {
    history.replaceState({ ...history.state, token }, "");
    connection.start();
    return () => connection.stop();
  }, [connection]);

  useEffect(() => {
    if (!snapshot) return;
    const { game, title } = snapshot.table;
    if (campaign) joinFromTable({ campaign, token, game, tables: [id] });
    else remember({ table: id, token, game, title, name: snapshot.you.name });
  }, [snapshot?.table.title, snapshot?.you.name, campaign]);

  // Whoever comes by a seat's old link wants this week's game, and not the one that it was made for.
  useEffect(() => {
    if (!snapshot) return;
    const { closed, next = null } = snapshot.table.campaign ?? {};
    if (!(followed && campaign && closed)) return setLeaving(false);
    setLeaving(true);
    import("./campaign/onward")
      .then(({ leadOn }) => leadOn(campaign, token, next, "replaceState"))
      .catch(() => setLeaving(false));
  }, [!snapshot]);

  if (live?.status === "dead") {
    return (
      <NoSeat reason={live.reason}>
        <Forget token={token} />
      </NoSeat>
    );
  }
  if (!live || !snapshot || !game || !loaded.screens || leaving !== false) {
    return (
      <Page>
        <Loading
          error={error ?? loaded.error}
          text={live?.status === "lost" ? "The table does not answer. Trying again…" : undefined}
        />
      </Page>
    );
  }
  return (
    <Seated
      key={snapshot.you.seat}
      {...{ connection, live, snapshot, game, token }}
      screens={loaded.screens}
    />
  );
}

/** A member's token opens other tables too, so it is forgotten only from the home page. */
function Forget({ token }: { token: string }) {
  const campaign = memberships().find((membership) => membership.token === token)?.campaign;
  if (campaign) {
    return (
      <Link class="button" to={`campaign/${campaign}`} token={token}>
        Go to the campaign
      </Link>
    );
  }
  return (
    <button
      type="button"
      onClick={() => {
        forget(token);
        location.hash = "#/";
      }}
    >
      Forget this table
    </button>
  );
}

type Props = {
  connection: Connection;
  live: Live;
  snapshot: Snapshot;
  game: GameInfo;
  token: string;
  screens: GameScreens;
};

function Seated({ connection, live, snapshot, game, token, screens }: Props) {
  const [panel, open] = usePanel(snapshot);
  const drawn = useMemo(() => new Drawn(), []);
  useMemo(() => numberTwins(snapshot.offers), [snapshot.offers]);
  const shown = useShowing(snapshot, live.log, screens);
  const { notice, dismiss, question, confirm, deliver, once, inFlight } = useCommands(connection);
  const { you } = shown;
  const presides = you.role === "referee" || (you.owner && snapshot.table.solo);
  const mayEnterDice = presides || (you.role === "player" && snapshot.table.players_enter_dice);
  const dice = () => (mayEnterDice && recall(draftKey(snapshot, "real-dice"), false) ? [] : undefined);
  const fieldsOf = (offer: Offer) => game.actions.find(({ id }) => id === offer.action)?.fields ?? [];

  async function take(offer: Offer, given: Args): Promise<boolean> {
    const warning = [offer.hint, offer.price]
      .flatMap((part) => (part ? part.replace(/[^.!?]$/, "$&.") : []))
      .join(" ");
    // A form in a dialog has shown the warning already, and sending it is the second tap.
    const warned = recall<OpenForm | null>(draftKey(snapshot, OPEN_FORM), null)?.key === offerKey(offer);
    if (offer.grave && !warned && !(await confirm(`${offer.label}?`, warning, "Yes, do it"))) return false;
    shown.catchUp();
    // A move abandons any form that this seat was filling in on the page.
    const writing = recall(draftKey(snapshot, WRITING), undefined);
    store(draftKey(snapshot, WRITING), undefined);
    const accepted = await deliverWithWords(offer, given);
    if (!accepted) store(draftKey(snapshot, WRITING), writing);
    return accepted;
  }

  /** Narration goes in the action's own field if that is free, and otherwise beside the action. */
  function deliverWithWords(offer: Offer, given: Args): Promise<boolean> {
    const args = { ...offer.defaults, ...given };
    const key = draftKey(snapshot, "words");
    const words = recall(key, "").trim();
    if (!words || offer.action === ORDERS) return deliver(offer.action, args, dice());
    const hasField = fieldsOf(offer).some(({ name }) => name === "words");
    const free = hasField && !offer.asks?.includes("words") && !args.words;
    return clearWhenSent(
      key,
      free ? deliver(offer.action, { ...args, words }, dice()) : deliver(offer.action, args, dice(), words),
    );
  }

  const table: Table = {
    ...shown,
    ...{ game, token, presides, mayEnterDice, fieldsOf, confirm, panel, open },
    campaign: campaignOf(snapshot),
    status: live.status,
    trouble: live.trouble,
    earlier: live.earlier,
    openPanel: connection.openPanel,
    fetched: live.fetched,
    loadEarlier: () => connection.loadEarlier(),
    now: () => Date.now() / 1000 + live.skew,
    offered: (...actions) =>
      actions.flatMap((action) => shown.offers.filter((offer) => offer.action === action)),
    act: (offer, args = {}) => once(offerKey(offer), () => take(offer, args)),
    busy: (offer) => inFlight.has(offerKey(offer)),
    send: (action, args = {}) =>
      once(JSON.stringify([action, args]), () =>
        deliver(action, args, ["roll", "say"].includes(action) ? dice() : undefined),
      ),
  };

  const pictures = { path: `tables/${table.table.id}`, token: table.token };
  return (
    <TableContext.Provider value={table}>
      <PictureSource.Provider value={pictures}>
        <NoticeContext.Provider value={{ text: notice, dismiss }}>
          <div {...accentOf(game.id)}>
            <OutcomeContext.Provider value={screens.outcomes ?? {}}>
              <FormsContext.Provider value={screens.forms ?? {}}>
                <Layout Screen={screens.Screen} drawn={drawn} />
                <Panels panel={panel} />
                <FormDialog />
              </FormsContext.Provider>
            </OutcomeContext.Provider>
            {question}
          </div>
        </NoticeContext.Provider>
      </PictureSource.Provider>
    </TableContext.Provider>
  );
}
