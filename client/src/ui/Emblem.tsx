import { useEffect, useState } from "preact/hooks";
import { Icon } from "./Icon";

const outlines = new Map<string, string>();

/** The outline of the icon that a pack names. Each is fetched by itself, and `otherwise` stands in for it. */
export function useEmblem(name: string | null | undefined, otherwise: string): string {
  const [, redraw] = useState("");
  useEffect(() => {
    if (!name || outlines.has(name)) return;
    fetch(new URL(`emblem.${encodeURIComponent(name)}.txt`, import.meta.url))
      .then(async (response) => {
        outlines.set(name, response.ok ? await response.text() : "");
        redraw(name);
      })
      .catch(() => {});
  }, [name]);
  return (name && outlines.get(name)) || otherwise;
}

export function Emblem(props: { name: string | null | undefined; otherwise: string; class?: string }) {
  return <Icon of={useEmblem(props.name, props.otherwise)} class={props.class} />;
}
