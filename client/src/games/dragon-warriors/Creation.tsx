import type { ActionId, CreationView } from "../../generated/dragon-warriors";
import { offerKey, useDraft } from "../../table/context";
import { useDrawn } from "../../table/drawn";
import type { FormProps } from "../../table/forms";
import { NEW_PANEL, useOffersOf } from "../../table/offerPanels";
import { later } from "../../ui/later";
import { OfferButton } from "../../ui/Offer";
import { inWords } from "../../ui/words";
import { useExpedition } from "./expedition";
import { Likeness } from "./Likeness";

export const CREATING: ActionId[] = ["take_adventurer", "draw_looks", "redraw_looks", "create_adventurer"];

const Steps = later(() => import("./Steps").then((loaded) => loaded.Steps));

type Props = { tables: CreationView; onJoined?: () => void };

export function Creation({ tables, onJoined }: Props) {
  const { offered, find } = useExpedition();
  const [own, setOwn] = useDraft("own-adventurer", false);
  const [create] = offered("create_adventurer");
  const fetched = useOffersOf(NEW_PANEL);
  const readyMade = offered("claim", "take_adventurer");
  useDrawn(offered("claim", ...CREATING));
  // Where a campaign's staff approve sheets, none is made at the table.
  const mayCreate = !fetched || create !== undefined;
  if (!mayCreate && !readyMade.length) return null;
  return (
    <section class="stack creation">
      {!own && <SetOut />}
      {mayCreate && (
        <div class="row fill">
          <button
            type="button"
            data-actions="claim take_adventurer"
            aria-pressed={!own}
            onClick={() => setOwn(false)}
          >
            Ready-made
          </button>
          <button
            type="button"
            data-actions="create_adventurer draw_looks redraw_looks"
            aria-pressed={own}
            onClick={() => setOwn(true)}
          >
            Make your own
          </button>
        </div>
      )}
      {own && mayCreate ? (
        create && <Steps offer={create} tables={tables} onJoined={onJoined} />
      ) : (
        <div class="offers">
          {fetched && !readyMade.length && <small>No ready-made adventurer is free for you to take.</small>}
          {readyMade.map((offer) => {
            const one = find(offer.defaults.character);
            const hint = one ? `${inWords(one.profession)}. ${one.description}` : offer.hint;
            return (
              <OfferButton key={offerKey(offer)} offer={{ ...offer, hint }} quiet>
                <Likeness id={one?.id} profession={one?.profession ?? String(offer.defaults.profession)} />
                {offer.label}
              </OfferButton>
            );
          })}
        </div>
      )}
    </section>
  );
}

export function NewSheet({ offer }: FormProps) {
  const { creation } = useExpedition().view;
  return creation && <Steps offer={offer} tables={creation} />;
}

/** For one who would rather play than choose: the first adventurer and the first adventure, in one tap. */
function SetOut() {
  const { table, view, mine, offered, find, act, busy } = useExpedition();
  const [claim] = offered("claim");
  const [begin] = offered("begin");
  if (!table.solo || view.phase !== "muster" || mine.length || !claim?.enabled || !begin?.enabled)
    return null;
  return (
    <button
      type="button"
      class="offer primary"
      aria-disabled={busy(claim)}
      onClick={async () => (await act(claim)) && act(begin)}
    >
      <span class="offer-label">Set out at once</span>
      <small>
        {begin.label}, as {find(claim.defaults.character)?.name}.
      </small>
    </button>
  );
}
