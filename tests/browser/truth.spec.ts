// What the page says is true: studies, sizes and printed sums.
import { Words } from "../../www/i18n/words";
import { presets } from "./support/presets";
import { button, expect, experimentOf, load, openPanel, sevenPoints, state, test, type } from "./support/lab";

const circles = { generate: { pattern: "circles", size: 60, noise: 0.04, seed: 1 } };
const searching = (model, data = presets.xor.data) => ({
  version: 1,
  data,
  models: [{ kind: "network", ...model }],
  view: { panel: "fewest" },
});
const rows = (lab) => lab.locator(".panel tbody tr");

test("a stopped search gives no verdict", async ({ lab }) => {
  await load(lab, searching({ hidden: [40], neighbourhood: { epsilon: 0.1 } }, circles));
  await button(lab, "Search").click();
  await expect(rows(lab).first()).toBeVisible();
  await button(lab, "Stop").click();
  await expect(lab).toContainText("You stopped this early");
  await expect(lab).not.toContainText(/smallest network found|Even the starting/);
});

test("after a rewind, the evaluation says first that it is about the end of training", async ({ lab }) => {
  await load(lab, { ...presets.moons, view: { panel: "evaluation" } });
  await expect(lab.locator(".panel .tiles")).toBeVisible();
  await expect(lab.locator(".panel .notice")).toHaveCount(0);
  await lab.evaluate((own) => own.seek(3));
  await expect(lab.locator(".panel .notice:has(~ .tiles)")).toContainText("The plot shows iteration 3.");
  await button(lab, "Go to the end").click();
  await expect(lab.locator(".panel .notice")).toHaveCount(0);
  const { iteration, iterations } = await state(lab);
  expect(iteration).toBe(iterations);
});

test("a stopped comparison says so", async ({ lab }) => {
  await load(lab, { ...presets.rare, models: [{ kind: "network", hidden: [32, 32] }] });
  await button(lab, "Compare the remedies").click();
  await button(lab, "Stop").click();
  await expect(lab).toContainText("You stopped this");
});

test("every row of a search shows what it claims, and the rows go when a setting changes", async ({
  lab,
}) => {
  await load(lab, searching({ hidden: [4], neighbourhood: { epsilon: 0.25 } }));
  await type(lab, "ε to keep", "-1");
  await expect(lab.getByRole("alert")).toHaveText("Type a number above 0.");
  await lab.getByLabel("ε to keep").fill("0.2");
  await button(lab, "Search").click();
  await expect(lab).toContainText("neurons: 2. It keeps ε = 0.2.");
  for (const row of await rows(lab).all()) {
    await lab.evaluate((own) => own.seek(1));
    await row.getByRole("button").click();
    await expect(row).toHaveClass("lit");
    await expect(lab.locator(".certified dd")).toHaveText(
      (await row.locator("td").nth(1).textContent()).trim(),
    );
  }
  await expect(button(lab, "Search")).toBeDisabled();
  await type(lab, "ε to keep", "0.1");
  await expect(rows(lab)).toHaveCount(0);
  await type(lab, "ε to keep", "0.2");
  await expect(rows(lab).first()).toBeVisible();

  await openPanel(lab, "Set up", "Model");
  await lab.getByText("More settings").click();
  await type(lab, "L2 penalty", "1");
  await openPanel(lab, "Explore", "Fewest neurons");
  await expect(rows(lab)).toHaveCount(0);
});

test("each remedy's row sets that remedy, where it can be seen", async ({ lab }) => {
  test.slow();
  await load(lab, { ...presets.rare, models: [{ ...presets.rare.models[0], maxIterations: 300 }] });
  // The copies are set aside for the neighbourhoods, and must not come back into a row.
  await lab.getByLabel("Copies of the rare points").selectOption("Random shifts");
  await lab.getByRole("combobox", { name: "Neighbourhoods" }).selectOption("Scatter ellipsoid");
  await button(lab, "Compare the remedies").click();
  await expect(rows(lab)).toHaveCount(5, { timeout: 60_000 });
  await expect(lab).toContainText("4,000 fresh points");
  const expected = [
    [false, "None", "None"],
    [true, "None", "None"],
    [false, "Dropped coordinates", "None"],
    [false, "Random shifts", "None"],
    [true, undefined, "Scatter ellipsoid"],
  ];
  for (const index of [1, 4, 3, 2, 0]) {
    const [weighted, copies, shape] = expected[index];
    await rows(lab).nth(index).getByRole("button").click();
    await expect(lab.locator("tr.lit")).toHaveText(await rows(lab).nth(index).textContent());
    await expect(lab.getByRole("checkbox")).toBeChecked({ checked: weighted });
    await expect(lab.getByRole("combobox", { name: "Neighbourhoods" })).toHaveValue(shape);
    if (copies) await expect(lab.getByLabel("Copies of the rare points")).toHaveValue(copies);
  }
  await lab.getByRole("application").press("Enter");
  await expect(rows(lab)).toHaveCount(0);
});

test("a round of the paper's search shows its own ε and its own network", async ({ lab }) => {
  const model = { kind: "network", seed: 2, maxIterations: 600, neighbourhood: { method: "paper" } };
  await load(lab, { ...sevenPoints, models: [model], view: { panel: "neighbourhoods" } });
  for (const [index, { epsilon, passed }] of (await state(lab)).models[0].rounds.entries()) {
    await rows(lab).nth(index).getByRole("button").click();
    await expect(rows(lab).nth(index)).toHaveClass("lit");
    const { shown, claimed } = (await state(lab)).models[0].epsilon;
    expect([shown, claimed > epsilon]).toEqual([epsilon, passed]);
  }
});

test("the largest ε is not given as 0, during training or when rewound", async ({ lab }) => {
  const withModel = (model) => ({
    ...presets.xor,
    models: [{ kind: "network", ...model }],
    view: { panel: "neighbourhoods", iteration: 0 },
  });
  await load(lab, withModel({ hidden: [16], neighbourhood: {} }));
  await lab.getByLabel("As large as possible").uncheck();
  expect((await experimentOf(lab)).models[0].neighbourhood.epsilon).toBeGreaterThan(0.48);

  const loading = load(lab, withModel({ hidden: [2], maxIterations: 1e7, neighbourhood: {} }));
  await expect(lab.getByRole("progressbar")).toBeVisible();
  await expect(lab.locator(".panel")).toContainText("ε = …");
  await expect(lab.getByLabel("As large as possible")).toBeDisabled();
  await button(lab, "Stop").click();
  await loading;
});

/** Types a printed expression into a calculator. Undefined if it has letters in it. */
function calculate(text) {
  const plain = text
    .replace(
      /·10([⁻⁰¹²³⁴-⁹]+)/g,
      (_, power) => `e${[...power].map((sign) => "-0123456789"["⁻⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(sign)]).join("")}`,
    )
    .replace(/[−·;[\]]/g, (sign) => ({ "−": "-", "·": "*", ";": ",", "[": "(", "]": ")" })[sign])
    .replace(/e\^(-?[\d.]+(?:e-?\d+)?)/g, "Math.exp($1)");
  if (/[^\d\s.,+\-*/()]/.test(plain.replace(/σ|tanh|max|Math.exp|\de/g, ""))) return undefined;
  return {
    plain,
    value: Function(
      "σ",
      "tanh",
      "max",
      `return ${plain}`,
    )((z) => 1 / (1 + Math.exp(-z)), Math.tanh, Math.max),
  };
}

test("every printed sum gives its printed result on a calculator", async ({ lab }) => {
  const raw = {
    ...presets.penguins.data,
    points: presets.penguins.data.points.map((point) => point.with(3, point[3] * 1000)),
  };
  const species = presets["penguin-species"].data;
  const years = {
    task: "number",
    points: Array.from({ length: 14 }, (_, i) => [2000 + i, 2e6 + 1e5 * i + 3e5 * Math.sin(i)]),
  };
  const cases = [
    [sevenPoints.data, presets.outlier.models[0]],
    [sevenPoints.data, presets.outlier.models[1]],
    [sevenPoints.data, { kind: "perceptron" }],
    [raw, { kind: "sigmoid", loss: "cross-entropy", maxIterations: 300 }],
    [raw, { kind: "adaline", scale: false, maxIterations: 300 }],
    [raw, { kind: "network", hidden: [20, 20], loss: "cross-entropy", maxIterations: 300 }],
    [circles, { kind: "network", hidden: [24], extraInputs: ["x1^2"] }],
    [circles, { kind: "network", hidden: [5], neighbourhood: { epsilon: 0.1 } }],
    [presets.backpropagation.data, presets.backpropagation.models[0]],
    [
      circles,
      { kind: "network", hidden: [2, 2], optimiser: "sgd", output: "sigmoid", loss: "cross-entropy" },
    ],
    [species, { kind: "softmax", classWeights: true, maxIterations: 300 }],
    [species, { kind: "softmax", scale: false, learningRate: 1e-5, maxIterations: 300 }],
    [species, { kind: "network", hidden: [3], optimiser: "sgd", classWeights: true, maxIterations: 300 }],
    [presets["penguin-mass"].data, { kind: "linear" }],
    [presets["penguin-mass"].data, { kind: "network", hidden: [3], maxIterations: 300 }],
    [years, { kind: "linear", degree: 9 }],
  ];
  let checked = 0;
  for (const [data, model] of cases) {
    for (const view of [
      { panel: "predict" },
      ...[1, 40, undefined].map((iteration) => ({ panel: "arithmetic", iteration, point: 2 })),
    ]) {
      await load(lab, { version: 1, data, models: [model], view });
      for (const line of await lab.locator(".formula").allTextContents()) {
        const sides = line.split(/=|←|:/).slice(-2).map(calculate);
        expect(line).not.toContain("…");
        if (!sides[0] || !sides[1]) continue;
        const [digits, power = 0] = sides[1].plain.trim().split("e");
        const lastPlace = 10 ** (power - (digits.split(".")[1]?.length ?? 0));
        expect(Math.abs(sides[0].value - sides[1].value), line).toBeLessThanOrEqual(
          0.5001 * Math.min(lastPlace, 1e-4 * Math.max(1, Math.abs(sides[1].value))),
        );
        checked++;
      }
    }
  }
  expect(checked).toBeGreaterThan(600);
});

test("only all is 100%, and only none is 0%", () => {
  const shares = [1, 0.999905, 0.9995, 0.5, 0.0004, 1e-9, 0];
  expect(shares.map(new Words("en", {}).percent)).toEqual([
    "100%",
    "99.991%",
    "99.95%",
    "50%",
    "0.04%",
    "<\u00a00.0001%",
    "0%",
  ]);
});

test("a line by hand shows on which side of 0.9 its loss is", async ({ lab }) => {
  // One point with z = w₀ and t = 1 gives E = ½(1 − w₀)² = 0.8978.
  await load(lab, {
    version: 1,
    data: { points: [[0, 0, 1]] },
    models: [{ kind: "adaline", startWeights: [-0.34, 0, 0], maxIterations: 0, scale: false }],
  });
  await expect(lab.locator(".chip")).toContainText("E = 0.898");
});

test("eight pinned copies have their own names, lines and lengths", async ({ lab }) => {
  await load(lab, { ...sevenPoints, view: { panel: "settings" } });
  for (let i = 0; i < 7; i++) await button(lab, "Pin a copy to compare").click();
  await type(lab, "Iteration limit", "10");
  await expect(lab.locator(".chip").first()).toContainText("10 iterations");
  const distinct = (describe) =>
    lab
      .locator(".chip")
      .evaluateAll(describe)
      .then((all) => new Set(all).size);
  expect(await distinct((chips) => chips.map((chip) => chip.querySelector(".name").textContent))).toBe(8);
  expect(
    await distinct((chips) => chips.map((chip) => getComputedStyle(chip.querySelector("path")).stroke)),
  ).toBe(8);
  expect(
    await distinct((chips) =>
      chips.map((chip) => getComputedStyle(chip.querySelector("path")).strokeDasharray),
    ),
  ).toBe(8);
});

test("a loss beside neighbourhoods is said to be unused", async ({ lab }) => {
  await load(lab, searching({ loss: "cross-entropy", neighbourhood: { epsilon: 0.1 } }));
  await expect(lab).toContainText("the chosen loss function is not used");
});

test("the sweep's errors are not given as those of a model that has diverged", async ({ lab }) => {
  const { data } = presets.overfitting;
  const view = { panel: "sweep" };
  await load(lab, { version: 2, data, models: [{ kind: "linear", degree: 3 }], view });
  await expect(lab.locator(".panel p[role=status]")).toContainText("Degree: 3");
  await load(lab, { version: 2, data, models: [{ kind: "linear", degree: 3, learningRate: 5 }], view });
  await expect(rows(lab)).toHaveCount(12);
  await expect(lab.locator(".panel p[role=status], tr.lit")).toHaveCount(0);
});
