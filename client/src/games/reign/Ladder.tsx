import swords from "icon:crossed-swords";
import aim from "icon:crosshair";
import type { Rung } from "../../generated/reign";
import { Icon } from "../../ui/Icon";
import { Pips } from "../../ui/Pips";
import { classes, plain } from "../../ui/words";
import { Face } from "./Face";
import { STATUS, useFight } from "./fight";
import { Health } from "./Health";

/** Each card is two steps tall, so that cards on opposite sides overlap and the ladder stays short. */
function steps(ladder: Rung[]): number[] {
  const free = { first: 1, second: 1 };
  let last = 0;
  return ladder.map(({ side }) => {
    last = Math.max(last + 1, free[side]);
    free[side] = last + 2;
    return last;
  });
}

export function Ladder({ target, onRead }: { target?: string; onRead: (id: string) => void }) {
  const { view, fighter, staff } = useFight();
  const rows = steps(view.ladder);
  return (
    <ol class="ladder" aria-label="Initiative ladder">
      {view.ladder.map((rung, place) => {
        const who = fighter(rung.id);
        if (!who) return null;
        const acting = view.turn === rung.id;
        const out = rung.status !== "fighting";
        const unrolled = view.stage === "initiative" ? "?" : place + 1;
        return (
          <li
            key={rung.id}
            class={classes("rung", rung.side, acting && "acting", out && "out")}
            style={{ gridRow: `${rows[place]} / span 2` }}
            aria-current={acting ? "step" : undefined}
          >
            <b class="initiative">
              <span class="unseen">Initiative </span>
              {rung.initiative === null ? unrolled : plain(rung.initiative)}
            </b>
            <button type="button" class="banner" aria-haspopup="dialog" onClick={() => onRead(rung.id)}>
              <span class="banner-name">
                <Face of={who} />
                {acting && <Icon of={swords} />}
                {target === rung.id && <Icon of={aim} />}
                {who.name}
                {who.mine && !staff && <span class="badge">you</span>}
              </span>
              <Health fighter={who} />
              <span class="marks">
                {out && <span class="badge fate">{STATUS[rung.status]}</span>}
                {!out && rung.marks > 0 && (
                  <span class="badge">
                    Retreat <Pips label="Retreat successes" value={rung.marks} of={view.escape_marks} />
                  </span>
                )}
                {[...rung.badges, ...(who.away ? ["Away"] : [])].map((badge) => (
                  <span key={badge} class="badge">
                    {badge}
                  </span>
                ))}
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
