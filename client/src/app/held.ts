import { recall, store, useStored } from "../ui/stored";

/** A list that this browser keeps, with the latest used first. `idOf` tells its items apart. */
export function heldList<T extends { seen?: number }>(key: string, idOf: (item: T) => string) {
  const all = () => recall<T[]>(key, []);
  const find = (id?: string) => all().find((item) => idOf(item) === id);
  const without = (id: string) => all().filter((item) => idOf(item) !== id);
  return {
    all,
    find,
    useAll: (): T[] => useStored<T[]>(key, [])[0],
    /** What was known of it is kept, unless `item` says otherwise. */
    remember: (item: T): void =>
      store(key, [{ ...find(idOf(item)), ...item, seen: Date.now() }, ...without(idOf(item))]),
    forget: (id: string): void => store(key, without(id)),
  };
}
