// Keeps one core working until it shows the latest experiment, and says when the picture changes.
import type { Experiment, Outline, Report, View } from "../bindings";
import { type Core, send, startCore, toJson } from "../engine/core";
import {
  DRAG_SLICE_MS,
  FIRST_SLICE_MS,
  PROGRESS_INTERVAL_MS,
  SLICE_MS,
  yieldIfLongSince,
  yieldToBrowser,
} from "../engine/slices";

/** After this long, the old picture gives way to the new data and a progress bar. */
const PATIENCE_MS = 350;

export interface Listener {
  /** Something that is shown has changed. */
  onUpdate(): void;
  /** All work is done. */
  onSettled(): void;
  onCrash(thrown: unknown): void;
  /** During a drag the old picture stays however long training takes, and the point must not wait for it. */
  isDragging(): boolean;
}

export class Runner {
  core?: Core;
  /** What the latest experiment means. The report may still be about an earlier one. */
  outline?: Outline;
  report?: Report;
  /** Changes whenever the report does. */
  revision = 0;
  /** From 0 to 1 during training that takes long enough to need a progress bar. */
  progress?: number;
  /** The same while the slider waits for a long replay. */
  seekProgress?: number;
  /** Taking in a large table fills a task by itself, so drawing and training wait for this. */
  intake: Promise<void> = Promise.resolve();
  private coreRevision = -1;
  private startedAt = 0;
  private working?: Promise<void>;

  constructor(private readonly listener: Listener) {}

  get busy(): boolean {
    return this.working !== undefined;
  }

  /** Starts the core if there is none, and sets it to work on the current experiment. */
  async start(current: () => Experiment | undefined): Promise<void> {
    if (this.core) return;
    const core = await startCore();
    if (this.core) return;
    this.core = core;
    this.coreRevision = -1;
    const experiment = current();
    if (experiment) this.load(experiment);
  }

  /** Throws, and changes nothing, if the experiment is refused. */
  load(experiment: Experiment): Experiment {
    const now = performance.now();
    const complete = send(this.core!.lab, experiment);
    this.intake = yieldIfLongSince(now);
    this.outline = this.core!.lab.outline()!;
    // Data of another shape is shown at once, without the old models.
    if (this.report) this.refresh();
    this.startedAt = now;
    this.work();
    return complete;
  }

  setView(view: View): void {
    this.core?.lab.setView(toJson(view));
    this.outline = this.core?.lab.outline() ?? this.outline;
    if (!this.busy) this.startedAt = performance.now();
    this.work();
  }

  async settled(): Promise<void> {
    while (this.working) await this.working;
  }

  /** Lets go of the core and all its memory. */
  release(): void {
    this.core = this.report = this.progress = undefined;
  }

  private work(): void {
    this.working ??= this.workInSlices();
  }

  private async workInSlices(): Promise<void> {
    // Changes made in one go are worked on together.
    await this.intake;
    let reportedAt = 0;
    try {
      let slice = this.slice(FIRST_SLICE_MS) - (performance.now() - this.startedAt);
      for (; this.core && !this.core.lab.work(slice); slice = this.slice(SLICE_MS)) {
        const lab = this.core.lab;
        const now = performance.now();
        if (now - this.startedAt > PATIENCE_MS && now - reportedAt > PROGRESS_INTERVAL_MS) {
          const progress = lab.progress();
          if (progress !== undefined && this.progress === undefined && !this.listener.isDragging())
            lab.showDataOnly();
          this.progress = progress;
          this.seekProgress = lab.seekProgress();
          reportedAt = now;
          this.listener.onUpdate();
        }
        // Drawing gets a task of its own, or the two together would make a long one.
        await yieldToBrowser();
        if (this.refresh()) await yieldToBrowser();
      }
      this.refresh();
    } catch (thrown) {
      this.listener.onCrash(thrown);
    }
    this.working = this.progress = this.seekProgress = undefined;
    this.listener.onUpdate();
    if (this.core) this.listener.onSettled();
  }

  private slice(usual: number): number {
    return this.listener.isDragging() ? DRAG_SLICE_MS : usual;
  }

  private refresh(): boolean {
    const lab = this.core?.lab;
    if (!lab || lab.revision() === this.coreRevision) return false;
    this.coreRevision = lab.revision();
    this.report = lab.report("shown");
    this.revision++;
    this.listener.onUpdate();
    return true;
  }
}
