import anvil from "icon:anvil-impact";
import { useState } from "preact/hooks";
import { forgetPack, openPack, useHeldPacks } from "../app/packs";
import { HeldRow } from "../app/pages/HeldRow";
import { Page } from "../app/pages/Page";
import { accentOf, emblemOf } from "../games";
import type { PackMade } from "../generated/packs";
import type { GameSummary } from "../generated/protocol";
import { api, useTask } from "../net/api";
import { Dialog } from "../ui/Dialog";
import { Text } from "../ui/Fields";
import { Icon } from "../ui/Icon";
import { KeyForm, useLocked } from "../ui/Key";
import { Failure } from "../ui/Notice";
import { EDITORS } from "./editors";
import { Styled } from "./Styled";

/** The packs that this browser holds, and the ways to get another. */
export function Workshop({ games }: { games: GameSummary[] }) {
  const packs = useHeldPacks();
  const [chosen, choose] = useState<GameSummary>();
  const locked = useLocked();
  return (
    <Page title="The Workshop">
      <Styled>
        <div class="masthead">
          <Icon of={anvil} />
          <h1>The Workshop</h1>
          <p>
            Write your own dragons, maps, adventures and fights. It knows the rules, and tells you the odds as
            you build.
          </p>
        </div>
        {packs.length > 0 && (
          <section class="stack">
            <h2 class="rubric">Your packs</h2>
            <ul class="held-seats">
              {packs.map((one) => (
                <HeldRow
                  key={one.pack}
                  kind="pack"
                  held={one}
                  title={one.title || "Untitled pack"}
                  awaiting={false}
                  gone={false}
                  onOpen={() => openPack(one)}
                  onForget={() => forgetPack(one.pack)}
                >
                  {games.find(({ id }) => id === one.game)?.title}
                </HeldRow>
              ))}
            </ul>
          </section>
        )}
        {locked ? (
          <div class="leaf">
            <KeyForm />
          </div>
        ) : (
          <section class="stack">
            <h2 class="rubric">Start a pack</h2>
            <div class="pack-kinds">
              {games.map((game) => (
                <button
                  type="button"
                  class="tool-link"
                  key={game.id}
                  {...accentOf(game.id)}
                  onClick={() => choose(game)}
                >
                  <Icon of={emblemOf(game.id)} />
                  <span>
                    {game.title}
                    <small>{EDITORS[game.id]?.holds ?? "Handouts, notes and rulings"}</small>
                  </span>
                </button>
              ))}
            </div>
            <OpenFile />
          </section>
        )}
        {chosen && <Start game={chosen} onClose={() => choose(undefined)} />}
      </Styled>
    </Page>
  );
}

function Start({ game, onClose }: { game: GameSummary; onClose: () => void }) {
  const [title, setTitle] = useState("");
  const { run, busy, error } = useTask();
  const start = (ready_made: boolean) =>
    run(async () => openPack(await api<PackMade>("packs", { body: { game: game.id, title, ready_made } })));
  return (
    <Dialog title={game.title} game={game.id} onClose={onClose}>
      <Text label="Pack’s title" placeholder="Optional" most={300} value={title} onChange={setTitle} />
      <Failure text={error} />
      <button type="button" class="offer primary" aria-disabled={busy} onClick={() => start(false)}>
        <span class="offer-label">Start afresh</span>
        <small>With just enough to play. Anything ready-made can be copied in later.</small>
      </button>
      <button type="button" class="offer" aria-disabled={busy} onClick={() => start(true)}>
        <span class="offer-label">Copy the ready-made pack</span>
        <small>All that comes with the game, to change as you like.</small>
      </button>
    </Dialog>
  );
}

function OpenFile() {
  const { run, busy, error } = useTask();
  function take(input: HTMLInputElement) {
    const body = input.files?.[0];
    input.value = "";
    if (body) run(async () => openPack(await api<PackMade>("packs/import", { body })));
  }
  return (
    <div class="stack import">
      <label class="button">
        Open a pack’s file
        <input class="unseen" type="file" onChange={(event) => take(event.currentTarget)} />
      </label>
      <small role="status">{busy ? "Reading the file…" : "A scenario file from the Lab opens too."}</small>
      <Failure text={error} />
    </div>
  );
}
