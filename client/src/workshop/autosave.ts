import { heldPack } from "../app/packs";
import type { DraftSaved, PackDraft, PackReview } from "../generated/packs";
import { api, Refused } from "../net/api";
import { isKept, recall, store } from "../ui/stored";
import { mergePacks } from "./mergePacks";
import { isEqual } from "./paths";
import type { References } from "./references";

type Draft = Record<string, unknown>;
/** What this tab has yet to save. `sent` may or may not have arrived. */
type Unsaved = { base: Draft; sent?: Draft; draft: Draft };
type Step = { before: Draft; after: Draft; group?: string; at: number };

const PAUSE = 400;
const POLL = 2500;
const PATIENCE = 90_000;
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
  /** Whether the pack has been deleted, or this link to it replaced. */
  isShutOut = false;
  onChange = () => {};
  private base: Draft;
  private revision: number;
  private sent?: Draft;
  private past: Step[] = [];
  private future: Step[] = [];
  private timer?: number;
  private syncing?: Promise<void>;
  /** The revision whose review has come, or is on its way. */
  private reviewed = 0;
  private closed = false;
  private readonly tab = Math.random().toString(36).slice(2);

  constructor(
    readonly id: string,
    private lastToken: string,
    first: PackDraft,
    readonly references: References,
  ) {
    this.base = this.draft = first.draft ?? {};
    this.revision = first.revision;
    this.playKey = first.play_key;
    // A tab that was closed, reloaded or killed left these behind.
    for (const left of Object.values(recall<Record<string, Unsaved>>(this.key, {})))
      this.draft = this.merge(isEqual(left.sent, this.base) ? this.base : left.base, left.draft, this.draft);
    store(this.key, undefined);
    this.keep();
    this.soon(0);
  }

  /** Another tab may have replaced the link. */
  get token(): string {
    this.lastToken = heldPack(this.id)?.token ?? this.lastToken;
    return this.lastToken;
  }

  get isSaved(): boolean {
    return this.draft === this.base && !this.sent;
  }

  /** Whether some changes are neither on the server nor in the browser's storage, which may be full. */
  get isOnlyHere(): boolean {
    return !this.isSaved && !isKept(this.key);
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
    if (isEqual(draft, this.draft)) {
      // Sending a lost picture again mends a mistake, and changes nothing here.
      if (this.review?.findings.some(({ level }) => level === "mistake")) this.reviewed = 0;
      return;
    }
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
    this.show(this.merge(step.after, step.before, this.draft));
  }

  redo(): void {
    const step = this.future.pop();
    if (!step) return;
    this.past.push({ ...step, group: undefined });
    this.show(this.merge(step.before, step.after, this.draft));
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

  /** For a pack that is gone, so that nothing of it stays in the browser. */
  discard(): void {
    [this.base, this.sent] = [this.draft, undefined];
    store(this.key, undefined);
  }

  private get key(): string {
    return `unsaved-pack.${this.id}`;
  }

  private merge(base: Draft, mine: Draft, theirs: Draft): Draft {
    return mergePacks(this.references, base, mine, theirs);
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
        () => undefined,
        (error: Error) => error,
      )
      .then((error) => {
        const trouble = error?.message ?? "";
        this.isShutOut = error instanceof Refused && [401, 404].includes(error.status);
        [this.trouble, this.syncing] = [trouble, undefined];
        this.soon(this.isSaved || trouble ? POLL : PAUSE);
        this.onChange();
        if (!trouble) this.fetchReview();
      });
    return this.syncing;
  }

  /** A request that a dead connection never answers would hold up every save after it. */
  private ask<T>(path: string, body?: unknown): Promise<T> {
    return api<T>(`packs/${this.id}${path}`, {
      token: this.token,
      body,
      signal: AbortSignal.timeout(PATIENCE),
    });
  }

  private async exchange(): Promise<void> {
    if (this.isSaved && document.hidden && !this.trouble) return;
    if (this.isSaved || this.sent) await this.follow();
    if (this.isSaved) return;
    const draft = this.draft;
    this.sent = draft;
    this.keep();
    try {
      const body = { revision: this.revision, draft };
      this.revision = (await this.ask<DraftSaved>("/draft", body)).revision;
      [this.base, this.sent] = [draft, undefined];
      this.keep();
    } catch (error) {
      if (!(error instanceof Refused && error.status === 409)) throw error;
      await this.exchange();
    }
  }

  private async follow(): Promise<void> {
    const found = await this.ask<PackDraft>(`?known_revision=${this.revision}`);
    this.playKey = found.play_key;
    if (found.draft) {
      this.draft = this.merge(
        isEqual(this.sent, found.draft) ? found.draft : this.base,
        this.draft,
        found.draft,
      );
      [this.base, this.revision] = [found.draft, found.revision];
    }
    this.sent = undefined;
    this.keep();
  }

  private fetchReview(): void {
    if (this.closed || !this.isSaved || this.reviewed === this.revision) return;
    const revision = this.revision;
    this.reviewed = revision;
    this.ask<PackReview>("/review").then(
      (review) => {
        if (review.revision >= (this.review?.revision ?? 0)) this.review = review;
        this.onChange();
      },
      (error: Error) => {
        if (revision !== this.revision) return;
        if (!(error instanceof Refused && error.status === 400)) {
          this.reviewed = 0;
          return;
        }
        const findings = [{ path: [], text: error.message, level: "mistake" as const }];
        this.review = { revision, findings, openings: [] };
        this.onChange();
      },
    );
  }
}
