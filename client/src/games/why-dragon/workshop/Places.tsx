import type { HuntPack, Place } from "../../../generated/why-dragon-pack";
import { counted } from "../../../ui/words";
import { usePack } from "../../../workshop/context";
import { Ink, RemarkCount } from "../../../workshop/kit/fields";
import { Shelf } from "../../../workshop/kit/lists";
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
        {(_, path) => (
          <>
            <section class="leaf stack">
              <Ink path={[...path, "name"]} label="Place’s name" class="heading" />
              <Ink path={[...path, "text"]} class="flavour" placeholder="What do the Hunters find here?" />
              <Prose path={[...path, "razed"]} example="{dragon} leans on it, and…" />
              <Placeholders of={["dragon", "place"]} />
            </section>
            <h2 class="rubric">Its perils</h2>
            <small>Two or three fill a scene. After those come the perils for any place.</small>
            <Placeholders />
            <Perils path={[...path, "perils"]} noun="peril" text={NEW_PERIL} />
          </>
        )}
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
