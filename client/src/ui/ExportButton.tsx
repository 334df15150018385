import { useState } from "preact/hooks";
import { download, useTask } from "../net/api";
import { Failure } from "./Notice";
import { counted } from "./words";

type Props = {
  path: string;
  token: string;
  fileName: string;
  /** Says which saves the file leaves out, and what that costs. */
  leftOut: (saves: number) => string;
};

/** Downloads a table's or a campaign's export. */
export function ExportButton({ path, token, fileName, leftOut }: Props) {
  const { run, busy, error } = useTask();
  const [saves, setSaves] = useState(0);
  const [pictures, setPictures] = useState(0);
  async function save() {
    const headers = await download(path, token, fileName);
    setSaves(Number(headers.get("Wyrmtable-Saves-Left-Out")));
    setPictures(Number(headers.get("Wyrmtable-Pictures-Left-Out")));
  }
  return (
    <>
      {saves > 0 && (
        <p class="notice" role="status">
          To stay small enough to import, the file leaves out {leftOut(saves)}
        </p>
      )}
      {pictures > 0 && (
        <p class="notice" role="status">
          To stay small enough to import, the file leaves out {counted(pictures, "picture")}.
        </p>
      )}
      <Failure text={error} />
      <button type="button" class="primary" aria-disabled={busy} onClick={() => run(save)}>
        Download
      </button>
    </>
  );
}
