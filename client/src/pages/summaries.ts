import { useEffect, useState } from "preact/hooks";
import type { Summary } from "../generated/protocol";
import { api } from "../net/api";
import type { HeldSeat } from "../seats";

const ASK_EVERY = 60_000;

/** What each held seat is asked, by its token. It keeps asking in a background tab, for the title's sake. */
export function useSummaries(seats: HeldSeat[]): Record<string, Summary | undefined> {
  const [summaries, setSummaries] = useState<Record<string, Summary | undefined>>({});
  useEffect(() => {
    function ask() {
      for (const { table, token } of seats) {
        api<Summary>(`tables/${table}/summary`, { token })
          .catch(() => undefined)
          .then((summary) => setSummaries((known) => ({ ...known, [token]: summary })));
      }
    }
    const returned = () => document.hidden || ask();
    ask();
    const timer = setInterval(ask, ASK_EVERY);
    document.addEventListener("visibilitychange", returned);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", returned);
    };
  }, [seats.map(({ token }) => token).join()]);
  return summaries;
}
