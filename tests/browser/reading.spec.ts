// Reading changes nothing, nothing jumps, and every figure can be seen and reached.
import { LESSONS } from "../../www/build/course";
import {
  PHONE,
  button,
  expect,
  experimentOf,
  load,
  locator,
  ready,
  sevenPoints,
  state,
  swipe,
  test,
} from "./support/lab";

const LESSON_PAGES = ["index", ...LESSONS];
const scrolled = (page) => page.evaluate(() => scrollY);
const heights = (page) =>
  page.locator("neuron-lab").evaluateAll((all) => all.map((lab) => Math.round(lab.offsetHeight)));

test.describe("on a phone", () => {
  test.use({ ...PHONE, deviceScaleFactor: 2 });

  test("the far-point lesson works by touch", async ({ page, site }) => {
    await page.goto(site.home);
    const lab = await ready(page.locator("neuron-lab").first());
    expect(
      await lab.locator("canvas.data").evaluate((canvas) => canvas.width / canvas.clientWidth),
    ).toBeCloseTo(2, 1);
    const at = await locator(lab);
    const before = await scrolled(page);
    // A finger sets off straight down, and finds the ring later.
    await swipe(page, at(0.3, 0), at(0.32, -0.6));
    await expect.poll(async () => (await experimentOf(lab)).data.points[6][1]).toBeCloseTo(-0.6, 1);
    await swipe(page, at(0.32, -0.6), at(1, -1));
    await expect(page.getByText("ADALINE now gets a point wrong")).toBeInViewport({ ratio: 1 });
    await expect(lab).toContainText("Changed from the original");

    await swipe(page, at(1, -1), at(1, 0.5), 450);
    await expect.poll(async () => (await experimentOf(lab)).data.points[6][1]).toBeCloseTo(0.5, 1);
    const box = await lab.getByRole("slider").boundingBox();
    const y = box.y + box.height / 2;
    await swipe(page, { x: box.x + box.width - 8, y }, { x: box.x + 2, y });
    await expect.poll(async () => (await state(lab)).iteration).toBe(0);
    await page.touchscreen.tap(box.x + box.width / 4, y);
    await expect.poll(async () => (await state(lab)).iteration).toBeGreaterThan(7);
    expect(await scrolled(page)).toBe(before);

    await button(lab, "Show the original").tap();
    await expect(lab).not.toContainText("Changed from the original");
  });

  test("a swipe that starts on a point or on a slider only scrolls", async ({ page, site }) => {
    for (const [where, figure] of [
      ["adaline", "six"],
      ["neighbourhoods", "follow"],
    ]) {
      await page.goto(`${site.home}${where}.html`);
      const lab = await ready(page.locator(`#figure-${figure}`));
      const before = await experimentOf(lab);
      const onPoint = async () => (await locator(lab))(-0.5, 0.5);
      const onSlider = async () => {
        await lab.getByRole("slider").scrollIntoViewIfNeeded();
        const box = await lab.getByRole("slider").boundingBox();
        return { x: box.x + 60, y: box.y + box.height / 2 };
      };
      for (const start of figure === "six" ? [onPoint, onSlider] : [onSlider]) {
        for (const [across, down] of [
          [0, -100],
          [40, -100],
          [-20, 100],
        ]) {
          const from = await start();
          const top = await scrolled(page);
          await swipe(page, from, { x: from.x + across, y: from.y + down });
          await expect.poll(async () => Math.sign((await scrolled(page)) - top)).toBe(-Math.sign(down));
        }
      }
      expect(await experimentOf(lab)).toEqual(before);
    }
  });

  test("reading the first pages by swipes alone edits and saves nothing", async ({ page, site }) => {
    test.slow();
    const atEnd = () =>
      page.evaluate(() => scrollY + innerHeight > document.documentElement.scrollHeight - 2);
    for (const name of LESSON_PAGES.slice(0, 7)) {
      await page.goto(`${site.home}${name}.html`);
      await page.evaluate(() =>
        document.addEventListener("edit", ({ target }) => (window.edited ??= []).push(target.id)),
      );
      for (let i = 0; !(await atEnd()); i++) {
        const from = { x: 70 + ((i * 37) % 280), y: 780 - ((i * 53) % 330) };
        await swipe(page, from, { x: from.x + ((i % 5) - 2) * 15, y: from.y - 310 });
      }
      await expect(page.locator(".still")).toHaveCount(0);
      expect(await page.evaluate(() => window.edited), name).toBeUndefined();
    }
    await page.goto(`${site.home}saved.html`);
    await expect(page.locator("main")).toContainText("Nothing is saved here.");
  });

  test("after an import the plot is in view", async ({ page, site }) => {
    await page.goto(`${site.home}own-data.html`);
    const lab = await ready(page.locator("#figure-ownData"));
    await lab.getByLabel("Choose a spreadsheet").setInputFiles("tests/files/clean.csv");
    await button(lab, "Use this data").tap();
    await expect(lab.locator("canvas.data")).toBeInViewport({ ratio: 0.95 });
  });
});

for (const width of [320, 390, 1366]) {
  test(`without script every figure has its picture, in the room that it takes live, at ${width} px`, async ({
    browser,
    page,
    site,
  }) => {
    test.slow();
    const viewport = { width, height: 800 };
    const plain = await browser.newPage({ viewport, javaScriptEnabled: false });
    await page.setViewportSize(viewport);
    for (const name of [...LESSON_PAGES, "ru/neighbourhoods", "da/lab"]) {
      await Promise.all([plain, page].map((each) => each.goto(`${site.home}${name}.html`)));
      for (const lab of await plain.locator("neuron-lab").all()) {
        if (name === "digits") await expect(lab.locator("svg.picture:visible").first()).toBeVisible();
        else {
          const picture = await lab
            .locator(".stage .plot svg:visible")
            .first()
            .evaluate((own) => own.outerHTML);
          expect(picture).toMatch(/<text[^>]*>[^<]*\d/);
          // A landscape is green where the data plot has blue points.
          expect(picture).toMatch(/ (stroke|fill)="#087565"| fill="#1c62cc"/i);
        }
      }
      for (const lab of await page.locator("neuron-lab").all()) await ready(lab);
      expect(await heights(page), name).toEqual(await heights(plain));
    }
    await plain.close();
  });
}

test("paper gets a picture of every figure, in light colours, without any scrolling", async ({
  page,
  site,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${site.home}far-point.html`);
  await ready(page.locator("neuron-lab").first());
  const blue = page.locator(`neuron-lab .plot.data .wide [fill="#1c62cc" i]`).last();
  await expect(blue).toHaveCSS("fill", "rgb(112, 169, 255)");
  await page.emulateMedia({ media: "print" });
  await expect(blue).toHaveCSS("fill", "rgb(28, 98, 204)");
  for (const lab of await page.locator("neuron-lab").all())
    expect((await lab.locator(".stage .plot:visible").boundingBox()).height).toBeGreaterThan(200);
});

for (const name of LESSON_PAGES) {
  test(`Tab goes through every figure on ${name}`, async ({ page, site }) => {
    test.slow();
    await page.goto(`${site.home}${name}.html`);
    for (const prediction of await page.locator(".predict").all())
      await prediction.getByRole("button").first().dispatchEvent("click");
    const focus = () =>
      page.evaluate(() => {
        const outer = document.activeElement;
        const inner = outer.shadowRoot?.activeElement;
        return {
          waits: outer.matches(".still"),
          ends: Boolean(outer.closest("footer")),
          plot: inner?.matches(".surface, .small:not(:has(.surface)) .more button") && outer.id,
        };
      });
    const reached = [];
    for (let now = await focus(); !now.ends; now = await focus()) {
      if (now.plot && now.plot !== reached.at(-1)) reached.push(now.plot);
      if (now.waits) await expect.poll(async () => (await focus()).waits).toBe(false);
      else await page.keyboard.press("Tab");
    }
    expect(reached).toEqual(await page.locator("neuron-lab").evaluateAll((all) => all.map(({ id }) => id)));
  });
}

test("the focus stays in the widget when its control goes, and the keys' help hides no point", async ({
  page,
  lab,
}) => {
  await load(lab, { ...sevenPoints, models: [{ kind: "network", hidden: [1] }], view: { panel: "network" } });
  await button(lab, "Remove layer 1").press("Enter");
  await expect(button(lab, "Add a layer")).toBeFocused();

  await load(lab, { ...sevenPoints, view: { panel: "exercise", iteration: 0 } });
  for (const [i, weight] of ["-0.1", "-0.2", "0.2"].entries())
    await lab.getByLabel(`New w${"₀₁₂"[i]}`).fill(weight);
  await button(lab, "Check").press("Enter");
  await button(lab, "Next step").press("Enter");
  await expect(lab.locator(".panel :focus")).toHaveCount(1);

  await button(lab, "Full screen").focus();
  await page.keyboard.press("Tab");
  const plot = await lab.locator("canvas.data").boundingBox();
  const help = await lab.locator(".keys").boundingBox();
  expect(help.y).toBeGreaterThanOrEqual(plot.y + plot.height);
});

for (const viewport of [PHONE.viewport, { width: 1366, height: 768 }]) {
  test(`reload and Back keep the reader's place at ${viewport.width} px`, async ({ page, site }) => {
    await page.setViewportSize(viewport);
    await page.goto(`${site.home}far-point.html`);
    await page.locator(".predict button").first().click();
    await ready(page.locator("#figure-seven"));
    const heading = page.locator("main h2");
    await heading.evaluate((own) => scrollBy(0, own.getBoundingClientRect().top - 200));
    const stays = async () => {
      await expect(page.locator(".answered")).toHaveCount(1);
      await expect.poll(async () => Math.abs((await heading.boundingBox()).y - 200)).toBeLessThan(3);
    };
    await page.waitForTimeout(500);
    await page.reload();
    await stays();
    await page.goto(`${site.home}teachers.html`);
    await page.goBack();
    await stays();
    await page.getByRole("link", { name: "RU", exact: true }).click();
    await expect(page.locator("h1")).toHaveText("Далёкая точка");
  });
}

/** Whether the fonts that these elements are set in came with the page. */
async function shippedFonts(page, selector) {
  await page.evaluate(() => document.fonts.ready);
  const device = await page.context().newCDPSession(page);
  await Promise.all(["DOM.enable", "CSS.enable"].map((command) => device.send(command)));
  const { root } = await device.send("DOM.getDocument");
  const { nodeIds } = await device.send("DOM.querySelectorAll", {
    nodeId: root.nodeId,
    selector,
  });
  const used = await Promise.all(
    nodeIds.map((nodeId) => device.send("CSS.getPlatformFontsForNode", { nodeId })),
  );
  return [...new Set(used.flatMap(({ fonts }) => fonts.map((font) => font.isCustomFont)))];
}

test("text in every language is set in the face that ships, and so are the plots", async ({ page, site }) => {
  for (const address of ["da/index", "ru/index", "da/descent", "ru/teachers"]) {
    await page.goto(`${site.home}${address}.html`);
    expect(
      await shippedFonts(page, ":is(h1, h2, p, li, a, em, strong, td):not(neuron-lab *)"),
      address,
    ).toEqual([true]);
  }
  await page.goto(`${site.home}lab.html`);
  const plot = (await ready(page.locator("neuron-lab"))).locator("canvas.data");
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
      window.plotFont = this.font;
      fillText.apply(this, given);
    };
  });
  await button(page, "Ring").click();
  await expect.poll(() => plot.evaluate(() => window.plotFont)).toContain("Neuron Lab Text");
});

test("formulas are set in the maths font that ships, whose signs stretch", async ({ page, site }) => {
  await page.goto(`${site.home}descent.html`);
  expect(await shippedFonts(page, "mi, mo, mn")).toEqual([true]);
  const height = async (sum) => (await page.locator(sum, { hasText: "∑" }).first().boundingBox()).height;
  expect(await height(".display mo")).toBeGreaterThan(1.2 * (await height("p math mo")));
});
