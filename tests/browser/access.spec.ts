import { violations } from "./support/wcag";
import { PAGES } from "../../www/build/course";
import { PANELS, presets } from "./support/presets";
import { PICTURE_PANELS, bars, button, expect, load, ready, test } from "./support/lab";

async function openWhole(page, address) {
  await page.goto(address);
  for (const lab of await page.locator("neuron-lab").all()) await ready(lab);
  for (const prediction of await page.locator(".predict").all())
    await prediction.getByRole("button").first().click();
  // Anywhere else, a plot may lie over part of whatever is passing under it.
  await page.evaluate(() => scrollTo(0, 0));
}

/** The page, each widget and each formula must fit its own width. Only tables scroll, inside a frame. */
function overflowing(page) {
  return page
    .locator("html, .lab, .main, .panel, .display, .transport, .tiles div")
    .evaluateAll((boxes) =>
      boxes
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => `${box.className}: ${box.textContent.replace(/\s+/g, " ").slice(0, 80)}`),
    );
}

for (const name of PAGES) {
  for (const colorScheme of ["light", "dark"]) {
    test(`${name} has no WCAG violation in ${colorScheme}`, async ({ page, site }) => {
      await page.emulateMedia({ colorScheme });
      await openWhole(page, `${site.home}${name}.html`);
      expect(await violations(page)).toEqual([]);
    });
  }
}

/** DejaVu and Verdana are the widest system fonts in common use. */
function useWideFonts() {
  const fonts = `--sans: "DejaVu Sans", Verdana !important`;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:root, .lab { ${fonts} }`);
  document.adoptedStyleSheets = [sheet];
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    queueMicrotask(() => root.adoptedStyleSheets.push(sheet));
    return root;
  };
}

test.describe("at 320 px with a wide font", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true });
  test.beforeEach(({ page }) => page.addInitScript(useWideFonts));

  for (const [folder, lang, colorScheme] of [
    ["", "en", "light"],
    ["da/", "da", "dark"],
    ["ru/", "ru", "light"],
  ]) {
    test(`no page scrolls sideways or breaks WCAG in ${lang}`, async ({ page, site }) => {
      test.setTimeout(600_000);
      await page.emulateMedia({ colorScheme });
      for (const name of PAGES) {
        await page.goto(`${site.home}${folder}${name}.html`);
        expect(await overflowing(page), `${name}, before its figures start`).toEqual([]);
        await openWhole(page, `${site.home}${folder}${name}.html`);
        expect([await overflowing(page), await violations(page)], name).toEqual([[], []]);
      }
    });

    test(`every panel fits and meets WCAG in ${lang}`, async ({ page, site }) => {
      await page.emulateMedia({ colorScheme });
      await page.goto(`${site.home}${folder}lab.html`);
      const lab = await ready(page.locator("neuron-lab"));
      const network = {
        ...presets.xor,
        models: [
          { kind: "network", hidden: [2], neighbourhood: { shape: "box", epsilon: 0.2, method: "paper" } },
        ],
      };
      for (const panel of PANELS) {
        const forNetworks = [
          "network",
          "activation",
          "warp",
          "neighbourhoods",
          "follow",
          "fewest",
          "rare",
          "sweep",
        ].includes(panel);
        await load(lab, {
          ...(PICTURE_PANELS.includes(panel) ? bars : forNetworks ? network : presets.outlier),
          view: { panel, model: 1, point: 1, iteration: 5 },
        });
        await expect(lab.locator(".panel")).not.toBeEmpty();
        await expect(lab.getByRole("progressbar")).toHaveCount(0);
        await lab.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
        expect([await overflowing(page), await violations(page)], panel).toEqual([[], []]);
      }
      await load(lab, { ...bars, view: { panel: "fool", point: 0, retouched: Array(9).fill(0.5) } });
      await expect(lab.locator(".retouch button")).toHaveCount(9);
      expect([await overflowing(page), await violations(page)], "fooling by hand").toEqual([[], []]);
    });

    test(`so do the panels for many classes and for a number in ${lang}`, async ({ page, site }) => {
      test.slow();
      await page.emulateMedia({ colorScheme });
      await page.goto(`${site.home}${folder}lab.html`);
      const lab = await ready(page.locator("neuron-lab"));
      const twenty = {
        task: "classes",
        points: Array.from({ length: 60 }, (_, i) => [i % 5, i % 4, i % 20]),
      };
      const cases = [
        [
          { version: 1, data: twenty, models: [{ kind: "softmax", maxIterations: 50 }] },
          ["table", "arithmetic", "predict", "evaluation", "data"],
        ],
        [presets.overfitting, ["sweep", "settings", "arithmetic", "table"]],
        [presets.backpropagation, ["network", "exercise", "settings"]],
      ];
      for (const [experiment, panels] of cases) {
        for (const panel of panels) {
          await load(lab, { ...experiment, view: { panel, point: 1, iteration: 5 } });
          await expect(lab.locator(".panel")).not.toBeEmpty();
          await expect(lab.getByRole("progressbar")).toHaveCount(0);
          await lab.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
          expect([await overflowing(page), await violations(page)], panel).toEqual([[], []]);
        }
      }
    });
  }
});

for (const viewport of [
  { width: 390, height: 844 },
  { width: 1366, height: 768 },
]) {
  test(`plot and slider are on the first screen at ${viewport.width}×${viewport.height}`, async ({
    page,
    site,
  }) => {
    await page.setViewportSize(viewport);
    for (const path of ["index", "lab", "da/index", "ru/index"]) {
      await page.goto(`${site.home}${path}.html`);
      const lab = page.locator("neuron-lab").first();
      for (const part of [lab.locator("canvas.data"), lab.locator(".transport").getByRole("slider")])
        await expect(part, path).toBeInViewport({ ratio: 1 });
    }
  });
}

test("the summary is silent during play and speaks afterwards, and each plot has a table", async ({
  page,
  lab,
}) => {
  const summary = lab.locator("p[role=status]");
  await button(lab, "Play").click();
  await page.waitForTimeout(1500);
  await expect(summary).toBeEmpty();
  await button(lab, "Pause").click();
  await expect(summary).toContainText(/ADALINE, iteration \d+: loss/);

  await button(lab, "Explore").click();
  await expect(lab.locator("canvas")).toHaveCount(3);
  for (const more of await lab.getByRole("button", { name: "numbers and download" }).all())
    await more.click();
  await expect(lab.getByRole("table")).toHaveCount(3);
});

test("the keyboard reaches every control, and forced colours keep the plot", async ({ page, lab }) => {
  await page.emulateMedia({ forcedColors: "active", colorScheme: "dark" });
  const all = lab.locator("button, input, select, [tabindex]");
  const controls = await all.filter({ visible: true }).count();
  // The full-screen button has one place for narrow widgets and one for wide ones.
  await expect(all.filter({ visible: false })).toHaveAttribute("aria-label", "Full screen");
  const reached = new Set();
  for (let i = 0; i < controls; i++) {
    await page.keyboard.press("Tab");
    reached.add(
      await lab.evaluate((own) =>
        [...own.shadowRoot.querySelectorAll("*")].indexOf(own.shadowRoot.activeElement),
      ),
    );
  }
  expect([reached.size, reached.has(-1)]).toEqual([controls, false]);
  await expect
    .poll(() =>
      lab.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]),
    )
    .toBeLessThan(40);
});
