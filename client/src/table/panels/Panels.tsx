import type { ComponentType } from "preact";
import type { Guide } from "../../generated/protocol";
import { download, useApi, useTask } from "../../net/api";
import { Unready } from "../../pages/Page";
import { Dialog } from "../../parts/Dialog";
import { Text } from "../../parts/Fields";
import { later } from "../../parts/later";
import { Failure } from "../../parts/Notice";
import { type Panel, useDraft, useTable } from "../context";
import { Correct } from "./Correct";
import { Invite } from "./Invite";
import { Menu } from "./Menu";
import { People } from "./People";
import { Rulings, Settings } from "./Settings";

const Characters = later(async () => (await import("../../rosters/Characters")).Characters);
const Orders = later(async () => (await import("./Orders")).Orders);
const Safety = later(async () => (await import("./Safety")).Safety);
const Discord = later(async () => (await import("./Discord")).Discord);
const Delete = later(async () => (await import("./Delete")).Delete);

const PANELS: Record<Panel, [title: string, Body: ComponentType]> = {
  menu: ["The table", Menu],
  invite: ["Invite your friends", Invite],
  guide: ["How to play", GuidePanel],
  people: ["Who is here", People],
  characters: ["Characters", Characters],
  notes: ["Private notes", Notes],
  rulings: ["Rulings", Rulings],
  settings: ["Table settings", Settings],
  correct: ["Correct a sheet", Correct],
  export: ["Export this table", Export],
  orders: ["Standing orders", Orders],
  safety: ["Safety", Safety],
  discord: ["Discord", Discord],
  delete: ["Delete this table?", Delete],
  forecast: ["How is this likely to end?", ForecastPanel],
};

export function Panels({ panel }: { panel: Panel | null }) {
  const { open } = useTable();
  if (!panel) return null;
  const [title, Body] = PANELS[panel];
  return (
    <Dialog
      key={panel}
      title={title}
      wide={panel === "guide" || panel === "rulings"}
      onClose={() => open(null)}
    >
      <Body />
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
  if (!value) return <Unready error={error} />;
  return <div class="prose" dangerouslySetInnerHTML={{ __html: value.html }} />;
}

function Notes() {
  const { you, send } = useTable();
  const [text, setText, sent] = useDraft("note", you.note);
  const saved = text === you.note;
  return (
    <>
      <Text
        label="Your notes"
        hint="Nobody else can read these."
        rows={10}
        most={20_000}
        value={text}
        onChange={setText}
      />
      <button
        type="button"
        class="primary"
        aria-disabled={saved}
        onClick={() => saved || sent(send("note", { text }))}
      >
        {saved ? "Saved" : "Save"}
      </button>
    </>
  );
}

function Export() {
  const { table, game, token } = useTable();
  const { run, busy, error } = useTask();
  const save = () =>
    download(`tables/${table.id}/export`, token, `${table.title || game.title}.wyrmtable.json`);
  return (
    <>
      <p>One file holds the whole game. Import it from the home page of any Wyrmtable to carry on there.</p>
      <p class="notice">
        Spoilers: the file holds the game’s secrets. Do not read it, or give it to a player, while you are
        still playing.
      </p>
      <Failure text={error} />
      <button type="button" class="primary" aria-disabled={busy} onClick={() => run(save)}>
        Download
      </button>
    </>
  );
}
