import head from "icon:spiked-dragon-head";
import type { ActionId, Secrets } from "../../generated/cabour";
import { useAsPlayer } from "../../table/context";
import { NEW_PANEL, ORDERS_PANEL, SHEET_PANEL, useOffersOf } from "../../table/offerPanels";
import { PanelDrawer } from "../../ui/Drawers";
import { Chips, Toggle } from "../../ui/Fields";
import { Icon } from "../../ui/Icon";
import { later } from "../../ui/later";
import { OfferButton, Offers } from "../../ui/Offer";
import { Meter } from "../../ui/Pips";
import { dragonName, heroName, useEncounter, useFresh } from "./encounter";
import { Gathering } from "./Gathering";

const OwnMap = later(() => import("./laying/OwnMap").then((loaded) => loaded.OwnMap));

const BOARD_PANEL = "board";
const MAP_TOOLS: ActionId[] = ["place", "paint"];

export const DESK_ACTIONS: ActionId[] = [
  "claim",
  "take_hero",
  "create_hero",
  "add_companion",
  "edit_hero",
  "dismiss_hero",
  "set_orders",
  "new_map",
  "set_map",
  "paint",
  "place",
  "choose_lair",
  "set_relic",
  "reveal_entrance",
  "hazard",
];

/** The referee's drawer. It stays open, with its offers, while a map tool or a playback takes its place. */
export function useWorkbench() {
  const { view } = useEncounter();
  const usuallyOpen = view.phase === "setup" || view.mapless;
  const [open, setOpen] = useFresh(usuallyOpen, usuallyOpen);
  const fetched = useOffersOf(open && view.secrets && BOARD_PANEL) && open;
  return { open, setOpen, fetched };
}

export function SecretCard({ secrets }: { secrets: Secrets }) {
  const { view } = useEncounter();
  const lair = secrets.entrances.find((entrance) => entrance.lair);
  return (
    <li class="card private">
      <h3>
        <Icon of={head} /> For your eyes
      </h3>
      {view.dragon && (
        <span class="tone-bad">
          <Meter label={dragonName(view)} value={secrets.dragon_hp} of={secrets.dragon_max_hp} />
        </span>
      )}
      <small>
        {lair && `It waits in entrance ${lair.number}${view.mapless ? "" : `, at ${lair.square}`}. `}
        {!view.relic?.holder &&
          `${secrets.relic_name}${view.mapless ? "" : `, at ${secrets.relic_square}`}: ${secrets.relic_power}`}
      </small>
    </li>
  );
}

type Props = { begin: (action: ActionId) => void; workbench: ReturnType<typeof useWorkbench> };

/** What is not part of anyone's turn. */
export function Desk({ begin, workbench }: Props) {
  const { view, you, offered, act } = useEncounter();
  const [asPlayer, setAsPlayer] = useAsPlayer();
  const [lair] = offered("choose_lair");
  const [another] = offered("new_map");
  const [ownMap] = offered("set_map").filter(({ enabled }) => enabled);
  const hidden = view.secrets?.entrances.filter(({ revealed }) => !revealed) ?? [];
  const anotherMap = another && (
    <>
      <OfferButton offer={another} args={{}} />
      {another.defaults.seed !== 1 && <OfferButton offer={another}>Map by number</OfferButton>}
    </>
  );
  return (
    <div class="desk">
      <Offers class="choices" offers={offered("add_companion")} />
      {you.role === "referee" && <Toggle label="See as a player" on={asPlayer} onChange={setAsPlayer} />}
      {view.secrets && view.phase !== "over" ? (
        <details
          open={workbench.open}
          data-panel={BOARD_PANEL}
          data-fetched={workbench.fetched || undefined}
          onToggle={(event) => workbench.setOpen(event.currentTarget.open)}
        >
          <summary>{view.mapless ? "Hazards and secrets" : "The board and its secrets"}</summary>
          <div class="stack">
            <div class="choices paired">
              {MAP_TOOLS.flatMap((action) =>
                offered(action).map(({ label }) => (
                  <button type="button" key={action} data-action={action} onClick={() => begin(action)}>
                    {label}
                  </button>
                )),
              )}
              {anotherMap}
              {offered("hazard", "reveal_entrance", "set_relic").map((offer) => (
                <OfferButton key={offer.action} offer={offer} />
              ))}
            </div>
            {ownMap && <OwnMap offer={ownMap} />}
            {lair && (
              <div data-actions={lair.action}>
                <Chips
                  label="The dragon’s entrance"
                  choices={hidden.map(({ number }) => ({ value: number, label: String(number), hint: "" }))}
                  chosen={[lair.defaults.entrance]}
                  onPick={(entrance) => act(lair, { entrance })}
                />
              </div>
            )}
          </div>
        </details>
      ) : (
        another && <div class="choices paired">{anotherMap}</div>
      )}
      {you.role !== "spectator" && (
        <PanelDrawer title="The party" panel={NEW_PANEL}>
          <PartyOffers />
        </PanelDrawer>
      )}
    </div>
  );
}

function PartyOffers() {
  const { view, offered } = useEncounter();
  useOffersOf(SHEET_PANEL, ORDERS_PANEL);
  const edits = offered("edit_hero").map((offer) => ({
    ...offer,
    label: `Edit ${heroName(view, String(offer.defaults.character))}’s sheet`,
  }));
  return (
    <div class="stack">
      <Offers class="choices paired" offers={edits} />
      <Gathering />
      <Offers class="choices" offers={offered("set_orders", "dismiss_hero")} />
    </div>
  );
}
