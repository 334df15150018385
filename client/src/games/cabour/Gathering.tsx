import { SheetFields, useSheetDraft } from "../../characters/SheetForm";
import type { FormProps } from "../../table/forms";
import { Form, Submit } from "../../ui/Form";
import { OfferButton } from "../../ui/Offer";
import { useEncounter } from "./encounter";
import { armsOf, Crest, Stats } from "./Party";

/** Heroes who are here and free, ready-made ones who could come, and making one's own. */
export function Gathering() {
  const { view, offered } = useEncounter();
  const [take] = offered("take_hero");
  const [create] = offered("create_hero");
  return (
    <div class="choices gathering">
      {offered("claim").map((offer) => {
        const hero = view.heroes.find(({ id }) => id === offer.defaults.character);
        return (
          hero && (
            <OfferButton key={hero.id} offer={offer} class="candidate" brief quiet>
              <span class="who">
                <Crest view={view} hero={hero} />
                <span>
                  Play {hero.name}
                  <small>{hero.calling}</small>
                  <small>{armsOf(hero)}</small>
                </span>
              </span>
              <Stats hero={hero} />
            </OfferButton>
          )
        );
      })}
      {take?.choices?.name?.map(({ value, label, hint }) => (
        <OfferButton key={value} offer={{ ...take, hint }} args={{ name: value }} quiet>
          Bring {label}
        </OfferButton>
      ))}
      {create && <OfferButton offer={create} />}
    </div>
  );
}

const FIRST = ["name", "calling", "weapon"];

export function Creation({ offer, onDone }: FormProps) {
  const draft = useSheetDraft(offer);
  const figures = Object.entries(draft.figures).map(([label, figure]) =>
    `${label} ${figure}`.replaceAll(" ", "\u00a0"),
  );
  return (
    <Form class="stack creation" offer={offer} onSubmit={draft.submit} onDone={onDone}>
      <SheetFields draft={draft} only={FIRST} />
      <SheetFields draft={draft} except={FIRST} />
      <div class="row spread pinned">
        <small role="status" class={draft.reason ? "price" : undefined}>
          {draft.reason ?? figures.join(" · ")}
        </small>
        <Submit>{draft.host?.label ?? "Join the party"}</Submit>
      </div>
    </Form>
  );
}
