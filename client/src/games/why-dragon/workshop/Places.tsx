import signpost from "icon:direction-signs";
import type { HuntPack, Place } from "../../../generated/why-dragon-pack";
import { counted } from "../../../ui/words";
import { usePack } from "../../../workshop/context";
import { Ink, PackField, RemarkCount } from "../../../workshop/kit/fields";
import { AddButtons, ItemTools, Shelf, useList } from "../../../workshop/kit/lists";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import type { Path } from "../../../workshop/paths";
import { Perils } from "./Perils";
import { Placeholders, Prose } from "./Prose";

const NEW_PERIL = "The ground gives way under {hunter}.";

export function Places() {
  const { pack, readyMade } = usePack<HuntPack>();
  return (
    <>
      <Shelf<Place>
        path={["places"]}
        noun="place"
        blank={{ name: "A new place" }}
        models={readyMade.places}
        detail={({ perils }) => counted(perils.length, "peril")}
        empty="Each scene is set in a place. With none here, the ready-made places are used."
      >
        {(_, path) => <PlaceFields path={path} />}
      </Shelf>
      <details>
        <summary>
          Perils for any place ({pack.perils.length}) <RemarkCount paths={[["perils"]]} />
        </summary>
        <div class="stack">
          <Placeholders />
          <Perils path={["perils"]} noun="peril" text={NEW_PERIL} />
        </div>
      </details>
    </>
  );
}

function PlaceFields({ path }: { path: Path }) {
  return (
    <>
      <section class="leaf stack">
        <div class="place-heading">
          <PackEmblem path={[...path, "emblem"]} otherwise={signpost} />
          <Ink path={[...path, "name"]} label="Place’s name" class="heading" />
        </div>
        <Ink path={[...path, "text"]} class="flavour" placeholder="What do the Hunters find here?" />
        <Prose path={[...path, "razed"]} example="{dragon} leans on it, and…" />
        <Placeholders of={["dragon", "place"]} />
      </section>
      <h2 class="rubric">Its perils</h2>
      <small>Two or three fill a scene. After those come the perils for any place.</small>
      <Placeholders />
      <Perils path={[...path, "perils"]} noun="peril" text={NEW_PERIL} />
    </>
  );
}

/** One Dragon's own places. */
export function Trail({ dragon }: { dragon: Path }) {
  const path = [...dragon, "places"];
  const { items } = useList<Place>(path);
  return (
    <details>
      <summary>
        Its own places ({items.length}) <RemarkCount paths={[path, [...dragon, "too_late"]]} />
      </summary>
      <div class="stack">
        <small>A hunt begins in the first, and passes through the rest before any common place.</small>
        {items.map(({ name, lair }, at) => (
          <details key={at}>
            <summary>
              {name} {lair && <small>(its lair)</small>} <RemarkCount paths={[[...path, at]]} />
            </summary>
            <div class="stack">
              <PackField path={[...path, at, "lair"]} />
              <PlaceFields path={[...path, at]} />
              <ItemTools path={[...path, at]} noun="place" />
            </div>
          </details>
        ))}
        <AddButtons<Place> path={path} noun="place of its own" blank={{ name: "A new place" }} />
        <Prose path={[...dragon, "too_late"]} example="{dragon} reaches the city at dusk, and…" />
      </div>
    </details>
  );
}
