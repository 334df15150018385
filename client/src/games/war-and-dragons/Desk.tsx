import stakes from "icon:stakes-fence";
import type { ActionId } from "../../generated/war-and-dragons";
import { NEW_PANEL } from "../../table/offerPanels";
import { Drawers, PanelDrawer } from "../../ui/Drawers";
import { Icon } from "../../ui/Icon";
import { OfferButton, Offers } from "../../ui/Offer";
import { useBattle } from "./battle";

const STATUS = { requested: "with Staff", approved: "ready", refused: "refused", used: "used" };

/** The story requests that this seat may know of. For Staff, this is the queue to approve. */
export function Preparations() {
  const { view, offered, isStaff } = useBattle();
  const known = view.hosts.flatMap((host) => host.preparations.map((made) => ({ ...made, host })));
  if (!known.length) return null;
  const pressing = offered("judge_request").length > 0;
  return (
    <section class={pressing ? "stack requests pressing" : "stack requests"}>
      <h2 class="rubric">{isStaff ? "Story requests" : "Your side’s preparations"}</h2>
      <ul class="ruled">
        {known.map(({ id, text, story, status, host }) => (
          <li key={id} class={`side-${host.side}`}>
            <p>
              <Icon of={stakes} /> {text} <span class="badge">{STATUS[status]}</span>
            </p>
            {story && <q>{story}</q>}
            <Offers
              class="row fill"
              offers={offered("judge_request").filter(({ defaults }) => defaults.request === id)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Enlisting() {
  const { offered } = useBattle();
  return <Offers offers={offered("take_force", "create_force")} />;
}

/** For Staff, every force that is not on the field, with a button for each side. */
function Unfielded() {
  const [take] = useBattle().offered("take_force");
  if (!take?.enabled) return null;
  return (
    <ul class="unfielded">
      {take.choices?.name?.map(({ value: name, label, hint }) => (
        <li key={name}>
          <p>
            <b>{label}</b> <small>{hint}</small>
          </p>
          {take.choices?.side?.map((side) => (
            <OfferButton
              key={side.value}
              offer={take}
              args={{ name, side: side.value }}
              class={`side-${side.value}`}
              quiet
              bare
            >
              <span class="unseen">{label} for </span>
              {side.label}
            </OfferButton>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** Setting up, and Staff's rarer choices. What moves the battle on is left to the shell's dock. */
export function Desk() {
  const { view, forces, mine, offered, isStaff } = useBattle();
  const unlikely = (...actions: ActionId[]) => offered(...actions).filter((offer) => !offer.likely);
  if (!forces.length) {
    return (
      <>
        <Offers offers={offered("choose_battle", "bring_battle")} quiet />
        {view.may_reinforce && <h2 class="rubric">Bring your own</h2>}
        <Enlisting />
      </>
    );
  }
  const mayEndEarly = offered("resolve_round").length > 0;
  return (
    <>
      <Offers offers={unlikely("begin_battle", "bring_reserve", "resolve_round", "new_battle")} />
      <div>
        {view.may_reinforce && (
          <PanelDrawer title="Bring another force" panel={NEW_PANEL}>
            <Enlisting />
            {isStaff && <Unfielded />}
          </PanelDrawer>
        )}
        <Drawers of={{ "Fight a different battle": offered("choose_battle", "bring_battle") }} />
        {isStaff && mine.length > 0 && view.stage !== "over" && (
          <PanelDrawer title="Let the autopilot command" panel="autopilot" />
        )}
        {mayEndEarly && <PanelDrawer title="End the day early" panel="ending" />}
      </div>
    </>
  );
}
