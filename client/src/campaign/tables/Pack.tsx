import { heldPack, packChoices, useHeldPacks } from "../../app/packs";
import type { PackChoices } from "../../generated/campaigns";
import { OpeningChips } from "../../lab/Controls";
import { useApi } from "../../net/api";
import type { Args } from "../../net/connection";
import { Chips } from "../../ui/Fields";
import { Failure } from "../../ui/Notice";
import { useCampaign } from "../context";

/** With no `pack`, the table keeps that of the one it follows. With "", it has none. */
export type PackPlan = { pack?: string; layout: Args };

/** The token is looked up as it is sent, since the pack's link may have been replaced meanwhile. */
export const packOf = ({ pack }: PackPlan, follows: string) => ({
  follows: follows || null,
  pack: pack ?? null,
  pack_token: heldPack(pack)?.token ?? "",
});

type Props = { plan: PackPlan; follows: string; onChange: (changes: Args) => void };

export function PackFields({ plan, follows, onChange }: Props) {
  const { campaign, base, token } = useCampaign();
  const own = packChoices(useHeldPacks(), campaign.game);
  const path = `${base}/openings`;
  const last = useApi<PackChoices>(follows ? path : undefined, { token, body: { follows } }).value;
  const picked = useApi<PackChoices>(plan.pack ? path : undefined, { token, body: packOf(plan, "") });
  const inherits = typeof last?.title === "string";
  if (!own.length && !inherits && !plan.pack) return null;

  const chosen = plan.pack ?? (inherits ? "last" : "");
  const openings = (chosen === "last" ? last : chosen ? picked.value : undefined)?.openings ?? [];
  return (
    <>
      <Chips
        label="Pack"
        hint="The campaign’s rulings come first."
        choices={[
          ...(inherits ? [{ value: "last", label: last?.title || "Untitled", hint: "As last time" }] : []),
          { value: "", label: "Ready-made", hint: "" },
          ...own,
        ]}
        chosen={[chosen]}
        onPick={(value) =>
          onChange({ pack: value === "last" ? undefined : value, layout: {}, file: undefined })
        }
      />
      <OpeningChips
        openings={openings}
        layout={plan.layout}
        usual={chosen === "last" ? "Whatever comes next" : undefined}
        onPick={(layout) => onChange({ layout })}
      />
      <Failure text={plan.pack ? picked.error : ""} />
    </>
  );
}
