import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Finding } from "../../generated/packs";
import type { Choice } from "../../generated/protocol";
import { FieldInput } from "../../ui/Fields";
import { PictureInput, type PictureUse } from "../../ui/PictureInput";
import { classes } from "../../ui/words";
import { fieldAt, usePack } from "../context";
import { merge } from "../merge";
import { isEqual, isWithin, type Path, pathKey, valueAt, withValue } from "../paths";

/** The mistakes and warnings at a path, or with `deep` anywhere inside it. */
export function useFindings(path: Path, deep = false): Finding[] {
  return usePack().findings.filter(
    (one) => one.level !== "figure" && (deep ? isWithin(one.path, path) : isEqual(one.path, path)),
  );
}

/** What the rules work out about the part at a path, such as a fighter's Health. */
export const useFigures = (path: Path): string[] =>
  usePack()
    .findings.filter((one) => one.level === "figure" && isEqual(one.path, path))
    .map(({ text }) => text);

export function Remarks({ path, deep, id }: { path: Path; deep?: boolean; id?: string }) {
  const findings = useFindings(path, deep);
  if (!findings.length) return null;
  return (
    <ul class="remarks" id={id} data-remarks={pathKey(path)}>
      {findings.map(({ text, level }) => (
        <li key={text} class={level}>
          <b>{level === "mistake" ? "Mistake:" : "Warning:"}</b> {text}
        </li>
      ))}
    </ul>
  );
}

/** A count of the mistakes inside a part, or else of its warnings. */
export function RemarkCount({ paths }: { paths: Path[] }) {
  const inside = usePack().findings.filter((one) => paths.some((path) => isWithin(one.path, path)));
  const level = inside.some((one) => one.level === "mistake") ? "mistake" : "warning";
  const count = inside.filter((one) => one.level === level).length;
  if (!count) return null;
  return (
    <span class={classes("remark-count", level)}>
      {level === "mistake" ? "!" : "?"} {count}
      <span class="unseen"> {level}s</span>
    </span>
  );
}

/** Wraps a control of one's own, so that its mistakes show below it and lead to it. */
export function At({ path, children, ...rest }: { path: Path; class?: string; children: ComponentChildren }) {
  return (
    <div data-path={pathKey(path)} class={rest.class}>
      {children}
      <Remarks path={path} deep />
    </div>
  );
}

type FieldProps = { path: Path; label?: string; hint?: string; choices?: Choice[] };

/** The usual control for a field, with the label and the bounds that the server gives it. */
export function PackField({ path, label, hint, choices }: FieldProps) {
  const { pack, shape, set } = usePack();
  const field = fieldAt(shape, path);
  if (!field) throw new Error(`A pack has no field at ${pathKey(path)}.`);
  return (
    <At path={path}>
      <FieldInput
        field={{ ...field, label: label ?? field.label, hint: hint ?? field.hint }}
        choices={choices}
        value={valueAt(pack, path)}
        onChange={(value) => set(path, value)}
      />
    </At>
  );
}

type InkProps = {
  path: Path;
  /** For those who cannot see where it stands on its card. The field's own, unless it is given. */
  label?: string;
  /** Stands above it, where its text alone would not say what it is for. */
  caption?: string;
  placeholder?: string;
  class?: string;
  /** In place of setting the field, for a name that other parts refer to. */
  onChange?: (text: string) => void;
  /** Shown in place of the field's text, where `onChange` saved something other than what was typed. */
  held?: string;
};

/** Text that is typed where it stands on a card, in the card's own type. It grows with what it holds. */
export function Ink({ path, label, caption, placeholder, onChange, held, class: extra }: InkProps) {
  const { pack, shape, set } = usePack();
  const field = fieldAt(shape, path);
  const value = held ?? String(valueAt(pack, path) ?? "");
  const box = useRef<HTMLTextAreaElement>(null);
  const remarks = useId();
  const findings = useFindings(path);
  const isLine = field?.kind !== "words";
  function fit() {
    const element = box.current;
    if (!element) return;
    element.style.height = "0";
    element.style.height = `${element.scrollHeight + 1}px`;
  }
  useLayoutEffect(fit, [value]);
  useLayoutEffect(() => {
    // Its width decides where it wraps, and is unknown while it is folded away.
    let width = 0;
    const observer = new ResizeObserver(([entry]) => {
      if (entry && entry.contentRect.width !== width) requestAnimationFrame(fit);
      width = entry?.contentRect.width ?? 0;
    });
    if (box.current) observer.observe(box.current);
    document.fonts.ready.then(fit);
    return () => observer.disconnect();
  }, []);
  return (
    <div class={classes("ink", extra)} data-path={pathKey(path)}>
      {caption && (
        <span class="caption" aria-hidden="true">
          {caption}
        </span>
      )}
      <textarea
        ref={box}
        rows={2}
        aria-label={label ?? caption ?? field?.label}
        aria-invalid={findings.some(({ level }) => level === "mistake")}
        aria-describedby={findings.length ? remarks : undefined}
        placeholder={placeholder ?? (caption ? "Optional" : (label ?? field?.label))}
        maxLength={field?.most ?? undefined}
        value={value}
        onKeyDown={(event) => isLine && event.key === "Enter" && event.preventDefault()}
        onInput={({ currentTarget }) => {
          const text = isLine ? currentTarget.value.replaceAll("\n", " ") : currentTarget.value;
          if (onChange) onChange(text);
          else set(path, text);
        }}
      />
      <Remarks path={path} id={remarks} />
    </div>
  );
}

type PictureProps = {
  path: Path;
  label: string;
  use: PictureUse;
  class?: string;
  children?: ComponentChildren;
};

export function PackPicture({ path, class: extra, ...input }: PictureProps) {
  const { pack, set, change } = usePack();
  // While a picture is on its way, what it is for may be moved in its list.
  const sentFrom = useRef({ pack, path });
  function place(image: string) {
    const from = sentFrom.current;
    change((now) => merge(from.pack, withValue(from.pack, from.path, image), now));
  }
  return (
    <At path={path} class={extra}>
      <PictureInput
        {...input}
        image={String(valueAt(pack, path) ?? "")}
        onSend={() => {
          sentFrom.current = { pack, path };
        }}
        onChange={(image) => (image ? place(image) : set(path, image))}
      />
    </At>
  );
}
