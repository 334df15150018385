import type { BarrierCard, HuntPack, Stranger } from "../../../generated/why-dragon-pack";
import { inWords, listed } from "../../../ui/words";
import { usePack } from "../../../workshop/context";
import { RemarkCount } from "../../../workshop/kit/fields";
import { AddButtons, ItemTools, Shelf } from "../../../workshop/kit/lists";
import { PlayButtons } from "../../../workshop/Play";
import { nameOf } from "../../../workshop/paths";
import { Card, CardWords } from "./Card";
import { ownersOf } from "./changes";
import { DragonHeading } from "./Dragons";

export function Deck() {
  const { pack, readyMade } = usePack<HuntPack>();
  function whose({ name, kind }: BarrierCard) {
    const owners = ownersOf(pack, name).map(nameOf);
    return owners.length ? `${inWords(kind)} of ${listed(owners)}` : inWords(kind);
  }
  return (
    <>
      <Shelf<BarrierCard>
        path={["barriers"]}
        noun="Barrier"
        blank={{ name: "A new Barrier", kind: "scale" }}
        models={readyMade.barriers}
        detail={whose}
        empty="Barriers that are drawn or dealt come from here first, and then from the ready-made deck."
      >
        {(_, path) => (
          <div class="card-and-words">
            <Card at={Number(path.at(-1))} />
            <section class="leaf">
              <CardWords at={Number(path.at(-1))} />
            </section>
          </div>
        )}
      </Shelf>
      <details>
        <summary>
          Dragons that are dealt from the deck ({pack.strangers.length}){" "}
          <RemarkCount paths={[["strangers"]]} />
        </summary>
        <div class="stack">
          <small>Each gets other Barriers every time.</small>
          <div class="written-grid">
            {pack.strangers.map(({ name }, at) => (
              <section class="leaf stack" key={at}>
                <DragonHeading path={["strangers", at]} />
                <PlayButtons layout={{ dragon: name }} />
                <ItemTools path={["strangers", at]} noun="stranger" />
              </section>
            ))}
          </div>
          <AddButtons<Stranger>
            path={["strangers"]}
            noun="stranger"
            blank={{ name: "A stranger" }}
            models={readyMade.strangers}
            detail={({ look }) => look}
          />
        </div>
      </details>
    </>
  );
}
