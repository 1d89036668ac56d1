// The worked lines agree with a pupil's exact arithmetic, and with each other.
import { readFileSync } from "node:fs";
import { check, linkTo } from "./support/homework";
import { button, expect, experimentOf, load, ready, seeded, state, test } from "./support/lab";

const hard = (name) => JSON.parse(readFileSync(`tests/reference/hard/${name}`, "utf8"));
const lines = (lab) => lab.locator(".panel .formula").allTextContents();

/** A printed number, and the size of its last digit. */
function printed(text) {
  const [digits, power = "0"] = text
    .replace(/[()\s]/g, "")
    .replace("−", "-")
    .split("·10");
  const exponent = Number(
    Array.from(power, (sign) => "-0123456789"["⁻⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(sign)] ?? sign).join(""),
  );
  return {
    value: Number(`${digits}e${exponent}`),
    unit: 10 ** (exponent - (digits.split(".")[1]?.length ?? 0)),
  };
}

test("the AND gate in the free lab agrees with whole tenths at every step", async ({ page, site }) => {
  await page.goto(`${site.home}lab.html`);
  const lab = await ready(page.locator("neuron-lab"));
  const gate = hard("perceptron-tie.json");
  await load(lab, { ...gate, view: { panel: "arithmetic" } });
  expect((await state(lab)).iterations).toBe(24);
  let tenths = [0, 0, 0];
  for (let step = 0; step < 24; step++) {
    await lab.evaluate((own, iteration) => own.seek(iteration), step);
    const [x1, x2, t] = gate.data.points[step % 4];
    const z = tenths[0] + tenths[1] * x1 + tenths[2] * x2;
    const error = t - (z >= 0 ? 1 : -1);
    tenths = tenths.map((weight, i) => weight + error * [1, x1, x2][i]);
    const results = async () =>
      (await lines(lab)).filter((line) => /^(z =|w. ←)/.test(line)).map((line) => line.split(" = ").at(-1));
    await expect.poll(results).toEqual([z, ...tenths].map((value) => String(value / 10).replace("-", "−")));
  }
  expect(tenths).toEqual([-6, 4, 2]);
});

test("a step through an exact tie is marked right", async ({ page, site }) => {
  await page.goto(await linkTo(site, hard("perceptron-tie.assignment.json")));
  await page.getByLabel("Your name").fill("Pupil A");
  await page.getByLabel("Your name").press("Enter");
  for (const [name, value] of Object.entries({ "w₀": "-0.6", "w₁": "0.2", "w₂": "0.2" }))
    await page.getByLabel(name, { exact: true }).fill(value);
  await expect((await check(page)).locator(".good")).toBeVisible();
});

test("a sum that is printed on one line is the same on the next", async ({ lab }) => {
  const random = seeded(20);
  const tenth = () => Math.round(20 * random() - 10) / 10;
  const tasks = [
    [undefined, "adaline", (i) => (i % 2 ? 1 : -1)],
    [undefined, "sigmoid", (i) => (i % 2 ? 1 : -1)],
    ["classes", "softmax", (i) => i % 3],
    ["number", "linear", tenth],
  ];
  let zeros = 0;
  for (let round = 0; round < 40; round++) {
    const [task, kind, target] = tasks[round % tasks.length];
    const points = Array.from({ length: 6 }, (_, i) => [tenth(), tenth(), target(i)]);
    const models = [{ kind, learningRate: 0.1, scale: round % 8 > 3, maxIterations: 400 }];
    for (const iteration of [0, 1, 30, 400]) {
      await load(lab, {
        version: 1,
        data: { task, points },
        models,
        view: { panel: "arithmetic", iteration },
      });
      const all = await lines(lab);
      const sums = all
        .filter((line) => line.startsWith("S"))
        .map((line) => printed(line.split(" = ").at(-1)));
      const used = all
        .filter((line) => line.includes("←"))
        .map((line) => printed(/\u202f·\u202f(.*) =/.exec(line)[1]));
      expect(used).toHaveLength(3);
      for (const [i, { value, unit }] of sums.entries()) {
        expect(Math.abs(used[i].value - value), all.join("\n")).toBeLessThanOrEqual(0.501 * unit);
        expect(used[i].value === 0, all.join("\n")).toBe(value === 0);
        if (iteration === 0 && value !== 0) expect(Math.abs(value)).toBeGreaterThan(1e-9);
        zeros += Number(value === 0);
      }
    }
  }
  expect(zeros).toBeGreaterThan(10);
});

test("late in training, Your turn asks for enough decimals, refuses the old weights, and keeps what was typed", async ({
  page,
  lab,
}) => {
  const points = [
    [0, 0, -1],
    [0, 1, -1],
    [1, 0, -1],
    [1, 1, 1],
  ];
  const models = [{ kind: "adaline", learningRate: 0.1, scale: false, tolerance: 0, maxIterations: 300 }];
  await load(lab, { version: 1, data: { points }, models, view: { panel: "exercise", iteration: 200 } });
  await expect(lab).toContainText(/at least [6-9] decimals/);
  for (const [i, weight] of (await state(lab)).models[0].weights.entries())
    await lab.getByLabel(`New w${"₀₁₂"[i]}`).fill(String(weight));
  await button(lab, "Check").click();
  await expect(lab).toContainText("the weight from before the step");

  const typed = await lab.getByLabel("New w₀").inputValue();
  const experiment = await experimentOf(lab);
  await page.reload();
  await load(await ready(lab), experiment);
  await expect(lab.getByLabel("New w₀")).toHaveValue(typed);
});
