import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "../words";
import { GlyphButton } from "./Icon";
import { Notice } from "./Notice";

type Props = { title: string; onClose: () => void; wide?: boolean; children: ComponentChildren };

/** Open for as long as it is rendered: a sheet from the bottom on a phone, a page on a laptop. */
export function Dialog({ title, onClose, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={classes("dialog", wide && "wide")}
      aria-labelledby={heading}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <GlyphButton of="close" label="Close" onClick={onClose} />
      </div>
      <Notice />
      <div class="dialog-body stack" tabIndex={wide ? 0 : undefined}>
        {children}
      </div>
    </dialog>
  );
}

export function Confirm(props: {
  title: string;
  yes: string;
  onAnswer: (yes: boolean) => void;
  children?: ComponentChildren;
}) {
  return (
    <Dialog title={props.title} onClose={() => props.onAnswer(false)}>
      {props.children}
      <div class="row fill">
        <button type="button" onClick={() => props.onAnswer(false)}>
          Not yet
        </button>
        <button type="button" class="primary" onClick={() => props.onAnswer(true)}>
          {props.yes}
        </button>
      </div>
    </Dialog>
  );
}
