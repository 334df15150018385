// A pack's ladder, for games whose packs are encounters.

import swords from "icon:crossed-swords";
import ladder from "icon:ladder";
import type { LadderRung } from "../../generated/reign-pack";
import { Toggle } from "../../ui/Fields";
import { type EditorTab, usePack } from "../context";
import { type Path, pathKey, valueAt } from "../paths";
import { Forecast } from "./Forecast";
import { Ink, PackField, Remarks } from "./fields";
import { Shelf } from "./lists";
import { PackEmblem } from "./PackEmblem";

/** `list` is the pack's field that holds the encounters. */
export function ladderTab(list: string, noun: string): EditorTab {
  const Part = () => (
    <Shelf<LadderRung>
      path={["rungs"]}
      noun="rung"
      blank={{ title: "Another rung" }}
      detail={({ deck }) => deck.join(", ") || "Nothing to deal yet"}
      empty={`A ladder is a run of ${list}, with wounds carried on. Each rung is dealt one ${noun}, the unseen first.`}
    >
      {(rung, path) => <Rung rung={rung} path={path} list={list} />}
    </Shelf>
  );
  return { id: "ladder", label: "Ladder", icon: ladder, holds: ["rungs"], Part };
}

function Rung({ rung, path, list }: { rung: LadderRung; path: Path; list: string }) {
  const { pack, set } = usePack();
  const deck = [...path, "deck"];
  const own = (valueAt(pack, [list]) as { title: string }[]).map(({ title }) => title);
  return (
    <div class="pack-columns beside">
      <section class="leaf stack">
        <Ink path={[...path, "title"]} class="heading" />
        <Ink path={[...path, "lesson"]} class="flavour" placeholder="What it teaches" />
        <h3 class="rubric">Dealt from</h3>
        <div data-path={pathKey(deck)}>
          {[...new Set([...own, ...rung.deck])].map((title) => (
            <Toggle
              key={title}
              label={title}
              on={rung.deck.includes(title)}
              onChange={(on) =>
                set(deck, on ? [...rung.deck, title] : rung.deck.filter((one) => one !== title))
              }
            />
          ))}
          <Remarks path={deck} deep />
        </div>
      </section>
      <Forecast layout={{ ladder: true }} outcomes={{ victory: "The whole ladder is climbed" }} playable />
    </div>
  );
}

/** What an encounter has only for when a rung deals it. */
export function OnARung({ path, fields }: { path: Path; fields: string[] }) {
  return (
    <details>
      <summary>On a ladder</summary>
      <section class="leaf stack">
        <div class="row">
          <PackEmblem path={[...path, "emblem"]} otherwise={swords} /> <small>Its mark on the ladder</small>
        </div>
        {["closing", ...fields].map((name) => (
          <PackField key={name} path={[...path, name]} />
        ))}
      </section>
    </details>
  );
}
