// Which picture is picked, where the points are pictures, and what is asked about it.
import type { Experiment, Question, View } from "../bindings";

export interface Picked {
  row: number;
  /** Whether it is one of the test points. */
  test: boolean;
  pixels: number[];
  /** What its row ends in. */
  target: number;
}

/** Undefined where none is picked. */
export function pickedPicture({ data, view }: Experiment): Picked | undefined {
  const test = view?.point === undefined;
  const row = test ? view?.testPoint : view.point;
  const point = (test ? data.test : data.points)?.[row ?? -1];
  return point && { row: row!, test, pixels: point.slice(0, -1), target: point.at(-1)! };
}

/** The picked picture, or else the first. */
export function pictureToFool(experiment: Experiment): Picked | undefined {
  const first = picking(0, Boolean(experiment.data.test?.length));
  return pickedPicture(experiment) ?? pickedPicture({ ...experiment, view: first });
}

/** Changes made by hand belong to the picture that they were made on. */
export function picking(row: number, test: boolean): View {
  return { point: test ? undefined : row, testPoint: test ? row : undefined, retouched: undefined };
}

/** From an empty pixel to a full one. */
export function pixelRange({ data: { image } }: Experiment): number {
  return image!.max - (image!.min ?? 0);
}

/** The most that a pixel may be changed by. */
export function allowedChange(experiment: Experiment): number {
  return experiment.view?.epsilon ?? Number((pixelRange(experiment) / 16).toPrecision(2));
}

export function largestChange(original: number[], changed: number[]): number {
  return Math.max(...changed.map((pixel, i) => Math.abs(pixel - original[i]!)));
}

export function foolingQuestion(experiment: Experiment): Extract<Question, { study: "fool" }> | undefined {
  const picked = experiment.data.image && pictureToFool(experiment);
  return picked && { study: "fool", row: picked.row, test: picked.test, epsilon: allowedChange(experiment) };
}
