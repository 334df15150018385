import { useEffect, useRef, useState } from "preact/hooks";
import type { Progress, Report } from "../generated/lab";
import type { Problem } from "../generated/protocol";
import { request } from "../net/api";

/** Reads a simulation's reply as it comes, and gives the last report. */
export async function follow(
  path: string,
  options: { body: unknown; token?: string; signal: AbortSignal },
  onProgress: (report: Report) => void,
): Promise<Report> {
  const reader = (await request(path, options)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (unread + piece.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      const { report, done, problem }: Progress & { problem?: Problem } = JSON.parse(line);
      if (problem) throw new Error(problem.detail);
      onProgress(report);
      if (done) return report;
    }
  }
  throw new Error("The simulation was interrupted. Try again.");
}

/** One job at a time. Starting another, stopping it or leaving the page cancels it on the server. */
export function useJob() {
  const current = useRef<AbortController | undefined>(undefined);
  const [state, setState] = useState({ busy: false, error: "" });
  useEffect(() => () => current.current?.abort(), []);
  function start(job: (signal: AbortSignal) => Promise<unknown>) {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    setState({ busy: true, error: "" });
    job(signal).then(
      () => signal.aborted || setState({ busy: false, error: "" }),
      (error: Error) => signal.aborted || setState({ busy: false, error: error.message }),
    );
  }
  function stop() {
    current.current?.abort();
    setState({ busy: false, error: "" });
  }
  return { start, stop, ...state };
}
