// What a reader sees until the program has arrived.
import { expect, test } from "./support/lab";

/** Holds some files back until the function that it returns is called. */
async function hold(page, files) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(files, (route) => released.then(() => route.continue()));
  return release;
}

test("a still says that it is loading before any script has run, and answers a press", async ({
  page,
  site,
}) => {
  const release = await hold(page, "**/*.js");
  await page.goto(`${site.home}da/index.html`, { waitUntil: "commit" });
  const lab = page.locator("#figure-opening");
  await expect(lab.getByText("Indlæser…")).toBeInViewport();
  await expect(lab.getByText("Prøv igen")).toBeHidden();
  await lab.locator(".still").click({ position: { x: 200, y: 250 } });
  await expect(lab.getByText("Prøv igen")).toBeInViewport();
  release();
  await expect(lab.getByRole("button", { name: "Mere" })).toBeVisible();
  await expect(lab.getByText("Indlæser…")).toHaveCount(0);
});

test("a still says so until the program is there, and no longer once that has failed", async ({
  page,
  site,
}) => {
  const release = await hold(page, "**/lab-*.wasm");
  await page.goto(`${site.home}lab.html`);
  await expect(page.getByText("Loading…")).toBeInViewport();
  release();
  await expect(page.locator("canvas.data")).toBeVisible();
  await expect(page.getByText("Loading…")).toHaveCount(0);

  await page.route("**/lab-*.wasm", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert").first()).toBeVisible();
  await expect(page.getByText("Loading…")).toBeHidden();
});

test("saved work takes the place of the opening's still", async ({ page, site, context }) => {
  await page.goto(site.home);
  const first = page.locator("#figure-opening");
  await first.getByRole("button", { name: "More" }).click();
  await first.getByRole("button", { name: "Set up" }).click();
  await first.getByRole("combobox", { name: "Add a model" }).selectOption({ label: "Network" });
  await expect(first.locator(".chip")).toHaveCount(3);
  await expect(first).toContainText("Changed from the original");
  await page.goto(`${site.home}saved.html`);
  await expect(page.getByText("7 points")).toBeVisible();
  await page.close();

  const again = await context.newPage();
  await again.goto(site.home);
  const lab = again.locator("#figure-opening");
  await expect(lab.getByText("Changed from the original")).toBeVisible();
  await expect.poll(() => lab.evaluate((own) => own.finalState.models.length)).toBe(3);
  await expect(lab.getByRole("alert")).toHaveCount(0);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("a still does not claim to be loading", async ({ page, site }) => {
    await page.goto(`${site.home}lab.html`);
    await expect(page.locator(".still")).toBeVisible();
    await expect(page.getByText("Loading…")).toBeHidden();
  });

  test("the offline file says how to open it", async ({ page, site }) => {
    await page.goto(`${site.home}da/neuron-lab-offline.html`);
    await expect(page.locator("noscript p")).toBeInViewport();
    expect(await page.locator("noscript p").textContent()).toContain("Åbn den i en browser");
  });
});
