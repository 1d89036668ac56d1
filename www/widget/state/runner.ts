// Keeps one core working until it shows the latest experiment, and says when the picture changes.
import type { Experiment, Naming, Outline, Report, View } from "../../bindings";
import { type Core, send, startCore, toJson } from "../../engine/core";
import type { Lab } from "../../generated/lab.js";
import { WORDS } from "../../i18n/languages";
import type { Words } from "../../i18n/words";
import {
  DRAG_SLICE_MS,
  FIRST_SLICE_MS,
  PROGRESS_INTERVAL_MS,
  SLICE_MS,
  yieldIfLongSince,
  yieldToBrowser,
} from "../../engine/slices";

/** After this long, the old picture gives way to the new data and a progress bar. */
const PATIENCE_MS = 350;
/** Trials that end sooner than this are waited for, so that a first run does not flash by. A drag waits one frame. */
const TRIALS_MS = { usual: 100, dragging: 16 };

export interface Listener {
  /** Something that is shown has changed. */
  onUpdate(): void;
  /** All work is done. */
  onSettled(): void;
  onEvaluated(): void;
  onCrash(thrown: unknown): void;
  /** During a drag the old picture stays however long training takes, and the point must not wait for it. */
  isDragging(): boolean;
}

export class Runner {
  core?: Core;
  lab?: Lab;
  words: Words = WORDS.en;
  names?: Naming;
  /** What the latest experiment means. The report may still be about an earlier one. */
  outline?: Outline;
  report?: Report;
  /** Changes whenever the report does. */
  revision = 0;
  /** Changes whenever a study has found more. */
  studyRevision = 0;
  /** From 0 to 1 during training that takes long enough to need a progress bar. */
  progress?: number;
  /** The same while the slider waits for a long replay. */
  seekProgress?: number;
  /** Whether the first runs are shown, while trials look for better ones. */
  isTrying = false;
  /** Taking in a large table fills a task by itself, so drawing and training wait for this. */
  intake: Promise<void> = Promise.resolve();
  private coreRevision = -1;
  private startedAt = 0;
  private reportedAt = 0;
  /** Whether the picture may still be that of an earlier experiment. */
  private isOutdated = false;
  private working?: Promise<void>;
  private studying?: Promise<void>;
  private readonly waiting: (() => void)[] = [];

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
    this.lab = new core.Lab(this.words);
    this.coreRevision = -1;
    const experiment = current();
    if (experiment) this.train((lab) => send(lab, experiment));
  }

  speak(words: Words): void {
    this.words = words;
    this.lab?.setWords(words);
    this.names = this.lab?.names();
  }

  /** `give` hands the core another experiment. It throws, and changes nothing, if that is refused. */
  train<Result>(give: (lab: Lab) => Result): Result {
    const now = performance.now();
    const given = give(this.lab!);
    this.isTrying = false;
    this.isOutdated = true;
    this.intake = yieldIfLongSince(now);
    this.outline = this.lab!.outline();
    this.names = this.lab!.names();
    // Data of another shape is shown at once, without the old models.
    if (this.report) this.refresh();
    this.startedAt = now;
    this.work();
    return given;
  }

  /** Without working towards it. */
  peek(view: View): void {
    this.lab?.setView(toJson(view));
    this.outline = this.lab?.outline() ?? this.outline;
  }

  setView(view: View): void {
    this.peek(view);
    if (!this.busy) this.startedAt = performance.now();
    this.work();
  }

  async settled(): Promise<void> {
    while (this.working) await this.working;
  }

  /** Settles once the latest experiment has a picture, which may be that of its first runs. */
  async caughtUp(): Promise<void> {
    while (this.working && !this.isTrying) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  /** Works on the studies that have been started, and settles once none is left. */
  study(): Promise<void> {
    this.listener.onUpdate();
    return (this.studying ??= this.studyInSlices().catch((thrown: unknown) => this.listener.onCrash(thrown)));
  }

  /** Lets go of the core and all its memory. */
  release(): void {
    this.core = this.lab = this.report = this.progress = this.studying = undefined;
  }

  private work(): void {
    this.working ??= this.workInSlices();
  }

  private async workInSlices(): Promise<void> {
    // Changes made in one go are worked on together.
    await this.intake;
    this.reportedAt = 0;
    try {
      let slice = this.slice(FIRST_SLICE_MS) - (performance.now() - this.startedAt);
      for (; this.lab && !this.lab.work(slice); slice = this.slice(SLICE_MS)) {
        this.showMeanwhile(this.lab);
        // Drawing gets a task of its own, or the two together would make a long one.
        await yieldToBrowser();
        if (this.refresh()) await yieldToBrowser();
        if (this.isTrying) this.wake();
      }
      this.refresh();
    } catch (thrown) {
      this.listener.onCrash(thrown);
    }
    this.working = this.progress = this.seekProgress = undefined;
    this.isTrying = false;
    this.listener.onUpdate();
    if (this.core) this.listener.onSettled();
    this.wake();
  }

  /** Once work has taken a while: the first runs or else the data alone, and how far it has come. */
  private showMeanwhile(lab: Lab): void {
    const now = performance.now();
    const waited = now - this.startedAt;
    const isDragging = this.listener.isDragging();
    this.isTrying ||= waited > TRIALS_MS[isDragging ? "dragging" : "usual"] && lab.showFirstRuns();
    const isLong = waited > PATIENCE_MS;
    const hasBar = isLong || this.progress !== undefined || (this.isTrying && !isDragging);
    if (!hasBar || now - this.reportedAt < PROGRESS_INTERVAL_MS) return;
    this.progress = lab.progress();
    if (isLong && this.isOutdated && this.progress !== undefined && !isDragging && !this.isTrying) {
      lab.showDataOnly();
      this.isOutdated = false;
    }
    this.seekProgress = lab.seekProgress();
    this.reportedAt = now;
    this.listener.onUpdate();
  }

  private wake(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private async studyInSlices(): Promise<void> {
    await Promise.resolve();
    for (let shownAt = 0; this.lab?.isStudying();) {
      const hasEvaluated = this.lab.workOnStudies(SLICE_MS);
      const goesOn = this.lab.isStudying();
      if (!goesOn || hasEvaluated || performance.now() - shownAt > PROGRESS_INTERVAL_MS) {
        shownAt = performance.now();
        this.studyRevision++;
        this.listener.onUpdate();
      }
      if (hasEvaluated) this.listener.onEvaluated();
      if (goesOn) await yieldToBrowser();
    }
    this.studying = undefined;
  }

  private slice(usual: number): number {
    return this.listener.isDragging() ? DRAG_SLICE_MS : usual;
  }

  private refresh(): boolean {
    const { lab } = this;
    if (!lab || lab.revision() === this.coreRevision) return false;
    this.coreRevision = lab.revision();
    this.report = lab.report("shown");
    this.revision++;
    this.listener.onUpdate();
    return true;
  }
}
