// Other programs run the exported models, and check the certificates.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { presets } from "./support/presets";
import { button, downloaded, expect, experimentOf, load, openPanel, state, test } from "./support/lab";

function check(...words) {
  const python = process.env["NEURON_LAB_CHECKERS"] ?? "python3";
  const printed = execFileSync(python, ["tests/checkers/run.py", ...words], {
    encoding: "utf8",
    stdio: "pipe",
  });
  return JSON.parse(printed.trim().split("\n").at(-1));
}

let files = 0;

async function exported(lab, format) {
  const [name, bytes] = await lab.evaluate(async (own, given) => {
    const file = await own.export(given);
    return [file.name, [...new Uint8Array(await file.arrayBuffer())]];
  }, format);
  const path = test.info().outputPath(`${files++}-${name}`);
  writeFileSync(path, Buffer.from(bytes));
  return path;
}

function expectNear(actual, expected, tolerance) {
  expect(actual.flat()).toHaveLength(expected.flat().length);
  const size = Math.max(1, ...expected.flat().map(Math.abs));
  const gaps = expected.flat().map((value, i) => Math.abs(actual.flat()[i] - value));
  expect(Math.max(...gaps) / size).toBeLessThan(tolerance);
}

/** The library that computes the formulas drops a line break from a text. */
const onOneLine = (text) => text.replaceAll("\n", "");

const moons = { generate: { pattern: "moons", size: 20 } };
const awkward = { ...moons, names: { positive: '="), 1)\n"""; import os #', negative: "\\ æ я" } };
const years = Array.from({ length: 16 }, (_, i) => [2000 + i, 1e6 + 1e5 * Math.sin(i / 2)]);
const network = (settings) => ({ kind: "network", hidden: [4, 3], maxIterations: 100, ...settings });
function hard(name) {
  const { data, models } = JSON.parse(readFileSync(`tests/reference/hard/${name}.json`, "utf8"));
  return [data, models[0]];
}
const MODELS = {
  "a model with a moved threshold": hard("onnx-threshold"),
  // In the data's own units its terms are a billion times their sum, which leaves seven digits.
  "a model of timestamps": [...hard("onnx-timestamps"), 1e-6],
  "a ReLU network beside a far point": hard("relu-far-point"),
  "a perceptron": [moons, { kind: "perceptron", maxIterations: 30 }],
  "a sigmoid neuron with a threshold and awkward names": [awkward, { kind: "sigmoid", threshold: 1.5 }],
  "a softmax neuron": [presets["penguin-species"].data, { kind: "softmax", maxIterations: 200 }],
  "a polynomial in years": [
    { task: "number", points: years },
    { kind: "linear", degree: 9 },
  ],
  "a tanh network with extra inputs": [
    moons,
    network({ extraInputs: ["x1^2", "x2^2", "x1*x2", "sin x1", "sin x2"] }),
  ],
  "a typed neuron for classes": [moons, { kind: "custom", loss: "max(0, 1 - tz)" }],
  "a network with a sigmoid for each class": [presets["iris-species"].data, network({ output: "sigmoid" })],
  "a schoolbook network": [presets.backpropagation.data, presets.backpropagation.models[0]],
  "a ReLU network for classes": [presets["iris-species"].data, network({ activation: "relu" })],
  "a softsign network for a number": [presets["penguin-mass"].data, network({ activation: "softsign" })],
};

for (const [name, [data, model, tolerance = 1e-9]] of Object.entries(MODELS)) {
  test(`${name} gives the same answers in ONNX Runtime, Python and a spreadsheet`, async ({ lab }) => {
    await load(lab, { version: 1, data, models: [model] });
    const { points, names, task } = (await experimentOf(lab)).data;
    const features = points.slice(0, 30).map((point) => point.slice(0, -1));
    const ours = await lab.evaluate((own, all) => all.map((x) => own.predict(x)), features);
    const scores = ours.map((found) => found.scores);
    const probabilities = ours.map((found) => found.probabilities.slice(0, found.scores.length));
    const given = JSON.stringify(features);

    const onnx = check("onnx", await exported(lab, { format: "onnx" }), given);
    expectNear(onnx.scores, scores, 2e-5);
    expectNear(onnx.probabilities ?? [], probabilities, 2e-5);

    if (task !== "number") expect(onnx.answer.flat()).toEqual(ours.map(({ answer }) => answer));

    const python = check("python", await exported(lab, { format: "python" }), given);
    expectNear(python.scores, scores, tolerance);
    expectNear(
      python.probabilities ?? [],
      ours.map((found) => found.probabilities),
      tolerance,
    );

    const { computed, saved } = check("formulas", await exported(lab, { format: "formulas" }));
    const rows = computed.slice(1, features.length + 1);
    const results = scores.map((own, row) => [...own, ...probabilities[row]]);
    expectNear(
      rows.map((row) => row.slice(-1 - results[0].length, -1)),
      results,
      tolerance,
    );
    expectNear(
      saved.slice(1).map((row) => row.slice(0, -1)),
      computed.slice(1).map((row) => row.slice(0, -1)),
      tolerance,
    );

    const classes = names?.classes ?? [names?.positive ?? "blue", names?.negative ?? "red"];
    const answers = ours.map(({ answer }) => classes[task ? answer : (1 - answer) / 2]);
    for (const theirs of [python.predict, rows.map((row) => row.at(-1))]) {
      if (task === "number") expectNear(theirs, scores, tolerance);
      else expect(theirs.map(onOneLine)).toEqual(answers.map(onOneLine));
    }
  });
}

test("a typed activation gives the same answers in ONNX Runtime, Python and a spreadsheet", async ({
  lab,
}) => {
  const activation = "if(z < 0, -z^2 / 4, max(z, tanh(z))) + ln(1 + e^-z) sigmoid(z) - √(|z|)";
  const model = { kind: "custom", activation, scale: false, startWeights: [-1, 2], maxIterations: 0 };
  await load(lab, {
    version: 2,
    data: {
      task: "number",
      points: [
        [-1, 0],
        [1, 1],
      ],
    },
    models: [model],
  });
  const rest = (z) => Math.log1p(Math.exp(-z)) / (1 + Math.exp(-z)) - Math.sqrt(Math.abs(z));
  const expected = [-9 / 4 + rest(-3), 1 + rest(1)];
  expectNear(check("onnx", await exported(lab, { format: "onnx" }), "[[-1], [1]]").answer, expected, 2e-5);
  expectNear(
    check("python", await exported(lab, { format: "python" }), "[[-1], [1]]").predict,
    expected,
    1e-9,
  );
  const { computed } = check("formulas", await exported(lab, { format: "formulas" }));
  expectNear(
    computed.slice(1).map((row) => row.at(-1)),
    expected,
    1e-9,
  );
});

const wine = readFileSync("tests/reference/datasets/wine.csv", "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(",").map(Number));

for (const [name, data] of Object.entries({ moons, "three wines": { task: "classes", points: wine } })) {
  test(`Marabou confirms the certificate for ${name}, and refutes a size just past our counter-example`, async ({
    lab,
  }) => {
    const model = { kind: "network", hidden: [8], activation: "relu", neighbourhood: { shape: "box" } };
    await load(lab, { version: 1, data, models: [model] });
    const [{ epsilon: sizes, scores }] = (await state(lab)).models;
    expect(sizes.certified).toBeGreaterThan(0.95 * sizes.refuted);
    const rows = [sizes.refutedBy.row, ...[...scores.keys()].filter((row) => row % 9 === 0)];
    const claims = [];
    for (const point of rows) claims.push(await exported(lab, { format: "vnnlib", point }));
    claims.push(await exported(lab, { format: "vnnlib", epsilon: 1.005 * sizes.refutedBy.epsilon }));
    const answers = check("marabou", await exported(lab, { format: "onnx" }), ...claims);
    expect(answers).toEqual([...rows.map(() => "unsat"), "sat"]);
  });
}

test("the panel saves each format, and offers a claim only for boxes", async ({ page, lab }) => {
  await load(lab, presets.neighbourhoods);
  await openPanel(lab, "Numbers", "Export");
  expect(await downloaded(page, () => button(lab, "ONNX").click())).toMatch(/\.onnx$/);
  await expect(button(lab, "VNN-LIB")).toHaveCount(0);
  const boxes = { kind: "network", neighbourhood: { shape: "box", epsilon: 0.25 } };
  const points = [
    [1, 2, 1],
    [3, 2, -1],
  ];
  await load(lab, { version: 1, data: { points }, models: [boxes], view: { panel: "export", point: 1 } });
  const claim = readFileSync(await downloaded(page, () => button(lab, "VNN-LIB").click()), "utf8");
  expect(claim).toContain("(assert (>= X_0 2.75))\n(assert (<= X_0 3.25))");
  expect(claim).toContain("(assert (>= Y_0 0.0))");
});
