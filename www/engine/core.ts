// Moves experiments into the WebAssembly core, and its answers out.
import type { Aside, Data, DataChange, Edit, Experiment, Model, ModelReport, Report } from "../bindings";
import glue, { type Errand, type Exports, type Lab } from "../generated/lab.js";
import { Failure } from "../i18n/failure";
import { type Instance, instantiate } from "./programs";
import { flatten, isTable, ofWidth, rowsInSlices, rowsOf } from "./rows";
import { SLICE_MS, yieldIfLongSince, yieldToBrowser } from "./slices";

export type Core = Exports & Instance;
export type Tables = Pick<Data, "points" | "test">;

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

export function startCore(): Promise<Core> {
  return instantiate("lab", glue);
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

/** A copy with empty tables, and the keys of those tables. Rows are copied apart, as JSON is slow for many. */
function withoutRows(experiment: Experiment): [Experiment, ("points" | "test")[]] {
  if (typeof experiment !== "object" || !experiment) throw new Failure({ code: "notAnExperiment" });
  const tables = (["points", "test"] as const).filter((key) => isTable(experiment.data?.[key]));
  const emptied = Object.fromEntries(tables.map((key) => [key, []]));
  const light = tables.length > 0 ? { ...experiment, data: { ...experiment.data, ...emptied } } : experiment;
  return [fromJson(toJson(light)), tables];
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

/** Tables go to the core apart from the JSON, which is slow for many numbers. */
function apart({ points, test }: Tables) {
  const flat = (rows?: number[][]) =>
    isTable(rows) ? flatten(rows) : ([undefined, new Uint32Array()] as const);
  const [[own, ownLengths], [held, heldLengths]] = [flat(points), flat(test)];
  return [own, ownLengths, held, heldLengths] as const;
}

/** What is no table stays, so that the core can say what is wrong with it. */
export function withoutTables(data: Data): Data {
  const hasTables = isTable(data?.points) || isTable(data?.test);
  const left = (rows?: number[][]) => (isTable(rows) ? undefined : rows);
  return hasTables ? { ...data, points: left(data.points), test: left(data.test) } : data;
}

function pointsOf(lab: Lab): number[][] {
  return [...rowsOf(ofWidth(lab.points(), lab.outline().features + 1))];
}

/** Checks the experiment and starts training it. Returns it in the present version, with any generated points. */
export function send(lab: Lab, given: Experiment): Experiment {
  lab.load(toJson({ ...given, data: withoutTables(given.data) }), ...apart(given.data ?? {}));
  const experiment = given.version === VERSION ? given : { ...given, version: VERSION, models: lab.models() };
  return given.data.points ? experiment : { ...experiment, data: { ...given.data, points: pointsOf(lab) } };
}

/** `authors` are the models that the figure came with. Throws, and changes nothing, if the result is refused. */
export function sendEdit(
  lab: Lab,
  before: Data,
  asked: { edit: Edit; shelf: Aside[]; authors: Model[] },
  tables: Tables,
): { experiment: Experiment; shelf: Aside[]; isNewWork: boolean } {
  const { experiment, change, ...rest } = lab.apply(toJson(asked), ...apart(tables));
  return {
    ...rest,
    experiment: { ...experiment, data: dataAfter(lab, change, before, { ...experiment.data, ...tables }) },
  };
}

/** What has not changed stays the same object, which is how the rest of the page knows it. */
function dataAfter(lab: Lab, change: DataChange, before: Data, given: Data): Data {
  if (change.is === "none") return before;
  if (change.is === "everything") return { ...given, points: given.points ?? pointsOf(lab) };
  const names = given.names && { ...given.names, features: before.names?.features ?? given.names.features };
  const data = {
    ...given,
    names,
    points: before.points!,
    test: change.is === "test" ? given.test : before.test,
  };
  if (change.is === "points") data.points = pointsOf(lab);
  if (change.is === "point")
    data.points = data.points.toSpliced(change.row, 1, ...(change.point ? [change.point] : []));
  return data;
}

/** Test points stay behind unless the figure shows something of them. */
export function withoutUnusedTest(core: Exports, experiment: Experiment): Experiment {
  const data = withoutTables(experiment.data);
  const isUsed = !experiment.data.test || core.usesTestPoints(toJson({ ...experiment, data }));
  return isUsed ? experiment : { ...experiment, data: { ...experiment.data, test: undefined } };
}

/** Does one of the core's errands in slices, once `first` has settled. Undefined if it stopped being wanted. */
export async function carriedOut<Result>(
  begin: (deliver: (result: Result) => void) => Errand,
  isWanted: () => boolean,
  first?: Promise<unknown>,
): Promise<Result | undefined> {
  let result: Result | undefined;
  const errand = begin((delivered) => (result = delivered));
  await first;
  while (isWanted() && !errand.work(SLICE_MS)) await yieldToBrowser();
  errand.free();
  return result;
}

export function stateOf(lab: Lab, moment: Moment = "shown"): State {
  const report = lab.report(moment)!;
  const models = report.models.map((model, index) => {
    const [scores = [], outputs = [], contributions = []] = lab
      .columns(index, moment)
      .map((column) => Array.from(column));
    const width = scores.length / contributions.length;
    // With many classes each point has a list, which `State<number[]>` describes.
    const listed = (column: number[]) =>
      width > 1
        ? contributions.map((_, row) => column.slice(row * width, (row + 1) * width) as never)
        : column;
    return { ...model, scores: listed(scores), outputs: listed(outputs), contributions };
  });
  return { ...report, models };
}
