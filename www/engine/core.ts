// Moves experiments into the WebAssembly core, and its answers out.
import type { Experiment, ModelReport, Report, TestResult } from "../bindings";
import glue, { type Exports, type Lab } from "../generated/lab.js";
import { Failure } from "./failure";
import { type Instance, instantiate } from "./programs";
import { flatten, isTable, ofWidth, rowsInSlices, rowsOf } from "./rows";
import { yieldIfLongSince } from "./slices";

export type Core = Exports & Instance & { lab: Lab };

/** Of the experiment format. */
const VERSION = 2;

/** The iteration that the slider is at, or the end of training. */
export type Moment = "shown" | "end";

/** `Output` is a number, or with many classes a list with one number for each. */
export interface ModelState<Output = number> extends ModelReport {
  /** Each point's z, or y for a network. */
  scores: Output[];
  outputs: Output[];
  contributions: number[];
}

export interface State<Output = number> extends Omit<Report, "models"> {
  models: ModelState<Output>[];
}

/** What one model makes of the points. Empty while it trains. */
export interface Columns {
  scoresOf(row: number): number[];
  outputsOf(row: number): number[];
  contributions: Float64Array;
  /** Written as a row would end in them. */
  answers: Float64Array;
  /** For the test points, if they are pictures. */
  testAnswers: Float64Array;
}

export async function startCore(): Promise<Core> {
  const exports = await instantiate("lab", glue);
  return Object.assign(exports, { lab: new exports.Lab() });
}

/** JSON would turn NaN into null, which reads as "left out". As text it is refused by name. */
export function toJson(value: unknown): string {
  const readable = (_: string, inner: unknown) => {
    // Half an emoji is no text to the core.
    if (typeof inner === "string") return inner.replace(/\p{Surrogate}/gu, "\ufffd");
    return typeof inner === "number" && !Number.isFinite(inner) ? String(inner) : inner;
  };
  try {
    return JSON.stringify(value, readable);
  } catch (thrown) {
    // It is nested without end, or nearly.
    throw new Failure({ code: "notJson", detail: (thrown as Error).message });
  }
}

/** Leaves out what is null. */
export function fromJson<Value>(json: string): Value {
  return JSON.parse(json, (_, inner: unknown) => inner ?? undefined);
}

/** A copy without the keys that are undefined or null. */
function plain<Value>(value: Value): Value {
  return fromJson(toJson(value));
}

/** A copy with empty tables, and the keys of those tables. Rows are copied apart, as JSON is slow for many. */
function withoutRows(experiment: Experiment): [Experiment, ("points" | "test")[]] {
  if (typeof experiment !== "object" || !experiment) throw new Failure({ code: "notAnExperiment" });
  const tables = (["points", "test"] as const).filter((key) => isTable(experiment.data?.[key]));
  const emptied = Object.fromEntries(tables.map((key) => [key, []]));
  const light = tables.length > 0 ? { ...experiment, data: { ...experiment.data, ...emptied } } : experiment;
  return [plain(light), tables];
}

/** A copy that shares nothing with the caller's. */
export function copyOf(experiment: Experiment): Experiment {
  const [copy, tables] = withoutRows(experiment);
  for (const key of tables) copy.data[key] = experiment.data[key]!.map((row) => row.slice());
  return copy;
}

/** The same without a long task. Every number is taken at once, so the caller may go on to change its own. */
export async function copyInSlices(experiment: Experiment): Promise<Experiment> {
  const start = performance.now();
  const [copy, tables] = withoutRows(experiment);
  const taken = tables.map((key) => [key, flatten(experiment.data[key]!)] as const);
  await yieldIfLongSince(start);
  for (const [key, flat] of taken) copy.data[key] = await rowsInSlices(flat);
  await yieldIfLongSince(start);
  return copy;
}

/** Checks the experiment and starts training it. Returns it in the present version, with any generated points. */
export function send(lab: Lab, given: Experiment): Experiment {
  const { points, test } = given.data ?? {};
  const none: [undefined, Uint32Array] = [undefined, new Uint32Array()];
  const apart = { ...(isTable(points) && { points: undefined }), ...(isTable(test) && { test: undefined }) };
  const light = Object.keys(apart).length > 0 ? { ...given, data: { ...given.data, ...apart } } : given;
  const [own, ownLengths] = isTable(points) ? flatten(points) : none;
  const [held, heldLengths] = isTable(test) ? flatten(test) : none;
  lab.load(toJson(light), own, ownLengths, held, heldLengths);
  const experiment =
    given.version === VERSION ? given : { ...given, version: VERSION, models: plain(lab.models()) };
  if (points) return experiment;
  const generated = [...rowsOf(ofWidth(lab.points(), lab.outline()!.features + 1))];
  return { ...experiment, data: { ...experiment.data, points: generated } };
}

/** Throws if the experiment would be refused. Returns it with any generated points filled in. */
export function check(core: Core, experiment: Experiment): Experiment {
  const spare = new core.Lab();
  try {
    return send(spare, experiment);
  } finally {
    spare.free();
  }
}

export function columnsOf(lab: Lab, model: number, moment: Moment = "shown"): Columns {
  const none = new Float64Array();
  const columns = lab.columns(model, moment);
  const [scores = none, outputs = none, contributions = none, answers = none, testAnswers = none] = columns;
  const width = answers.length > 0 ? scores.length / answers.length : 0;
  const rowOf = (column: Float64Array) => (row: number) => {
    const values: number[] = [];
    for (let i = row * width; i < Math.min((row + 1) * width, column.length); i++) values.push(column[i]!);
    return values;
  };
  return { scoresOf: rowOf(scores), outputsOf: rowOf(outputs), contributions, answers, testAnswers };
}

/** An evaluation is made for the threshold 0, and holds the scores that give the counts for any other. */
export function atThreshold(core: Core, result: TestResult, threshold: number | undefined): TestResult {
  const roc = result.classes?.roc;
  if (!roc || !threshold) return result;
  const [positives, negatives] = [roc.positives, roc.negatives].map((scores) => Float64Array.from(scores));
  const [confusion, scores] = core.atThreshold(positives!, negatives!, threshold);
  return { ...result, classes: { ...result.classes!, confusion, scores } };
}

/** Undefined until training has ended. */
export function finalReport(lab: Lab): Report | undefined {
  return lab.progress() === undefined ? lab.report("end")! : undefined;
}

export function stateOf(lab: Lab, moment: Moment = "shown"): State {
  const report = lab.report(moment)!;
  const models = report.models.map((model, index) => {
    const columns = columnsOf(lab, index, moment);
    const contributions = Array.from(columns.contributions);
    const listed = (of: (row: number) => number[]) =>
      contributions.map((_, row) => {
        const values = of(row);
        return (values.length > 1 ? values : values[0]) as number;
      });
    return { ...model, scores: listed(columns.scoresOf), outputs: listed(columns.outputsOf), contributions };
  });
  return { ...report, models };
}
