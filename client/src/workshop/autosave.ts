import type { DraftSaved, PackDraft, PackReview } from "../generated/packs";
import { api, Refused } from "../net/api";
import { recall, store } from "../ui/stored";
import { merge } from "./merge";
import { isEqual } from "./paths";

export type Draft = Record<string, unknown>;
/** What this tab has yet to save. `sent` may or may not have arrived. */
type Unsaved = { base: Draft; sent?: Draft; draft: Draft };
type Step = { before: Draft; after: Draft; group?: string; at: number };

const PAUSE = 400;
const POLL = 2500;
const SAME_STEP = 1200;
const MOST_STEPS = 200;

/**
 * A pack being edited. Each change is kept in the browser at once, and on the server a moment later.
 * Whatever another tab or device has saved meanwhile is merged in.
 */
export class Autosave {
  draft: Draft;
  playKey: string;
  review?: PackReview;
  /** Why the latest changes are not on the server. */
  trouble = "";
  onChange = () => {};
  private base: Draft;
  private revision: number;
  private sent?: Draft;
  private past: Step[] = [];
  private future: Step[] = [];
  private timer?: number;
  private syncing?: Promise<void>;
  private closed = false;
  private readonly tab = Math.random().toString(36).slice(2);

  constructor(
    readonly id: string,
    public token: string,
    first: PackDraft,
  ) {
    this.base = this.draft = first.draft ?? {};
    this.revision = first.revision;
    this.playKey = first.play_key;
    // A tab that was closed, reloaded or killed left these behind.
    for (const left of Object.values(recall<Record<string, Unsaved>>(this.key, {})))
      this.draft = merge(isEqual(left.sent, this.base) ? this.base : left.base, left.draft, this.draft);
    store(this.key, undefined);
    this.keep();
    this.soon(0);
  }

  get isSaved(): boolean {
    return this.draft === this.base;
  }

  /** The revision that is on the server, while nothing here is newer. */
  get savedRevision(): number | undefined {
    return this.isSaved ? this.revision : undefined;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes of one `group` in quick succession, such as a word's letters, are undone together. */
  edit(draft: Draft, group?: string): void {
    if (isEqual(draft, this.draft)) return;
    const [last, at] = [this.past.at(-1), Date.now()];
    if (group && last?.group === group && last.after === this.draft && at - last.at < SAME_STEP)
      Object.assign(last, { after: draft, at });
    else this.past = [...this.past.slice(-MOST_STEPS), { before: this.draft, after: draft, group, at }];
    this.future = [];
    this.show(draft);
  }

  undo(): void {
    const step = this.past.pop();
    if (!step) return;
    this.future.push(step);
    this.show(merge(step.after, step.before, this.draft));
  }

  redo(): void {
    const step = this.future.pop();
    if (!step) return;
    this.past.push({ ...step, group: undefined });
    this.show(merge(step.before, step.after, this.draft));
  }

  /** Resolves once all that has been typed is on the server. */
  async flush(): Promise<void> {
    await this.syncing;
    while (!this.isSaved) {
      await this.sync();
      if (this.trouble) throw new Error(this.trouble);
    }
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.flush().catch(() => {});
  }

  private get key(): string {
    return `unsaved-pack.${this.id}`;
  }

  private show(draft: Draft): void {
    this.draft = draft;
    this.keep();
    this.soon(PAUSE);
    this.onChange();
  }

  private keep(): void {
    const { [this.tab]: _, ...tabs } = recall<Record<string, Unsaved>>(this.key, {});
    if (!this.isSaved) tabs[this.tab] = { base: this.base, sent: this.sent, draft: this.draft };
    store(this.key, Object.keys(tabs).length ? tabs : undefined);
  }

  private soon(wait: number): void {
    clearTimeout(this.timer);
    if (!this.closed) this.timer = setTimeout(() => this.sync(), wait);
  }

  private sync(): Promise<void> {
    this.syncing ??= this.exchange()
      .then(
        () => "",
        (error: Error) => error.message,
      )
      .then((trouble) => {
        [this.trouble, this.syncing] = [trouble, undefined];
        this.soon(this.isSaved || trouble ? POLL : PAUSE);
        this.onChange();
        if (!trouble) this.fetchReview();
      });
    return this.syncing;
  }

  private async exchange(): Promise<void> {
    if (this.isSaved && document.hidden) return;
    if (this.isSaved || this.sent) await this.follow();
    if (this.isSaved) return;
    const draft = this.draft;
    this.sent = draft;
    this.keep();
    try {
      const body = { revision: this.revision, draft };
      this.revision = (await api<DraftSaved>(`packs/${this.id}/draft`, { token: this.token, body })).revision;
      [this.base, this.sent] = [draft, undefined];
      this.keep();
    } catch (error) {
      if (!(error instanceof Refused && error.status === 409)) throw error;
      await this.exchange();
    }
  }

  private async follow(): Promise<void> {
    const found = await api<PackDraft>(`packs/${this.id}?held=${this.revision}`, { token: this.token });
    this.playKey = found.play_key;
    if (found.draft) {
      this.draft = merge(isEqual(this.sent, found.draft) ? found.draft : this.base, this.draft, found.draft);
      [this.base, this.revision] = [found.draft, found.revision];
    }
    this.sent = undefined;
    this.keep();
  }

  private fetchReview(): void {
    if (this.closed || !this.isSaved || this.review?.revision === this.revision) return;
    api<PackReview>(`packs/${this.id}/review`, { token: this.token }).then(
      (review) => {
        if (review.revision >= (this.review?.revision ?? 0)) this.review = review;
        this.onChange();
      },
      (error: Error) => {
        if (!(error instanceof Refused && error.status === 400)) return;
        const findings = [{ path: [], text: error.message, level: "mistake" as const }];
        this.review = { revision: this.revision, findings, openings: [] };
        this.onChange();
      },
    );
  }
}
