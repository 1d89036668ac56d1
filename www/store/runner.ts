// Keeps one core working until it shows the latest experiment, and says when the picture changes.
import { smallestProgram } from "#assets";
import type { Experiment, Report, View } from "../bindings";
import { type Core, send, startCore, toJson } from "../engine/core";
import { FIRST_SLICE_MS, PROGRESS_INTERVAL_MS, SLICE_MS, breathe } from "../engine/slices";

/** After this long, the old picture gives way to the new data and a progress bar. */
const PATIENCE_MS = 350;

export interface Listener {
  /** Something that is shown has changed. */
  onUpdate(): void;
  /** All work is done. */
  onSettled(): void;
  onCrash(thrown: unknown): void;
  /** Whether the old picture should stay however long training takes. */
  keepsPicture(): boolean;
}

export function programFor(experiment: Experiment): Core["program"] {
  const hasNetwork =
    Array.isArray(experiment.models) && experiment.models.some((model) => model?.kind === "network");
  const generates = experiment.data?.generate && !experiment.data.points;
  return hasNetwork || generates || experiment.view?.panel === "evaluation" ? "full" : smallestProgram;
}

export class Runner {
  core?: Core;
  report?: Report;
  /** Changes whenever the report does. */
  revision = 0;
  /** From 0 to 1 during training that takes long enough to need a progress bar. */
  progress?: number;
  /** The same while the slider waits for a long replay. */
  seekProgress?: number;
  private coreRevision = -1;
  private startedAt = 0;
  private working?: Promise<void>;

  constructor(private readonly listener: Listener) {}

  get busy(): boolean {
    return this.working !== undefined;
  }

  has(program: Core["program"]): boolean {
    return this.core?.program === "full" || this.core?.program === program;
  }

  /** Starts a core that can do what `program` can, and moves the current experiment over to it. */
  async provide(program: Core["program"], current: () => Experiment | undefined): Promise<void> {
    if (this.has(program)) return;
    const core = await startCore(program);
    if (this.has(program)) return;
    [this.core, this.coreRevision] = [core, -1];
    const experiment = current();
    if (experiment) this.load(experiment);
  }

  /** Throws, and changes nothing, if the experiment is refused. */
  load(experiment: Experiment): Experiment {
    const now = performance.now();
    const complete = send(this.core!.lab, experiment);
    this.startedAt = now;
    this.work();
    return complete;
  }

  setView(view: View): void {
    this.core?.lab.setView(toJson(view));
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
    await Promise.resolve();
    let reportedAt = 0;
    try {
      let slice = FIRST_SLICE_MS - (performance.now() - this.startedAt);
      for (; this.core && !this.core.lab.work(slice); slice = SLICE_MS) {
        const [lab, now] = [this.core.lab, performance.now()];
        if (now - this.startedAt > PATIENCE_MS && now - reportedAt > PROGRESS_INTERVAL_MS) {
          const progress = lab.progress();
          if (progress !== undefined && this.progress === undefined && !this.listener.keepsPicture())
            lab.showDataOnly();
          [this.progress, this.seekProgress, reportedAt] = [progress, lab.seekProgress(), now];
          this.listener.onUpdate();
        }
        // Drawing gets a task of its own, or the two together would make a long one.
        await breathe();
        if (this.refresh()) await breathe();
      }
      this.refresh();
    } catch (thrown) {
      this.listener.onCrash(thrown);
    }
    this.working = this.progress = this.seekProgress = undefined;
    this.listener.onUpdate();
    if (this.core) this.listener.onSettled();
  }

  private refresh(): boolean {
    const lab = this.core?.lab;
    if (!lab || lab.revision() === this.coreRevision) return false;
    [this.coreRevision, this.report] = [lab.revision(), lab.report() as Report | undefined];
    this.revision++;
    this.listener.onUpdate();
    return true;
  }
}
