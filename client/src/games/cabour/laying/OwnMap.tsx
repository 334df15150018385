import { useState } from "preact/hooks";
import type { Offer } from "../../../generated/protocol";
import { api } from "../../../net/api";
import { Dialog } from "../../../ui/Dialog";
import { useEncounter } from "../encounter";
import { sizeOf } from "../squares";
import type { Alignment } from "./files";
import { LineUp } from "./LineUp";
import { MapFiles } from "./MapFiles";

/** The referee's own map, at a table that has not begun. */
export function OwnMap({ offer }: { offer: Offer }) {
  const { view, table, token, act } = useEncounter();
  const [lining, setLining] = useState<Alignment>();
  const { backdrop } = view;
  const lay = ({ size, backdrop: laid }: Alignment) =>
    act(offer, {
      width: size.x,
      height: size.y,
      backdrop: laid,
      keep_terrain: laid.image === backdrop?.image,
    });
  return (
    <fieldset data-actions={offer.action}>
      <legend>Your own map</legend>
      <small>Drop or paste a battle map anywhere here, or choose one.</small>
      <div class="choices paired own-map">
        <MapFiles
          onPicture={setLining}
          sendUniversalVtt={(body) => api(`tables/${table.id}/map`, { token, body })}
        />
        {backdrop?.image && (
          <button type="button" onClick={() => setLining({ size: sizeOf(view.rows), backdrop })}>
            Line up the grid
          </button>
        )}
      </div>
      {lining && (
        <Dialog title="Line up the grid" wide onClose={() => setLining(undefined)}>
          <LineUp {...lining} onChange={setLining} />
          <button
            type="button"
            class="primary"
            onClick={() => lay(lining).then((done) => done && setLining(undefined))}
          >
            Use this map
          </button>
        </Dialog>
      )}
    </fieldset>
  );
}
