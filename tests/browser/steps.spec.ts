import { readFileSync } from "node:fs";
import { expect, expectClose, moreTasks, reference, test } from "./support/lab";

test("the step functions, repeated, give the reference weights", async () => {
  const { adalineStep, perceptronStep, sigmoidStep } = await import("../../dist/neuron-lab-node.mjs");
  const repeat = (name, times, step) => {
    const {
      data,
      models: [{ startWeights, learningRate }],
    } = reference[name].experiment;
    let weights = Array(3).fill(startWeights);
    for (let done = 0; done < times; done++) weights = step(data.points, weights, learningRate, done).next;
    return weights;
  };
  const rules = {
    "adaline, seven points": adalineStep,
    "sigmoid, seven points": (points, weights, rate) => sigmoidStep(points, weights, rate),
    "sigmoid, cross-entropy, 1000 iterations": (points, weights, rate) =>
      sigmoidStep(points, weights, rate, "cross-entropy"),
  };
  for (const [name, step] of Object.entries(rules))
    expectClose(repeat(name, 10, step), reference[name].weightsAt[10]);
  const voters = "perceptron, six voters";
  expectClose(repeat(voters, 60, perceptronStep), reference[voters].expected.weights);
});

test("so do those for many classes and for a number", async () => {
  const { linearStep, softmaxStep } = await import("../../dist/neuron-lab-node.mjs");
  for (const [name, step] of [
    ["softmax, 200", softmaxStep],
    ["linear, 200", linearStep],
  ]) {
    const { experiment, weights: expected } = moreTasks[name];
    let weights = expected.map(() => 0);
    for (let done = 0; done < 200; done++)
      weights = step(experiment.data.points, weights, experiment.models[0].learningRate).next;
    expectClose(weights, expected);
  }
  // With x = 2 and t = 3, the step from zero is η·t·(1, x, x²).
  expectClose(linearStep([[2, 3]], [0, 0, 0], 0.1, 2).next, [0.3, 0.6, 1.2]);
});

test("a page of plain HTML steps ADALINE under a slider, and the core draws it", async ({ page, site }) => {
  const source = readFileSync("examples/slider.html", "utf8");
  expect(source.trim().split("\n").length).toBeLessThanOrEqual(60);
  await page.goto(site.add(source.replace("./neuron-lab-steps.js", `${site.home}neuron-lab-steps.js`)));
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await expect(page.getByRole("status")).toHaveText("After 0 steps, w = (0.0000, 0.0000, 0.0000)");
  const pictures = new Set([await picture()]);
  for (const steps of [1, 10]) {
    await page.getByRole("slider").fill(String(steps));
    const weights = reference["adaline, six points"].weightsAt[steps].map((weight) => weight.toFixed(4));
    await expect(page.getByRole("status")).toContainText(weights.join(", "));
    pictures.add(await picture());
  }
  expect(pictures.size).toBe(3);
  expect(await page.evaluate(() => customElements.get("neuron-lab"))).toBeUndefined();
});

test("mark gives a class the points that version 1 gave it", async () => {
  const { mark } = await import("../../dist/neuron-lab-node.mjs");
  const { assignment, handIns, marks } = JSON.parse(readFileSync("tests/saved/v1.class.json", "utf8"));
  for (const handIn of handIns) {
    const { points, of, answers } = mark(assignment, handIn);
    const row = marks.find((own) => own.startsWith(handIn.name));
    expect([points, of, answers.why.right]).toEqual([Number(row.at(-1)), 9, undefined]);
    expect(answers.weight.right).toBe(row.slice(handIn.name.length).startsWith(" ✓"));
  }
  expect(() => mark({ ...assignment, id: "other" }, handIns[0])).toThrow("another assignment");
});
