// One widget's work. Views read from here, and change it through `edit` and `setView`.
import type {
  Control,
  Edit,
  Experiment,
  Handout,
  Highlight,
  ModelOutline,
  ModelReport,
  Naming,
  Outline,
  Panel,
  Question,
  Report,
  View,
} from "../../bindings";
import { type Core, type Tables, send, sendEdit, toJson } from "../../engine/core";
import type { Lab } from "../../generated/lab.js";
import { type Cause, isTrap } from "../../i18n/failure";
import type { Words } from "../../i18n/words";
import type { Look } from "../../style/look";
import { isSameWork } from "./compare";
import { Runner } from "./runner";
import { Staging } from "./staging";
import { Trouble } from "./trouble";
import { UndoHistory } from "./undo";
import { type Work, newWork, withView } from "./work";

/** What the core can be asked without changing anything. */
export type Questions = Omit<
  Lab,
  "load" | "apply" | "setView" | "setWords" | "work" | "stop" | "startStudy" | "stopStudy"
>;

export interface EditOptions {
  /** Edits in a row with the same one are undone as one step. */
  gesture?: unknown;
  /** Changes that go with the edit. */
  view?: View;
  tables?: Tables;
}

/** What a store needs from the element round it. */
export interface Host {
  render(): void;
  /** Sends one of the element's events. */
  tell(event: "ready" | "edit" | "change" | "evaluate", pointsChanged: boolean): void;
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
  /** `experiment` differs from the store's only in its title and view. */
  preview(experiment: Experiment): Preview;
}

export interface Preview {
  picture: Element;
  /** What a frame needs, at any width. */
  height: number;
}

/** Something a view keeps for as long as the widget runs. */
export interface Local {
  dispose?(): void;
}

const COMPACT = ["legend", "equation", "play", "steps", "slider", "more"];

export class Store {
  /** Never changed in place. */
  work?: Work;
  /** What Reset returns to. */
  original?: Experiment;
  /** The term of a formula that is pointed at. */
  highlight?: Highlight;
  /** The address of a page that opens links, if it is not the site's own. */
  linkPage?: string;

  /** An iteration that is shown in passing, in place of the view's. Any change ends it. */
  glimpse?: number;

  staging: Staging = new Staging();
  readonly trouble: Trouble = new Trouble();
  readonly history: UndoHistory = new UndoHistory();
  readonly runner: Runner = new Runner({
    onUpdate: () => this.update(),
    onCrash: (thrown) => this.crash(thrown),
    onSettled: () => this.settle(),
    onEvaluated: () => this.busy || this.host.tell("evaluate", false),
    isDragging: () => this.activities.has("dragging"),
  });

  /** Playing and dragging, during which nothing is announced. */
  private readonly activities = new Set<"playing" | "dragging">();
  /** The panel that Share took the place of, which is the one to share. */
  private panelBeforeShare?: Panel;
  private announced?: Experiment;
  private hasBeenReady = false;
  private renderQueued = false;
  private locals = new Map<unknown, Local>();

  constructor(readonly host: Host) {}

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
  get rules(): Core {
    return this.runner.core!;
  }
  get ask(): Questions {
    return this.runner.lab!;
  }
  get words(): Words {
    return this.runner.words;
  }
  get names(): Naming {
    return this.runner.names!;
  }
  get busy(): boolean {
    return this.runner.busy;
  }
  get place(): string {
    return this.host.place();
  }
  get identity(): symbol | undefined {
    return this.work?.identity;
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
  get outline(): Outline {
    return this.runner.outline!;
  }
  get task(): Outline["task"]["name"] {
    return this.outline.task.name;
  }
  get pickedPoint(): number | undefined {
    const { pickedPoint } = this.outline;
    return pickedPoint?.test ? undefined : pickedPoint?.row;
  }
  /** The picked model, with its defaults filled in. */
  get spec(): ModelOutline | undefined {
    return this.outline.model;
  }
  /** The picked model's numbers, unless it is still training. */
  get result(): ModelReport | undefined {
    const result = this.report.models[this.outline.picked];
    return result?.kind === this.doc.models[this.outline.picked]?.kind ? result : undefined;
  }
  /** Whether more than the view differs from the original. */
  get changed(): boolean {
    return !isSameWork(this.doc, this.original!);
  }
  get handedOut(): Experiment {
    const { data } = this.doc;
    const [out, hasTest] = this.ask.handedOut(
      toJson(this.work!.handout),
      toJson(this.original!.view ?? {}),
      this.panelBeforeShare,
      this.words.language,
    );
    return { ...out, data: hasTest ? data : { ...data, test: undefined } };
  }
  get active(): boolean {
    return this.activities.size > 0;
  }
  get playing(): boolean {
    return this.activities.has("playing") || this.glimpse !== undefined;
  }

  /** Someone who has worked on the figure has seen its result. */
  get concealed(): boolean {
    return this.staging.concealed && !this.staging.printing && !this.changed;
  }

  /** What stands round a small figure. They are its author's, whatever work is opened in it. */
  get controls(): string[] | undefined {
    const { fullScreen, compact } = this.staging;
    return fullScreen ? undefined : (this.original?.view?.controls ?? (compact ? COMPACT : undefined));
  }
  /** The open panel. A small figure keeps the one that it came with. */
  get panel(): Panel | undefined {
    return this.controls ? this.original!.view?.panel : this.view.panel;
  }
  /** The overview is only for a figure that opens on it or lists it. */
  get hasOverview(): boolean {
    const listed = [this.original!.view?.panel, this.view.panel, ...(this.view.panels ?? [])];
    return listed.includes("overview");
  }
  get look(): Look {
    const { look, printing } = this.staging;
    if (printing) return { ...look, scheme: "light", paper: undefined, font: this.controls && look.font };
    return this.controls ? look : { scheme: look.scheme, classes: look.classes };
  }

  /** The whole lab has every part, but its overview leaves the finer ones to the other panels. */
  offers(
    part: "slider" | "play" | "steps" | "legend" | "equation" | "points" | "tools" | "plot" | "more",
  ): boolean {
    const { controls } = this;
    if (controls) return controls.includes(part) || (part === "points" && controls.includes("tools"));
    return this.view.panel !== "overview" || !["steps", "points", "tools"].includes(part);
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

  /** A view's own choices, and a function that changes them and renders anew. */
  kept<Kept extends object>(kind: new (store: Store) => Kept): [Kept, (changes: Partial<Kept>) => void] {
    const own = this.local(kind);
    return [own, (changes) => Object.assign(own, changes) && this.update()];
  }

  /** Calls `render` as if the widget had just opened `experiment`, which differs only in its title and view. */
  asIfShowing<Result>(experiment: Experiment, render: () => Result): Result {
    const { work, original, locals, staging } = this;
    Object.assign(this, {
      work: newWork(experiment),
      original: experiment,
      locals: new Map(),
      staging: Object.assign(new Staging(), { look: staging.look }),
    });
    try {
      this.runner.peek(this.view);
      return render();
    } finally {
      Object.assign(this, { work, original, locals, staging });
      this.runner.peek(this.view);
    }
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
  replace(work: Work): void {
    const before = this.work!;
    this.commit(work);
    this.history.record(before, this.work!);
    this.tellEdit(before.experiment);
  }

  /** Throws if it is refused. */
  apply(edit: Edit, { gesture, view, tables = {} }: EditOptions = {}): void {
    const before = this.work!;
    this.showGlimpse(undefined);
    if (view) this.setView(view);
    this.take(edit, tables);
    this.history.record(before, this.work!, gesture);
    this.tellEdit(before.experiment);
  }

  /** For the controls: a refusal is shown, and the experiment stays. */
  edit(edit: Edit, options?: EditOptions): void {
    void this.attempt(() => this.apply(edit, options));
  }

  /** About the picked model. */
  startStudy(question: Question): void {
    this.runner.lab!.startStudy(this.outline.picked, question);
    this.study();
  }

  /** Works on the studies that have been started. */
  study(): void {
    if (this.ask.isStudying()) void this.runner.study();
  }

  settled(): Promise<void> {
    return this.runner.settled();
  }

  stopStudy(question: Question): void {
    this.runner.lab!.stopStudy(question);
    this.update();
  }

  /** Undefined puts the light out. */
  light(highlight: Highlight | undefined): void {
    this.highlight = highlight;
    this.update();
  }

  /** Scrolls the plot into view. */
  reveal(): void {
    this.host.reveal();
  }

  setView(changes: View): void {
    void this.attempt(() => {
      const work = this.work!;
      const before = work.experiment;
      const entries = Object.entries({ ...this.view, ...changes }).filter(([, value]) => value !== undefined);
      const view: View = Object.fromEntries(entries);
      this.runner.setView(view);
      this.glimpse = undefined;
      if (view.panel === "share" && this.view.panel !== "share") this.panelBeforeShare = this.view.panel;
      this.work = { ...this.work!, experiment: { ...before, view } };
      // Undo must bring back what was made by hand.
      if (before.view?.retouched && !view.retouched) this.history.record(work, this.work);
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

  /** Does `work`, and hands its trouble to the caller, who has a better place to show it. */
  refusalOf(work: () => void): Cause | undefined {
    return this.trouble.divert(work);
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
    this.runner.release();
    // What is rendered refers to the core too.
    this.update();
  }

  private take(edit: Edit, tables: Tables): void {
    const { experiment: before, shelf, handout, identity } = this.work!;
    const asked = { edit, shelf, authors: this.original!.models };
    const { isNewWork, ...edited } = this.runner.train((lab) => sendEdit(lab, before.data, asked, tables));
    this.show({ ...edited, handout, identity: isNewWork ? Symbol() : identity });
  }

  private commit(work: Work): void {
    this.show({ ...work, experiment: this.runner.train((lab) => send(lab, work.experiment)) });
  }

  private show(work: Work): void {
    this.work = work;
    this.trouble.clear();
    this.highlight = this.glimpse = undefined;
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
    const isFirst = !this.hasBeenReady;
    this.hasBeenReady = true;
    if (isFirst) this.host.tell("ready", false);
    if (this.active || this.announced === this.doc) return;
    const pointsChanged = this.announced?.data !== this.doc.data;
    this.announced = this.doc;
    this.host.tell("change", pointsChanged);
  }

  private noteStops(): boolean {
    const before = this.doc;
    const isNoted = ({ stoppedAt }: ModelReport, index: number) =>
      stoppedAt === undefined || stoppedAt === before.models[index]?.stoppedAt;
    if (this.report.models.every(isNoted)) return false;
    this.take("noteStops", {});
    this.tellEdit(before);
    return true;
  }

  /** Some panels have no start button. For Share, it is the panel that pupils get, whose height it needs. */
  private startStudyOfPanel(): void {
    const panel = this.panel === "share" ? this.handedOut.view?.panel : this.panel;
    if (!panel || this.busy || this.activities.has("dragging")) return;
    this.ask.startStudyOf(panel);
    this.study();
  }
}
