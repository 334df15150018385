import { inWords } from "../../../ui/words";
import { fieldAt, usePack } from "../../../workshop/context";
import { Ink } from "../../../workshop/kit/fields";
import type { Path } from "../../../workshop/paths";
import { STATS } from "../hunt";

/** A text that may be left blank, under its label. */
export function Prose({ path, example, label }: { path: Path; example: string; label?: string }) {
  const { shape } = usePack();
  return <Ink path={path} caption={label ?? fieldAt(shape, path)?.label} placeholder={example} />;
}

const WAYS = { body: "Meet it head on", wits: "Find the trick of it", soul: "Set your will against it" };

/** What the three buttons say, when the autopilot puts a danger to a Hunter. */
export function Ways({ path }: { path: Path }) {
  return (
    <div class="way-fields">
      {STATS.map((stat) => (
        <Prose
          key={stat}
          path={[...path, "ways", stat]}
          label={`With ${inWords(stat)}`}
          example={WAYS[stat]}
        />
      ))}
    </div>
  );
}

const STANDS_FOR = {
  hunter: "the Hunter’s name",
  dragon: "the Dragon’s name",
  place: "where they are",
  barrier: "this Barrier’s name",
};

export function Placeholders({ of = ["hunter", "dragon", "place"] }: { of?: (keyof typeof STANDS_FOR)[] }) {
  return (
    <small class="placeholders">
      {of.map((name, at) => (
        <span key={name}>
          {at === 0 ? "Type " : ", "}
          <b>{`{${name}}`}</b> for {STANDS_FOR[name]}
        </span>
      ))}
      .
    </small>
  );
}
