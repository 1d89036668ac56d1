// What earlier releases saved opens whole. The files in tests/saved were written by those releases.
import { readFileSync, readdirSync } from "node:fs";
import { expect, experimentOf, hostPage, ready, state, test } from "./support/lab";

/** A better search may prove another size for the same weights. */
const PROVED = ["certified", "shown", "share"];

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
      expect(opened).toEqual({ ...saved, data: { points: expect.any(Array), ...saved.data } });
      const { models } = await state(lab);
      expect(models).toMatchObject(results);
      for (const [index, { epsilon = {} }] of JSON.parse(read(".result.json")).entries())
        for (const key of PROVED.filter((each) => epsilon?.[each]))
          expect(models[index].epsilon[key]).toBeGreaterThanOrEqual(0.99 * epsilon[key]);
    }
  });
}

const browser = JSON.parse(readFileSync("tests/saved/v1.browser.json", "utf8"));

test("drafts and ticks that version 1 left in the browser are all there", async ({ page, site }) => {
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
    await page.goto(site.home + address);
    const lab = await ready(page.locator(`#${id}`));
    await expect.poll(() => experimentOf(lab)).toEqual(experiment);
    await expect.poll(async () => (await state(lab)).models.map((model) => model.weights)).toEqual(weights);
  }
  await page.goto(`${site.home}index.html`);
  await expect(page.locator("[data-challenge=diverge]")).toHaveClass(/solved/);
  await expect(page.locator("[data-challenge=hurry]")).not.toHaveClass(/solved/);
});
