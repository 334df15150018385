import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { api, useTask } from "../net/api";
import { GlyphButton } from "./Icon";
import { Failure } from "./Notice";
import { Picture, PictureSource } from "./Picture";
import { classes } from "./words";

export type Uploaded = { image: string; width: number; height: number };
/** Decides how far the server shrinks it. */
export type PictureUse = "portrait" | "art" | "map";

// With HEIC left out, an iPhone converts its photos.
const ACCEPTED = "image/png,image/jpeg,image/webp";

export function useUpload(): (file: Blob, use: PictureUse) => Promise<Uploaded> {
  const { path, token } = useContext(PictureSource);
  return (file, use) => api<Uploaded>(`${path}/images?use=${use}`, { token, body: file });
}

type Props = {
  label: string;
  image: string;
  use: PictureUse;
  onChange: (image: string, details?: Uploaded & { name: string }) => void;
  class?: string;
  /** Drawn while there is no picture. */
  children?: ComponentChildren;
};

/** A frame that takes a picture by file, drop or paste. */
export function PictureInput({ label, image, use, onChange, children, class: extra }: Props) {
  const upload = useUpload();
  const { run, busy, error } = useTask();
  const [over, setOver] = useState(false);
  function take(file: File | undefined, event: Event) {
    setOver(false);
    if (!file) return;
    event.preventDefault();
    run(() => upload(file, use).then((done) => onChange(done.image, { ...done, name: file.name })));
  }
  return (
    <div class={classes("picture-input", use, over && "over", extra)}>
      <label
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => take(event.dataTransfer?.files[0], event)}
        onPaste={(event) => take(event.clipboardData?.files[0], event)}
      >
        {image ? <Picture image={image} /> : children}
        {(busy || !image) && <small role="status">{busy ? "Adding…" : label}</small>}
        <input
          class="unseen"
          type="file"
          aria-label={label}
          accept={ACCEPTED}
          onChange={(event) => {
            take(event.currentTarget.files?.[0], event);
            event.currentTarget.value = "";
          }}
        />
      </label>
      {image && <GlyphButton of="close" label={`Remove: ${label}`} onClick={() => onChange("")} />}
      <Failure text={error} />
    </div>
  );
}
