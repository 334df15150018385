import { useEffect, useRef, useState } from "preact/hooks";
import { recall, store } from "../ui/stored";
import { idempotencyKey, settle } from "./repeats";

type Request = { token?: string; body?: unknown; signal?: AbortSignal; method?: "DELETE"; key?: string };

/** The server answered, and said no. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const address = (path: string): URL => new URL(`api/${path}`, location.href);

function unreached(): never {
  throw new Error("The server cannot be reached. Check that it is running, and try again.");
}

/** A body makes it a POST. A failure's message is a sentence fit to show. */
export async function request(
  path: string,
  { token, body, signal, method, key }: Request = {},
  repeatKey?: string,
): Promise<Response> {
  const sent = key ?? recall("key", "");
  const response = await fetch(address(path), {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(sent && { "Wyrmtable-Key": sent }),
      ...(repeatKey && { "Idempotency-Key": repeatKey }),
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch(unreached);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  // The key has been changed, so the page asks for it again.
  if (problem.type === "urn:wyrmtable:key-needed" && key === undefined) store("key", undefined);
  throw new Refused(
    problem.detail ?? `The server answered with an error (${response.status}).`,
    response.status,
  );
}

/** A POST that is sent again after a lost answer makes no second table, seat, campaign or pack. */
export async function api<T>(path: string, options?: Request): Promise<T> {
  if (options?.body === undefined) return (await request(path, options)).json().catch(unreached);
  try {
    const reply = await (await request(path, options, idempotencyKey(path))).json().catch(unreached);
    settle(path);
    return reply;
  } catch (error) {
    // Other refusals may come from a proxy or a limit, and say nothing of an earlier sending.
    if (error instanceof Refused && error.status === 409) settle(path);
    throw error;
  }
}

/** Fetches again whenever `version` changes, keeping the old value meanwhile. With no path, it waits. */
export function useApi<T>(
  path: string | undefined,
  options: Request = {},
  version?: unknown,
): { value?: T; error?: string } {
  const [result, setResult] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    if (!path) return;
    let wanted = true;
    api<T>(path, options).then(
      (value) => wanted && setResult({ value }),
      (error: Error) => wanted && setResult({ error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path, JSON.stringify(options), version]);
  return result;
}

/** Runs one task at a time, and keeps its failure to show. */
export function useTask(): { run: (task: () => Promise<unknown>) => void; busy: boolean; error: string } {
  const [state, setState] = useState({ busy: false, error: "" });
  // State would be too late for a second call before the next render.
  const running = useRef(false);
  function finish(error: string) {
    running.current = false;
    setState({ busy: false, error });
  }
  function run(task: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: "" });
    task().then(
      () => finish(""),
      (error: Error) => finish(error.message),
    );
  }
  return { run, ...state };
}

/** Saves a download that needs the seat's token, which a plain link cannot carry. */
export async function download(path: string, token: string, filename: string): Promise<Headers> {
  const response = await request(path, { token });
  save(await response.blob(), filename);
  return response.headers;
}

export function save(file: Blob, filename: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
