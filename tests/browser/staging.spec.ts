// The opening, predictions, the story, the full screen, presenter mode and the free lab's first screen.
import { AxeBuilder } from "@axe-core/playwright";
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

const shownFigure = (page) => page.locator("#far-point .current neuron-lab");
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
  const paused = await lab.getByLabel("Go to iteration").inputValue();
  await page.waitForTimeout(400);
  expect([await iterationOf(lab), Number(paused) < 22_250]).toEqual([Number(paused), true]);

  const calm = await browser.newPage({ reducedMotion: "reduce" });
  await calm.goto(site.home);
  await calm.locator("#figure-opening canvas").waitFor();
  await calm.waitForTimeout(300);
  expect(await iterationOf(calm.locator("#figure-opening"))).toBe(22_250);
  await calm.close();
});

test("a prediction conceals its figure's result until it is answered, also after a reload", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}networks.html`);
  const lab = page.locator("#figure-xorNeuron");
  const caption = page.getByText("It finds nothing better");
  await lab.scrollIntoViewIfNeeded();
  await expect(button(lab, "Show the result")).toBeVisible();
  await expect(lab.locator(".chip")).toContainText("E = ?");
  await expect(caption).toBeHidden();
  await page.locator("#hidden-layers .predict").getByRole("button", { name: "Three" }).click();
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload();
    await expect(caption).toBeVisible();
    await expect(lab.locator(".chip")).toContainText("E = 0.50");
  }
  const next = page.locator("#figure-widest");
  await next.scrollIntoViewIfNeeded();
  await button(next, "Show the result").click();
  await page.reload();
  await expect(next.locator(".chip")).toContainText("0 wrong");
});

for (const [name, device] of [
  ["laptop", {}],
  ["phone", PHONE],
]) {
  test.describe(`on a ${name}`, () => {
    test.use(device);

    test("the story's figure stays in view, on the same axes, and changes as the text passes", async ({
      page,
      site,
    }) => {
      await page.goto(`${site.home}index.html#figure-farPoint`);
      await expect(shownFigure(page)).toHaveId("figure-farPoint");
      const seen = new Map();
      while (!seen.has("figure-threeFeatures")) {
        await page.evaluate(
          () =>
            new Promise((done) => {
              scrollBy(0, 90);
              requestAnimationFrame(() => requestAnimationFrame(done));
            }),
        );
        await expect(shownFigure(page).locator("canvas")).toBeInViewport({ ratio: 0.99 });
        const { x, width, height } = await shownFigure(page).locator("canvas").boundingBox();
        seen.set(await shownFigure(page).getAttribute("id"), String([x, width, height]));
      }
      const steps = [
        "farPoint",
        "seven",
        "sixContributions",
        "sevenContributions",
        "oldLine",
        "plane",
        "distances",
        "threeFeatures",
      ];
      expect([...seen.keys()]).toEqual(steps.map((step) => `figure-${step}`));
      expect(new Set(seen.values()).size).toBe(1);
    });

    test("each of the story's figures has its own address, also in the offline file", async ({
      page,
      site,
    }) => {
      for (const address of ["index.html#figure-", "neuron-lab-offline.html#/en/index/figure-"]) {
        for (const step of ["oldLine", "seven"]) {
          await page.goto(site.home + address + step);
          await expect(shownFigure(page)).toHaveId(`figure-${step}`);
          await expect(shownFigure(page)).toContainText("E = 10.60");
          await expect(page.locator("#far-point .current figcaption")).toBeInViewport();
        }
      }
    });

    test("a scroll that is reported just after the address changes does not hold the reader back", async ({
      page,
      site,
    }) => {
      for (const address of ["index.html#figure-", "neuron-lab-offline.html#/en/index/figure-"]) {
        await page.goto(`${site.home}${address}oldLine`);
        await expect(shownFigure(page)).toContainText("E = 10.60");
        await page.evaluate(() => {
          location.hash = location.hash.replace("oldLine", "seven");
          dispatchEvent(new Event("scroll"));
        });
        await expect(shownFigure(page)).toHaveId("figure-seven");
      }
    });
  });
}

test("on paper the note's nine figures stand one after another, with their results", async ({
  page,
  site,
}) => {
  await page.goto(site.home);
  await page.emulateMedia({ media: "print" });
  let bottom = -Infinity;
  for (let number = 1; number <= 9; number++) {
    const figure = page.locator("figure", { hasText: `Figure ${number}.` });
    await expect(figure.locator("figcaption")).toBeVisible();
    const box = await figure.locator(".plot:visible").first().boundingBox();
    expect(box.y).toBeGreaterThan(bottom);
    bottom = box.y + box.height;
  }
});

test("on the full screen a widget is magnified, has its panels, and still takes a drag", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto(site.home);
  const lab = await ready(page.locator("#figure-seven"));
  const top = await page.evaluate(() => scrollY);
  await button(lab, "Full screen").click();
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

test("presenter mode steps through a lesson, and keeps the teacher's own answers hidden", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto(`${site.home}index.html#far-point`);
  const prediction = page.locator("#far-point .predict");
  await prediction.getByRole("button").first().click();
  await page.locator("#far-point").evaluate((lesson) => lesson.scrollIntoView());
  await page.getByRole("button", { name: "Present" }).click();
  const text = page.getByText("Now add one more red point");
  await expect(text).toBeVisible();
  expect(await text.evaluate((own) => parseFloat(getComputedStyle(own).fontSize))).toBeGreaterThan(40);

  await page.keyboard.press("PageDown");
  await expect
    .poll(async () => (await page.locator("#figure-farPoint canvas").boundingBox()).width)
    .toBeGreaterThan(1100);
  await page.locator("#figure-farPoint canvas").click();
  await page.keyboard.press("ArrowRight");
  await expect(prediction).toBeVisible();
  await expect(prediction.locator(".answer")).toBeHidden();
  await page.getByRole("button", { name: "Show the answer" }).click();
  await expect(prediction.locator(".answer")).toBeVisible();
  await page.keyboard.press("PageDown");
  const lab = page.locator("#figure-seven");
  await expect(lab.getByRole("slider")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => iterationOf(lab)).toBe(225);
  const wcag = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  expect((await new AxeBuilder({ page }).withTags(wcag).analyze()).violations).toEqual([]);

  await page.keyboard.press("Escape");
  await expect(shownFigure(page)).toHaveId("figure-seven");
  await expect(prediction.locator(".answer")).toContainText("Not quite.");
});

test("on a laptop the free lab shows everything together, and a start can be undone", async ({
  page,
  site,
}) => {
  for (const folder of ["ru/", "da/", ""]) {
    await page.goto(`${site.home}${folder}lab.html`);
    await ready(page.locator("neuron-lab"));
    for (const part of [
      "canvas.data",
      "canvas.network",
      "canvas.loss",
      ".starts",
      ".tuner",
      ".layers-editor",
    ])
      await expect(page.locator(part), folder + part).toBeInViewport({ ratio: 0.99 });
  }
  const lab = page.locator("neuron-lab");
  await button(lab, "Add a neuron to layer 1").click();
  for (const start of ["One neuron", "Ring", "Spiral", "3 classes"]) {
    await button(lab, start).click();
    await expect(button(lab, start)).toHaveAttribute("aria-pressed", "true");
    await expect(lab.locator(".chip")).toContainText("0 wrong");
  }
  await button(lab, "Saved work").click();
  await expect(lab.locator(".saved-list li")).toHaveCount(2);
  for (let i = 0; i < 4; i++) await button(lab, "Undo").click();
  expect((await experimentOf(lab)).models[0].hidden).toEqual([5, 3]);
});

test("a figure of real data has its equation and legend on the screen with its plot", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}data.html`);
  for (const name of ["penguins", "scaling", "ownData"]) {
    const lab = await ready(page.locator(`#figure-${name}`));
    await lab.evaluate((own) => own.scrollIntoView());
    for (const part of ["canvas.data", ".equation", ".legend"])
      await expect(lab.locator(part)).toBeInViewport({ ratio: 1 });
  }
});

test("turning a phone and turning it back keeps the place in the story", async ({ page, site }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto(`${site.home}index.html#figure-sixContributions`);
  for (const [width, height] of [
    [664, 390],
    [390, 664],
  ]) {
    await page.waitForTimeout(500);
    await page.setViewportSize({ width, height });
  }
  await page.waitForTimeout(500);
  await expect(shownFigure(page)).toHaveId("figure-sixContributions");
});
