import { useEffect, useState } from "preact/hooks";
import { emblemOf } from "../../games";
import type { CampaignPreview, MemberMade } from "../../generated/campaigns";
import type { GameSummary } from "../../generated/protocol";
import { api, useApi, useTask } from "../../net/api";
import { Text } from "../../ui/Fields";
import { Icon } from "../../ui/Icon";
import { Failure } from "../../ui/Notice";
import { useStored } from "../../ui/stored";
import { enterCampaign, useMemberships } from "../memberships";
import { Loading, Page } from "./Page";

type Props = { campaign: string; invite: string; games: GameSummary[] };

export function JoinCampaign({ campaign, invite, games }: Props) {
  const preview = useApi<CampaignPreview>(`campaigns/${campaign}/preview`, { body: { invite } });
  const [name, setName] = useStored("name", "");
  const held = useMemberships().filter((membership) => membership.campaign === campaign);
  const { run, busy, error } = useTask();
  const [namesake, setNamesake] = useState("");
  const game = games.find(({ id }) => id === preview.value?.game);
  // A member who opens an invitation that has since been replaced only wants to get back in.
  useEffect(() => {
    if (preview.error && held[0]) enterCampaign(held[0], "replaceState");
  }, [preview.error]);
  if (!preview.value || !game) {
    return (
      <Page>
        <Loading error={preview.error} />
      </Page>
    );
  }
  const title = preview.value.title || game.title;
  const another = held.length > 0 || namesake !== "";

  function join(event: Event) {
    event.preventDefault();
    run(async () => {
      const body = { invite, name: name.trim() };
      if (!namesake) {
        // Most likely they have lost their link, and would become a second member with no characters.
        const asked = await api<CampaignPreview>(`campaigns/${campaign}/preview`, { body });
        if (asked.namesake) return setNamesake(asked.namesake);
      }
      const { token } = await api<MemberMade>(`campaigns/${campaign}/members`, { body });
      enterCampaign({ campaign, token, game: game?.id, title, name: body.name }, "replaceState");
    });
  }

  return (
    <Page title={title} game={game.id}>
      <form class="leaf stack" onSubmit={join}>
        <div class="masthead">
          <Icon of={emblemOf(game.id)} />
          <small>You are invited to join a campaign</small>
          <h1>{title}</h1>
          <p>{title === game.title ? game.tagline : game.title}</p>
        </div>
        {held.map((membership) => (
          <button
            type="button"
            class="primary"
            key={membership.token}
            onClick={() => enterCampaign(membership, "replaceState")}
          >
            Return{membership.name && ` as ${membership.name}`}
          </button>
        ))}
        <Text
          label="Your name"
          hint={`Your own, not your ${game.character}’s.`}
          required
          most={80}
          value={name}
          onChange={(typed) => {
            setName(typed);
            setNamesake("");
          }}
        />
        {namesake && (
          <p class="slip" role="alert">
            {namesake} is a member already. If that is you, keep your characters: open your own link, or ask
            the campaign’s owner for a new one. If you play in Discord, /link there gives you one.
          </p>
        )}
        <Failure text={error} />
        <button type="submit" class={another ? undefined : "primary"} aria-disabled={busy}>
          {another ? "Join as someone else" : "Join"}
        </button>
        {!another && <small>Already a member? Open your own link instead, to keep your characters.</small>}
      </form>
    </Page>
  );
}
