import { ExportButton } from "../../ui/ExportButton";
import { useTable } from "../context";

const leftOut = (saves: number) =>
  `the oldest ${saves === 1 ? "save" : `${saves.toLocaleString("en-GB")} saves`}. The game and its story are whole, ` +
  "but the copy cannot be rewound that far back, and its replay shows the opening position for those moments.";

export function Export() {
  const { table, game, token } = useTable();
  return (
    <>
      <p>
        One file holds the game, its story, its pack and pictures, and your own notes and whispers. Other
        people’s notes and whispers are left out, and so are everyone’s links and the Discord connection.
      </p>
      <p>Import it from the home page of any Wyrmtable to carry on there.</p>
      <p class="notice">
        Spoilers: the file holds the game’s secrets. Do not read it, or give it to a player, while you are
        still playing.
      </p>
      <ExportButton
        path={`tables/${table.id}/export`}
        token={token}
        fileName={`${table.title || game.title}.wyrmtable.json`}
        leftOut={leftOut}
      />
    </>
  );
}
