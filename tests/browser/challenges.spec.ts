// A challenge's box follows its figure. What solves each one is tested in tests/core/challenges.rs.
import { readFileSync } from "node:fs";
import { LESSONS } from "../../www/build/course";
import { button, expect, experimentOf, load, ready, state, test } from "./support/lab";

const challenges = JSON.parse(readFileSync("www/lessons/challenges.json", "utf8"));

const setting = (changes) => (start) => ({
  ...start,
  models: start.models.with(0, { ...start.models[0], ...changes }),
});
const retouching = (change) => (start) => {
  const pixels = start.data.test[start.view.testPoint].slice(0, -1);
  return { ...start, view: { ...start.view, retouched: pixels.map(change) } };
};

test("every challenge has its box, beside its figure", () => {
  const pages = LESSONS.map((name) => readFileSync(`dist/${name}.html`, "utf8"));
  for (const [name, { figure }] of Object.entries(challenges)) {
    const page = pages.find((own) => own.includes(`data-challenge="${name}" data-figure="${figure}"`));
    expect(page, name).toContain(`id="figure-${figure}"`);
  }
});

/** One that is judged on training, one on an evaluation, and one on pictures that are fetched. */
const cases = [
  [
    "descent",
    "hurry",
    setting({ learningRate: 0.15 }),
    "not in fewer than 120",
    setting({ learningRate: 0.26 }),
  ],
  ["rare", "screening", setting({ threshold: -1 }), "Fewer than 80%", setting({ threshold: -2.8 })],
  ["digits", "foolByHand", retouching((pixel) => 16 - pixel), "more than 2"],
];

for (const [where, name, miss, hint, answer] of cases) {
  test(`${name} says nothing at first, then what is missing, and ticks when it is solved`, async ({
    page,
    site,
  }) => {
    await page.goto(`${site.home}${where}.html`);
    const lab = await ready(page.locator(`#figure-${challenges[name].figure}`));
    const box = page.locator(`[data-challenge=${name}]`);
    const start = await experimentOf(lab);
    // The slider is at the start, where no sentence is true yet.
    const attempt = (change) => load(lab, change({ ...start, view: { ...start.view, iteration: 0 } }));
    await attempt(miss);
    await expect(box.locator(".hint")).toContainText(hint);
    await expect(box).not.toContainText("Solved");
    await attempt((own) => own);
    await expect(box.locator(".hint")).toBeEmpty();
    if (!answer) return;
    await attempt(answer);
    await expect(box).toContainText("Solved");
  });
}

test("a value that the slider passes solves nothing, and a cleared tick stays cleared", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}descent.html`);
  const lab = await ready(page.locator("#figure-rate"));
  const [hurry, diverge] = ["hurry", "diverge"].map((name) => page.locator(`[data-challenge=${name}]`));
  const slider = lab.getByRole("slider", { name: "Learning rate η" });
  await slider.hover();
  await page.mouse.down();
  // This is η = 0.25, which would solve it.
  await slider.fill("90");
  await expect.poll(async () => (await state(lab)).iterations).toBeLessThan(120);
  await page.waitForTimeout(1000);
  await slider.fill("114");
  await page.mouse.up();
  await expect(diverge).toContainText("Solved");
  await expect(hurry).not.toContainText("Solved");

  await page.goto(`${site.home}saved.html`);
  await button(page, "Clear ticks and predictions").click();
  await page.locator("#saved button.primary").click();
  await expect(page.locator("#saved [role=status]")).not.toBeEmpty();
  await page.goto(`${site.home}descent.html`);
  expect((await experimentOf(await ready(lab))).models[0].learningRate).toBe(1);
  await page.waitForTimeout(1500);
  await expect(diverge).not.toContainText("Solved");
});
