// Typed mathematics in the page. The rules themselves are tested natively.
import { readFileSync } from "node:fs";
import { button, expect, expectClose, experimentOf, load, state, test } from "./support/lab";
import { presets } from "./support/presets";

const cases = JSON.parse(readFileSync("tests/reference/formulas.json", "utf8"));
const modelOf = async (lab) => (await state(lab)).models[0];

test("every reference case holds through the element", async ({ lab }) => {
  for (const { experiment, within, weights, loss } of Object.values(cases)) {
    await load(lab, experiment);
    const model = await modelOf(lab);
    expectClose([...model.weights, model.loss], [...weights, loss], within);
  }
});

test("a function is set and descended on as it is typed, and a mistake keeps the last good one", async ({
  lab,
}) => {
  await load(lab, presets.parabola);
  const field = lab.getByRole("textbox", { name: "Function of x" });
  await field.clear();
  await field.pressSequentially("(x - 1)^2 + (y + 3)^2");
  await expect(lab.locator("math")).toHaveText([/^f=/, /^∂f∂x=2.\(x−1\)$/, /^∂f∂y=2.\(y\+3\)$/]);
  await expect.poll(async () => (await modelOf(lab)).weights.map(Math.round)).toEqual([1, -3]);

  await field.pressSequentially(" + <b>");
  await expect(lab.locator("mark")).toHaveText("<");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  expect((await experimentOf(lab)).data.function.trim()).toBe("(x - 1)^2 + (y + 3)^2");

  await button(lab, "Undo").click();
  await expect(field).toHaveValue("x^2 - 4x + 5");
});

test("a Danish field takes decimal commas, and stores points", async ({ lab }) => {
  await load(lab, { ...presets["own-loss"], view: { panel: "loss", lang: "da" } });
  const field = lab.getByRole("textbox", { name: "Tab for ét punkt" });
  await expect(field).toHaveValue("max(0; 1 - tz)");
  await field.fill("max(0; 0,5 - tz)");
  expect((await experimentOf(lab)).models[0].loss).toBe("max(0, 0.5 - tz)");
  await button(lab, "Numerisk").click();
  await expect(field).toHaveValue("|t - o|");
  await expect.poll(async () => (await modelOf(lab)).misclassified).toBe(3);
});

test("a slider changes one weight of a network on one feature", async ({ lab }) => {
  const data = {
    task: "number",
    points: [
      [1, 1],
      [2, 2],
    ],
  };
  const model = { kind: "network", hidden: [1], activation: "relu", scale: false, maxIterations: 0 };
  await load(lab, {
    version: 2,
    data,
    models: [{ ...model, startWeights: [1, 0, 1, 0] }],
    view: { panel: "activation" },
  });
  await lab.getByRole("slider", { name: "w⁽¹⁾₁,₁" }).press("ArrowRight");
  await expect.poll(async () => (await experimentOf(lab)).models[0].startWeights).toEqual([1.05, 0, 1, 0]);
});
