// What earlier releases saved opens whole. The files in tests/saved were written by those releases.
import { readFileSync, readdirSync } from "node:fs";
import { asFile, asPage, linkTo, marksOn, saved as savedFile } from "./support/homework";
import { button, expect, experimentOf, hostPage, ready, state, test } from "./support/lab";

/** A better search may prove another size for the same weights. */
const PROVED = ["certified", "shown", "share"];

/** An experiment of version 1, as docs/experiment-format.md says that it is read. */
function migrated(experiment) {
  const isLimited = (model) => model.kind !== "network" && model.maxIterations === 50_000;
  const models = experiment.models.map((model) =>
    isLimited(model) ? { tolerance: "auto", ...model } : model,
  );
  return { ...experiment, version: 2, models };
}

/** What a saved run is promised to keep. */
function toNineDigits(saved) {
  if (typeof saved === "number")
    return expect.closeTo(saved, 9 - Math.ceil(Math.log10(Math.max(Math.abs(saved), 1e-3))));
  if (Array.isArray(saved)) return saved.map(toNineDigits);
  if (!saved || typeof saved !== "object") return saved;
  return Object.fromEntries(Object.entries(saved).map(([key, value]) => [key, toNineDigits(value)]));
}

for (const name of readdirSync("tests/saved").filter((file) => file.endsWith(".link"))) {
  test(`what was saved as ${name} still opens whole, as a link and as a file`, async ({ page, site }) => {
    const read = (ending) => readFileSync(`tests/saved/${name.replace(".link", ending)}`, "utf8").trim();
    const lab = page.locator("neuron-lab");
    const saved = JSON.parse(read(".json"));
    const results = JSON.parse(read(".result.json"), (key, value) =>
      ["evaluation", ...PROVED].includes(key) ? undefined : value,
    );
    // This run fell short of its size, and a further attempt now ends on better weights.
    if (name === "v1-five-features.link") results[5] = { misclassified: 0 };
    for (const address of [
      `${site.home}embed.html${read(".link")}`,
      site.add(hostPage(site.home, `<neuron-lab src="${site.add(read(".json"))}"></neuron-lab>`)),
    ]) {
      await page.goto(address);
      const opened = await experimentOf(await ready(lab));
      expect(opened).toEqual({ ...migrated(saved), data: { points: expect.any(Array), ...saved.data } });
      const { models } = await state(lab);
      expect(models).toMatchObject(toNineDigits(results));
      for (const [index, { epsilon = {} }] of JSON.parse(read(".result.json")).entries())
        for (const key of PROVED.filter((each) => epsilon?.[each]))
          expect(models[index].epsilon[key]).toBeGreaterThanOrEqual(0.99 * epsilon[key]);
    }
  });
}

/** Fills the database as a release left it, and checks the figures and ticks that it then showed. */
async function reopen(page, site, browser) {
  await page.goto(site.add("<title>Blank</title>"));
  await page.evaluate(
    ({ database, store, entries }) =>
      new Promise((resolve) => {
        const opening = indexedDB.open(database);
        opening.addEventListener("upgradeneeded", () => {
          const drafts = opening.result.createObjectStore(store);
          for (const [key, value] of entries) drafts.put(value, key);
        });
        opening.addEventListener("success", () => resolve(opening.result.close()));
      }),
    browser,
  );
  for (const { address, id, experiment, weights } of browser.shown) {
    await page.goto("about:blank");
    await page.goto(site.home + address + (address.startsWith("lab") ? "" : `#${id}`));
    await page.locator(`#${id}`).waitFor();
    const lab = await ready(page.locator(`#${id}`));
    await expect.poll(() => experimentOf(lab)).toEqual(migrated(experiment));
    await expect
      .poll(async () => (await state(lab)).models.map((model) => model.weights))
      .toEqual(toNineDigits(weights));
  }
  await page.goto(`${site.home}descent.html`);
  await expect(page.locator("[data-challenge=diverge]")).toHaveClass(/solved/);
  await expect(page.locator("[data-challenge=hurry]")).not.toHaveClass(/solved/);
}

test("drafts and ticks that version 1 left in the browser are all there", ({ page, site }) =>
  reopen(page, site, savedFile("v1.browser.json")));

test("work, names, predictions, answers and marks that version 2 left in the browser are all there", async ({
  page,
  site,
}) => {
  const browser = savedFile("v2.browser.json");
  await reopen(page, site, browser);
  await page.goto(`${site.home}perceptron.html`);
  await expect(page.locator(".predict button").first()).toHaveAttribute("aria-pressed", "true");

  await page.goto(`${site.home}lab.html`);
  const lab = await ready(page.locator("neuron-lab"));
  await button(lab, "Saved work").click();
  await expect(lab.locator(".saved-list input").first()).toHaveAttribute("placeholder", "For Monday");
  await expect(lab.locator(".saved-list input").last()).toHaveValue("Breakfast survey");

  await page.goto(`${site.home}teachers.html`);
  expect(await marksOn(page, 4)).toEqual(browser.marks);
  await page.goto(await linkTo(site, savedFile("v1.class.json").assignment));
  await expect(page.locator(".head .name")).toContainText("Pupil D");
  await page.getByRole("button", { name: /^Question 7:/ }).click();
  await expect(page.getByLabel("Your answer")).toHaveValue("Pupil D thinks that the steps overshoot.");
});

test("a class with numbers of their own gets the marks that version 1 gave it", async ({ page, site }) => {
  const { assignment, handIns, marks } = savedFile("v1.class.json");
  const files = handIns.map((handIn, i) => asFile(`${i}.json`, handIn));
  await page.goto(`${site.home}teachers.html`);
  await page.getByLabel("Choose the files").setInputFiles([...files, asPage(assignment)]);
  expect(await marksOn(page, files.length)).toEqual(marks);
});
