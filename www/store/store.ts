// One widget's experiment, with undo. Views read from here and change it through `edit` and `setView`.
import type { Control, Data, Experiment, Model, ModelReport, Panel, Report, View } from "../bindings";
import { type Core, check, startCore } from "../engine/core";
import { type Cause, causeOf } from "../engine/failure";
import { Words } from "../i18n/words";
import { withData, withView } from "./edits";
import { Runner, programFor } from "./runner";

const MOST_UNDOS = 100;

export interface Host {
  render(): void;
  /** `edit` comes as soon as the experiment has changed, and `change` once it is trained. */
  tell(event: "edit" | "change", pointsChanged: boolean): void;
}

/** Something a view keeps for as long as the widget runs. */
export interface Local {
  dispose?(): void;
}

export class Store {
  /** Never changed in place. */
  experiment?: Experiment;
  words: Words = Words.english;
  /** What went wrong with the last thing the user tried. */
  trouble?: Cause;
  /** Playing and dragging, during which nothing is announced. */
  readonly activities = new Set<"playing" | "dragging">();
  /** The term of a formula that is pointed at. */
  highlight?: { point?: number; edge?: [number, number, number] };
  /** The address of a page that opens links, if it is not the site's own. */
  linkPage?: string;
  /** The panel that Share took the place of, which is the one to share. */
  panelBeforeShare?: Panel;
  readonly runner: Runner;

  private original?: Experiment;
  private announced?: Experiment;
  private past: Experiment[] = [];
  private future: Experiment[] = [];
  private gesture?: unknown;
  private renderQueued = false;
  private readonly locals = new Map<unknown, Local>();

  constructor(private readonly host: Host) {
    this.runner = new Runner({
      onUpdate: () => this.update(),
      onSettled: () => this.announce(),
      onCrash: (thrown) => this.crash(thrown),
      keepsPicture: () => this.activities.has("dragging"),
    });
  }

  // Views are only rendered once there is an experiment, a core and a report.
  get ready(): boolean {
    return Boolean(this.experiment && this.runner.core && this.runner.report);
  }
  get doc(): Experiment {
    return this.experiment!;
  }
  get core(): Core {
    return this.runner.core!;
  }
  get report(): Report {
    return this.runner.report!;
  }
  get view(): View {
    return this.doc.view ?? {};
  }
  get points(): number[][] {
    return this.doc.data.points ?? [];
  }
  get features(): number {
    return (this.points[0]?.length ?? this.report.features + 1) - 1;
  }
  get pickedPoint(): number | undefined {
    return this.view.point !== undefined && this.view.point < this.points.length
      ? this.view.point
      : undefined;
  }
  /** The index of the picked model. */
  get picked(): number {
    return this.view.model !== undefined && this.view.model < this.doc.models.length ? this.view.model : 0;
  }
  get model(): Model | undefined {
    return this.doc.models[this.picked];
  }
  /** The picked model's numbers, unless it is still training. */
  get result(): ModelReport | undefined {
    return this.resultOf(this.picked);
  }
  get canUndo(): boolean {
    return this.past.length > 0;
  }
  get canRedo(): boolean {
    return this.future.length > 0;
  }
  get canReset(): boolean {
    return this.experiment !== this.original;
  }

  resultOf(index: number): ModelReport | undefined {
    const result = this.report.models[index];
    return result?.kind === this.doc.models[index]?.kind ? result : undefined;
  }

  shows(control: Control): boolean {
    return !this.view.hidden?.includes(control);
  }

  allows(control: Control): boolean {
    return this.shows(control) && !this.view.locked?.includes(control);
  }

  local<Kept extends Local | object>(kind: new (store: Store) => Kept): Kept {
    if (!this.locals.has(kind)) this.locals.set(kind, new kind(this));
    return this.locals.get(kind) as Kept;
  }

  provide(program: Core["program"]): Promise<void> {
    return this.runner.provide(program, () => this.experiment);
  }

  /** Does `work` with an experiment, at once if the running program can. A refusal disturbs nothing. */
  async withProgramFor(experiment: Experiment, work: () => void): Promise<void> {
    const program = programFor(experiment);
    try {
      if (!this.runner.has(program)) {
        if (this.experiment) check(await startCore(program), experiment);
        await this.provide(program);
      }
      work();
    } catch (thrown) {
      // Only the full program can name a badly written field.
      if (causeOf(thrown).code === "badValue" && program !== "full")
        check(await startCore("full"), experiment);
      throw thrown;
    }
  }

  /** Makes this the experiment that Reset returns to. Needs its program, and throws if it is refused. */
  begin(experiment: Experiment, quietly: boolean): void {
    this.commit(experiment, quietly);
    [this.original, this.past, this.future] = [this.experiment, [], []];
    if (quietly) this.announced = this.experiment;
  }

  /** An undoable change. Changes in a row with the same `gesture` are undone together. Throws if refused. */
  change(experiment: Experiment, gesture?: unknown): void {
    const [before, continues] = [this.doc, gesture !== undefined && gesture === this.gesture];
    this.commit(experiment);
    if (!continues) this.past = [...this.past.slice(1 - MOST_UNDOS), before];
    [this.future, this.gesture] = [[], gesture];
  }

  /** As `change`, for the controls: a refusal is shown, and the experiment stays. */
  edit(experiment: Experiment, gesture?: unknown): void {
    const base = this.doc;
    // If the edit must wait for a download, only the parts that it changes are laid over what is there by then.
    const parts = (Object.keys({ ...base, ...experiment }) as (keyof Experiment)[]).filter(
      (key) => experiment[key] !== base[key],
    );
    const changes = Object.fromEntries(parts.map((key) => [key, experiment[key]]));
    this.attemptWith(experiment, () =>
      this.change(this.doc === base ? experiment : { ...this.doc, ...changes }, gesture),
    );
  }

  setView(changes: View): void {
    if (changes.panel === "share" && this.view.panel !== "share") this.panelBeforeShare = this.view.panel;
    this.attemptWith(withView(this.doc, changes), () => {
      const view = Object.fromEntries(
        Object.entries({ ...this.view, ...changes }).filter(([, value]) => value !== undefined),
      );
      this.runner.setView(view);
      this.experiment = { ...this.doc, view };
      this.host.tell("edit", false);
    });
  }

  /** The experiment with new data. Models that the teacher has locked stay, if they fit it. */
  withData(data: Data): Experiment {
    const replaced = withData(this.doc, data);
    const fits = (data.points?.[0]?.length ?? 3) === this.features + 1;
    const locked = !this.allows("settings") || !this.allows("models");
    return locked && fits ? { ...replaced, models: this.doc.models } : replaced;
  }

  /** The last iteration is stored as none, so that the view follows the end when training changes. */
  seek(iteration: number): void {
    const atEnd = iteration >= this.report.iterations && this.report.models.length > 0;
    this.setView({ iteration: atEnd ? undefined : Math.min(Math.max(0, iteration), 1e7) });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  reset(): void {
    this.edit(this.original!);
  }

  /** Runs something the user asked for, and shows why if it fails. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      if (thrown instanceof WebAssembly.RuntimeError) this.crash(thrown);
      else this.trouble = causeOf(thrown);
    }
    this.update();
  }

  update(): void {
    if (this.renderQueued) return;
    this.renderQueued = true;
    queueMicrotask(() => {
      this.renderQueued = false;
      this.host.render();
    });
  }

  crash(thrown: unknown): void {
    this.release();
    this.trouble = causeOf(thrown);
  }

  /** Frees everything but the experiment. */
  release(): void {
    this.locals.forEach((local) => local.dispose?.());
    this.locals.clear();
    this.activities.clear();
    this.runner.release();
    // What is rendered refers to the core too.
    this.update();
  }

  announce(): void {
    if (this.activities.size > 0 || this.runner.busy || this.announced === this.experiment) return;
    const pointsChanged = this.announced?.data !== this.doc.data;
    this.announced = this.experiment;
    this.host.tell("change", pointsChanged);
  }

  private commit(experiment: Experiment, quietly = false): void {
    const before = this.experiment;
    this.experiment = this.runner.load(experiment);
    this.trouble = this.gesture = this.highlight = undefined;
    if (!quietly) this.host.tell("edit", before?.data !== this.doc.data);
  }

  /** Work that had to wait is dropped if another experiment was loaded meanwhile. */
  private attemptWith(experiment: Experiment, work: () => void): void {
    const { original } = this;
    void this.attempt(() => this.withProgramFor(experiment, () => original === this.original && work()));
  }

  private travel(from: Experiment[], to: Experiment[]): void {
    const target = from.at(-1);
    if (!target) return;
    this.attemptWith(target, () => {
      const current = this.doc;
      this.commit(withView(target, { panel: current.view?.panel }));
      from.pop();
      to.push(current);
    });
  }
}
