import { useState } from "preact/hooks";
import { Loading } from "../../app/pages/Page";
import type { QrCode, ServerInfo } from "../../generated/protocol";
import { useApi } from "../../net/api";
import { useCopy } from "../../ui/clipboard";
import { Chips } from "../../ui/Fields";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;
const QUIET_ZONE = 4;

type Props = {
  route: string;
  /** What the link is, for whatever it is shared to. */
  title: string;
  /** Called once it has been copied or shared. */
  onTaken?: () => void;
  qr?: boolean;
};

/** A link into this server, to scan, copy or share. */
export function SharedLink({ route, title, onTaken, qr = true }: Props) {
  const server = useApi<ServerInfo>("server");
  const { shown, copy, outcome, setOutcome } = useCopy<HTMLInputElement>();
  const [picked, setPicked] = useState("");
  if (!server.value) return <Loading error={server.error} />;
  const here = (location.origin + location.pathname).replace(/\/$/, "");
  const { public_url, other_urls = [] } = server.value;
  const reachable = LOOPBACK.test(location.hostname) ? [] : [here];
  const bases = [...new Set([public_url ?? here, ...reachable, ...other_urls])];
  const base = picked || (public_url ?? here);
  const link = `${base}/#/${route}`;

  async function take() {
    if (await copy(link)) onTaken?.();
  }

  function share() {
    navigator.share({ title, url: link }).then(onTaken, (error: Error) => {
      if (error.name !== "AbortError") setOutcome("It could not be shared. Copy it instead.");
    });
  }

  const email = `mailto:?subject=${encodeURIComponent(title)}&body=${encodeURIComponent(link)}`;
  return (
    <>
      {qr && <Qr text={link} />}
      <input
        ref={shown}
        aria-label="Link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row fill">
        <button type="button" class="primary" onClick={take}>
          Copy
        </button>
        {"share" in navigator ? (
          <button type="button" onClick={share}>
            Share
          </button>
        ) : (
          <a class="button" href={email} target="_blank" rel="noreferrer" onClick={onTaken}>
            Share by email
          </a>
        )}
      </div>
      <small role="status">{outcome}</small>
      {bases.length > 1 && (
        <Chips
          label="If it leads nowhere, try another address"
          choices={bases.map((value) => ({ value, label: new URL(value).host, hint: "" }))}
          chosen={[base]}
          onPick={(value) => setPicked(String(value))}
        />
      )}
      {LOOPBACK.test(new URL(link).hostname) && (
        <p class="notice">
          <span>
            This link works only on this computer. To let in phones on your Wi-Fi, start again with{" "}
            <code>wyrmtable serve --host 0.0.0.0</code>. Nothing is lost.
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
