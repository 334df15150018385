import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { api, useTask } from "../net/api";
import { GlyphButton } from "./Icon";
import { Failure } from "./Notice";
import { Picture, PictureSource } from "./Picture";
import { classes } from "./words";

export type Uploaded = { image: string; width: number; height: number };
/** Decides how far the server shrinks it. */
export type PictureUse = "portrait" | "art" | "map";

// With HEIC left out, an iPhone converts its photos.
export const ACCEPTED = "image/png,image/jpeg,image/webp";

export function useUpload(): (file: Blob, use: PictureUse) => Promise<Uploaded> {
  const { path, token } = useContext(PictureSource);
  return (file, use) => api<Uploaded>(`${path}/images?use=${use}`, { token, body: file });
}

type Props = {
  label: string;
  image: string;
  use: PictureUse;
  onChange: (image: string, details?: Uploaded & { name: string }) => void;
  /** Called as a picture sets off. */
  onSend?: () => void;
  class?: string;
  /** Drawn while there is no picture. */
  children?: ComponentChildren;
};

/** Words copied from a document come with a picture of themselves, which a text box does not want. */
export function pastedPicture({ clipboardData, target }: ClipboardEvent): File | undefined {
  const isTyping = target instanceof Element && target.matches("textarea, input:not([type=file])");
  return isTyping && clipboardData?.types.includes("text/plain") ? undefined : clipboardData?.files[0];
}

/** The one under the pointer, or with the focus, or else the only one in sight. */
function frameToPasteIn(): Element | undefined {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const frames = [...top.querySelectorAll(".picture-input")].filter((one) => one.getClientRects().length);
  const that = (state: string) => frames.find((one) => one.matches(state));
  return that(":hover") ?? that(":focus-within") ?? (frames.length === 1 ? frames[0] : undefined);
}

/** A frame that takes a picture by file, drop or paste. */
export function PictureInput({ label, image, use, onChange, onSend, children, class: extra }: Props) {
  const upload = useUpload();
  const { run, busy, error } = useTask();
  const [over, setOver] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  // Sending takes seconds, in which the form around it may be typed in.
  const latest = useRef({ upload, onChange, onSend });
  latest.current = { upload, onChange, onSend };
  function take(file: File | undefined, event: Event) {
    setOver(false);
    event.preventDefault();
    run(async () => {
      if (!file) throw new Error("That is not a file. Save the picture first, or copy it and paste it here.");
      latest.current.onSend?.();
      const done = await latest.current.upload(file, use);
      latest.current.onChange(done.image, { ...done, name: file.name });
    });
  }
  useEffect(() => {
    function paste(event: ClipboardEvent) {
      const file = pastedPicture(event);
      if (file && frame.current === frameToPasteIn()) take(file, event);
    }
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, [use]);
  // A form that was sent now would go without its picture.
  useEffect(() => {
    frame.current?.querySelector("input")?.setCustomValidity(busy ? "Wait for the picture to be added." : "");
  }, [busy]);
  const removal = `Remove ${label.replace(/^Add (an? )?/, "the ")}`;
  return (
    <div ref={frame} class={classes("picture-input", use, over && "over", extra)}>
      <label
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => take(event.dataTransfer?.files[0], event)}
      >
        <Picture image={image}>{children}</Picture>
        {(busy || !image) && (
          <small role="status" class={classes(busy && "adding")}>
            {busy ? "Adding…" : label}
          </small>
        )}
        <input
          class="unseen"
          type="file"
          aria-label={label}
          accept={ACCEPTED}
          onChange={(event) => {
            const file = event.currentTarget.files?.[0];
            if (file) take(file, event);
            event.currentTarget.value = "";
          }}
        />
      </label>
      {image && <GlyphButton of="close" label={removal} onClick={() => onChange("")} />}
      <Failure text={error} />
    </div>
  );
}
