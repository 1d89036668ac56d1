import { readFileSync } from "node:fs";
import { presets } from "../browser/support/presets";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const round = (value, digits = 3) => Number(value.toPrecision(digits));

export const moons = readFileSync("tests/reference/datasets/moons.csv", "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(",").map(Number));

export const threeNeurons = {
  version: 1,
  data: presets.outlier.data,
  models: ["sigmoid", "adaline", "perceptron"].map((kind) => ({ ...presets.outlier.models[0], kind })),
  view: { bounds: [-1, 1.5, -1.3, 1], point: 6 },
};

export function timeLoad(page, experiment) {
  return page.evaluate(async (given) => {
    // The same models on the same points would be reused, not trained.
    await lab.load({ version: 1, data: { points: [] }, models: [] });
    const start = performance.now();
    await lab.load(given);
    return performance.now() - start;
  }, experiment);
}

/** Seeded random features, and a target that depends on the first and the last. */
export function table(task, rows, features, classes) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const points = Array.from({ length: rows }, () => {
    const x = Array.from({ length: features }, random);
    const share = 0.45 * x[0] + 0.45 * x.at(-1) ** 2 + 0.1 * random();
    return [...x, classes ? Math.floor(classes * share) : share];
  });
  return { task, points };
}
