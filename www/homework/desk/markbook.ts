// A class's marks for one assignment. They are worked out from the teacher's assignment, and never read from a file.
import type { ClassRow, Remark, Tally } from "../../bindings";
import { toJson } from "../../engine/core";
import { yieldToBrowser } from "../../engine/slices";
import { read, update } from "../../saved/database";
import { type Answer, type Assignment, type HandIn, type Question, asked } from "../common/assignment";
import { Examiner, type Verdict, judged } from "../common/examiner";
import { inOutline, rulesOf } from "../common/rules";
import type { Surface } from "../common/surface";

export interface Paper {
  file: string;
  work: HandIn;
}

/** One pupil. */
export interface Row extends ClassRow {
  name: string;
  /** The latest first. */
  papers: Paper[];
}

/** What the teacher has decided: points by their answer's key, and the labels of rows that are joined or parted. */
interface Decisions {
  marks: Record<string, number | undefined>;
  rows: Record<string, string>;
}

/** Every experiment first gets a moment. Those that need more wait until the rest are marked. */
const SECONDS = { first: 0.5, second: 10, asked: 300 };
const REDRAW_MS = 300;
const MOST_SLIPS = 3;

export class Markbook {
  readonly examiner: Examiner;
  readonly questions: Question[];
  /** In the order of their names. */
  rows: Row[] = [];
  remarks: Remark[] = [];
  /** From 0 to 1 while marking goes on. */
  progress?: number;
  isUnsaved = false;
  private pile: Paper[] = [];
  private readonly verdicts = new WeakMap<Paper, Map<Question, Verdict>>();
  private readonly decided: Decisions = { marks: {}, rows: {} };
  private marking?: AbortController;
  private readonly rules: ReturnType<typeof rulesOf>;

  constructor(
    private readonly surface: Surface,
    readonly assignment: Assignment,
  ) {
    this.examiner = new Examiner(surface.words, assignment);
    this.questions = asked(assignment);
    this.rules = rulesOf(assignment, surface.words);
  }

  get possible(): number {
    return this.rules.tally([]).possible;
  }

  async mark(pile: Paper[]): Promise<void> {
    this.stop();
    const { signal } = (this.marking = new AbortController());
    this.progress = 0;
    for (const kind of ["marks", "rows"] as const) {
      const stored = await read<object>([kind, this.assignment.id]).catch(() => ({}));
      Object.assign(this.decided[kind], { ...stored, ...this.decided[kind] });
    }
    if (signal.aborted) return;
    this.sortOut(pile);
    const cells = this.rows.flatMap((row) => this.questions.map((question) => ({ row, question })));
    let shownAt = 0;
    for (const seconds of [SECONDS.first, SECONDS.second]) {
      const waiting = cells.filter(
        ({ row, question }) => (this.verdict(row, question)?.status ?? "slow") === "slow",
      );
      for (const [done, { row, question }] of waiting.entries()) {
        if (signal.aborted) return;
        await this.markOne(row, question, seconds);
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
  async markPatiently(row: Row, question: Question): Promise<void> {
    this.verdicts.get(this.source(row, question))?.delete(question);
    this.surface.update();
    await this.markOne(row, question, SECONDS.asked);
  }

  answer(row: Row, question: Question): Answer | undefined {
    return this.source(row, question).work.answers[question.id];
  }

  /** Undefined until it has been marked. */
  verdict(row: Row, question: Question): Verdict | undefined {
    return this.verdicts.get(this.source(row, question))?.get(question);
  }

  /** The teacher's own points, as they were typed. */
  decision(row: Row, { id }: Question): number | undefined {
    return row.answers[id]!.keys.map((key) => this.decided.marks[key]).find((own) => own !== undefined);
  }

  /** What counts of the teacher's own points, if any are given. */
  given(row: Row, question: Question): number | undefined {
    if (this.decision(row, question) === undefined) return undefined;
    return this.tally(row).points[this.questions.indexOf(question)] ?? undefined;
  }

  status(row: Row, question: Question): Verdict["status"] | "given" | "waiting" {
    return this.decision(row, question) === undefined
      ? (this.verdict(row, question)?.status ?? "waiting")
      : "given";
  }

  tally(row: Row): Tally {
    return this.rules.tally(
      this.questions.map((own) => judged(this.verdict(row, own), this.decision(row, own))),
    );
  }

  give(row: Row, { id }: Question, points: number | undefined): void {
    this.decide("marks", Object.fromEntries(row.answers[id]!.keys.map((key) => [key, points])));
  }

  /** Without an `other` row, each of its sheets gets a row of its own. */
  regroup(row: Row, other?: Row): void {
    const sheets = [...row.sheets, ...(other?.sheets ?? [])];
    this.decide("rows", Object.fromEntries(sheets.map((sheet) => [sheet, other ? sheets[0]! : sheet])));
    void this.mark(this.pile);
  }

  /** Each with the number of pupils who made it in some attempt. */
  commonestSlips(question: Question): [slip: string, pupils: number][] {
    const counts = new Map<string, number>();
    for (const slip of this.rows.flatMap((row) => this.verdict(row, question)?.slips ?? []))
      counts.set(slip, (counts.get(slip) ?? 0) + 1);
    return [...counts].toSorted((a, b) => b[1] - a[1]).slice(0, MOST_SLIPS);
  }

  private sortOut(pile: Paper[]): void {
    const { words } = this.surface;
    const [rows, remarks] = this.rules.sortOut(
      pile.map(({ work }) => inOutline(work)),
      pile.map(({ file }) => file),
      toJson(this.decided.rows),
    );
    const named = (row: ClassRow): Row => {
      const papers = row.files.map((index) => pile[index]!);
      return { ...row, papers, name: papers[0]!.work.name || papers[0]!.file };
    };
    const { compare } = new Intl.Collator(words.language, { numeric: true });
    Object.assign(this, { pile, remarks, rows: rows.map(named).toSorted((a, b) => compare(a.name, b.name)) });
  }

  private source(row: Row, { id }: Question): Paper {
    return row.papers[row.files.indexOf(row.answers[id]!.file)]!;
  }

  private decide<Kind extends keyof Decisions>(kind: Kind, change: Decisions[Kind]): void {
    Object.assign(this.decided[kind], change);
    update<object>([kind, this.assignment.id], (stored) => ({ ...stored, ...change })).catch(() => {
      this.isUnsaved = true;
      this.surface.update();
    });
    this.surface.update();
  }

  private async markOne(row: Row, question: Question, seconds: number): Promise<void> {
    const paper = this.source(row, question);
    const { numbers } = row.answers[question.id]!;
    const verdict = await this.examiner.mark(question, this.answer(row, question), numbers, seconds);
    this.verdicts.set(paper, (this.verdicts.get(paper) ?? new Map()).set(question, verdict));
  }
}
