import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { request } from "../net/api";
import { classes } from "./words";

/** Where pictures are fetched from and sent to, such as "tables/ID", and with whose token. */
export const PictureSource = createContext({ path: "", token: "" });

const fetched = new Map<string, Promise<string>>();

/** An address for a picture, once it has come. It takes a token, which an `img` cannot send. */
export function usePicture(image: string | null | undefined): string | undefined {
  const { path, token } = useContext(PictureSource);
  const [loaded, setLoaded] = useState<{ image: string; url: string }>();
  useEffect(() => {
    if (!image || !path) return;
    const address = `${path}/images/${image}`;
    const coming =
      fetched.get(address) ??
      request(address, { token }).then(async (response) => URL.createObjectURL(await response.blob()));
    fetched.set(address, coming);
    let wanted = true;
    coming.then(
      (url) => wanted && setLoaded({ image, url }),
      () => fetched.delete(address),
    );
    return () => {
      wanted = false;
    };
  }, [path, token, image]);
  return loaded && loaded.image === image ? loaded.url : undefined;
}

/** With no `alt` it is decoration. */
export function Picture(props: { image: string | null | undefined; alt?: string; class?: string }) {
  const url = usePicture(props.image);
  return url ? <img class={classes("picture", props.class)} src={url} alt={props.alt ?? ""} /> : null;
}
