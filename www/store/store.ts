// One widget's work. Views read from here, and change it through `edit`, `replace` and `setView`.
import type {
  Control,
  Data,
  Experiment,
  Kind,
  Model,
  ModelOutline,
  ModelReport,
  Outline,
  Panel,
  Question,
  Report,
  View,
} from "../bindings";
import { type Core, check } from "../engine/core";
import { isTrap } from "../engine/failure";
import { WORDS } from "../i18n/languages";
import type { Words } from "../i18n/words";
import { isEqual, isSameWork } from "./compare";
import { withClasses, withFoundModel, withView, withoutStaleStops } from "./edits";
import { handedOut } from "./handout";
import { type Swap, withData } from "./new-data";
import { foolingQuestion } from "./pictures";
import { Runner } from "./runner";
import { Shelf } from "./shelf";
import { Staging } from "./staging";
import { type Input, Studies } from "./studies";
import { Trouble } from "./trouble";
import { UndoHistory } from "./undo";
import { type Handout, type Work, newWork } from "./work";

/** What a store needs from the element round it. */
export interface Host {
  render(): void;
  /** `edit` comes as soon as the experiment has changed, `change` once it is trained, and `evaluate` with a verdict. */
  tell(event: "edit" | "change" | "evaluate", pointsChanged: boolean): void;
  /** The work may have changed, and is not in the middle of a drag or of playback. */
  save(): void;
  /** Tells this widget from the others in the tab, before and after a reload. */
  place(): string;
  /** Brings back a core that was let go. */
  restart(): void;
  /** Scrolls the plot into view. */
  reveal(): void;
  /** Opens the editor for assignments, with this figure. */
  makeAssignment(figure: Experiment): Promise<void>;
  setFullScreen(on: boolean): void;
  /** The reader has asked to see what was concealed. */
  unconceal(): void;
  /** How high a frame must be to show `experiment`, which differs from the store's only in title and view. */
  measure(experiment: Experiment): number;
}

/** Something a view keeps for as long as the widget runs. */
export interface Local {
  dispose?(): void;
}

export class Store {
  /** Never changed in place. */
  work?: Work;
  /** What Reset returns to. */
  original?: Experiment;
  words: Words = WORDS.en;
  /** The settings that the last change moved out of the way, by their keys. */
  moved: { setAside?: string[]; reset?: string[]; swapped?: Swap[]; hasReplacedModels?: boolean } = {};
  /** The term of a formula that is pointed at. */
  highlight?: { point?: number; edge?: [number, number, number] };
  /** The address of a page that opens links, if it is not the site's own. */
  linkPage?: string;

  /** An iteration that is shown in passing, in place of the view's. Any change ends it. */
  glimpse?: number;

  readonly staging: Staging = new Staging();
  readonly trouble: Trouble = new Trouble();
  readonly history: UndoHistory = new UndoHistory();
  readonly shelf: Shelf = new Shelf((experiment) => check(this.core, experiment));
  readonly runner: Runner;
  readonly studies: Studies;

  /** Playing and dragging, during which nothing is announced. */
  private readonly activities = new Set<"playing" | "dragging">();
  /** The panel that Share took the place of, which is the one to share. */
  private panelBeforeShare?: Panel;
  private announced?: Experiment;
  private renderQueued = false;
  private locals = new Map<unknown, Local>();

  constructor(readonly host: Host) {
    const listener = { onUpdate: () => this.update(), onCrash: (thrown: unknown) => this.crash(thrown) };
    this.studies = new Studies({
      ...listener,
      onDone: ({ study }) => study === "evaluate" && !this.runner.busy && host.tell("evaluate", false),
    });
    this.runner = new Runner({
      ...listener,
      onSettled: () => this.settle(),
      isDragging: () => this.activities.has("dragging"),
    });
  }

  get experiment(): Experiment | undefined {
    return this.work?.experiment;
  }
  // Views are only rendered once there is an experiment, a core and a report.
  get ready(): boolean {
    return Boolean(this.work && this.runner.core && this.runner.report);
  }
  get doc(): Experiment {
    return this.work!.experiment;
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
    return this.outline.features;
  }
  get outline(): Outline {
    return this.runner.outline!;
  }
  get task(): Outline["task"]["name"] {
    return this.outline.task.name;
  }
  get pickedPoint(): number | undefined {
    const { point } = this.view;
    return point !== undefined && point < this.points.length ? point : undefined;
  }
  /** The index of the picked model. */
  get picked(): number {
    const { model } = this.view;
    return model !== undefined && model < this.doc.models.length ? model : 0;
  }
  get model(): Model | undefined {
    return this.doc.models[this.picked];
  }
  /** The picked model, with its defaults filled in. */
  get spec(): ModelOutline | undefined {
    return this.outline.models[this.picked];
  }
  /** The picked model's numbers, unless it is still training. */
  get result(): ModelReport | undefined {
    return this.resultOf(this.picked);
  }
  /** Whether more than the view differs from the original. */
  get changed(): boolean {
    return !isSameWork(this.doc, this.original!);
  }
  get handedOut(): Experiment {
    return handedOut(this.doc, this.work!.handout, this.panelBeforeShare, this.words.language);
  }
  get active(): boolean {
    return this.activities.size > 0;
  }

  /** Someone who has worked on the figure has seen its result. */
  get concealed(): boolean {
    return this.staging.concealed && !this.staging.printing && !this.changed;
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

  /** A question about a model of the experiment as it is now. */
  asking<Asked extends Question>(question: Asked, model: number = this.picked): Input<Asked> {
    return { experiment: this.doc, model, question };
  }

  local<Kept extends Local | object>(kind: new (store: Store) => Kept): Kept {
    if (!this.locals.has(kind)) this.locals.set(kind, new kind(this));
    return this.locals.get(kind) as Kept;
  }

  /** A stand-in that views can be rendered from, with another title and view but the same results. */
  showing(experiment: Experiment): Store {
    const differences = {
      work: newWork(experiment),
      original: experiment,
      moved: {},
      locals: new Map(),
      staging: new Staging(),
    };
    return Object.assign(Object.create(this) as Store, differences);
  }

  start(): Promise<void> {
    return this.runner.start(() => this.experiment);
  }

  /** Makes this the experiment that Reset returns to. Throws if it is refused. */
  begin(experiment: Experiment, quietly: boolean): void {
    this.commit(newWork(experiment));
    this.original = this.doc;
    this.history.clear();
    if (quietly) this.announced = this.doc;
    else this.tellEdit(undefined);
  }

  /** Carries on with earlier work, which Undo does not take away. Throws if it is refused. */
  resume(work: Work): void {
    const before = this.doc;
    this.commit(work);
    this.tellEdit(before);
  }

  /** Puts other work in the place of this, in a way that can be undone. Throws if it is refused. */
  replace(work: Work, gesture?: unknown): void {
    const before = this.work!;
    this.commit(work);
    this.history.record(before, this.work!, gesture);
    this.tellEdit(before.experiment);
  }

  /**
   * Models that the teacher has locked stay as they are, if they fit the data. A revision is another reading of
   * the same table, and carries on the same work. Throws if it is refused.
   */
  replaceData(given: Data, isRevision = false, axes?: View["axes"]): void {
    const data = this.withGenerated(given);
    const kindFor = (kind: Kind) => this.core.counterpart(kind, data.task);
    const counterpart = (model: Model) => {
      if (kindFor(model.kind) === model.kind) return model;
      const { otherTasks = [] } = this.shelf.recall(model);
      const next = otherTasks.find(({ kind }) => kindFor(kind) === kind) ?? { kind: kindFor(model.kind) };
      // The figure's own models were tuned to its data, and so was a line placed by hand.
      const isUsers = model.maxIterations !== 0 && !this.original!.models.some((own) => isEqual(own, model));
      const others = otherTasks.filter((other) => other !== next);
      return this.shelf.remember(model, { ...next }, { otherTasks: isUsers ? [model, ...others] : others });
    };
    const { experiment, ...moved } = withData(this.doc, data, {
      original: this.original!,
      outline: this.outline,
      isRevision,
      axes,
      counterpart,
    });
    const locked = !this.allows("settings") || !this.allows("models");
    const isAlike = data.task === this.doc.data.task && (data.points?.[0]?.length ?? 3) === this.features + 1;
    const keepsModels = locked && isAlike;
    const next = keepsModels ? { ...experiment, models: this.doc.models } : experiment;
    this.change(isRevision ? { ...this.work!, experiment: next } : newWork(next, this.work!.handout));
    if (!keepsModels) Object.assign(this.moved, moved);
  }

  /** For the controls: a refusal is shown, and the experiment stays. One `gesture` is undone as one step. */
  edit(experiment: Experiment, gesture?: unknown): void {
    void this.attempt(() => {
      const data = this.withGenerated(experiment.data);
      // A class must outlast its last point, or it could never be added again.
      const mayLoseClass = data.task === "classes" && !data.names?.classes && data !== this.doc.data;
      const whole = mayLoseClass
        ? withClasses({ ...experiment, data }, this.outline.classes.length)
        : { ...experiment, data };
      this.change({ ...this.work!, experiment: whole }, gesture);
    });
  }

  /** Shows exactly the model that a study found, with nothing brought back from the shelf. */
  showFound(found: Model): void {
    const experiment = withFoundModel(this.doc, this.picked, found);
    this.shelf.stock([experiment.models[this.picked]!]);
    this.edit(experiment);
    this.host.reveal();
  }

  setView(changes: View): void {
    void this.attempt(() => {
      const before = this.doc;
      const entries = Object.entries({ ...this.view, ...changes }).filter(([, value]) => value !== undefined);
      const view: View = Object.fromEntries(entries);
      this.runner.setView(view);
      this.glimpse = undefined;
      if (view.panel === "share" && this.view.panel !== "share") this.panelBeforeShare = this.view.panel;
      this.work = { ...this.work!, experiment: { ...before, view } };
      this.tellEdit(before);
    });
  }

  setHandout(changes: Handout): void {
    this.work = { ...this.work!, handout: { ...this.work!.handout, ...changes } };
    this.host.save();
    this.startStudyOfPanel();
    this.update();
  }

  /** The last iteration is stored as none, so that the view follows the end when training changes. */
  seek(iteration: number): void {
    const atEnd = iteration >= this.report.iterations && this.report.models.length > 0;
    this.showIteration(atEnd ? undefined : iteration);
  }

  showIteration(wanted: number | undefined): void {
    const iteration = wanted && Math.min(Math.max(0, wanted), this.outline.most.iterations);
    this.setView({ iteration, round: undefined });
  }

  /** Undefined goes back to the view's own iteration. */
  showGlimpse(iteration: number | undefined): void {
    if (iteration === this.glimpse) return;
    this.glimpse = iteration;
    this.runner.setView({ ...this.view, iteration: iteration ?? this.view.iteration });
  }

  /** For a change of view that throws away something made by hand, which Undo must bring back. */
  setViewUndoably(changes: View): void {
    const before = this.work!;
    this.setView(changes);
    this.history.record(before, this.work!);
  }

  undo(): void {
    this.travel(this.history.undo(this.work!));
  }

  redo(): void {
    this.travel(this.history.redo(this.work!));
  }

  reset(): void {
    void this.attempt(() => this.replace(newWork(this.original!)));
  }

  /** Reset, for work that crashes the core whenever it is trained. */
  abandon(): void {
    this.work = newWork(this.original!);
    this.history.clear();
    this.trouble.clear();
    this.host.save();
    this.host.restart();
  }

  setActivity(activity: "playing" | "dragging", on: boolean): void {
    if (on) this.activities.add(activity);
    else if (this.activities.delete(activity)) {
      this.host.save();
      if (!this.runner.busy) this.settle();
    }
  }

  /** Runs something the user asked for, and shows why if it fails. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      if (isTrap(thrown)) this.crash(thrown);
      else this.trouble.show(thrown, () => this.attempt(work));
    }
    this.update();
  }

  update(): void {
    if (this.renderQueued) return;
    this.renderQueued = true;
    void this.runner.intake.then(() => {
      this.renderQueued = false;
      this.host.render();
    });
  }

  crash(thrown: unknown): void {
    this.release();
    this.trouble.show(thrown, () => this.host.restart());
  }

  /** Frees everything but the work. */
  release(): void {
    if (this.active) this.host.save();
    this.locals.forEach((local) => local.dispose?.());
    this.locals.clear();
    this.activities.clear();
    this.glimpse = undefined;
    this.studies.keepFor(undefined);
    this.runner.release();
    // What is rendered refers to the core too.
    this.update();
  }

  private withGenerated(data: Data): Data {
    return data.points ? data : check(this.core, { version: 2, data, models: [] }).data;
  }

  private change(work: Work, gesture?: unknown): void {
    const { experiment, setAside } = this.shelf.fit(this.doc, work.experiment);
    const next = withoutStaleStops(this.doc, experiment);
    this.shelf.stock(next.models, this.shelf.contents(experiment.models));
    this.replace({ ...work, experiment: next }, gesture);
    this.moved.setAside = setAside;
  }

  private commit(work: Work): void {
    this.work = { ...work, experiment: this.runner.load(work.experiment) };
    this.studies.keepFor(this.doc);
    this.trouble.clear();
    this.highlight = this.glimpse = undefined;
    this.moved = {};
    this.update();
  }

  private tellEdit(before: Experiment | undefined): void {
    // A drag and the slider's playback change something in every frame, and are saved when they end.
    const onlyPlays = this.activities.has("playing") && before && isSameWork(before, this.doc);
    if (!this.activities.has("dragging") && !onlyPlays) this.host.save();
    this.host.tell("edit", before?.data !== this.doc.data);
  }

  private travel(target: Work | undefined): void {
    if (!target) return;
    // Choices for pupils are no steps of their own, so they only go with the work that they belong to.
    const { handout } = target.identity === this.work!.identity ? this.work! : target;
    const { panel, space, turn } = this.view;
    const experiment = withView(target.experiment, { panel, space, turn });
    void this.attempt(() => this.resume({ ...target, experiment, handout }));
  }

  private settle(): void {
    if (!this.ready || this.noteStops()) return;
    this.startStudyOfPanel();
    if (this.active || this.announced === this.doc) return;
    const pointsChanged = this.announced?.data !== this.doc.data;
    this.announced = this.doc;
    this.host.tell("change", pointsChanged);
  }

  /** Writes where Stop caught each model into the experiment, so that a link or a reload shows the same. */
  private noteStops(): boolean {
    const models = this.doc.models.map((model, index) => {
      const stoppedAt = this.resultOf(index)?.stoppedAt ?? model.stoppedAt;
      return stoppedAt === model.stoppedAt ? model : { ...model, stoppedAt };
    });
    if (models.every((model, index) => model === this.doc.models[index])) return false;
    this.shelf.stock(models, this.shelf.contents(this.doc.models));
    this.resume({ ...this.work!, experiment: { ...this.doc, models } });
    return true;
  }

  /** Some panels have no start button. For Share, it is the panel that pupils get, whose height it needs. */
  private startStudyOfPanel(): void {
    if (this.runner.busy || !this.result || this.activities.has("dragging")) return;
    const panel = this.view.panel === "share" ? this.handedOut.view?.panel : this.view.panel;
    const questions: Partial<Record<Panel, Question>> = {
      evaluation: { study: "evaluate" },
      follow: { study: "follow", row: this.pickedPoint ?? 0 },
      fool: foolingQuestion(this.doc),
      // A network's sweep takes long enough to be asked for.
      sweep: this.spec?.takes.includes("degree") ? { study: "sweep" } : undefined,
    };
    const question = panel && questions[panel];
    if (question && !this.studies.of(this.asking(question)))
      this.studies.start(this.core.lab, this.asking(question));
  }
}
