import type { RequestInfo } from "../generated/campaigns";
import { Chips, Text } from "../ui/Fields";
import { Form, Submit } from "../ui/Form";
import { Command, DialogButton } from "./Command";
import { useCampaign, useCampaignDraft } from "./context";
import { REQUESTS } from "./listings";
import { Heading, Paged } from "./parts";
import { usePages } from "./reading";
import { ago } from "./words";

const LONGEST_MESSAGE = 2000;

const STATUSES: Record<RequestInfo["status"], [string, string]> = {
  open: ["Open", "mixed"],
  granted: ["Granted", "good"],
  refused: ["Refused", "bad"],
};

export function RequestsPage() {
  const campaign = useCampaign();
  return (
    <div class="one-column">
      <Heading title={campaign.isStaff ? "Requests" : "Your requests"}>
        <AskStaff />
      </Heading>
      <Paged pages={usePages(campaign, REQUESTS)} empty="Nothing has been asked yet.">
        {(requests) => <RequestCards requests={requests} />}
      </Paged>
    </div>
  );
}

export function RequestCards({ requests }: { requests: RequestInfo[] }) {
  if (!requests.length) return null;
  return (
    <ul class="stack">
      {requests.map((request) => (
        <RequestCard key={request.id} request={request} />
      ))}
    </ul>
  );
}

function RequestCard({ request }: { request: RequestInfo }) {
  const { isStaff, href, now } = useCampaign();
  const [status, tone] = STATUSES[request.status];
  const answer = (granted: boolean, verb: string) => (
    <Command
      action="answer_request"
      args={{ request: request.id, granted }}
      label={verb}
      done={`${request.member_name} has your answer.`}
      ask={{
        title: `${verb} ${request.member_name}’s request`,
        text: request.text,
        words: { name: "reply", label: "Your reply", most: LONGEST_MESSAGE, rows: 3, required: !granted },
      }}
    />
  );
  return (
    <li class="slip">
      <div class="row spread">
        <small>
          <a href={href("member", request.member)}>{request.member_name}</a>
          {request.character && (
            <>
              , for <a href={href("character", request.character)}>{request.character_name}</a>
            </>
          )}{" "}
          · {ago(request.at, now())}
        </small>
        <span class={`status-mark tone-${tone}`}>{status}</span>
      </div>
      <p class="written">{request.text}</p>
      {request.reply && <blockquote class="written">{request.reply}</blockquote>}
      {isStaff && request.status === "open" && (
        <div class="row fill">
          {answer(true, "Grant")}
          {answer(false, "Refuse")}
        </div>
      )}
    </li>
  );
}

/** `about` is the character that a new request begins with. */
export function AskStaff({ about = "" }: { about?: string }) {
  return (
    <DialogButton name="ask" label="Ask Staff" title="Ask Staff">
      {(close) => <Asking about={about} onDone={close} />}
    </DialogButton>
  );
}

function Asking({ about, onDone }: { about: string; onDone: () => void }) {
  const { characters, send, announce } = useCampaign();
  const [draft, setDraft, sent] = useCampaignDraft("request", { text: "", character: about });
  const choices = characters.map(({ id, name }) => ({ value: id, label: name, hint: "" }));
  const character = characters.find(({ id }) => id === draft.character)?.id;
  function finish() {
    announce("Your request is with Staff.");
    onDone();
  }
  return (
    <Form onSubmit={() => sent(send("ask_staff", { text: draft.text.trim(), character }))} onDone={finish}>
      <Text
        label="Your request"
        hint="A story, a ruling, or a change to a sheet. The answer comes to your page."
        required
        rows={5}
        most={LONGEST_MESSAGE}
        value={draft.text}
        onChange={(text) => setDraft({ ...draft, text })}
      />
      {choices.length > 0 && (
        <Chips
          label="About"
          hint="Optional."
          choices={choices}
          chosen={[character]}
          onPick={(id) => setDraft({ ...draft, character: id === character ? "" : String(id) })}
        />
      )}
      <Submit>Send it</Submit>
    </Form>
  );
}
