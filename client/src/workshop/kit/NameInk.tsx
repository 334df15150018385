import { useRef, useState } from "preact/hooks";
import { classes } from "../../ui/words";
import { usePack } from "../context";
import { type Path, pathKey, valueAt } from "../paths";
import { freeName, renamed } from "../references";
import { Ink } from "./fields";

/** Such as "New foe 2", which the first letter typed should replace. */
const STAND_IN = /^(New|A new|Another) \w+( \d+)?$/;

/**
 * A name that other parts refer to. They follow it at each letter, so the pack never has it blank or another's:
 * it then has the old name or a numbered one, while the box shows what was typed.
 */
export function NameInk({ path, label, class: extra }: { path: Path; label?: string; class?: string }) {
  const { pack, readyMade, references, change } = usePack();
  const name = String(valueAt(pack, path));
  const before = useRef(name);
  const [last, setLast] = useState<{ typed: string; name: string }>();
  const typed = last?.name === name ? last.typed : name;
  function rename(text: string) {
    const item = path.slice(0, -1);
    change((now) => {
      const free = freeName(now, readyMade, references, item, text.trim() ? text : before.current);
      setLast({ typed: text, name: free });
      return renamed(now, references, item, free);
    }, pathKey(path));
  }
  return (
    <div
      class={classes("name-ink", extra)}
      onFocusIn={({ target }) => {
        before.current = name;
        if (STAND_IN.test(name)) (target as HTMLTextAreaElement).select();
      }}
      onFocusOut={() => setLast(undefined)}
    >
      <Ink
        path={path}
        label={label}
        class={extra ? undefined : "heading"}
        placeholder={name.trim() || undefined}
        held={typed}
        onChange={rename}
      />
      <small role="status">
        {typed !== name && typed.trim() && `That name is taken, so this is “${name}”.`}
      </small>
    </div>
  );
}
