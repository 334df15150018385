import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { Refused, request } from "../net/api";
import { classes } from "./words";

/** Where pictures are fetched from and sent to, such as "tables/ID", with whose token, and a replay's step. */
export const PictureSource = createContext<{ path: string; token: string; step?: number }>({
  path: "",
  token: "",
});

const RETRY = 5000;

const fetched = new Map<string, Promise<string>>();
const arrived = new Map<string, string>();

/** An address for a picture, once it has come. It takes a token, which an `img` cannot send. */
export function usePicture(image: string | null | undefined, wanted = true): string | undefined {
  const { path, token, step } = useContext(PictureSource);
  const address = image && path ? `${path}/images/${image}` : "";
  const [, redraw] = useState({});
  useEffect(() => {
    if (!address || !wanted) return;
    let drawn = true;
    function get() {
      if (!drawn) return;
      const coming =
        fetched.get(address) ??
        request(step ? `${address}?step=${step}` : address, { token }).then(async (response) =>
          URL.createObjectURL(await response.blob()),
        );
      fetched.set(address, coming);
      coming.then(
        (url) => {
          arrived.set(address, url);
          if (drawn) redraw({});
        },
        (error) => {
          fetched.delete(address);
          if (!(error instanceof Refused && error.status < 429)) setTimeout(get, RETRY);
        },
      );
    }
    get();
    return () => {
      drawn = false;
    };
  }, [address, token, wanted]);
  return arrived.get(address);
}

type Props = {
  image: string | null | undefined;
  /** With none it is decoration. */
  alt?: string;
  class?: string;
  /** For a page that may be printed. Otherwise it is fetched as it scrolls into sight. */
  eager?: boolean;
  /** Drawn if there is no picture. */
  children?: ComponentChildren;
};

export function Picture({ image, alt = "", eager, children, class: extra }: Props) {
  const element = useRef<HTMLImageElement>(null);
  const [seen, setSeen] = useState(false);
  const url = usePicture(image, eager || seen);
  useEffect(() => {
    if (seen || !element.current) return;
    const observer = new IntersectionObserver(
      (changes) => changes.some(({ isIntersecting }) => isIntersecting) && setSeen(true),
      { rootMargin: "300px" },
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [image, seen]);
  if (!image) return children;
  // A new key, since a browser goes on drawing the old picture when its address is taken away.
  return <img key={image} ref={element} class={classes("picture", extra)} src={url} alt={url ? alt : ""} />;
}
