import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Loading } from "../app/pages/Page";
import { accentOf, emblemOf } from "../games";
import type { Paper, PaperSheet } from "../generated/history";
import type { GameSummary, Snapshot } from "../generated/protocol";
import { useApi } from "../net/api";
import { Chips } from "../ui/Fields";
import { Glyph, Icon } from "../ui/Icon";
import { PictureSource } from "../ui/Picture";
import { PrintedReference, PrintedSheet } from "./PrintedSheet";
import { BackToTable, ReaderPage, useToken, Waiting } from "./ReaderPage";

/** Any game's rules and blank sheets, with no table. */
export function PaperPage({ games, subject }: { games: GameSummary[]; subject: string }) {
  const game = games.find(({ id }) => id === subject) ?? games[0];
  if (!game) return null;
  return (
    <Press
      key={game.id}
      game={game}
      back={
        <a class="button bare" href="#/">
          <Glyph of="back" /> Home
        </a>
      }
    >
      <nav class="row" aria-label="Games">
        {games.map(({ id, title }) => (
          <a key={id} class="button" href={`#/paper/${id}`} aria-current={id === game.id} {...accentOf(id)}>
            <Icon of={emblemOf(id)} /> {title}
          </a>
        ))}
      </nav>
    </Press>
  );
}

/** The same for a table's game, with its characters' sheets as this seat sees them. */
export function SheetsPage({ table, games }: { table: string; games: GameSummary[] }) {
  const token = useToken(table);
  const { value: snapshot, error } = useApi<Snapshot>(`tables/${table}`, { token });
  const sheets = useApi<PaperSheet[]>(`tables/${table}/sheets`, { token });
  const game = games.find(({ id }) => id === snapshot?.table.game);
  if (!snapshot || !game || !sheets.value) return <Waiting error={error ?? sheets.error} />;
  const own =
    snapshot.you.role === "player" ? snapshot.cast.filter(({ seat }) => seat === snapshot.you.seat) : [];
  const first = sheets.value.filter(({ character }) => !own.length || own.some(({ id }) => id === character));
  return (
    <PictureSource.Provider value={{ path: `tables/${table}`, token }}>
      {" "}
      <Press
        game={game}
        cast={snapshot.cast}
        filled={sheets.value}
        first={first}
        back={<BackToTable table={table} token={token} />}
      />
    </PictureSource.Provider>
  );
}

type Props = {
  game: GameSummary;
  back: ComponentChildren;
  filled?: PaperSheet[];
  cast?: Snapshot["cast"];
  /** The filled sheets selected at first. With none, the rules and blank sheets are selected. */
  first?: PaperSheet[];
  children?: ComponentChildren;
};

function Press({ game, back, filled = [], cast = [], first = [], children }: Props) {
  const { value: paper, error } = useApi<Paper>(`games/${game.id}/paper`);
  const [picked, setPicked] = useState<(string | number)[]>();
  const own = filled.map((sheet) => ({
    label: sheet.name,
    printed: (
      <PrintedSheet
        game={game}
        sheet={sheet}
        portrait={cast.find(({ id }) => id === sheet.character)?.portrait}
      />
    ),
  }));
  const common = paper && [
    { label: "The rules", printed: <PrintedReference game={game} html={paper.reference} /> },
    ...paper.sheets.map((sheet) => ({
      label: `Blank: ${sheet.title}`,
      printed: <PrintedSheet game={game} sheet={sheet} />,
    })),
  ];
  // They are fetched together, so that a page is never printed half loaded.
  const pages = common ? [...own, ...common] : [];
  const usual = first.length ? first.map((sheet) => filled.indexOf(sheet)) : [...pages.keys()];
  const chosen = picked ?? usual;
  const toggle = (page: string | number) =>
    setPicked(chosen.includes(page) ? chosen.filter((other) => other !== page) : [...chosen, page]);
  return (
    <ReaderPage
      title={`${game.title} on paper`}
      game={game.id}
      back={back}
      ready={Boolean(paper) && chosen.length > 0}
      choices={
        <>
          {children}
          <Chips
            label="Pages to print"
            hint="For A4 or Letter. To keep a file, choose “Save as PDF” when you print."
            choices={pages.map(({ label }, value) => ({ value, label, hint: "" }))}
            chosen={chosen}
            onPick={toggle}
          />
        </>
      }
    >
      {!paper && <Loading error={error} />}
      {paper && !chosen.length && <Loading text="Choose a page to print." />}
      {pages.map(({ printed }, page) => chosen.includes(page) && printed)}
    </ReaderPage>
  );
}
