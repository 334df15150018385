import { useLayoutEffect, useReducer } from "preact/hooks";

const PREFIX = "wyrmtable.1.";
const listeners = new Set<(key: string) => void>();
/** The fallback for when the browser refuses storage, or has run out of it. */
const unsaved = new Map<string, unknown>();

export function recall<T>(key: string, otherwise: T): T {
  if (unsaved.has(key)) return (unsaved.get(key) as T | undefined) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Keeps a value in this browser, or forgets it when given `undefined`. */
export function store(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  for (const listener of listeners) listener(key);
}

/** Whether the browser took the value that was last stored, so that it will outlive this page. */
export const isKept = (key: string): boolean => !unsaved.has(key);

export function useStored<T>(key: string, otherwise: T): [T, (value: T | undefined) => void] {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const listener = (changed: string) => changed === key && redraw();
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [key]);
  return [recall(key, otherwise), (value) => store(key, value)];
}
