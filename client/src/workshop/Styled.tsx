import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Loading } from "../app/pages/Page";
import workshop from "./styles/index.css?url";

/** Draws its children once the Workshop's stylesheet, and any others, have come. */
export function Styled({ sheets = [], children }: { sheets?: string[]; children: ComponentChildren }) {
  const [loaded, setLoaded] = useState<string[]>([]);
  const [error, setError] = useState<string>();
  const all = [workshop, ...sheets];
  return (
    <>
      {all.map((sheet) => (
        <link
          key={sheet}
          rel="stylesheet"
          href={new URL(sheet, import.meta.url).href}
          onLoad={() => setLoaded((others) => [...others, sheet])}
          onError={() => setError("The Workshop could not be loaded.")}
        />
      ))}
      {all.every((sheet) => loaded.includes(sheet)) ? children : <Loading error={error} />}
    </>
  );
}
