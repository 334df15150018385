import { Loading } from "../app/pages/Page";
import type { Travellers } from "../generated/rosters";
import { download, useApi, useTask } from "../net/api";
import { useTable } from "../table/context";
import { Failure } from "../ui/Notice";
import { useSearch } from "../ui/Search";
import { FileButton, textOf } from "./FileButton";
import { Portraits } from "./Portraits";
import { Roster } from "./Roster";
import sheet from "./style.css?url";

export function Characters() {
  const { table, game, token, seq, presides, send, open } = useTable();
  const { value, error } = useApi<Travellers>(`tables/${table.id}/characters`, { token }, seq);
  const task = useTask();
  const { shown, box, more } = useSearch("Find a character", value?.characters ?? [], ({ name }) => name);
  if (!value) return <Loading error={error} />;
  const keepsRoster = value.roster_columns.length > 0;
  const fetchFile = (path: string, name: string) => () =>
    task.run(() => download(`tables/${table.id}/${path}`, token, name));

  async function bring(file: File) {
    if (await send("import_character", { file: await textOf(file, "one character’s") })) open(null);
  }

  return (
    <>
      <link rel="stylesheet" href={new URL(sheet, import.meta.url).href} />
      <Portraits />
      {table.campaign ? (
        <button type="button" onClick={() => open("campaign")}>
          Bring one from the campaign
        </button>
      ) : (
        <>
          {keepsRoster && presides && <Roster columns={value.roster_columns} />}
          <h3 class="rubric">From another table</h3>
          <FileButton
            label="Bring a character"
            accept=".json,application/json"
            onFile={(file) => task.run(() => bring(file))}
          />
        </>
      )}
      <Failure text={task.error} />
      <h3 class="rubric">Take one away</h3>
      <small>
        {value.characters.length
          ? "Tap a name for a file to bring to another table. Wounds go too, and this table keeps its copy."
          : "You have nobody here to take away yet."}
      </small>
      {box}
      <div class="chips character-files">
        {shown.map(({ id, name }) => (
          <button type="button" key={id} onClick={fetchFile(`characters/${id}`, `${name}.${game.id}.json`)}>
            {name}
          </button>
        ))}
      </div>
      {more}
      {keepsRoster && (
        <button type="button" onClick={fetchFile("roster", `${table.title} roster.csv`)}>
          Download the roster as CSV
        </button>
      )}
    </>
  );
}
