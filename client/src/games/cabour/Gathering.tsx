import type { Offer } from "../../generated/protocol";
import { Dialog } from "../../parts/Dialog";
import { FieldInput } from "../../parts/Fields";
import { OfferButton, useOfferDraft } from "../../parts/Offer";
import { useDraft } from "../../table/context";
import { counted, useEncounter } from "./encounter";
import { armsOf, Portrait, Stats } from "./Party";

const STATS = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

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
                <Portrait view={view} hero={hero} />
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
      {create && <Creation offer={create} />}
    </div>
  );
}

function Creation({ offer }: { offer: Offer }) {
  const { view, fieldsOf, busy } = useEncounter();
  const [open, setOpen] = useDraft("own-hero", false);
  const { values, change, submit } = useOfferDraft(offer);
  const left = view.stat_points - STATS.reduce((sum, stat) => sum + Number(values[stat]), 0);
  const inputs = (...names: string[]) =>
    names.flatMap((name) =>
      fieldsOf(offer)
        .filter((field) => field.name === name)
        .map((field) => (
          <FieldInput
            key={name}
            field={field}
            value={values[name]}
            onChange={(value) => change({ [name]: value })}
          />
        )),
    );
  if (!offer.enabled) return <OfferButton offer={offer} />;
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {offer.label}
      </button>
      {open && (
        <Dialog title={offer.label} onClose={() => setOpen(undefined)}>
          <form
            class="stack creation"
            onSubmit={async (event) => {
              event.preventDefault();
              if (await submit()) setOpen(undefined);
            }}
          >
            {inputs("name", "calling", "weapon", ...STATS, "armour")}
            <div class="row spread pinned">
              <span role="status" class={left ? "price" : undefined}>
                {left > 0
                  ? `${counted(left, "point")} to spend`
                  : left < 0
                    ? `${counted(-left, "point")} too many`
                    : `All ${view.stat_points} points spent`}
              </span>
              <button type="submit" class="primary" aria-disabled={left !== 0 || busy(offer)}>
                Join the party
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
