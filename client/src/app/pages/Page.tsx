import type { ComponentChildren } from "preact";
import { accentOf } from "../../games";
import { Failure } from "../../ui/Notice";
import { useTitle } from "../routes";
import { useTheme } from "../theme";

/** The frame of every page away from a table. */
export function Page({
  title = "",
  game,
  children,
}: {
  title?: string;
  game?: string;
  children: ComponentChildren;
}) {
  const theme = useTheme();
  useTitle(title);
  return (
    <div class="page" {...accentOf(game)}>
      <main>{children}</main>
      <footer class="row">
        <a class="button bare" href="#/">
          Wyrmtable
        </a>
        <a class="button bare" href={game ? `#/lab/${game}` : "#/lab"}>
          The Lab
        </a>
        <a class="button bare" href="#/credits">
          Credits
        </a>
        <button type="button" class="bare" onClick={theme.swap}>
          {theme.other}
        </button>
      </footer>
    </div>
  );
}

export function Loading({ error, text = "One moment…" }: { error?: string; text?: string }) {
  if (!error) return <p class="unready">{text}</p>;
  return (
    <div class="stack">
      <Failure text={error} />
      <button type="button" onClick={() => location.reload()}>
        Try again
      </button>
    </div>
  );
}
