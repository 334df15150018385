import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../ui/Dialog";
import { Emblem } from "../../ui/Emblem";
import { useSearch } from "../../ui/Search";
import { classes, inWords } from "../../ui/words";
import { usePack } from "../context";
import { type Path, pathKey, valueAt } from "../paths";

/** A thing's emblem, which is a button for choosing another. */
export function PackEmblem({
  path,
  otherwise,
  class: extra,
}: {
  path: Path;
  otherwise: string;
  class?: string;
}) {
  const { pack, set } = usePack();
  const [choosing, setChoosing] = useState(false);
  function choose(name?: string) {
    if (name !== undefined) set(path, name);
    setChoosing(false);
  }
  return (
    <>
      <button
        type="button"
        class={classes("bare", "pack-emblem", extra)}
        aria-label="Choose its emblem"
        title="Choose its emblem"
        aria-haspopup="dialog"
        data-path={pathKey(path)}
        onClick={() => setChoosing(true)}
      >
        <Emblem name={String(valueAt(pack, path) ?? "")} otherwise={otherwise} />
      </button>
      {choosing && <Choices onChoose={choose} />}
    </>
  );
}

function Choices({ onChoose }: { onChoose: (name?: string) => void }) {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => {
    fetch(new URL("emblems.json", import.meta.url))
      .then((response) => response.json())
      .then(setNames, () => {});
  }, []);
  const { shown, box, more } = useSearch("Find an emblem, such as sword or fire", names, inWords, {
    few: 48,
  });
  return (
    <Dialog title="Choose an emblem" game={usePack().game.id} wide onClose={() => onChoose()}>
      {box}
      <div class="emblem-choices">
        {shown.map((name) => (
          <button
            type="button"
            key={name}
            aria-label={inWords(name)}
            title={inWords(name)}
            onClick={() => onChoose(name)}
          >
            <Emblem name={name} otherwise="" />
          </button>
        ))}
      </div>
      {more}
      <button type="button" onClick={() => onChoose("")}>
        Use the usual one
      </button>
    </Dialog>
  );
}
