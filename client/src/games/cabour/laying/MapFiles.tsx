import { useTask } from "../../../net/api";
import { Failure } from "../../../ui/Notice";
import { ACCEPTED, useUpload } from "../../../ui/PictureInput";
import { type Alignment, guessAlignment, isUniversalVtt, useStrayFile } from "./files";

type Props = {
  onPicture: (guess: Alignment) => void;
  sendUniversalVtt: (file: File) => Promise<unknown>;
};

/** Takes a battle map or a Universal VTT file, by drop, paste or choice. */
export function MapFiles({ onPicture, sendUniversalVtt }: Props) {
  const upload = useUpload();
  const { run, busy, error } = useTask();
  const sendPicture = async (file: File) => onPicture(guessAlignment(file.name, await upload(file, "map")));
  const take = (file: File) => run(() => (isUniversalVtt(file) ? sendUniversalVtt : sendPicture)(file));
  const isOver = useStrayFile(take);
  const chooser = (label: string, send: (file: File) => Promise<unknown>, accept?: string) => (
    <label class="button">
      {label}
      <input
        class="unseen"
        type="file"
        accept={accept}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) run(() => send(file));
          currentTarget.value = "";
        }}
      />
    </label>
  );
  return (
    <>
      {chooser("Choose a picture", sendPicture, ACCEPTED)}
      {/* An iPad greys out every file whose ending it does not know, if any are listed. */}
      {chooser("Universal VTT file", (file) =>
        file.type.startsWith("image/") ? sendPicture(file) : sendUniversalVtt(file),
      )}
      <Failure text={error} />
      {(isOver || busy) && (
        <p class="map-drop" role="status">
          <span>{busy ? "Reading the map…" : "Drop a battle map or a Universal VTT file"}</span>
        </p>
      )}
    </>
  );
}
