import { presets } from "./support/presets";
import { button, expect, expectClose, experimentOf, load, state, test, type } from "./support/lab";

const withPanel = (experiment, panel) => ({ ...experiment, view: { panel } });
const onXor = (model, panel) => ({
  ...presets.xor,
  models: [{ kind: "network", ...model }],
  view: { panel },
});

test("layers and neurons are added and removed at the diagram", async ({ lab }) => {
  await load(lab, presets.xor);
  await button(lab, "Add a neuron to layer 1").click();
  await button(lab, "Add a layer").click();
  await button(lab, "Remove a neuron from layer 2").click();
  await expect(lab.getByRole("img", { name: "Network. 2 → 3 → 2 → 1" })).toBeVisible();
  expect((await state(lab)).models[0].weights).toHaveLength(3 * 3 + 2 * 4 + 3);
  await type(lab, "Neurons in layer 1", "65");
  await expect(lab.getByRole("alert")).toHaveText("Type a whole number from 1 to 64.");
  expect((await experimentOf(lab)).models[0].hidden).toEqual([3, 2]);
});

test("a network is added beside the neurons of the first lesson", async ({ lab }) => {
  await button(lab, "Set up").click();
  await lab.getByLabel("Add a model").selectOption("Network");
  await expect(lab.getByRole("button", { name: /^Network.*0 wrong/ })).toBeVisible();
  expect((await state(lab)).models.map((model) => model.iterations)).toEqual([226, 22_316, 1000]);
});

test("claimed, certified and ceiling are shown together, and follow the slider", async ({ lab }) => {
  await load(
    lab,
    onXor({ hidden: [16], neighbourhood: { shape: "ball", epsilon: "max" } }, "neighbourhoods"),
  );
  const end = (await state(lab)).models[0];
  expect([end.epsilon.ceiling, end.epsilon.certified > 0.48]).toEqual([0.5, true]);
  await expect(lab.locator(".sizes dt")).toHaveText(["Claimed ε", "Certified ε", "Ceiling"]);
  await lab.evaluate((own) => own.seek(3));
  expect((await state(lab)).models[0].epsilon.certified).toBeLessThan(0.4);
  await lab.getByRole("slider", { name: "ε" }).press("End");
  await expect(lab).toContainText("above the ceiling");
  expect((await experimentOf(lab)).models[0].neighbourhood.epsilon).toBe(0.75);
});

test("the paper's search shows its rounds and a counter-example", async ({ lab }) => {
  await load(lab, onXor({ hidden: [16], neighbourhood: { method: "paper" } }, "neighbourhoods"));
  const { rounds, epsilon } = (await state(lab)).models[0];
  expect(epsilon.claimed).toBeGreaterThan(epsilon.ceiling);
  await expect(lab).toContainText(/The claimed ε = [\d.]+ is too large/);
  await expect(lab.locator(".rounds i")).toHaveCount(rounds.length);
});

test("a point is followed through the network to both intervals", async ({ lab }) => {
  // y = tanh(x1) + tanh(x2) at (−0.5, −0.5): ρ = √2 · (1 − tanh² 0.5), and the ends lie along the diagonal.
  const model = {
    hidden: [2],
    startWeights: [1, 0, 0, 1, 0, 0, 1, 1, 0],
    maxIterations: 0,
    scale: false,
    neighbourhood: { epsilon: 0.2 },
  };
  await load(lab, onXor(model, "follow"));
  await expect(lab).toContainText("y ± ερ = −0.9242 ± 0.2 · 1.112");
  await expect(lab).toContainText("Linearised: −1.147 … −0.7018; True range: −1.132 … −0.6879");
  await expect(lab.locator("canvas.image")).toBeVisible();
});

test("the search for the fewest neurons is shown step by step", async ({ lab }) => {
  await load(lab, onXor({ hidden: [4], neighbourhood: { epsilon: 0.25 } }, "fewest"));
  await button(lab, "Search").click();
  await expect(lab).toContainText("neurons: 2. It keeps ε = 0.25.");
  await button(lab, "3").click();
  await expect.poll(async () => (await state(lab)).models[0]?.hidden).toEqual([3]);
  await expect(lab).toContainText("neurons: 2. It keeps ε = 0.25.");
});

test("in the lesson's figure, every remedy finds more of the rare class and fewer of the common", async ({
  lab,
}) => {
  await load(lab, withPanel(presets.rare, "rare"));
  await button(lab, "Compare the remedies").click();
  await expect(lab.locator("tbody tr")).toHaveCount(5, { timeout: 60_000 });
  const column = async (n) =>
    (await lab.locator(`tbody td:nth-child(${n})`).allTextContents()).map(parseFloat);
  const [rare, ...rarer] = await column(2);
  const [common, ...commoner] = await column(3);
  expect([Math.min(...rarer) > rare, Math.max(...commoner) < common]).toEqual([true, true]);
});

test("long training shows progress and can be stopped", async ({ lab }) => {
  const loading = load(lab, {
    ...presets.spiral,
    models: [{ kind: "network", hidden: [32, 32], maxIterations: 1e7 }],
  });
  await expect(lab.getByRole("progressbar")).toBeVisible();
  await button(lab, "Stop").click();
  await loading;
  await expect(lab).toContainText("You stopped training early");
  expect((await state(lab)).models[0].iterations).toBeGreaterThan(0);
});

test("the chain rule is worked with the numbers filled in", async ({ lab }) => {
  // At (−0.5, −0.5): z = −0.5, a = −0.4621, y = 2a, and s = −1.
  await load(
    lab,
    onXor({ hidden: [1], startWeights: [1, 0, 0, 2, 0], maxIterations: 0, scale: false }, "arithmetic"),
  );
  const a = Math.tanh(-0.5);
  const expected = (2 * a + 1) * 2 * (1 - a * a) * -0.5;
  await expect(lab).toContainText("a⁽¹⁾₁ = tanh(−0.5) = −0.462117");
  expectClose(
    Number((await lab.locator(".formula strong").first().textContent()).replace("−", "-")),
    expected,
    1e-5,
  );
});
