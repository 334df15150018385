import type { CharacterPage as Profile } from "../../generated/campaigns";
import { Picture } from "../../ui/Picture";
import { PictureInput } from "../../ui/PictureInput";
import { Arms } from "../Arms";
import { useCampaign } from "../context";
import { History } from "../History";
import { Changes, Pending, Section } from "../parts";
import { AskStaff } from "../Requests";
import { useRead } from "../reading";
import { TablesOf } from "../tables/Board";
import { ago, dayOf, timeOf, unbroken, until } from "../words";
import { MainPowers, OtherPowers } from "./CharacterPowers";
import { isGone, Marks } from "./CharacterRow";
import { Sheet, Tiles } from "./Sheet";

export function CharacterPage({ id }: { id: string }) {
  const campaign = useCampaign();
  const { value: page, failure } = useRead<Profile>(campaign, `/characters/${id}/page`);
  if (!page) return <Pending error={failure?.message} />;
  const { character } = page;
  return (
    <>
      <header class={isGone(character) ? "profile-head departed" : "profile-head"}>
        <Likeness page={page} />
        <div>
          <h1>{character.name}</h1>
          <p>{unbroken(character.summary)}</p>
          <small>
            {character.group && `${character.group} · `}
            {character.member ? (
              <>
                Played by <a href={campaign.href("member", character.member)}>{character.member_name}</a>
              </>
            ) : character.free ? (
              `Played by nobody${isGone(character) ? "" : " yet"}`
            ) : (
              "Kept by Staff"
            )}
          </small>
          <Marks row={character} />
        </div>
      </header>
      <Review page={page} />
      <Unfit page={page} />
      <MainPowers page={page} />
      <div class="two-columns">
        <div>
          <Healing page={page} />
          <Section title="Sheet">
            <div class="leaf stack">
              {character.veiled && <small>Some of this sheet is known only to Staff.</small>}
              {character.table && <small>As it was lent. The table has the latest, until it closes.</small>}
              <Sheet page={page} />
            </div>
            <OtherPowers page={page} />
          </Section>
        </div>
        <div>
          <Record page={page} />
          <TablesOf about={{ character: id }} />
          <Section title="History">
            <History about={{ character: id }} />
          </Section>
        </div>
      </div>
    </>
  );
}

/** The portrait, or else the arms, as a control for whoever may choose it. */
function Likeness({ page: { character, may } }: { page: Profile }) {
  const { send } = useCampaign();
  const arms = <Arms name={character.name} group={character.group} />;
  if (!may.includes("set_portrait"))
    return (
      <Picture class="portrait" image={character.portrait}>
        {arms}
      </Picture>
    );
  return (
    <PictureInput
      label={character.portrait ? "Portrait" : "Add a portrait"}
      use="portrait"
      image={character.portrait}
      onChange={(image) => send("set_portrait", { character: character.id, image })}
    >
      {arms}
    </PictureInput>
  );
}

/** Where a sheet stands with Staff. */
export function Review({ page: { character, changes } }: { page: Profile }) {
  if (character.why_returned) {
    return (
      <div class="slip returned">
        <h2>{character.status === "returned" ? "Returned by Staff" : "Staff returned a change"}</h2>
        <blockquote class="written">{character.why_returned}</blockquote>
      </div>
    );
  }
  if (!changes.length) return null;
  return (
    <div class="slip">
      <h2>A change awaits approval</h2>
      <Changes changes={changes} />
    </div>
  );
}

/** Why they can come to no table, and for a captive's player the way to ask for their freedom. */
function Unfit({ page: { character, values, editable } }: { page: Profile }) {
  const { you } = useCampaign();
  if (character.status !== "approved" || character.table || !character.why_unfit) return null;
  const needsStaff = Boolean(values.captor) && !editable.includes("captor");
  return (
    <>
      <p class="slip">
        Cannot come to a table: {character.why_unfit}
        {needsStaff && " Staff can set them free."}
      </p>
      {needsStaff && character.member === you.id && <AskStaff about={character.id} />}
    </>
  );
}

function Healing({ page: { healing } }: { page: Profile }) {
  const { now } = useCampaign();
  if (!healing.length) return null;
  return (
    <Section title="Healing">
      <div class="annals">
        <ol>
          {healing.map(({ at, text }) => (
            <li key={at}>
              <p>{text}</p>
              <small>
                {dayOf(at)}, {timeOf(at)} · {until(at - now())}
              </small>
            </li>
          ))}
        </ol>
      </div>
    </Section>
  );
}

function Record({ page: { character } }: { page: Profile }) {
  const { now } = useCampaign();
  const { played, won, lost, drew } = character.tally;
  if (!played) return null;
  const counts = Object.entries({ Played: played, Won: won, Lost: lost, Drew: drew });
  return (
    <Section title="Record">
      <Tiles entries={counts.map(([label, count]) => [label, String(count)])} class="derived" />
      {character.last_played_at && <small>Last played {ago(character.last_played_at, now())}.</small>}
    </Section>
  );
}
