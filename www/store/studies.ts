// The core's longer studies. Each result belongs to the input that it was computed from, and to no other.
import type {
  Attempt,
  Experiment,
  Followed,
  Fooling,
  Model,
  Question,
  RemedyScores,
  SweepStep,
  TestResult,
} from "../bindings";
import { PROGRESS_INTERVAL_MS, SLICE_MS, yieldToBrowser } from "../engine/slices";
import type { Lab, Study as Job } from "../generated/lab.js";
import { isEqual, trainsAlike } from "./compare";

interface Findings {
  evaluate: TestResult;
  sweep: SweepStep;
  follow: Followed;
  fool: Fooling;
  fewest: Attempt;
  rare: RemedyScores;
}

type Kind = Question["study"];

/** What a study is asked, and about which model of which experiment. */
export interface Input<Asked extends Question = Question> {
  experiment: Experiment;
  model: number;
  question: Asked;
}

export interface Listener {
  onUpdate(): void;
  onDone(question: Question): void;
  onCrash(thrown: unknown): void;
}

export class Study<Finding> {
  status: "running" | "stopped" | "done" = "running";
  findings: Finding[] = [];
  progress = 0;
  /** Settles once it is no longer running. */
  readonly ended: Promise<void>;

  constructor(
    readonly input: Input,
    private readonly job: Job,
    private readonly listener: Listener,
  ) {
    this.ended = this.workInSlices().catch((thrown: unknown) => listener.onCrash(thrown));
  }

  /** Choosing one of its rows changes the model, and leaves the study true. */
  belongsTo({ experiment, model, question }: Input): boolean {
    const own = this.input.experiment;
    const rows = this.findings.map((finding) => (finding as { model?: Model }).model);
    const candidates = [own.models[this.input.model], ...rows].filter(
      (each) => each && trainsAlike(each, experiment.models[model]),
    );
    const shown = ({ view, models }: Experiment) => [view?.iteration, view?.round, models[model]?.threshold];
    return (
      experiment.data === own.data &&
      isEqual(question, this.input.question) &&
      isEqual(experiment.evaluation, own.evaluation) &&
      candidates.length > 0 &&
      (!["follow", "fool"].includes(question.study) || isEqual(shown(experiment), shown(own))) &&
      (question.study !== "rare" ||
        candidates.some((each) => each?.threshold === experiment.models[model]?.threshold))
    );
  }

  stop(): void {
    if (this.status === "running") this.status = "stopped";
    this.listener.onUpdate();
  }

  private async workInSlices(): Promise<void> {
    await Promise.resolve();
    for (let shownAt = 0; this.status === "running";) {
      if (this.job.work(SLICE_MS)) this.status = "done";
      this.findings = [...(this.job.findings() as Finding[])];
      this.progress = this.job.progress();
      if (this.status === "done" || performance.now() - shownAt > PROGRESS_INTERVAL_MS) {
        shownAt = performance.now();
        this.listener.onUpdate();
      }
      if (this.status === "running") await yieldToBrowser();
    }
    this.job.free();
    if (this.status === "done") this.listener.onDone(this.input.question);
  }
}

/** The latest study of each kind, for each model. */
export class Studies {
  private readonly latest = new Map<string, Study<unknown>>();

  constructor(private readonly listener: Listener) {}

  get running(): boolean {
    return [...this.latest.values()].some(({ status }) => status === "running");
  }

  /** The study of exactly this input, if there is one. */
  of<Asked extends Question>(input: Input<Asked>): Study<Findings[Asked["study"]]> | undefined {
    const study = this.latest.get(keyOf(input.question.study, input.model));
    return study?.belongsTo(input) ? (study as Study<Findings[Asked["study"]]>) : undefined;
  }

  /** `lab` must have finished training the input's experiment. */
  start<Asked extends Question>(lab: Lab, input: Input<Asked>): Study<Findings[Asked["study"]]> {
    const key = keyOf(input.question.study, input.model);
    const study = new Study<Findings[Asked["study"]]>(
      input,
      lab.study(input.model, input.question),
      this.listener,
    );
    this.latest.get(key)?.stop();
    this.latest.set(key, study);
    this.listener.onUpdate();
    return study;
  }

  /** Drops the studies that say nothing about this experiment. Without one, it drops them all. */
  keepFor(experiment: Experiment | undefined): void {
    for (const [key, study] of this.latest) {
      if (experiment && study.belongsTo({ ...study.input, experiment })) continue;
      study.stop();
      this.latest.delete(key);
    }
  }
}

function keyOf(kind: Kind, model: number): string {
  return `${kind} ${model}`;
}
