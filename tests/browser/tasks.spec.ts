// Many classes, a number as the target, and back-propagation as schoolbooks do it.
import { readFileSync } from "node:fs";
import { presets } from "./support/presets";
import {
  button,
  downloaded,
  drag,
  expect,
  expectClose,
  experimentOf,
  importFile,
  load,
  moreTasks,
  openPanel,
  state,
  test,
  type,
} from "./support/lab";

const THREE = {
  version: 1,
  data: {
    task: "classes",
    points: [
      [1, 0, 0],
      [0, 2, 1],
      [-1, -1, 2],
    ],
  },
  models: [{ kind: "softmax" }],
};
const HOUSES = "Areal;Pris\n60;1.900.000\n80;2.300.000\n100;2.850.000\n120;3.450.000\n140;4.000.000\n";
const FRUIT =
  "weight,colour,fruit\n150,0.9,apple\n160,0.8,apple\n120,0.2,banana\n115,0.3,banana\n8,0.95,cherry\n9,0.9,cherry\n";
const pointsOf = async (lab) => (await experimentOf(lab)).data.points;
const kindsOf = async (lab) => (await experimentOf(lab)).models.map(({ kind }) => kind);

test("every reference case holds through the element", async ({ lab }) => {
  for (const { experiment, within, weights, loss, firstOutput, metrics = {} } of Object.values(moreTasks)) {
    await load(lab, experiment);
    const [model] = (await state(lab)).models;
    expectClose([...model.weights, model.loss], [...weights, loss], within);
    expectClose(model.outputs[0], firstOutput, within);
    for (const [key, value] of Object.entries(metrics)) expectClose(model.metrics[key], value, within);
  }
});

test("a model that does not fit is refused by name, and an import swaps it", async ({ lab }) => {
  await expect(load(lab, { ...THREE, models: [{ kind: "adaline" }] })).rejects.toThrow(
    /models\[0\].kind is adaline.*Use softmax/,
  );
  expect(await kindsOf(lab)).toEqual(["adaline", "sigmoid"]);

  await importFile(lab, HOUSES);
  expect(await kindsOf(lab)).toEqual(["linear"]);
  expectClose((await state(lab)).models[0].weights, [225_000, 26_750], 0.01);
  await expect(lab.locator(".notice").first()).toContainText("“Linear neuron” has taken its place");

  await importFile(lab, FRUIT);
  expect((await experimentOf(lab)).data).toMatchObject({
    task: "classes",
    names: { classes: ["apple", "banana", "cherry"] },
  });
  expect((await state(lab)).models).toMatchObject([{ kind: "softmax", misclassified: 0 }]);

  await importFile(lab, FRUIT, { positive: "banana" });
  expect([(await experimentOf(lab)).data.task, await kindsOf(lab)]).toEqual([undefined, ["sigmoid"]]);
  for (let step = 0; step < 3; step++) await button(lab, "Undo").click();
  expect(await kindsOf(lab)).toEqual(["adaline", "sigmoid"]);
});

test("a network follows the task, and gets back the settings that fit again", async ({ lab }) => {
  await load(lab, {
    ...presets.xor,
    models: [{ kind: "network", hidden: [3], neighbourhood: { shape: "box" } }],
  });
  await importFile(lab, HOUSES);
  expect((await experimentOf(lab)).models).toEqual([{ kind: "network", hidden: [3] }]);
  expect((await state(lab)).models[0].metrics.r2).toBeGreaterThan(0.99);
  await importFile(lab, FRUIT, { positive: "banana" });
  expect((await experimentOf(lab)).models[0].neighbourhood).toEqual({ shape: "box" });
});

test("the importer shows the task that it guessed, and it can be changed", async ({ lab }) => {
  await openPanel(lab, "Set up", "Data");
  const grades = "hours,grade\n1,1\n2,1\n3,2\n4,2\n5,3\n7,3\n";
  await lab
    .getByLabel("Choose a spreadsheet")
    .setInputFiles({ name: "grades.csv", mimeType: "text/csv", buffer: Buffer.from(grades) });
  await expect(lab.getByLabel("It holds").locator("option:checked")).toHaveText("Many classes");
  await lab.getByLabel("It holds").selectOption({ label: "A number" });
  await button(lab, "Use this data").click();
  await expect
    .poll(() => experimentOf(lab))
    .toMatchObject({ data: { task: "number", names: { target: "grade" } } });
});

test("classes are added to, changed by keyboard, and outlast their last point", async ({ lab }) => {
  await load(lab, THREE);
  const plot = lab.getByRole("application");
  await button(lab, "Add points: class 2").click();
  await plot.click({ position: { x: 200, y: 60 } });
  expect((await pointsOf(lab)).map((point) => point[2])).toEqual([0, 1, 2, 2]);
  await expect(lab.locator(".bars dd")).toHaveCount(3);
  await plot.press("c");
  expect((await pointsOf(lab))[3][2]).toBe(0);

  await plot.press("p");
  await plot.press("Delete");
  await expect.poll(async () => (await state(lab)).models[0].outputs[0].length).toBe(3);
  await openPanel(lab, "Set up", "Data");
  await button(lab, "Add a class").click();
  await plot.click({ position: { x: 400, y: 300 } });
  expect((await pointsOf(lab)).at(-1)[2]).toBe(3);
});

test("a dragged point takes its target along, and the line follows", async ({ page, lab }) => {
  await load(lab, {
    version: 1,
    data: {
      task: "number",
      points: [
        [0, 0],
        [5, 5],
        [10, 10],
      ],
    },
    models: [{ kind: "linear" }],
  });
  const box = await lab.locator("canvas.data").boundingBox();
  const middle = { x: box.x + box.width / 2 + 20, y: box.y + box.height / 2 - 15 };
  await drag(page, middle, { x: middle.x, y: middle.y - 100 });
  const [x, t] = (await pointsOf(lab))[1];
  expectClose(x, 5, 0.05);
  expect(t).toBeGreaterThan(7);
  await expect.poll(async () => (await state(lab)).models[0].weights[0]).toBeCloseTo((t - 5) / 3, 1);
  await expect(lab.locator("p.unseen[role=status]")).toContainText(/RMSE = \d/);
});

test("Evaluate gives a matrix with recalls, or the errors beside the baseline, and shows the folds", async ({
  lab,
}) => {
  await load(lab, { ...presets["iris-species"], view: { panel: "evaluation" } });
  await expect(lab.getByRole("row", { name: /^Iris setosa/ })).toHaveText(/50\s*0\s*0\s*100%/);
  await expect(lab.locator("canvas.folds")).toBeVisible();

  // The fit is t = 2x, so the test errors are 1 and −3. The training mean is 4.
  const data = {
    task: "number",
    points: [
      [1, 2],
      [2, 4],
      [3, 6],
    ],
    test: [
      [4, 9],
      [5, 7],
    ],
  };
  await load(lab, {
    version: 1,
    data,
    models: [{ kind: "linear" }],
    evaluation: { method: "test" },
    view: { panel: "evaluation" },
  });
  await expect(lab.getByRole("row", { name: /^Held-out/ })).toHaveText(/2\.236\s*2\s*−4\.000/);
  await expect(lab.getByRole("row", { name: /^Always the mean/ })).toHaveText(/4\.123\s*4\s*−16/);
});

test("the sweep stays while its rows are chosen, and goes when the points change", async ({ lab }) => {
  await load(lab, presets.overfitting);
  await lab.getByText("As a table to choose from").click();
  await expect(lab.locator("button.choice")).toHaveCount(12);
  await button(lab, "3").click();
  await expect.poll(async () => (await state(lab)).models[0].weights.length).toBe(4);
  const { rmse } = (await state(lab)).models[0].metrics;
  await expect(lab.locator("tr.lit td").first()).toHaveText(String(Number(rmse.toPrecision(3))));

  await load(lab, {
    ...presets.xor,
    models: [{ kind: "network", maxIterations: 20 }],
    view: { panel: "sweep" },
  });
  await button(lab, "Try every size").click();
  await expect(lab.locator("button.choice")).toHaveCount(10);
  await lab.getByRole("application").press("Enter");
  await expect(lab.locator("button.choice")).toHaveCount(0);
});

test("a rate typed over the one shown keeps the decorrelated inputs", async ({ lab }) => {
  await load(lab, { ...presets.overfitting, view: { panel: "settings" } });
  const [before] = (await state(lab)).models;
  await type(lab, "Learning rate η", String(before.schedule.learningRate));
  await expect.poll(async () => (await experimentOf(lab)).models[0].decorrelate).toBe(true);
  expect((await state(lab)).models[0].weights).toEqual(before.weights);
});

test("a worksheet is set up with one choice, typed on the diagram, and worked through", async ({ lab }) => {
  const { experiment, weights: next } = moreTasks["network, sigmoid output, squared, 1"];
  const [{ startWeights, learningRate }] = experiment.models;
  await load(lab, { version: 1, data: experiment.data, models: [{ kind: "network", hidden: [2], l2: 0.1 }] });
  await openPanel(lab, "Set up", "Model");
  await lab.getByLabel("As in schoolbooks").check();
  await type(lab, "Learning rate η", String(learningRate));

  await openPanel(lab, "Explore", "Network");
  const names = ["¹⁾₁,₁", "¹⁾₁,₂", "¹⁾₂,₁", "¹⁾₂,₂", "¹⁾₁,₀", "¹⁾₂,₀", "²⁾₁,₁", "²⁾₁,₂", "²⁾₁,₀"].map(
    (name) => `w⁽${name}`,
  );
  for (const [i, name] of names.entries()) await type(lab, name, String(startWeights[i]));
  await expect.poll(async () => (await state(lab)).models[0].weights).toEqual(startWeights);

  await openPanel(lab, "Numbers", "Arithmetic");
  // The arithmetic is about the weight that was typed last.
  await expect(lab.locator(".formula").last()).toContainText(`= ${next[8].toFixed(6).replace("-", "−")}`);
  await button(lab, "Your turn").click();
  await type(lab, `New ${names[8]}`, (2 * startWeights[8] - next[8]).toFixed(4));
  await expect(lab.locator(".panel [role=status]")).toContainText("You went uphill");
  await type(lab, `New ${names[8]}`, next[8].toFixed(4));
  await expect(lab.locator(".panel [role=status]")).toContainText("Right so far");
  for (const [i, name] of names.entries()) await type(lab, `New ${name}`, next[i].toFixed(4));
  await button(lab, "Next step").click();
  await expect.poll(async () => (await state(lab)).iteration).toBe(1);
  expectClose((await state(lab)).models[0].weights, next, 1e-12);

  await openPanel(lab, "Set up", "Model");
  await lab.getByLabel("As in schoolbooks").uncheck();
  expect((await experimentOf(lab)).models[0]).toMatchObject({ l2: 0.1, startWeights });
});

test("a large network's weights are chosen from lists and typed", async ({ lab }) => {
  await load(lab, { ...presets.spiral, view: { panel: "network" } });
  await button(lab, "Weights").click();
  await lab.getByLabel("Layer", { exact: true }).selectOption({ index: 2 });
  await lab.getByLabel("Input", { exact: true }).selectOption({ label: "bias" });
  await type(lab, "w⁽³⁾₁,₀", "7");
  await expect.poll(async () => (await state(lab)).models[0].weights.at(-1)).toBe(7);
});

test("the workbook holds each class's probability, or the residuals", async ({ page, lab }) => {
  const exported = async (experiment, options) => {
    await load(lab, { ...experiment, view: { panel: "data" } });
    const [model] = (await state(lab)).models;
    const path = await downloaded(page, () => button(lab, "Save the results for Excel").click());
    const reading = [Array.from(readFileSync(path)), { sheet: "Predictions", task: "number", ...options }];
    await lab.evaluate(
      (own, [bytes, given]) => own.importFile(new Blob([Uint8Array.from(bytes)]), given),
      reading,
    );
    return [model, await pointsOf(lab)];
  };
  const [softmax, probabilities] = await exported(THREE, {
    features: ["o₀ (class 0)", "o₁ (class 1)"],
    target: "o₂ (class 2)",
  });
  expect(probabilities).toEqual(softmax.outputs);
  const [, residuals] = await exported(presets.line, { features: ["t"], target: "Residual" });
  expectClose(
    residuals.map((row) => row[1]),
    [0.6, -0.6, 0.2, -1, 0.8],
    1e-4,
  );
});

test("a polynomial through years is printed so that it gives the outputs", async ({ lab }) => {
  const points = Array.from({ length: 25 }, (_, i) => [2000 + i, 2 + Math.sin(i / 3)]);
  const data = { task: "number", points, names: { features: ["year"] } };
  await load(lab, { version: 1, data, models: [{ kind: "linear", degree: 6 }] });
  const printed = await lab.locator(".equation .curve").textContent();
  expect(printed).toMatch(/\(year\s−\s2012\)⁶/);
  const plain = printed
    .replace("o = ", "")
    .replaceAll("−", "-")
    .replaceAll("·", "*")
    .replace(/[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+/g, (power) => `**(${power.normalize("NFKC").replace("−", "-")})`);
  const onCalculator = new Function("year", `return ${plain}`);
  const outputs = points.map(([year]) => onCalculator(year));
  expectClose(outputs, (await state(lab)).models[0].outputs, 5e-3);
});

test("removing all of a table's points keeps its columns and its axes", async ({ lab }) => {
  const names = { features: ["year", "area"], target: "price" };
  const points = [
    [1990, 80, 2e6],
    [2010, 140, 4e6],
    [2000, 100, 3e6],
  ];
  await load(lab, { version: 1, data: { task: "number", points, names }, models: [{ kind: "linear" }] });
  await openPanel(lab, "Set up", "Data");
  await button(lab, "Remove all points").click();
  await expect.poll(async () => (await experimentOf(lab)).data.points).toEqual([]);
  const { data, view } = await experimentOf(lab);
  expect(data.names).toEqual(names);
  expect(view.bounds[0]).toBeLessThan(1990);
  expect(view.bounds[1]).toBeGreaterThan(2010);
  await expect(lab).not.toContainText("wrong");
});

test("models outlast a change of task and back, and the choice of a start", async ({ lab }) => {
  const own = [
    { kind: "sigmoid", loss: "cross-entropy", learningRate: 0.05 },
    { kind: "network" },
    { kind: "network", pinned: true },
  ];
  const data = { generate: { pattern: "blobs", size: 20 } };
  await load(lab, {
    version: 2,
    data,
    models: [{ kind: "sigmoid", loss: "cross-entropy" }, ...own.slice(1)],
    view: { panel: "settings" },
  });
  await type(lab, "Learning rate η", "0.05");
  await button(lab, "Data").click();
  const models = async () => (await experimentOf(lab)).models;
  await lab.getByRole("combobox", { name: "Ready-made data" }).selectOption("line");
  await expect.poll(models).toEqual(own.with(0, { kind: "linear" }));
  await lab.getByRole("combobox", { name: "Ready-made data" }).selectOption("moons");
  await expect.poll(models).toEqual(own);
  await button(lab, "Spiral").click();
  await expect(button(lab, "Spiral")).toHaveAttribute("aria-pressed", "true");
  expect(await models()).toEqual(own);
});

test("a model that comes back leaves the figure's own rate behind", async ({ lab }) => {
  await openPanel(lab, "Set up", "Model");
  await type(lab, "Iteration limit", "700");
  await importFile(lab, HOUSES);
  await importFile(lab, FRUIT, { positive: "banana" });
  const [model] = (await experimentOf(lab)).models;
  expect([model.maxIterations, model.learningRate, model.scale]).toEqual([700, undefined, undefined]);
});
