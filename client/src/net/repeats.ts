/**
 * The `Idempotency-Key` of each POST that has had no answer. The server counts the body in too, so one key
 * for each path will do. It is this tab's, and outlasts a reload.
 */

const PREFIX = "wyrmtable.1.unanswered.";
/** For when the browser refuses storage. */
const keys = new Map<string, string>();

export function idempotencyKey(path: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  let key = keys.get(path) ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    key = sessionStorage.getItem(PREFIX + path) ?? key;
    sessionStorage.setItem(PREFIX + path, key);
  } catch {}
  keys.set(path, key);
  return key;
}

/** The next POST to this path is a new request. */
export function settle(path: string): void {
  keys.delete(path);
  try {
    sessionStorage.removeItem(PREFIX + path);
  } catch {}
}
