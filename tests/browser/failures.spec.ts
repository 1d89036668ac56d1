// A failed download or an old browser is explained, and can be tried again.
import { PANELS, presets } from "./support/presets";
import {
  PHONE,
  PICTURE_PANELS,
  bars,
  button,
  expect,
  load,
  openPanel,
  openShare,
  ready,
  state,
  test,
} from "./support/lab";

test("with the network cut, every figure, panel and language still works", async ({
  page,
  context,
  site,
}) => {
  await page.goto(`${site.home}hidden-layers.html`);
  await ready(page.locator("neuron-lab").first());
  await context.setOffline(true);
  const lab = await ready(page.locator("neuron-lab").last());
  await button(lab, "More").click();
  const models = [
    { kind: "network", maxIterations: 20, neighbourhood: { epsilon: 0.1 } },
    { kind: "sigmoid" },
  ];
  for (const panel of PANELS) {
    const model = Number(["neuron", "landscape", "sigmoid", "loss", "exercise"].includes(panel));
    await load(lab, {
      ...(PICTURE_PANELS.includes(panel) ? bars : presets.xor),
      models,
      view: { panel, model, lang: "ru" },
    });
    await expect(lab.locator(".panel")).toContainText(/[а-я]{4}/);
  }
});

test("an import that needs the network says so, and can be tried again", async ({ context, lab }) => {
  await openPanel(lab, "Set up", "Data");
  await context.setOffline(true);
  await lab.getByLabel("Choose a spreadsheet").setInputFiles("tests/files/clean.csv");
  await expect(lab).toContainText("could not be downloaded");
  await context.setOffline(false);
  await button(lab, "Try again").click();
  await expect(lab).toContainText("6 rows were found");
});

const FAILURES = {
  "a cut": [(route) => route.abort(), "Check that you are online"],
  "a login page": [
    (route) => route.fulfill({ contentType: "text/html", body: "<h1>Log in</h1>" }),
    "logged in to the network",
  ],
  "a new deployment": [(route) => route.fulfill({ status: 404 }), "Reload the page"],
};

for (const [name, [answer, message]] of Object.entries(FAILURES)) {
  test(`after ${name} in place of the core, the picture stays and the figure can be started`, async ({
    page,
    site,
  }) => {
    await page.route("**/*.wasm", answer);
    await page.goto(site.home);
    const lab = page.locator("neuron-lab").first();
    await expect(lab.getByRole("alert")).toContainText(message);
    await expect(lab.locator(".still .plot.data")).toBeVisible();
    await page.unrouteAll();
    await button(lab, "Try again").click();
    expect((await state(await ready(lab))).models).toHaveLength(2);
  });
}

test("a figure starts by itself when the network is back", async ({ page, site }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(`${site.home}lab.html`);
  await expect(page.getByRole("alert")).toBeVisible();
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(await ready(page.locator("neuron-lab"))).toContainText("0 wrong");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a failure far down a panel is in view, and a login page is never saved as the script", async ({
    page,
    lab,
  }) => {
    await page.route("**/*standalone.js", FAILURES["a login page"][0]);
    await openShare(lab);
    await button(lab, "Save as a web page").click();
    await expect(lab.getByRole("alert")).toBeInViewport({ ratio: 1 });
    await page.unrouteAll();
    await Promise.all([page.waitForEvent("download"), button(lab, "Try again").click()]);
    await expect(lab.getByRole("alert")).toHaveCount(0);
  });
});

const OLD_BROWSERS = {
  "constructed style sheets": () => (window.CSSStyleSheet = () => {}),
  "Array.with": () => delete Array.prototype.with,
  DecompressionStream: () => delete window.DecompressionStream,
};

for (const [name, age] of Object.entries(OLD_BROWSERS)) {
  test(`a browser without ${name} gets the pictures, and the versions that work`, async ({ page, site }) => {
    await page.addInitScript(age);
    await page.goto(`${site.home}da/far-point.html`);
    const lab = page.locator("#figure-seven");
    await expect(lab.getByRole("alert")).toContainText(/for gammel.*Safari 16\.4/);
    await expect(lab.locator(".plot.data")).toBeVisible();
  });
}

test("Stop ends the largest job there is", async ({ lab }) => {
  test.slow();
  const loading = load(lab, {
    version: 1,
    data: { generate: { pattern: "moons", size: 100_000, noise: 0.02 } },
    models: [{ kind: "network", hidden: Array(6).fill(64), neighbourhood: {} }],
  });
  await expect
    .poll(() => lab.getByRole("progressbar").evaluate((bar) => bar.value), { timeout: 60_000 })
    .toBeGreaterThan(0.19);
  await lab.page().waitForTimeout(8000);
  await button(lab, "Stop").click();
  await loading;
  await expect(lab).toContainText("You stopped training early");
});

test("an experiment that overtakes Share, or is nested without end, is no crash", async ({ lab }) => {
  const outcome = await lab.evaluate(async (own) => {
    const data = {
      points: [
        [0, 0, 1],
        [1, 1, -1],
        [0, 1, 1],
      ],
    };
    const models = [{ kind: "adaline" }, { kind: "sigmoid" }];
    await own.load({ version: 2, data, models, view: { panel: "share" } });
    await own.load({ version: 2, data, models: [models[0]], view: { panel: "curves" } });
    await new Promise((done) => setTimeout(done, 300));
    await own.seek(1);
    const title = JSON.parse("[".repeat(50_000) + "]".repeat(50_000));
    return own.load({ version: 2, data, models, title }).catch((error) => error.reason.code);
  });
  expect(outcome).toBe("notJson");
  await expect(lab.getByRole("alert")).toHaveCount(0);
});
