import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { Loading } from "../../app/pages/Page";
import type { Guide, Snapshot } from "../../generated/protocol";
import { useApi } from "../../net/api";
import { Dialog } from "../../ui/Dialog";
import { Text } from "../../ui/Fields";
import { Form, Submit } from "../../ui/Form";
import { later } from "../../ui/later";
import { SaveBar } from "../../ui/SaveBar";
import { recall, store } from "../../ui/stored";
import { draftKey, type Panel, useAsPlayer, useDraft, useTable } from "../context";
import { Menu } from "./Menu";

const Characters = later(async () => (await import("../../characters/Characters")).Characters);
const Invite = later(async () => (await import("./Invite")).Invite);
const People = later(async () => (await import("./People")).People);
const Rulings = later(async () => (await import("./Settings")).Rulings);
const Settings = later(async () => (await import("./Settings")).Settings);
const Correct = later(async () => (await import("./Correct")).Correct);
const Rewind = later(async () => (await import("./Rewind")).Rewind);
const Export = later(async () => (await import("./Export")).Export);
const Handouts = later(async () => (await import("../handouts/Handouts")).Handouts);
const SaveToPack = later(async () => (await import("./SaveToPack")).SaveToPack);
const Orders = later(async () => (await import("./Orders")).Orders);
const Safety = later(async () => (await import("./Safety")).Safety);
const Discord = later(async () => (await import("./Discord")).Discord);
const Delete = later(async () => (await import("./Delete")).Delete);
const PlayOn = later(async () => (await import("../campaign/PlayOn")).PlayOn);
const CampaignPanel = later(async () => (await import("../campaign/CampaignPanel")).CampaignPanel);

const PANELS: Record<Panel, [title: string, Body: ComponentType]> = {
  menu: ["The table", Menu],
  invite: ["Invite your friends", Invite],
  guide: ["How to play", GuidePanel],
  people: ["Who is here", People],
  characters: ["Characters", Characters],
  notes: ["Private notes", Notes],
  handouts: ["Handouts", Handouts],
  "save-to-pack": ["Save to a pack", SaveToPack],
  rulings: ["Rulings", Rulings],
  settings: ["Table settings", Settings],
  correct: ["Correct a sheet", Correct],
  rewind: ["Go back to just after…", Rewind],
  export: ["Export this table", Export],
  orders: ["Standing orders", Orders],
  safety: ["Safety", Safety],
  discord: ["Discord", Discord],
  delete: ["Delete this table?", Delete],
  forecast: ["How is this likely to end?", ForecastPanel],
  "play-on": ["Play on", PlayOn],
  campaign: ["This table", CampaignPanel],
};

/** Panels that hold a form, and so reopen after a reload. */
const FORMS: Panel[] = ["notes", "rulings", "settings", "correct", "orders", "characters", "handouts"];
const SECRET: Panel[] = [
  "rewind",
  "notes",
  "correct",
  "forecast",
  "characters",
  "export",
  "save-to-pack",
  "orders",
  "discord",
  "people",
  "invite",
];

export function usePanel(snapshot: Snapshot): [Panel | null, (panel: Panel | null) => void] {
  const key = draftKey(snapshot, "panel");
  const [panel, setPanel] = useState(() => recall<Panel | null>(key, null));
  function open(next: Panel | null) {
    store(key, next && FORMS.includes(next) ? next : undefined);
    setPanel(next);
  }
  return [panel, open];
}

export function Panels({ panel }: { panel: Panel | null }) {
  const table = useTable();
  const [asPlayer] = useAsPlayer();
  if (!panel) return null;
  const [title, Body] = PANELS[panel];
  return (
    <Dialog
      key={panel}
      title={title}
      wide={panel === "guide" || panel === "rulings"}
      place={draftKey(table, `place.${panel}`)}
      onClose={() => table.open(null)}
    >
      {asPlayer && SECRET.includes(panel) ? (
        <p>This is put away while your screen is safe to show to players.</p>
      ) : (
        <Body />
      )}
    </Dialog>
  );
}

const Forecast = later(async () => (await import("../../lab/Forecast")).Forecast);

function ForecastPanel() {
  const { table, token } = useTable();
  return <Forecast table={table.id} token={token} />;
}

function GuidePanel() {
  const { value, error } = useApi<Guide>(`games/${useTable().game.id}/guide`);
  if (!value) return <Loading error={error} />;
  return <div class="prose" dangerouslySetInnerHTML={{ __html: value.html }} />;
}

function Notes() {
  const { table, you, send } = useTable();
  const [text, setText, sent] = useDraft("note", you.note);
  const unsaved = text !== you.note;
  if (table.campaign?.closed) return <p class="kept-note">{you.note}</p>;
  return (
    <Form onSubmit={() => unsaved && sent(send("note", { text }))}>
      <Text
        label="Your notes"
        hint={`Only your seat reads these. So would anyone who opens a link to it, and ${table.campaign ? "the campaign’s owner" : "whoever runs the table"} can make one.`}
        rows={10}
        most={20_000}
        value={text}
        onChange={setText}
      />
      <SaveBar unsaved={unsaved} onDiscard={() => setText(undefined)}>
        <Submit unready={!unsaved}>{unsaved ? "Save" : "Saved"}</Submit>
      </SaveBar>
    </Form>
  );
}
