import { useState } from "preact/hooks";
import type { CabourPack } from "../../../generated/cabour-pack";
import type { PackMap } from "../../../generated/packs";
import { api } from "../../../net/api";
import { Toggle } from "../../../ui/Fields";
import { usePack } from "../../../workshop/context";
import { At } from "../../../workshop/kit/fields";
import { isEqual } from "../../../workshop/paths";
import type { Alignment } from "../laying/files";
import { LineUp } from "../laying/LineUp";
import { MapFiles } from "../laying/MapFiles";
import { MapSize } from "../laying/MapSize";
import { cellOf, isOn, type Point, sizeOf } from "../squares";
import { Canvas } from "./Canvas";
import { blank, markersOf, OPEN, Resizer, withoutStrays } from "./edits";
import { type Held, Palette } from "./Palette";
import { useMap } from "./useMap";

const WHOLE_PICTURE = { image: "", left: 0, top: 0, right: 1, bottom: 1 };

export function MapEditor() {
  const { autosave, change } = usePack<CabourPack>();
  const { map, edit } = useMap();
  const [held, hold] = useState<Held>({ tool: "brush", letter: "T", width: 1 });
  const [wantsLining, setLining] = useState(false);
  const [resizer] = useState(() => new Resizer());
  const [putAside, setPutAside] = useState<string[]>();
  const isLining = wantsLining && Boolean(map.backdrop.image);

  const align = ({ size, backdrop }: Alignment) =>
    edit((now) => ({ ...resizer.resized(now, size), backdrop }), "alignment");

  /** Terrain that was painted for another picture, or for none, is put aside. It can be brought back. */
  function takePicture({ size, backdrop }: Alignment) {
    edit((now) => {
      const fits = Boolean(now.backdrop.image) && isEqual(sizeOf(now.rows), size);
      setPutAside(fits ? undefined : now.rows);
      resizer.forget();
      return withoutStrays({ ...now, rows: fits ? now.rows : blank(size), backdrop });
    });
    setLining(true);
  }

  function bringBack(rows: string[]) {
    edit((now) => ({ ...now, rows: new Resizer().resized({ ...now, rows }, sizeOf(now.rows)).rows }));
    setPutAside(undefined);
    setLining(false);
  }

  async function sendUniversalVtt(body: File) {
    const { fields } = await api<PackMap>(`packs/${autosave.id}/map`, { token: autosave.token, body });
    change((now) => ({ ...now, ...fields }));
    resizer.forget();
    setPutAside(undefined);
    setLining(false);
  }

  return (
    <At path={["map"]} class="map-editor">
      <div class="row map-files">
        <MapFiles onPicture={takePicture} sendUniversalVtt={sendUniversalVtt} />
        {isLining ? (
          <button type="button" class="primary" onClick={() => setLining(false)}>
            Done: now paint
          </button>
        ) : map.backdrop.image ? (
          <button
            type="button"
            onClick={() => {
              setPutAside(undefined);
              setLining(true);
            }}
          >
            Line up the grid
          </button>
        ) : (
          <small>Or drop or paste a battle map here.</small>
        )}
        {isLining && putAside?.some((row) => row.replaceAll(OPEN, "")) && (
          <button type="button" class="bare" onClick={() => bringBack(putAside)}>
            Bring back the old terrain
          </button>
        )}
      </div>
      {isLining ? (
        <LineUp size={sizeOf(map.rows)} backdrop={map.backdrop} onChange={align} />
      ) : (
        <>
          <div class="easel">
            <Palette held={held} hold={hold} />
            <Canvas held={held} />
          </div>
          <Unplaced />
          <Reshape resizer={resizer} />
        </>
      )}
    </At>
  );
}

/** What is left to chance, and what has fallen off the edge. */
function Unplaced() {
  const { map, edit } = useMap();
  const hasStrays = markersOf(map).some(({ square }) => !isOn(sizeOf(map.rows), cellOf(square)));
  return (
    <div class="row spread">
      <small>
        Players see neither the entrances nor the relic. Any that you do not place are hidden at random,
        afresh for each table.
      </small>
      {hasStrays && (
        <button type="button" onClick={() => edit(withoutStrays)}>
          Remove the markers that are off the map
        </button>
      )}
    </div>
  );
}

function Reshape({ resizer }: { resizer: Resizer }) {
  const { map, edit } = useMap();
  const [atStart, setAtStart] = useState(false);
  const size = sizeOf(map.rows);
  const resize = (change: Partial<Point>) =>
    edit((now) => resizer.resized(now, { ...sizeOf(now.rows), ...change }, atStart), "size");
  function clear() {
    resizer.forget();
    edit((now) => ({ ...now, rows: blank(size) }));
  }
  return (
    <details>
      <summary>
        Resize or clear: {size.x} × {size.y} squares
      </summary>
      <MapSize size={size} resize={resize}>
        <Toggle label="At the top and left" on={atStart} onChange={setAtStart} />
        <button type="button" onClick={clear}>
          Clear the terrain
        </button>
        {map.backdrop.image && (
          <button type="button" onClick={() => edit((now) => ({ ...now, backdrop: WHOLE_PICTURE }))}>
            Remove the picture
          </button>
        )}
      </MapSize>
    </details>
  );
}
