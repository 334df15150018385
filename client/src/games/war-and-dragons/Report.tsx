import { useRef, useState } from "preact/hooks";
import { useBattle } from "./battle";

export function Report() {
  const { report } = useBattle().view;
  return (
    <section class="stack report">
      <h2 class="rubric">The battle report</h2>
      {report.length > 1 && <small>Each part fits one Discord message.</small>}
      {report.map((text, place) => (
        <Part key={text} text={text} name={report.length > 1 ? `part ${place + 1}` : "the report"} />
      ))}
    </section>
  );
}

function Part({ text, name }: { text: string; name: string }) {
  const page = useRef<HTMLParagraphElement>(null);
  const [outcome, setOutcome] = useState("");
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      // A plain-http address on a home network has no clipboard API.
      if (page.current) getSelection()?.selectAllChildren(page.current);
      setOutcome(document.execCommand("copy") ? "Copied." : "It is selected: copy it by hand.");
    }
  }
  return (
    <div class="leaf stack">
      <div class="row">
        <button type="button" class="primary" onClick={copy}>
          Copy {name}
        </button>
        <small role="status">{outcome}</small>
      </div>
      <p ref={page} class="report-text">
        {text}
      </p>
    </div>
  );
}
