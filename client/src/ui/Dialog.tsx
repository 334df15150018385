import { type ComponentChildren, createPortal } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { accentOf } from "../games";
import { TableContext } from "../table/context";
import { focusFirstField } from "./focus";
import { GlyphButton } from "./Icon";
import { useLayer } from "./layers";
import { Failure, Notice } from "./Notice";
import { useKeptPlace } from "./place";
import { classes } from "./words";

type Props = {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** Whose accent it takes, away from a table. */
  game?: string;
  /** Stays in sight, however far the body is scrolled. */
  notice?: string | false;
  /** Where to store how far it is scrolled, if it comes back after a reload. */
  place?: string;
  children: ComponentChildren;
};

/**
 * Open for as long as it is rendered: a sheet from the bottom on a phone, a page on a laptop.
 * It is drawn at the end of the page, since a modal inside anything hidden would block every tap unseen.
 */
export function Dialog(props: Props) {
  return createPortal(<Modal {...props} />, document.body);
}

function Modal({ title, onClose, wide, game, notice, place, children }: Props) {
  const table = useContext(TableContext);
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const pressedOutside = useRef(false);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    focusFirstField(body.current);
    return () => element?.close();
  }, []);
  useLayer(onClose);
  useKeptPlace(body, place);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it, as `cancel`.
    <dialog
      ref={dialog}
      class={classes("dialog", wide && "wide")}
      {...accentOf(game ?? table?.game.id)}
      aria-labelledby={heading}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onPointerDown={(event) => {
        pressedOutside.current = event.target === dialog.current;
      }}
      onClick={(event) => pressedOutside.current && event.target === dialog.current && onClose()}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <GlyphButton of="close" label="Close" onClick={onClose} />
      </div>
      {notice ? <Failure text={notice} /> : <Notice />}
      <div ref={body} class="dialog-body stack" tabIndex={wide ? 0 : undefined}>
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
