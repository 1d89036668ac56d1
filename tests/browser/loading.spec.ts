// The opening figure starts on the small program, and the whole one takes over.
import { expect, test } from "./support/lab";

/** Holds the whole program back until the function that it returns is called. */
async function holdWholeProgram(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/lab-*.wasm", (route) => released.then(() => route.continue()));
  return release;
}

async function opening(page, address) {
  await page.goto(address);
  const lab = page.locator("#figure-opening");
  await expect(lab.locator("canvas.data")).toBeVisible();
  await expect(lab.locator(".still")).toHaveCount(0);
  return lab;
}

const weights = (lab) => lab.evaluate((own) => own.finalState.models.map((model) => model.weights));

test("the opening can be used before the whole program arrives, and keeps its digits afterwards", async ({
  page,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const release = await holdWholeProgram(page);
  const lab = await opening(page, site.home);
  const before = await weights(lab);
  await lab.locator(".surface").focus();
  for (const key of ["n", "ArrowRight"]) await page.keyboard.press(key);
  await expect.poll(() => weights(lab)).not.toEqual(before);
  const moved = await weights(lab);

  await lab.getByRole("button", { name: "Numbers", exact: true }).click();
  await expect(lab.locator(".panel")).toContainText("Loading");
  await lab.getByRole("slider").press("Home");
  release();
  await expect(lab.locator(".panel table")).toBeVisible();
  await expect(lab.getByRole("slider")).toBeFocused();
  expect(await lab.evaluate((own) => own.state.iteration)).toBe(0);
  expect(await weights(lab)).toEqual(moved);
  await lab.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => weights(lab)).toEqual(before);
});

test("the introduction plays on while the whole program takes over", async ({ page, site }) => {
  const release = await holdWholeProgram(page);
  const lab = await opening(page, site.home);
  await expect(lab.getByRole("button", { name: "Pause" })).toBeVisible();
  const watching = lab.evaluate(async (own) => {
    const seen = [];
    while (own.shadowRoot.querySelector("[aria-label=Pause]")) {
      seen.push(own.state.iteration);
      await new Promise(requestAnimationFrame);
    }
    return seen;
  });
  release();
  const seen = await watching;
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(new Set(seen).size).toBeGreaterThan(3);
});

test("saved work that the starter cannot train waits for the whole program", async ({
  page,
  site,
  context,
}) => {
  const first = await opening(page, site.home);
  await first.getByRole("button", { name: "Set up" }).click();
  await first.getByRole("combobox", { name: "Add a model" }).selectOption({ label: "Network" });
  await expect(first.locator(".chip")).toHaveCount(3);
  await expect(first).toContainText("Changed from the original");
  await page.goto(`${site.home}saved.html`);
  await expect(page.getByText("7 points")).toBeVisible();
  await page.close();

  const again = await context.newPage();
  const release = await holdWholeProgram(again);
  const asked = again.waitForRequest("**/lab-*.wasm");
  await again.goto(site.home);
  await asked;
  release();
  const lab = again.locator("#figure-opening");
  await expect(lab.locator(".chip")).toHaveCount(3);
  await expect.poll(async () => (await weights(lab)).length).toBe(3);
  await expect(lab.getByRole("alert")).toHaveCount(0);
});

test("without the starter the opening waits for the whole program, in the page's language", async ({
  page,
  site,
}) => {
  await page.route("**/starter-*.wasm", (route) => route.abort());
  const lab = await opening(page, `${site.home}da/index.html`);
  await expect(lab.getByRole("button", { name: "Fortryd" })).toBeVisible();
});

test("a reader who arrives further down does not fetch the starter, and stills in files are fetched for printing", async ({
  page,
  site,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`${site.home}#figure-neuron`);
  await expect(page.locator("#figure-neuron canvas.data")).toBeVisible();
  const far = page.locator("#figure-surfaces img");
  await expect.poll(() => far.evaluate((picture) => picture.naturalWidth)).toBeGreaterThan(0);
  expect(asked.filter((url) => url.includes("starter"))).toEqual([]);
});

test("a still says that its figure is loading, for as long as the reader has to wait", async ({
  page,
  site,
}) => {
  const release = await holdWholeProgram(page);
  await page.goto(`${site.home}lab.html`);
  await expect(page.getByText("Loading…")).toBeInViewport();
  release();
  await expect(page.locator("canvas.data")).toBeVisible();
  await expect(page.getByText("Loading…")).toHaveCount(0);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the offline file says how to open it", async ({ page, site }) => {
    await page.goto(`${site.home}da/neuron-lab-offline.html`);
    await expect(page.locator("noscript p")).toBeInViewport();
    expect(await page.locator("noscript p").textContent()).toContain("Åbn den i en browser");
  });
});
