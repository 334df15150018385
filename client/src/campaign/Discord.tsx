import { useEffect, useState } from "preact/hooks";
import type { MemberInfo } from "../generated/campaigns";
import type { DiscordCode, DiscordState } from "../generated/discord";
import { api, request, useTask } from "../net/api";
import { useCopy } from "../ui/clipboard";
import { Failure } from "../ui/Notice";
import { DialogButton } from "./Command";
import { useCampaign } from "./context";
import { Section } from "./parts";
import { useRead } from "./reading";

const WATCH_MS = 3000;

const useDiscord = (member = "") =>
  useRead<DiscordState>(useCampaign(), `/discord${member && `?member=${member}`}`).value;

/** What keeps the bot from posting. For staff, since it may be unable to tell them in Discord. */
export function DiscordTroubles() {
  const state = useDiscord();
  return <>{state?.tied && state.troubles.map((text) => <Failure key={text} text={`Discord: ${text}`} />)}</>;
}

/** What the settings hold, for the menu. Discord is among them only where the server has a bot. */
export function SettingsHint() {
  return <>Title, approval, pace{useDiscord()?.bot ? ", deadline and Discord" : " and deadline"}</>;
}

export function DiscordSettings() {
  const state = useDiscord();
  if (!state?.bot) return null;
  return (
    <Section title="Discord">
      {state.troubles.map((text) => (
        <Failure key={text} text={text} />
      ))}
      {state.tied ? (
        <p>
          Each table has a thread in <Outside href={state.channel_url}>the campaign’s channel</Outside>.
          Whoever uses a command {state.whole_server ? "anywhere in that server" : "there"} becomes a member.
          {state.staff_role && " A Discord role makes Staff."}
        </p>
      ) : (
        <p>Tie a channel, and members can make characters and play without leaving Discord.</p>
      )}
      <div class="row">
        <DialogButton
          name="tie"
          label={state.tied ? "Tie another channel" : "Tie a channel"}
          title="Tie a channel"
        >
          {(close) => <Tying state={state} onDone={close} />}
        </DialogButton>
        {state.tied && (
          <Undoing
            label="Untie"
            path=""
            text="The bot stops posting and answering there. Its threads stay in Discord, and members keep their characters."
          />
        )}
      </div>
    </Section>
  );
}

function Tying({ state, onDone }: { state: DiscordState; onDone: () => void }) {
  const { announce } = useCampaign();
  const [before] = useState(state.channel_url);
  useEffect(() => {
    if (!state.tied || state.channel_url === before) return;
    announce("The channel is tied.");
    onDone();
  }, [state.channel_url]);
  return (
    <>
      <p>
        First <Outside href={state.add_url}>add the bot to your Discord server</Outside>, if it is not there.
        Then, as someone who can manage that server, type <b>/tie</b> in the channel, choose it from the list,
        and give it this code:
      </p>
      <Code purpose="tie" />
    </>
  );
}

/** For a member's own page, and for the owner on anyone's. */
export function DiscordAccount({ member, own }: { member: MemberInfo; own: boolean }) {
  const state = useDiscord(own ? "" : member.id);
  if (state?.linked) {
    const whose = own ? "Your Discord account stops" : `${member.name}’s Discord account stops`;
    return (
      <Undoing
        label="Unlink Discord"
        path={`/members/${member.id}`}
        text={`${whose} playing as ${member.name}. Its next command there makes a new member.`}
      />
    );
  }
  if (!own || !state?.tied) return null;
  return (
    <DialogButton name="link-discord" label="Link Discord" title="Link Discord">
      {() => (
        <>
          <p>
            To be {member.name} there too, type <b>/link</b> in{" "}
            <Outside href={state.channel_url}>the campaign’s channel</Outside>, choose it from the list, and
            give it this <b>code</b>:
          </p>
          <Code purpose="link" />
        </>
      )}
    </DialogButton>
  );
}

function Outside({ href, children }: { href: string; children: string }) {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** Only the code is copied. A whole command, pasted, might go to the channel as ordinary chat. */
function Code({ purpose }: { purpose: "tie" | "link" }) {
  const { base, token, refresh } = useCampaign();
  const [made, setMade] = useState<DiscordCode>();
  const { shown, copy, outcome } = useCopy<HTMLInputElement>();
  const { run, error } = useTask();
  useEffect(() => {
    run(async () => setMade(await api<DiscordCode>(`${base}/discord/codes`, { token, body: { purpose } })));
  }, []);
  // It is used in another window, and this one should not go on offering it.
  useEffect(() => {
    const timer = setInterval(() => document.visibilityState === "visible" && refresh(), WATCH_MS);
    return () => clearInterval(timer);
  }, []);
  if (!made) return <Failure text={error} />;
  const { code } = made;

  return (
    <>
      <input ref={shown} aria-label="Code" readOnly value={code} onFocus={(e) => e.currentTarget.select()} />
      <button type="button" class="primary" onClick={() => copy(code)}>
        Copy
      </button>
      <small role="status">
        {outcome} It works once, for {made.minutes} minutes. Show it to nobody: whoever sends it plays as you.
      </small>
    </>
  );
}

function Undoing({ label, path, text }: { label: string; path: string; text: string }) {
  const { base, token, refresh } = useCampaign();
  const { run, busy, error } = useTask();
  async function undo(close: () => void) {
    await request(`${base}/discord${path}`, { token, method: "DELETE" });
    close();
    refresh();
  }
  return (
    <DialogButton name="undo-discord" label={label} title={`${label}?`}>
      {(close) => (
        <>
          <p>{text}</p>
          <Failure text={error} />
          <div class="row fill">
            <button type="button" onClick={close}>
              Not now
            </button>
            <button type="button" class="primary" aria-disabled={busy} onClick={() => run(() => undo(close))}>
              {label}
            </button>
          </div>
        </>
      )}
    </DialogButton>
  );
}
