// Runs one of the core's longer studies in slices, and keeps what it has found.
import { type TemplateResult, nothing } from "lit-html";
import { PROGRESS_INTERVAL_MS, SLICE_MS, breathe } from "../engine/slices";
import type { Study as Job } from "../generated/full.js";
import type { Store } from "../store/store";
import { progressBar } from "../views/controls";

export class Study<Finding> {
  findings: Finding[] = [];
  stopped = false;
  private job?: Job;
  private subject: unknown[] = [];

  constructor(protected readonly store: Store) {}

  get running(): boolean {
    return this.job !== undefined;
  }

  /** Forgets the findings if they were about something else. Returns whether they were. */
  turnTo(...subject: unknown[]): boolean {
    if (subject.length === this.subject.length && subject.every((part, i) => part === this.subject[i]))
      return false;
    this.dispose();
    [this.subject, this.findings, this.stopped] = [subject, [], false];
    return true;
  }

  start(name: "evaluate" | "follow" | "fewest" | "rare", argument = 0): void {
    const { store } = this;
    this.dispose();
    const job = (this.job = store.core.lab.study(name, store.picked, argument));
    [this.findings, this.stopped] = [[], false];
    if (!job) return;
    void store.attempt(async () => {
      for (let shownAt = 0; this.job === job; await breathe()) {
        const done = job.work(SLICE_MS);
        this.findings = (job.findings() as (Finding | undefined)[]).filter(
          (finding) => finding !== undefined,
        );
        if (done) return this.dispose();
        if (performance.now() - shownAt < PROGRESS_INTERVAL_MS) continue;
        shownAt = performance.now();
        store.update();
      }
    });
  }

  progress(): TemplateResult | typeof nothing {
    const stop = () => {
      this.dispose();
      this.stopped = true;
      this.store.update();
    };
    return this.job
      ? progressBar(this.store, this.store.words.say("working"), this.job.progress(), stop)
      : nothing;
  }

  dispose(): void {
    this.job?.free();
    this.job = undefined;
  }
}
