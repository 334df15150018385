import moon from "icon:moon";
import head from "icon:spiked-dragon-head";
import type { CabourPack, Guise } from "../../../generated/cabour-pack";
import { usePack } from "../../../workshop/context";
import { At, Ink, Remarks } from "../../../workshop/kit/fields";
import { AddButtons, ItemTools } from "../../../workshop/kit/lists";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { Voices } from "../../../workshop/kit/Voices";
import { type Path, pathKey } from "../../../workshop/paths";
import { Likeness } from "../Likeness";

/** How the dragon may look, and what is told of it. */
export function Lore() {
  const { pack, readyMade } = usePack<CabourPack>();
  return (
    <div class="stack lair-lore">
      <p class="unready">
        One guise is dealt when the dragon is found. With none, a dragon that has no name or portrait takes a
        ready-made one.
      </p>
      <ul class="hero-cards">
        {pack.guises.map((guise, at) => (
          <GuiseCard key={at} guise={guise} path={["guises", at]} />
        ))}
      </ul>
      <Remarks path={["guises"]} />
      <AddButtons<Guise>
        path={["guises"]}
        noun="guise"
        blank={{ name: "Ash-grey" }}
        models={readyMade.guises}
        detail={({ look }) => look}
      />
      <Voices>
        {"What is told at each moment, one version to a line. {it} is the dragon, {It} begins a sentence, " +
          "{place} is the place, {hero} is the hero in question, and {thing} is what is sought, found or wrecked. " +
          "Where you write none, the ready-made are told."}
      </Voices>
    </div>
  );
}

function GuiseCard({ guise, path }: { guise: Guise; path: Path }) {
  const { set } = usePack();
  const colour = [...path, "colour"];
  return (
    <li class="leaf stack" data-path={pathKey(path)}>
      <div class="guise">
        <Likeness guise={guise} />
        <div>
          <Ink path={[...path, "name"]} class="heading" />
          <Ink path={[...path, "look"]} class="flavour" />
        </div>
      </div>
      <div class="row spread">
        <span class="row">
          Dragon <PackEmblem path={[...path, "emblem"]} otherwise={head} />
        </span>
        <span class="row">
          Sky <PackEmblem path={[...path, "sky", "emblem"]} otherwise={moon} />
        </span>
        <At path={colour}>
          <input
            type="color"
            aria-label={`The colour of ${guise.name}`}
            value={guise.colour}
            onChange={({ currentTarget }) => set(colour, currentTarget.value)}
          />
        </At>
      </div>
      <ItemTools path={path} noun="guise" />
    </li>
  );
}
