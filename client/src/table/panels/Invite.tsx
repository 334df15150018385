import { useRef, useState } from "preact/hooks";
import type { Invites, QrCode, ServerInfo } from "../../generated/protocol";
import { api, useApi, useTask } from "../../net/api";
import { Unready } from "../../pages/Page";
import { Confirm } from "../../parts/Dialog";
import { Chips } from "../../parts/Fields";
import { Failure } from "../../parts/Notice";
import { useTable } from "../context";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;
const QUIET_ZONE = 4;
const KINDS = [
  { value: "player", label: "A player", hint: "" },
  { value: "spectator", label: "A spectator or TV", hint: "" },
];

export function Invite() {
  const { table, token, seq, you } = useTable();
  const { value, error } = useApi<Invites>(`tables/${table.id}/invites`, { token }, seq);
  const [kind, setKind] = useState<keyof Invites>("player");
  if (!value) return <Unready error={error} />;
  return (
    <>
      <Chips
        label="A link for"
        choices={KINDS}
        chosen={[kind]}
        onPick={(picked) => setKind(picked as keyof Invites)}
      />
      <SharedLink key={value[kind]} route={`join/${table.id}/${value[kind]}`} />
      {(you.owner || you.role === "referee") && <Replace />}
    </>
  );
}

function Replace() {
  const { table, token } = useTable();
  const [stage, setStage] = useState<"idle" | "asking" | "done">("idle");
  const { run, busy, error } = useTask();
  function answer(yes: boolean) {
    setStage("idle");
    if (yes) run(() => api(`tables/${table.id}/invites`, { token, body: {} }).then(() => setStage("done")));
  }
  return (
    <>
      <button type="button" aria-disabled={busy} onClick={() => setStage("asking")}>
        Replace the links
      </button>
      <small role="status">
        {stage === "done"
          ? "These are new links. The old ones no longer work."
          : "If a link has reached the wrong people."}
      </small>
      <Failure text={error} />
      {stage === "asking" && (
        <Confirm title="Replace the links?" yes="Replace them" onAnswer={answer}>
          <p>
            The links for players and for spectators stop working, and you get new ones. Everyone who is here
            keeps their seat: to remove someone, open Who is here.
          </p>
        </Confirm>
      )}
    </>
  );
}

/** A link into this server, to scan or to copy. */
export function SharedLink({ route }: { route: string }) {
  const server = useApi<ServerInfo>("server");
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");
  if (!server.value) return <Unready error={server.error} />;
  const base = (server.value.public_url ?? location.origin + location.pathname).replace(/\/$/, "");
  const link = `${base}/#/${route}`;

  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied.");
    } catch {
      // A plain-http address on a home network has no clipboard API.
      setOutcome(document.execCommand("copy") ? "Copied." : "The link is selected: copy it by hand.");
    }
  }

  return (
    <>
      <Qr text={link} />
      <div class="row link">
        <input
          ref={input}
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="primary" onClick={copy}>
          Copy
        </button>
      </div>
      <small role="status">{outcome}</small>
      {LOOPBACK.test(new URL(link).hostname) && (
        <p class="notice">
          <span>
            This link works only on this computer. To let in phones on your Wi-Fi, start again with{" "}
            <code>wyrmtable serve --host 0.0.0.0</code>. Your table is kept.
          </span>
        </p>
      )}
    </>
  );
}

function Qr({ text }: { text: string }) {
  const rows = useApi<QrCode>("qr", { body: { text } }).value?.rows ?? [];
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
      role="img"
      aria-label="The link as a QR code"
    >
      <path d={squares.join("")} />
    </svg>
  );
}
