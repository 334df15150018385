import { type ComponentChildren, createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { Offer } from "../generated/protocol";

const FormContext = createContext({ closed: false, busy: false });

type Props = {
  /** Resolves to false if it was refused. Until it resolves, the form cannot be sent again. */
  onSubmit: () => unknown;
  onDone?: () => void;
  /** The offer that it takes, if any. While that is closed, the form says why and is not sent. */
  offer?: Offer;
  class?: string;
  children: ComponentChildren;
};

export function Form({ onSubmit, onDone, offer, class: layout = "stack", children }: Props) {
  const sending = useRef(false);
  const [busy, setBusy] = useState(false);
  const closed = offer?.enabled === false;

  async function submit(event: Event) {
    event.preventDefault();
    if (sending.current || closed) return;
    sending.current = true;
    setBusy(true);
    try {
      if ((await onSubmit()) !== false) onDone?.();
    } finally {
      sending.current = false;
      setBusy(false);
    }
  }

  /** Enter alone sends it from a one-line field. On a button or in a long text, Enter has its own work. */
  function sendFromAnywhere(event: KeyboardEvent) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    (event.currentTarget as HTMLFormElement).requestSubmit();
  }

  return (
    <form class={layout} data-form={offer?.action} onSubmit={submit} onKeyDown={sendFromAnywhere}>
      <FormContext.Provider value={{ closed, busy }}>{children}</FormContext.Provider>
      {closed && <small>{offer.reason}</small>}
    </form>
  );
}

/** The button that sends the form around it. `unready` dims it while the form is incomplete. */
export function Submit({ unready, children }: { unready?: boolean; children: ComponentChildren }) {
  const { closed, busy } = useContext(FormContext);
  return (
    <button type="submit" class="primary" aria-disabled={Boolean(unready) || closed || busy}>
      {children}
    </button>
  );
}
