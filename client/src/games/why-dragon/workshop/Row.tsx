import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BarrierCard, HuntPack, PreparedDragon } from "../../../generated/why-dragon-pack";
import { Dialog } from "../../../ui/Dialog";
import { Glyph, GlyphButton } from "../../../ui/Icon";
import { useSearch } from "../../../ui/Search";
import { inWords } from "../../../ui/words";
import { shapeAt, usePack } from "../../../workshop/context";
import { RemarkCount, Remarks } from "../../../workshop/kit/fields";
import { nameOf, pathKey, without } from "../../../workshop/paths";
import { unusedName } from "../../../workshop/references";
import { Card, CardWords, KINDS } from "./Card";
import { barriersOf, GROUPS, type Group, ownersOf, withCard, withListed } from "./changes";

const HEADINGS: Record<Group, [string, string]> = {
  known: [
    "Known",
    "Face up from the start. Scales shield it, Fangs strike back, and Curses fall if it dies.",
  ],
  secret: ["Secret", "Face down, until a Hunter unveils them."],
  long_game: ["Long game", "More Secrets for a four-hour hunt: one or two, and a Curse on top."],
};

type Props = { dragon: number; group: Group };

/** One group of a Dragon's Barriers, and the ways to add to it. */
export function Row({ dragon, group }: Props) {
  const { pack, shape, change } = usePack<HuntPack>();
  const [picking, setPicking] = useState(false);
  const cards = useRef<HTMLUListElement>(null);
  const isNaming = useRef(false);
  const names = pack.dragons[dragon]?.[group] ?? [];
  const path = ["dragons", dragon, group];
  const [heading, hint] = HEADINGS[group];
  const hasRoom =
    pack.barriers.length < (shape.longest.barriers ?? Infinity) &&
    names.length < (shapeAt(shape, ["dragons"])?.longest[group] ?? Infinity);
  useLayoutEffect(() => {
    const name = cards.current?.querySelector<HTMLTextAreaElement>(
      ":scope > :last-child .barrier-name textarea",
    );
    if (isNaming.current) {
      name?.focus();
      name?.select();
    }
    isNaming.current = false;
  }, [names.length]);
  function add(card: BarrierCard) {
    change((now) => {
      const [grown, name] = withCard(now, card);
      return withListed(grown, dragon, group, name);
    });
    setPicking(false);
  }
  function write(kind: BarrierCard["kind"]) {
    const name = unusedName(`A new ${inWords(kind)}`, pack.barriers.map(nameOf));
    isNaming.current = true;
    add({ ...shapeAt(shape, ["barriers"])?.blank, name, kind } as BarrierCard);
  }
  return (
    <section class="stack barrier-row" aria-label={heading} data-path={pathKey(path)}>
      <h2 class="rubric">{heading}</h2>
      <small>{hint}</small>
      <ul class="written-cards" ref={cards}>
        {names.map((name, at) => (
          <Listed key={at} dragon={dragon} group={group} at={at} name={name} />
        ))}
      </ul>
      <Remarks path={path} />
      {hasRoom && (
        <div class="row">
          {KINDS.map((kind) => (
            <button type="button" key={kind} onClick={() => write(kind)}>
              <Glyph of="plus" /> {inWords(kind)}
            </button>
          ))}
          <button type="button" aria-haspopup="dialog" onClick={() => setPicking(true)}>
            From the deck
          </button>
        </div>
      )}
      {picking && <Picker dragon={dragon} onPick={add} onClose={() => setPicking(false)} />}
    </section>
  );
}

function Listed({ dragon, group, at, name }: Props & { at: number; name: string }) {
  const { pack, readyMade, shape, game, change } = usePack<HuntPack>();
  const [wording, setWording] = useState(false);
  const path = ["dragons", dragon, group, at];
  const card = pack.barriers.findIndex((one) => one.name === name);
  const model = readyMade.barriers.find((one) => one.name === name);
  const sharers = ownersOf(pack, name).filter((one) => one !== pack.dragons[dragon]);
  function move(to: string) {
    change((now) => {
      const unlisted = without(now, path);
      return to ? withListed(unlisted, dragon, to as Group, name) : unlisted;
    });
  }
  function remove() {
    change((now) => {
      const unlisted = without(now, path);
      return card < 0 || ownersOf(unlisted, name).length ? unlisted : without(unlisted, ["barriers", card]);
    });
  }
  const adopted = model ?? ({ ...shapeAt(shape, ["barriers"])?.blank, name, kind: "scale" } as BarrierCard);
  return (
    <li data-path={pathKey(path)}>
      {card >= 0 ? (
        <Card key={card} at={card} secret={group !== "known"} />
      ) : (
        <div class="leaf stack">
          <h3>{name}</h3>
          <small>{model?.text}</small>
          <button type="button" onClick={() => change((now) => withCard(now, adopted)[0])}>
            {model ? "Copy it, to change it" : "Write it"}
          </button>
        </div>
      )}
      <Remarks path={path} />
      {sharers.length > 0 && <small>Shared with {sharers.map(nameOf).join(", ")}</small>}
      <div class="card-tools">
        <select
          aria-label={`Move ${name}`}
          value=""
          onChange={({ currentTarget }) => {
            const to = currentTarget.value;
            currentTarget.value = "";
            move(to === "deck" ? "" : to);
          }}
        >
          <option value="" disabled>
            Move…
          </option>
          {GROUPS.filter((other) => other !== group).map((other) => (
            <option key={other} value={other}>
              To {HEADINGS[other][0]}
            </option>
          ))}
          <option value="deck">Back to the deck</option>
        </select>
        {card >= 0 && (
          <button type="button" aria-haspopup="dialog" onClick={() => setWording(true)}>
            Words <span class="unseen">for {name}</span> <RemarkCount paths={[["barriers", card]]} />
          </button>
        )}
        <GlyphButton of="close" label={`Remove ${name}`} onClick={remove} />
      </div>
      {wording && card >= 0 && (
        <Dialog title={name} game={game.id} wide onClose={() => setWording(false)}>
          <CardWords at={card} />
        </Dialog>
      )}
    </li>
  );
}

function Picker(props: { dragon: number; onPick: (card: BarrierCard) => void; onClose: () => void }) {
  const { pack, readyMade, game } = usePack<HuntPack>();
  const listed = new Set(barriersOf(pack.dragons[props.dragon] as PreparedDragon));
  const own = new Set(pack.barriers.map(nameOf));
  const cards = [...pack.barriers, ...readyMade.barriers.filter(({ name }) => !own.has(name))];
  const free = cards.filter(({ name }) => !listed.has(name));
  const { shown, box, more } = useSearch("Find by name or kind", free, ({ name, kind }) => `${name} ${kind}`);
  return (
    <Dialog title="A Barrier from the deck" game={game.id} wide onClose={props.onClose}>
      {box}
      <div class="offers">
        {shown.map((card) => (
          <button type="button" class="offer" key={card.name} onClick={() => props.onPick(card)}>
            <span class="offer-label">{card.name}</span>
            <small>
              {own.has(card.name) ? "Your" : "A ready-made"} {inWords(card.kind)}. {card.text}
            </small>
          </button>
        ))}
      </div>
      {more}
    </Dialog>
  );
}
