// The opening, predictions, the map, the full screen, presenter mode and the free lab.
import { violations } from "./support/wcag";
import {
  PHONE,
  button,
  drag,
  expect,
  expectClose,
  experimentOf,
  locator,
  ready,
  state,
  test,
} from "./support/lab";

const CONTROLS = ":is(button, input, select, textarea, summary, [tabindex='0']):visible";
const iterationOf = async (lab) => (await state(lab)).iteration;

test("the opening plays itself once, and changes nothing", async ({ page, site }) => {
  await page.addInitScript(() => document.addEventListener("edit", () => (window.edited = true)));
  await page.goto(site.home);
  const lab = page.locator("#figure-opening");
  await expect(button(lab, "Pause")).toBeVisible();
  expect(await iterationOf(lab)).toBeLessThan(20_000);
  await expect(button(lab, "Play")).toBeVisible();
  expect([await iterationOf(lab), await page.evaluate(() => window.edited)]).toEqual([22_250, undefined]);
  await page.reload();
  await lab.locator("canvas").waitFor();
  await page.waitForTimeout(300);
  expect(await iterationOf(lab)).toBe(22_250);
});

test("it can be paused where it is, and stays still where motion is reduced", async ({
  browser,
  page,
  site,
}) => {
  await page.goto(site.home);
  const lab = page.locator("#figure-opening");
  await button(lab, "Pause").click();
  const paused = (await lab.locator(".count").textContent()).replace(/\D/g, "");
  await page.waitForTimeout(400);
  expect([await iterationOf(lab), Number(paused) < 22_250]).toEqual([Number(paused), true]);

  const calm = await browser.newPage({ reducedMotion: "reduce" });
  await calm.goto(site.home);
  await calm.locator("#figure-opening canvas").waitFor();
  await calm.waitForTimeout(300);
  expect(await iterationOf(calm.locator("#figure-opening"))).toBe(22_250);
  await calm.close();
});

test("the opening has at most five controls, and says what happened only while it is true", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto(site.home);
  const lab = await ready(page.locator("#figure-opening"));
  const payoff = page.getByText("ADALINE now gets a point wrong");
  await expect(payoff).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollHeight / innerHeight)).toBeLessThan(12);
  const at = await locator(lab);
  await page.mouse.click(at(1, -1).x, at(1, -1).y);
  await expect(payoff).toBeInViewport({ ratio: 1 });
  await expect(lab.locator(CONTROLS)).toHaveCount(5);
  await page.reload();
  await expect(payoff).toBeVisible();
  await button(await ready(lab), "Show the original").click();
  await expect(payoff).toBeHidden();
  await lab.getByRole("application").press("Enter");
  await page.getByRole("link", { name: "Why?" }).click();
  await expect(page.getByRole("heading", { name: /^Why does one far point/ })).toBeInViewport();
});

test("a prediction conceals its figure's result until it is answered, also after a reload", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}hidden-layers.html`);
  const lab = page.locator("#figure-xorNeuron");
  const caption = page.getByText("It finds nothing better");
  await lab.scrollIntoViewIfNeeded();
  await expect(lab.locator(".lab button")).toHaveText(["Show the result"]);
  await expect(lab.locator("canvas.data")).toBeVisible();
  await expect(caption).toBeHidden();
  await page.locator(".predict").getByRole("button", { name: "Three" }).click();
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await expect(caption).toBeVisible();
    await expect(button(lab, "More")).toBeVisible();
  }
  await page.goto(`${site.home}neighbourhoods.html`);
  const next = page.locator("#figure-widest");
  await next.scrollIntoViewIfNeeded();
  await button(next, "Show the result").click();
  await page.reload();
  await expect(next.locator(".frame .sizes")).toContainText("Certified ε");
});

test("the map shows what has been answered and solved, also after Back", async ({ page, site }) => {
  await page.goto(`${site.home}index.html#contents`);
  const lesson = page.locator(".map li", { hasText: "Gradient descent" });
  await expect(lesson.getByRole("img")).toHaveAccessibleName(/0 \/ 3$/);
  await lesson.getByRole("link").click();
  await page.locator(".predict button").first().click();
  await (
    await ready(page.locator("#figure-rate"))
  )
    .getByRole("slider", { name: "Learning rate η" })
    .press("End");
  await expect(page.locator(".solved")).toHaveCount(1);
  await page.goBack();
  await expect(lesson.getByRole("img")).toHaveAccessibleName(/2 \/ 3$/);
  await expect(page.locator(".dots .done")).toHaveCount(2);
});

test("a link to a lesson or a figure by its part of the course leads there, also in the offline file", async ({
  page,
  site,
}) => {
  for (const [part, anchor] of [
    ["index", "figure-seven"],
    ["index", "far-point"],
    ["networks", "figure-worksheet"],
    ["data", "own-data"],
    ["tasks", "figure-fit"],
    ["digits", "digits"],
  ]) {
    for (const address of [`da/${part}.html#`, `neuron-lab-offline.html#/da/${part}/`]) {
      await page.goto(site.home + address + anchor);
      await expect(page.locator(`#${anchor}`), address + anchor).toBeInViewport();
      await expect(page.locator(`html[lang=da] #${anchor}:not([concealed])`)).toBeAttached();
    }
  }
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });

  for (const [address, figure] of [
    ["lab", "lab"],
    ["rare", "threshold"],
    ["hidden-layers", "ring"],
    ["neighbourhoods", "three"],
    ["relus", "tent"],
  ]) {
    test(`the plot of ${figure} is in view from each control, and covers none`, async ({ page, site }) => {
      await page.goto(`${site.home}${address}.html`);
      const lab = await ready(page.locator(`#figure-${figure}`));
      const plot = lab.locator("canvas.data");
      const all = await lab.locator(`:is(.panel, .settings) :is(button, input, select):visible`).all();
      expect(all.length).toBeGreaterThan(0);
      for (const control of [...all, ...all.toReversed()]) {
        await control.focus();
        await expect(plot).toBeInViewport({ ratio: 0.95 });
        const [above, own] = [await plot.boundingBox(), await control.boundingBox()];
        expect(own.y).toBeGreaterThanOrEqual(above.y + above.height - 1);
      }
    });
  }
});

test("Escape closes a plot's menu", async ({ lab }) => {
  await lab.getByRole("button", { name: "numbers and download" }).click();
  await expect(lab.locator(".plot-menu")).toBeVisible();
  await lab.page().keyboard.press("Escape");
  await expect(lab.locator(".plot-menu")).toHaveCount(0);
});

test("on the full screen a widget is magnified, has its panels, and still takes a drag", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto(`${site.home}far-point.html`);
  const lab = await ready(page.locator("#figure-seven"));
  const top = await page.evaluate(() => scrollY);
  await button(lab, "More").click();
  await expect(button(lab, "Table")).toBeInViewport();
  const canvas = lab.locator("canvas.data");
  const magnification =
    (await canvas.boundingBox()).width / (await canvas.evaluate((own) => own.clientWidth));
  expect(magnification).toBeGreaterThan(1.6);
  for (const key of ["PageUp", "ArrowLeft", "PageUp", "PageDown"]) await page.keyboard.press(key);
  await expect.poll(() => iterationOf(lab)).toBe(224);

  const at = await locator(lab);
  const box = await canvas.boundingBox();
  const onScreen = (x, y) => ({
    x: box.x + magnification * at.onCanvas(x, y).x,
    y: box.y + magnification * at.onCanvas(x, y).y,
  });
  await drag(page, onScreen(1, -1), onScreen(0.5, -0.5));
  expectClose((await experimentOf(lab)).data.points[6], [0.5, -0.5, -1], 0.03);
  await page.keyboard.press("Escape");
  await expect(button(lab, "Table")).toHaveCount(0);
  expect(await page.evaluate(() => scrollY)).toBe(top);
});

test("presenter mode steps through a lesson, and goes on to the next", async ({ page, site }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto(`${site.home}adaline.html`);
  await button(page, "Present").click();
  await page.keyboard.press("PageDown");
  const text = page.getByText("The neuron from the last lesson");
  await expect(text).toBeVisible();
  expect(await text.evaluate((own) => parseFloat(getComputedStyle(own).fontSize))).toBeGreaterThan(40);

  await page.keyboard.press("PageDown");
  const lab = page.locator("#figure-six");
  await expect.poll(async () => (await lab.locator("canvas").boundingBox()).width).toBeGreaterThan(1100);
  await expect(lab.getByRole("slider")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => iterationOf(lab)).toBe(254);
  await expect(page.locator(".presenter-bar")).toContainText("B plays it");
  expect(await violations(page)).toEqual([]);

  await lab.locator("canvas").click();
  for (let i = 0; i < 2; i++) await page.keyboard.press("ArrowRight");
  await expect(page.locator(".predict")).toBeVisible();
  await expect(page.locator(".answer")).toBeHidden();
  await expect(page.locator("#figure-hand[concealed] canvas")).toBeInViewport({ ratio: 0.99 });
  await button(page, "Show the answer").click();
  await expect(page.locator(".answer")).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(page.locator("#figure-hand canvas")).toBeVisible();
  await expect(page.locator(".presenter-bar")).not.toContainText("B plays it");

  for (const key of ["End", "PageDown"]) await page.keyboard.press(key);
  await expect(page.locator(".presenting h1")).toHaveText("The far point");
  await page.keyboard.press("Escape");
  await page.reload();
  await expect(button(page, "Present")).toBeVisible();
});

test("each class starts afresh, and leaves the teacher's own work as it was", async ({ page, site }) => {
  await page.goto(`${site.home}descent.html`);
  const lab = page.locator("#figure-rate");
  const rate = async () => (await experimentOf(lab))?.models[0].learningRate;
  const slide = (stop) => lab.getByRole("slider", { name: "Learning rate η" }).fill(stop);
  await page.locator(".predict button").first().click();
  await ready(lab);
  await slide("0");
  for (let classes = 0; classes < 2; classes++) {
    await button(page, "Present").click();
    await expect(page.locator(".answered, .solved")).toHaveCount(0);
    while (await page.locator("[data-challenge=diverge]").isHidden()) await page.keyboard.press("PageDown");
    await expect.poll(rate).toBe(0.1);
    await slide("114");
    await expect(page.locator(".solved")).toHaveCount(1);
    await button(page, "Start the figure again").click();
    await expect.poll(rate).toBe(0.1);
    await slide("114");
    await page.keyboard.press("Escape");
  }
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await ready(lab);
    expect(await rate()).toBe(0.001);
    await expect(lab.getByRole("slider", { name: "Learning rate η" })).toHaveValue("0");
    await expect(page.locator(".answer")).toContainText("Not quite.");
    await expect(page.locator(".solved")).toHaveCount(0);
  }
});

test("a clicker's B is not typed into a number", async ({ page, site }) => {
  await page.goto(`${site.home}sigmoid.html`);
  await button(page, "Present").click();
  const field = page.getByLabel("Start w₀");
  while (await page.locator("#figure-losses").isHidden()) await page.keyboard.press("PageDown");
  await field.press("b");
  await expect(field).toHaveValue("0");
});

test("on a laptop the free lab shows everything together, with at most 30 controls", async ({
  page,
  site,
}) => {
  for (const folder of ["ru/", "da/", ""]) {
    await page.goto(`${site.home}${folder}lab.html`);
    const lab = await ready(page.locator("neuron-lab"));
    for (const part of ["canvas.data", "canvas.network", "canvas.loss", ".starts", ".dial", ".layers-editor"])
      await expect(lab.locator(part), folder + part).toBeInViewport({ ratio: 0.99 });
    expect(await lab.locator(CONTROLS).count()).toBeLessThanOrEqual(30);
  }
});

test("ready data brings a model that suits it, until the user has built one", async ({ page, site }) => {
  await page.goto(`${site.home}lab.html`);
  const lab = await ready(page.locator("neuron-lab"));
  for (const start of ["Two blobs", "Spiral", "3 classes", "Ring"]) {
    await button(lab, start).click();
    await expect(button(lab, start)).toHaveAttribute("aria-pressed", "true");
    await expect(lab.locator(".chip")).toContainText("0 wrong");
  }
  await button(lab, "Saved work").click();
  await expect(lab.locator(".saved-list li")).toHaveCount(1);
  await button(lab, "Add a neuron to layer 1").click();
  await button(lab, "Add a layer").click();
  await button(lab, "Moons").click();
  await expect(button(lab, "Moons")).toHaveAttribute("aria-pressed", "true");
  expect((await experimentOf(lab)).models[0].hidden).toEqual([4, 4]);
  for (let i = 0; i < 7; i++) await button(lab, "Undo").click();
  expect((await experimentOf(lab)).models[0].hidden).toEqual([4, 3]);
});

test("Your own offers a file, pasting, typing and drawing", async ({ page, site }) => {
  await page.goto(`${site.home}lab.html`);
  const lab = await ready(page.locator("neuron-lab"));
  await button(lab, "Your own").click();
  for (const way of ["Choose a spreadsheet", "Or paste cells", "Type a table"])
    await expect(lab.getByText(way)).toBeInViewport();
  await button(lab, "Draw points").click();
  await lab.locator("canvas.data").click();
  expect((await experimentOf(lab)).data.points).toHaveLength(1);
});

test("a figure of real data has its legend on the screen with its plot", async ({ page, site }) => {
  await page.goto(`${site.home}own-data.html`);
  for (const name of ["penguins", "scaling", "ownData"]) {
    const lab = await ready(page.locator(`#figure-${name}`));
    await lab.evaluate((own) => own.scrollIntoView());
    for (const part of ["canvas.data", ".legend"])
      await expect(lab.locator(part)).toBeInViewport({ ratio: 1 });
  }
});

test("the digits' confusion matrix is whole at 1280 px", async ({ page, site }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${site.home}digits.html`);
  const lab = await ready(page.locator("#figure-digits"));
  await button(lab, "More").click();
  await button(lab, "Evaluate").click();
  const matrix = lab.locator(".confusion .scroll");
  await expect(matrix.locator("tbody tr")).toHaveCount(10);
  expect(await matrix.evaluate((own) => own.scrollWidth - own.clientWidth)).toBe(0);
});
