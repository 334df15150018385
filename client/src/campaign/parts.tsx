import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { FieldChange } from "../generated/campaigns";
import { Failure } from "../ui/Notice";
import { classes } from "../ui/words";
import { useCampaign } from "./context";
import type { Pages } from "./reading";

const TYPING_PAUSE = 200;

export function Section(props: { title: string; class?: string; children: ComponentChildren }) {
  return (
    <section class={classes("stack", props.class)}>
      <h2 class="rubric">{props.title}</h2>
      {props.children}
    </section>
  );
}

/** A page's title, with what can be added to it. */
export function Heading(props: { title: string; note?: string; children?: ComponentChildren }) {
  return (
    <header class="page-heading">
      <div>
        <h1>{props.title}</h1>
        {props.note && <small>{props.note}</small>}
      </div>
      {props.children && <div class="row">{props.children}</div>}
    </header>
  );
}

export const Empty = ({ children }: { children: ComponentChildren }) => <p class="unready">{children}</p>;

/** Stands in for something that is still being read, or could not be. */
export function Pending({ error }: { error?: string }) {
  const { refresh } = useCampaign();
  if (!error) return <Empty>One moment…</Empty>;
  return (
    <div class="stack">
      <Failure text={error} />
      <button type="button" onClick={() => refresh()}>
        Try again
      </button>
    </div>
  );
}

type PagedProps<Row> = { pages: Pages<Row>; empty: string; children: (rows: Row[]) => ComponentChildren };

export function Paged<Row>({ pages: { rows, error, stale, showMore }, empty, children }: PagedProps<Row>) {
  if (!rows) return <Pending error={error} />;
  return (
    <div class="stack" aria-busy={stale}>
      {rows.length ? children(rows) : <Empty>{empty}</Empty>}
      {showMore && (
        <button type="button" class="show-more" onClick={showMore}>
          Show more
        </button>
      )}
    </div>
  );
}

/** A choice of what a list shows. It lasts while the campaign is open, so Back returns to the same rows. */
export function useListOption(name: string, first = ""): [string, (value: string) => void] {
  const { cache } = useCampaign();
  const key = `option.${name}`;
  const [value, setValue] = useState((cache.get(key) as string | undefined) ?? first);
  return [
    value,
    (next) => {
      cache.set(key, next);
      setValue(next);
    },
  ];
}

export function Search(props: { label: string; value: string; onChange: (text: string) => void }) {
  const [typed, setTyped] = useState(props.value);
  useEffect(() => {
    const timer = setTimeout(() => props.onChange(typed.trim()), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      autocomplete="off"
      maxLength={80}
      value={typed}
      // Inside a form, Enter would send it.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}

type SelectProps = {
  label: string;
  /** Pairs of a value and its label. */
  options: [string, string][];
  value: string;
  onChange: (value: string) => void;
};

export function Select({ label, options, value, onChange }: SelectProps) {
  const id = useId();
  return (
    <div class="list-option">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Changes({ changes }: { changes: FieldChange[] }) {
  if (!changes.length) return null;
  return (
    <dl class="field-changes">
      {changes.map(({ label, before, after }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {before && <del>{before}</del>}
            {before && <span> → </span>}
            <ins>{after || "nothing"}</ins>
          </dd>
        </div>
      ))}
    </dl>
  );
}
