// A class's marks for one assignment. They are worked out from the teacher's assignment, and never read from a file.
import { yieldToBrowser } from "../../engine/slices";
import type { Question } from "../common/question";
import { read, update } from "../../saved/database";
import { type Assignment, asked } from "../common/assignment";
import { Examiner, type Verdict } from "../common/examiner";
import { rules } from "../common/rules";
import type { Surface } from "../common/surface";
import { type Paper, type Remark, pupilKey, sortOut } from "./pile";

/** Every experiment first gets a moment. Those that need more wait until the rest are marked. */
const SECONDS = { first: 0.5, second: 10, asked: 300 };
const REDRAW_MS = 300;
const MOST_SLIPS = 3;

export class Markbook {
  readonly examiner: Examiner;
  readonly questions: Question[];
  papers: Paper[] = [];
  remarks: Remark[] = [];
  /** From 0 to 1 while marking goes on. */
  progress?: number;
  isUnsaved = false;
  private readonly verdicts = new WeakMap<Paper, Map<Question, Verdict>>();
  private byHand: Record<string, number | undefined> = {};
  private marking?: AbortController;

  constructor(
    private readonly surface: Surface,
    readonly assignment: Assignment,
  ) {
    this.examiner = new Examiner(surface.words, assignment);
    this.questions = asked(assignment);
  }

  get possible(): number {
    return this.questions.reduce((sum, { points }) => sum + points, 0);
  }

  async mark(all: Paper[]): Promise<void> {
    this.stop();
    const { signal } = (this.marking = new AbortController());
    Object.assign(this, sortOut(this.surface.words, this.assignment, all));
    this.progress = 0;
    this.surface.update();
    this.byHand = {
      ...(await read<Markbook["byHand"]>(["marks", this.assignment.id]).catch(() => ({}))),
      ...this.byHand,
    };
    const cells = this.papers.flatMap((paper) => this.questions.map((question) => ({ paper, question })));
    let shownAt = performance.now();
    for (const seconds of [SECONDS.first, SECONDS.second]) {
      const waiting = cells.filter(
        ({ paper, question }) => (this.verdict(paper, question)?.status ?? "slow") === "slow",
      );
      for (const [done, { paper, question }] of waiting.entries()) {
        if (signal.aborted) return;
        await this.markOne(paper, question, seconds);
        if (signal.aborted) return;
        this.progress = done / waiting.length;
        if (performance.now() - shownAt > REDRAW_MS) {
          this.surface.update();
          shownAt = performance.now();
        }
        await yieldToBrowser();
      }
      this.surface.update();
    }
    if (!signal.aborted) this.stop();
  }

  stop(): void {
    this.marking?.abort();
    this.progress = undefined;
    this.surface.update();
  }

  /** For an experiment that was too slow. */
  async markPatiently(paper: Paper, question: Question): Promise<void> {
    this.verdicts.get(paper)?.delete(question);
    this.surface.update();
    await this.markOne(paper, question, SECONDS.asked);
  }

  /** Undefined until it has been marked. */
  verdict(paper: Paper, question: Question): Verdict | undefined {
    return this.verdicts.get(paper)?.get(question);
  }

  /** What the teacher has given, if anything. */
  given(paper: Paper, question: Question): number | undefined {
    const points = this.byHand[this.keyOf(paper, question)];
    return points === undefined ? undefined : Math.min(points, question.points);
  }

  /** Undefined while it waits for the teacher, or for its marking. */
  points(paper: Paper, question: Question): number | undefined {
    const status = this.verdict(paper, question)?.status;
    const computed =
      status === "right" ? question.points : status === "wrong" || status === "blank" ? 0 : undefined;
    return this.given(paper, question) ?? computed;
  }

  total(paper: Paper): number {
    return this.questions.reduce((sum, question) => sum + (this.points(paper, question) ?? 0), 0);
  }

  give(paper: Paper, question: Question, points: number | undefined): void {
    const change = { [this.keyOf(paper, question)]: points };
    Object.assign(this.byHand, change);
    update<Markbook["byHand"]>(["marks", this.assignment.id], (stored) => ({ ...stored, ...change })).catch(
      () => {
        this.isUnsaved = true;
        this.surface.update();
      },
    );
    this.surface.update();
  }

  /** Each with the number of pupils who made it in some attempt. */
  commonestSlips(question: Question): [slip: string, pupils: number][] {
    const counts = new Map<string, number>();
    for (const slip of this.papers.flatMap((paper) => this.verdict(paper, question)?.slips ?? []))
      counts.set(slip, (counts.get(slip) ?? 0) + 1);
    return [...counts].toSorted((a, b) => b[1] - a[1]).slice(0, MOST_SLIPS);
  }

  /** Points belong to the answer that they were given for, and not to one that is handed in later. */
  private keyOf({ work }: Paper, { id }: Question): string {
    const { value, changedAt } = work.answers[id] ?? {};
    return `${pupilKey(work)} ${id} ${typeof value === "string" && value ? rules().hash(value) : changedAt}`;
  }

  private async markOne(paper: Paper, question: Question, seconds: number): Promise<void> {
    const verdict = await this.examiner.mark(
      question,
      paper.work.answers[question.id],
      paper.work.name,
      seconds,
    );
    if (!this.verdicts.has(paper)) this.verdicts.set(paper, new Map());
    this.verdicts.get(paper)!.set(question, verdict);
  }
}
