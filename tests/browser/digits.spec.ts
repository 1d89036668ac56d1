// The lesson on handwritten digits, and tables of pictures.
import { readFileSync } from "node:fs";
import { PHONE, button, expect, experimentOf, ready, seeded, state, swipe, test } from "./support/lab";

const forms = JSON.parse(readFileSync("tests/reference/strokes.json", "utf8"));

async function open(page, site, figure) {
  await page.goto(`${site.home}digits.html`);
  return ready(page.locator(`#figure-${figure}`));
}

test("the gallery lists exactly the mistakes, and it and the weights follow the slider", async ({
  page,
  site,
}) => {
  const lab = await open(page, site, "digits");
  const wrong = await lab.evaluate((own) =>
    own.experiment.data.test.flatMap((digit, row) =>
      own.predict(digit.slice(0, -1)).answer === digit.at(-1) ? [] : row + 1,
    ),
  );
  await button(lab, "Mistakes").click();
  await expect(lab).toContainText(`Wrong in the test: ${wrong.length} of 359`);
  const titles = await lab
    .locator(".gallery .pictures button")
    .evaluateAll((all) => all.map(({ title }) => title));
  expect(titles.map((title) => Number(/\d+/.exec(title)))).toEqual(wrong);

  const weights = lab.locator(".pictures.weights");
  await expect(weights.getByRole("img")).toHaveCount(32);
  const [trained, { height }] = [await weights.innerHTML(), await lab.locator(".gallery").boundingBox()];
  await lab.evaluate((own) => own.seek(0));
  await expect(lab.locator(".gallery .pictures button")).toHaveCount(40);
  expect(await weights.innerHTML()).not.toBe(trained);
  expect((await lab.locator(".gallery").boundingBox()).height).toBe(height);
});

test("digits are read from a mouse, small in a corner, and from the keyboard", async ({ page, site }) => {
  const lab = await open(page, site, "draw");
  const pad = lab.locator(".pad");
  await pad.scrollIntoViewIfNeeded();
  for (const [digit, strokes] of forms.filter((_, i) => i % 2 === 0)) {
    const { x, y } = await pad.boundingBox();
    for (const [first, ...rest] of strokes) {
      await page.mouse.move(x + 10 + 0.7 * first[0], y + 150 + 0.7 * first[1]);
      await page.mouse.down();
      for (const place of rest) await page.mouse.move(x + 10 + 0.7 * place[0], y + 150 + 0.7 * place[1]);
      await page.mouse.up();
    }
    await expect(lab.locator(".verdict strong")).toHaveText(String(digit));
    await expect(lab.locator(".stage .bars > div")).toHaveCount(10);
    await button(lab, "Clear").click();
  }
  await pad.focus();
  const seven = [
    " ",
    ...Array(5).fill("ArrowRight"),
    ...Array.from({ length: 4 }, () => ["ArrowDown", "ArrowDown", "ArrowLeft"]).flat(),
  ];
  for (const key of seven) await page.keyboard.press(key);
  await expect(lab.locator(".verdict strong")).toHaveText("7");
  const { probe } = (await experimentOf(lab)).view;
  await page.reload();
  expect((await experimentOf(await ready(lab))).view.probe).toEqual(probe);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the pad comes before the gallery, and has room for a finger at 320 px", async ({ page, site }) => {
    await page.setViewportSize({ width: 320, height: 640 });
    const lab = await open(page, site, "draw");
    expect((await lab.locator(".pad").boundingBox()).width).toBeGreaterThan(195);
    await button(lab, "More").tap();
    await lab.locator(".gallery").waitFor();
    const pad = await lab.locator(".pad").boundingBox();
    expect(pad.y).toBeLessThan((await lab.locator(".gallery").boundingBox()).y);
  });

  test("a swipe over the pad scrolls until it is tapped, and then draws a one", async ({ page, site }) => {
    const lab = await open(page, site, "draw");
    const pad = lab.locator(".pad");
    const stroke = async () => {
      await pad.evaluate((own) => own.scrollIntoView({ block: "center" }));
      const before = await page.evaluate(() => scrollY);
      const { x, y } = await pad.boundingBox();
      await swipe(page, { x: x + 100, y: y + 30 }, { x: x + 100, y: y + 170 });
      return before - (await page.evaluate(() => scrollY));
    };
    expect(await stroke()).toBeGreaterThan(50);
    expect((await experimentOf(lab)).view.probe).toBeUndefined();
    await pad.tap();
    expect(await stroke()).toBe(0);
    await expect(lab.locator(".verdict strong")).toHaveText("1");
  });
});

test("the digit that fools the plain network is proved safe with neighbourhoods", async ({ page, site }) => {
  const lab = await open(page, site, "fool");
  const verdict = lab.locator(".stage .notice");
  await expect(verdict).toContainText("Proved safe");
  await lab.getByRole("slider", { name: "ε" }).fill("10");
  await expect(verdict).toContainText("Fooled. No pixel has changed by more than 1,");
  await button(lab, "With neighbourhoods").click();
  await expect(verdict).toContainText("Proved safe");
  expect((await state(lab)).models[1].test.certified).toBeGreaterThan(0.83);
  await lab.evaluate((own) => own.seek(0));
  await expect(verdict).not.toContainText("Proved safe");
  await lab.evaluate((own) => own.seek(Infinity));

  await button(lab, "Plain network").click();
  await lab.getByRole("slider", { name: "ε" }).fill("20");
  await button(lab, "By hand").click();
  await lab.getByLabel("Hints").check();
  for (const [tool, name] of [
    ["+ Ink", "Hint: Ink"],
    ["− Eraser", "Hint: Eraser"],
  ]) {
    await button(lab, tool).click();
    for (const pixel of await lab.getByRole("button", { name }).all()) await pixel.click();
  }
  await expect(page.locator("[data-challenge=foolByHand]")).toContainText("Solved");
});

test("a csv shaped like MNIST imports as pictures, and trains", async ({ lab }) => {
  const random = seeded(3);
  // Each class is a bar at a height of its own.
  const pixel = (label, i) => (Math.abs(i / 28 - 4 - 2 * label) < 1.5 ? Math.ceil(255 * random()) : 0);
  const row = (label) => [label, ...Array.from({ length: 784 }, (_, i) => pixel(label, i))].join(",");
  const csv = Array.from({ length: 400 }, (_, i) => row(i % 10)).join("\n");
  await lab.evaluate((own, text) => own.importFile(new Blob([text])), csv);
  expect((await experimentOf(lab)).data.image).toEqual({ width: 28, height: 28, max: 255 });
  await expect(lab).toContainText("Wrong in training: 0 of 400");
});
