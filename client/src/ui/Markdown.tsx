import { useEffect, useState } from "preact/hooks";
import type { Rendered } from "../generated/packs";
import { useApi } from "../net/api";
import { Failure } from "./Notice";
import { Picture } from "./Picture";
import sheet from "./styles/letter.css?url";

const TYPING_PAUSE = 250;

const Sheet = () => <link rel="stylesheet" href={new URL(sheet, import.meta.url).href} />;

/** The server's HTML for someone's Markdown, which holds no markup of theirs. It follows typing. */
function useRendered(text: string): { html: string; error?: string } {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), settled ? TYPING_PAUSE : 0);
    return () => clearTimeout(timer);
  }, [text]);
  const { value, error } = useApi<Rendered>(settled ? "markdown" : undefined, { body: { text: settled } });
  return settled ? { html: value?.html ?? "", error } : { html: "" };
}

export function Markdown({ text }: { text: string }) {
  const { html, error } = useRendered(text);
  return (
    <>
      <Sheet />
      <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} />
      <Failure text={error} />
    </>
  );
}

type LetterProps = {
  /** Left out where a dialog's heading gives it. */
  title?: string;
  image: string;
  text?: string;
  /** In place of `text`, if the server has rendered it already. */
  html?: string;
};

/** A handout, on its sheet of parchment. */
export function Letter({ title, image, text = "", html }: LetterProps) {
  return (
    <div class="letter">
      <Sheet />
      {title && <p class="letter-title">{title}</p>}
      <Picture eager image={image} alt="The handout’s picture" />
      {html ? (
        <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} />
      ) : (
        text && <Markdown text={text} />
      )}
    </div>
  );
}
