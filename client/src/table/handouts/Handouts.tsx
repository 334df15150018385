import { useState } from "preact/hooks";
import type { Handout, Prepared } from "../../generated/packs";
import { useApi } from "../../net/api";
import { Dialog } from "../../ui/Dialog";
import { Text } from "../../ui/Fields";
import { Letter, Markdown } from "../../ui/Markdown";
import { Failure } from "../../ui/Notice";
import { Picture } from "../../ui/Picture";
import { PictureInput } from "../../ui/PictureInput";
import { useAsPlayer, useDraft, useOpenHandout, useTable } from "../context";
import { ShowTo, useHolders } from "./ShowTo";
import sheet from "./style.css?url";

const BLANK: Handout = { title: "", text: "", image: "" };

/** The handouts that this seat has, and whatever the table's pack has for it to read. */
export function Handouts() {
  const { table, token, handouts, presides, open } = useTable();
  const [asPlayer] = useAsPlayer();
  const [, setOpened] = useOpenHandout();
  const [writing, setWriting] = useDraft("writing-handout", false);
  const [chosen, setChosen] = useState<Handout>();
  const holders = useHolders();
  const { value: pack, error } = useApi<Prepared>(
    table.from_pack ? `tables/${table.id}/prepared` : undefined,
    {
      token,
    },
  );
  const shows = presides && !asPlayer && !table.campaign?.closed;
  const unshown = (shows && pack ? pack.handouts : []).filter(
    (one) => !handouts.some(({ title, image }) => title === one.title.trim() && image === one.image),
  );
  const credit = pack && [pack.title, pack.author && `By ${pack.author}`, pack.licence].filter(Boolean);
  return (
    <>
      <link rel="stylesheet" href={new URL(sheet, import.meta.url).href} />
      {shows && (
        <button type="button" class="primary" onClick={() => setWriting(true)}>
          New handout
        </button>
      )}
      {!handouts.length && !unshown.length && (
        <p>
          {shows
            ? "Show a letter, a riddle or a picture, to everyone or to one player. It is then kept here."
            : "Letters and pictures that you are shown are kept here. There are none yet."}
        </p>
      )}
      {handouts.length > 0 && (
        <div class="offers handout-list">
          {handouts.toReversed().map((card) => (
            <Row key={card.id} {...card} hint={holders(card)} onClick={() => setOpened(card.id)} />
          ))}
        </div>
      )}
      {unshown.length > 0 && (
        <>
          <h3 class="rubric">Prepared</h3>
          <div class="offers handout-list">
            {unshown.map((one, place) => (
              <Row key={place} {...one} hint="Not shown yet" onClick={() => setChosen(one)} />
            ))}
          </div>
        </>
      )}
      <Failure text={error} />
      {pack?.notes && !asPlayer && (
        <>
          <h3 class="rubric">Notes, for you alone</h3>
          <Markdown text={pack.notes} />
        </>
      )}
      {pack?.house_rules && (
        <>
          <h3 class="rubric">House rules</h3>
          <Markdown text={pack.house_rules} />
        </>
      )}
      {credit && <small>{credit.join(" · ")}</small>}
      {chosen && (
        <Dialog title={chosen.title} onClose={() => setChosen(undefined)}>
          <Letter image={chosen.image} text={chosen.text} />
          <ShowTo handout={chosen} onDone={() => open(null)} />
        </Dialog>
      )}
      {shows && writing && <NewHandout onClose={() => setWriting(undefined)} />}
    </>
  );
}

function Row(props: { title: string; image: string; hint: string; onClick: () => void }) {
  return (
    <button type="button" onClick={props.onClick}>
      <span>
        <span class="offer-label">{props.title}</span>
        <small>{props.hint}</small>
      </span>
      <Picture image={props.image} />
    </button>
  );
}

function NewHandout({ onClose }: { onClose: () => void }) {
  const [handout, setHandout] = useDraft("handout", BLANK);
  const change = (field: keyof Handout) => (value: string) => setHandout({ ...handout, [field]: value });
  function done() {
    setHandout(undefined);
    onClose();
  }
  return (
    <Dialog title="New handout" onClose={onClose}>
      <ShowTo handout={handout} onDone={done}>
        <Text required label="Title" most={80} value={handout.title} onChange={change("title")} />
        <Text
          label="Text"
          hint="You can use *italics*, **bold**, # headings and lists."
          rows={5}
          most={20_000}
          value={handout.text}
          onChange={change("text")}
        />
        <PictureInput label="Add a picture" use="map" image={handout.image} onChange={change("image")} />
        {handout.text && (
          <details>
            <summary>How it will look</summary>
            <Letter {...handout} />
          </details>
        )}
      </ShowTo>
    </Dialog>
  );
}
