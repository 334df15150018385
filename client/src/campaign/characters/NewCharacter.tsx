import { FileButton, textOf } from "../../characters/FileButton";
import type { CharacterPage, SheetStart } from "../../generated/campaigns";
import { useApi, useTask } from "../../net/api";
import type { Args } from "../../net/connection";
import { Chips } from "../../ui/Fields";
import { Failure } from "../../ui/Notice";
import { Arms } from "../Arms";
import { useCampaign, useCampaignDraft } from "../context";
import { CHARACTERS } from "../listings";
import { Empty, Heading, Pending } from "../parts";
import { usePages, useRead } from "../reading";
import { choicesOf } from "../words";
import { Review } from "./CharacterPage";
import { Picker } from "./Picker";
import { SheetWriter } from "./SheetWriter";

const KEEPERS = choicesOf({ mine: "Me", staff: "Staff", free: "Whoever claims them" });

function useSheetStart() {
  const { base, token } = useCampaign();
  return useApi<SheetStart>(`${base}/sheet`, { token });
}

/** Sends a character in, and goes to its page. */
function useSubmit(more: Args) {
  const { campaign, isStaff, send, announce, moveTo } = useCampaign();
  const reviewed = campaign.approval && !isStaff;
  async function submit(args: Args): Promise<boolean> {
    const receipt = await send("submit", { ...args, ...more });
    if (!receipt?.character) return false;
    announce(reviewed ? "It is with Staff. Their answer comes to your page." : "It is on the roster.");
    moveTo("character", receipt.character);
    return true;
  }
  return { submit, reviewed };
}

export function NewCharacter() {
  const campaign = useCampaign();
  const { game, isStaff, href } = campaign;
  const { value: start, error } = useSheetStart();
  const free = usePages(campaign, CHARACTERS, { filter: "free" }).rows;
  const [chosen, choose] = useCampaignDraft("new.way", "own");
  const [keep, setKeep] = useCampaignDraft("new.keep", "mine");
  const { submit, reviewed } = useSubmit(isStaff ? { keep } : {});
  const { run, error: unreadable } = useTask();
  if (!start || !free) return <Pending error={error} />;
  const readyMade = start.ready_made;
  const ways = choicesOf({
    own: "Make your own",
    ...(readyMade.length > 0 && { ready: "Ready-made" }),
    ...(free.length > 0 && { claim: "Claim one" }),
    file: "From a file",
  });
  const way = ways.find(({ value }) => value === chosen)?.value ?? "own";
  return (
    <div class="one-column">
      <Heading
        title={`A new ${game.character}`}
        note={reviewed ? "Staff read each new sheet before it comes to a table" : undefined}
      />
      <div class="sheet-ways">
        <Chips label="How" choices={ways} chosen={[way]} onPick={(picked) => choose(String(picked))} />
      </div>
      {isStaff && way !== "claim" && (
        <Chips label="Played by" choices={KEEPERS} chosen={[keep]} onPick={(who) => setKeep(String(who))} />
      )}
      {way === "own" && (
        <SheetWriter
          key={keep}
          start={start}
          keep={isStaff ? keep : "mine"}
          label={reviewed ? "Submit to Staff" : "Add to the roster"}
          onSend={submit}
        />
      )}
      {way === "ready" && (
        <ul class="register">
          {readyMade.map(({ value, label, hint }) => (
            <li key={value}>
              <button type="button" class="row-link" onClick={() => submit({ ready_made: value })}>
                <Arms name={label} />
                <span class="row-text">
                  <b>{label}</b>
                  <small>{hint}</small>
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {way === "claim" && (
        <Picker
          query={{ filter: "free" }}
          empty="Nobody is free to claim."
          onPick={({ id }) => location.assign(href("character", id))}
        />
      )}
      {way === "file" && (
        <div class="leaf stack">
          <p>A character’s file comes from a table’s Characters panel, or from their page in a campaign.</p>
          <FileButton
            label="Choose the file"
            accept=".json,application/json"
            onFile={(file) => run(async () => submit({ file: await textOf(file, "one character’s") }))}
          />
          <Failure text={unreadable} />
        </div>
      )}
    </div>
  );
}

/** A sheet that was returned, or an approved one that is to change. */
export function Revision({ id }: { id: string }) {
  const { value: page, failure } = useRead<CharacterPage>(useCampaign(), `/characters/${id}/page`);
  const { value: start, error } = useSheetStart();
  const { submit, reviewed } = useSubmit({ character: id });
  if (!page || !start) return <Pending error={failure?.message ?? error} />;
  const { character, sheet, may } = page;
  return (
    <div class="one-column">
      <Heading
        title={character.name}
        note={reviewed ? "Staff read the change before it counts" : undefined}
      />
      <Review page={page} />
      {sheet && may.includes("submit") ? (
        <SheetWriter
          start={start}
          keep={character.member ? "mine" : "staff"}
          revising={{
            character: id,
            sheet,
            approved: character.status === "approved" || character.tally.played > 0,
          }}
          label={reviewed ? "Submit to Staff" : "Save the sheet"}
          onSend={submit}
        />
      ) : (
        <Empty>{character.why_unfit ?? "This sheet is not yours to rewrite."}</Empty>
      )}
    </div>
  );
}
