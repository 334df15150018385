import { useTable } from "../context";
import { rewindPoints, useRewind } from "../rewinding";

const MOST = 12;

/** The latest moments that the game can go back to, newest first. */
export function Rewind() {
  const { log, earlier, open } = useTable();
  const rewind = useRewind();
  const points = rewindPoints(log).toReversed();
  return (
    <>
      <div class="offers">
        {points.slice(0, MOST).map((entry, place) => (
          <button
            type="button"
            class="offer"
            key={entry.seq}
            onClick={async () => (await rewind(entry)) && open(null)}
          >
            <span class="offer-label">{place ? `${place + 1} moves back` : "1 move back"}</span>
            <small>{entry.text}</small>
          </button>
        ))}
      </div>
      {(earlier || points.length > MOST) && (
        <small>To go further back, use the arrow beside a line of the story.</small>
      )}
    </>
  );
}
