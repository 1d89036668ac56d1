// Each feature with its defaults, at the usual size and at ten and a hundred times that.
import { readFileSync } from "node:fs";
import { median, round, table, timeLoad } from "./common";

const SIZES = [200, 2000, 20_000];
const { assignment, handIns } = JSON.parse(readFileSync("tests/saved/v1.class.json", "utf8"));

const on = (data, model) => ({ version: 2, data, models: [model] });
const twoClasses = (rows) => ({
  points: table("classes", rows, 2, 2).points.map(([x, y, label]) => [x, y, label ? 1 : -1]),
});
const withModel = (model) => (rows) => on(twoClasses(rows), model);
const typed = (loss) => withModel({ kind: "custom", loss });
const network = withModel({ kind: "network" });

/** Each has an experiment of so many rows, and what is timed once that is loaded. Otherwise the loading is timed. */
const IN_THE_ELEMENT = {
  "typed squared loss": [typed("(t - z)^2 / 2")],
  "typed hinge": [typed("max(0, 1 - t z)")],
  "typed logistic": [typed("ln(1 + e^(-t z))")],
  "typed absolute error": [(rows) => on(table("number", rows, 2), { kind: "custom", loss: "|t - z|" })],
  "sigmoid in batches of 10": [withModel({ kind: "sigmoid", batchSize: 10 })],
  "sigmoid with momentum": [withModel({ kind: "sigmoid", optimiser: "momentum" })],
  "network with momentum": [withModel({ kind: "network", optimiser: "momentum" })],
  "descent, so many steps": [
    (steps) =>
      on({ function: "(1 - x)^2 + 5(y - x^2)^2" }, { kind: "descent", maxIterations: steps, tolerance: 0 }),
  ],
  "evaluate a sigmoid": [withModel({ kind: "sigmoid" }), "lab.evaluate()"],
  "evaluate a network": [network, "lab.evaluate()"],
  "GIF of a network": [network, "lab.export({ format: 'gif' })"],
  "workbook of formulas": [network, "lab.export({ format: 'formulas' })"],
  ONNX: [network, "lab.export({ format: 'onnx' })"],
};

const IN_THE_STEP_FUNCTIONS = {
  adalineStep: "steps.adalineStep(given.data.points, [0, 0, 0], 0.01)",
  train: "steps.train(given)",
  draw: "steps.draw(document.createElement('canvas'), given)",
  mark: "steps.mark({ ...assignment, figures: [given] }, handIn)",
};

const timed = (page, work) =>
  page.evaluate(
    `(async () => { const start = performance.now(); await ${work}; return performance.now() - start; })()`,
  );

async function atEachSize(open, measure) {
  const cells = {};
  for (const size of SIZES) {
    const page = await open();
    const times = [];
    for (let repeat = 0; repeat < 3; repeat++) times.push(await measure(page, size));
    const bytes = await page.evaluate(() => window.stepsMemory?.buffer.byteLength ?? lab.memory);
    cells[size] = `${round(median(times))} ms, ${round(bytes / 1e6)} MB`;
    await page.close();
  }
  return cells;
}

/** Runs in the page. The step functions do not tell their memory, so it is caught as their core starts. */
async function importSteps(address) {
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...parts) {
    const instance = new Instance(...parts);
    window.stepsMemory = instance.exports.memory;
    return instance;
  };
  window.steps = await import(address);
  WebAssembly.Instance = Instance;
}

export async function features({ site, open }) {
  const rows = {};
  for (const [name, [experimentOf, work]] of Object.entries(IN_THE_ELEMENT))
    rows[name] = await atEachSize(open, async (page, size) => {
      const loading = await timeLoad(page, experimentOf(size));
      return work ? timed(page, work) : loading;
    });
  for (const [name, work] of Object.entries(IN_THE_STEP_FUNCTIONS))
    rows[`${name}()`] = await atEachSize(open, async (page, size) => {
      await page.evaluate(importSteps, `${site.home}neuron-lab-steps.js`);
      const given = { ...withModel({ kind: "adaline" })(size), version: 1 };
      await page.evaluate((all) => void Object.assign(window, all), {
        given,
        assignment,
        handIn: handIns[0],
      });
      return timed(page, work);
    });
  return rows;
}
