// Typed values are understood, and messages are in the pupil's words.
import {
  PHONE,
  button,
  expect,
  experimentOf,
  load,
  locator,
  openPanel,
  sevenPoints,
  test,
  type,
} from "./support/lab";

test("an ambiguous number is asked about", async ({ lab }) => {
  await load(lab, { ...sevenPoints, view: { panel: "predict", lang: "da" } });
  await type(lab, "x₁", "12.250");
  expect((await experimentOf(lab)).view.probe).toBeUndefined();
  await expect(button(lab, "12,25")).toBeVisible();
  await button(lab, "12250").click();
  expect((await experimentOf(lab)).view.probe[0]).toBe(12_250);
  await expect(lab.getByRole("alert")).toHaveCount(0);
});

test("what is typed for one point never goes to the next", async ({ page, lab }) => {
  const at = await locator(lab);
  await page.mouse.click(at(0.1, 0.4).x, at(0.1, 0.4).y);
  await lab.getByLabel("x₁", { exact: true }).fill("0.2");
  await page.mouse.click(at(-0.5, 0.5).x, at(-0.5, 0.5).y);
  await expect(lab.getByLabel("x₁", { exact: true })).toHaveValue("-0.5");
  expect((await experimentOf(lab)).data.points).toEqual(sevenPoints.data.points.with(3, [0.2, 0.4, -1]));
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("an error stands beside its field, in plain words, until it is mended", async ({ lab }) => {
    await load(lab, { ...sevenPoints, models: [{ kind: "network", maxIterations: 5 }] });
    const cases = [
      ["Explore", "Network", "Neurons in layer 1", "65", "Type a whole number from 1 to 64.", "8"],
      ["Numbers", "Evaluate", "Folds", "21", "Type a whole number from 2 to 20.", "3"],
      ["Numbers", "Evaluate", "Seed", "99999999999", "That number is too large.", "4"],
      ["Numbers", "Predict", "x₁", "1e999", "That number is too large.", "1"],
      ["Set up", "Model", "Learning rate η", "0", "Type a number above 0.", ""],
      ["Set up", "Model", "Learning rate η", "fast", "Type a number, such as 0.25 or 0,25.", "0.1"],
      ["Set up", "Model", "Iteration limit", "2.5", "Type a whole number, 0 or more.", "5"],
    ];
    for (const [group, panel, label, wrong, message, right] of cases) {
      await openPanel(lab, group, panel);
      await type(lab, label, wrong);
      await expect(lab.getByRole("alert")).toHaveText(message);
      const field = lab.getByLabel(label, { exact: true });
      await field.blur();
      await expect(field).toHaveValue(wrong);
      expect(
        Math.abs((await lab.getByRole("alert").boundingBox()).y - (await field.boundingBox()).y),
      ).toBeLessThan(60);
      const box = await field.boundingBox();
      expect((await lab.getByRole("alert").boundingBox()).y).toBeGreaterThanOrEqual(box.y + box.height);
      await type(lab, label, right);
      await expect(lab.getByRole("alert")).toHaveCount(0);
    }
  });
});
