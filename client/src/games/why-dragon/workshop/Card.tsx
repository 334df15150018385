import type { BarrierCard, HuntPack } from "../../../generated/why-dragon-pack";
import { classes, inWords } from "../../../ui/words";
import { usePack } from "../../../workshop/context";
import { Ink, PackField, PackPicture } from "../../../workshop/kit/fields";
import { NameInk } from "../../../workshop/kit/NameInk";
import { PackEmblem } from "../../../workshop/kit/PackEmblem";
import { CardArt, MEANINGS, usualEmblem } from "../CardArt";
import { Placeholders, Prose, Ways } from "./Prose";

export const KINDS = ["scale", "fang", "curse"] as const;

const PROMPTS = {
  scale: "How does it shield the Dragon?",
  fang: "How does it keep attackers off?",
  curse: "What will happen if the Dragon dies?",
};

/** A Barrier of the deck, as the table will show it, to be written on. */
export function Card({ at, secret }: { at: number; secret?: boolean }) {
  const { pack, set } = usePack<HuntPack>();
  const { kind, name, emblem } = pack.barriers[at] as BarrierCard;
  const path = ["barriers", at];
  return (
    <div class={classes("barrier", "written", kind, secret && "secret")}>
      <PackPicture path={[...path, "image"]} label="Add art" use="art">
        <CardArt kind={kind} emblem={emblem} />
      </PackPicture>
      <PackEmblem path={[...path, "emblem"]} otherwise={usualEmblem(kind)} />
      <select
        class="barrier-kind"
        aria-label={`Kind of ${name}`}
        title={MEANINGS[kind]}
        value={kind}
        onChange={(event) => set([...path, "kind"], event.currentTarget.value)}
      >
        {KINDS.map((one) => (
          <option key={one} value={one}>
            {inWords(one)}
          </option>
        ))}
      </select>
      <NameInk path={[...path, "name"]} label="Barrier’s name" class="barrier-name" />
      <Ink path={[...path, "text"]} class="barrier-text" placeholder={PROMPTS[kind]} />
    </div>
  );
}

export function CardWords({ at }: { at: number }) {
  const { kind, threat, doom } = usePack<HuntPack>().pack.barriers[at] as BarrierCard;
  const path = ["barriers", at];
  return (
    <div class="stack">
      <small>
        The autopilot tells these, and a DM can read them on the card. Whatever you leave blank gets words
        that suit a {inWords(kind)}.
      </small>
      <Placeholders of={["hunter", "dragon", "place", "barrier"]} />
      {(kind === "fang" || threat) && (
        <Prose path={[...path, "threat"]} example="{dragon} turns it on {hunter}…" />
      )}
      <Ways path={path} />
      <PackField
        path={[...path, "danger"]}
        hint="The stat that a miss harms. Usually that is Soul for a Curse, and otherwise Body."
      />
      <Prose path={[...path, "destroyed"]} example="{hunter} strikes once more, and…" />
      <Prose path={[...path, "taken"]} example="It comes away in {hunter}’s hands…" />
      <Prose path={[...path, "power"]} example="A few words, for a button" />
      <Prose path={[...path, "future"]} example="Years later…" />
      {(kind === "curse" || doom) && <Prose path={[...path, "doom"]} example="With its last breath…" />}
      {kind === "curse" && <Prose path={[...path, "epilogue"]} example="The first winter is the worst…" />}
    </div>
  );
}
