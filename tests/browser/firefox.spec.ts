import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { asLocator, firstLab, inside, press, test, texts } from "./support/firefox";
import { drag, expect, experimentOf, hostPage, locator, ready, state } from "./support/lab";
import { expectReferenceCases } from "./support/reference";

const files = JSON.parse(readFileSync("tests/files/expected.json", "utf8"));

async function open(firefox, url) {
  await firefox.goto(url);
  return firstLab(firefox);
}

const openAlone = (firefox, site) =>
  open(firefox, site.add(hostPage(site.home, "<neuron-lab></neuron-lab>")));

async function walk(firefox, lab) {
  const adaline = async () => (await texts(lab, "button")()).find((text) => text.startsWith("ADALINE"));
  await expect.poll(adaline).toContain("0 wrong");
  const slider = await inside(lab, "input[type=range]");
  await slider.press("Home");
  for (const way of ["forward", "forward", "back"]) await press(lab, `One step ${way}`);
  await expect.poll(async () => (await state(lab)).iteration).toBe(1);
  await slider.press("End");

  const at = await locator(await asLocator(lab));
  await drag(firefox, at(0.3, 0), at(1, -1));
  await expect.poll(adaline).toContain("E = 2.00");
  await expect.poll(adaline).toContain("1 wrong");

  await press(lab, "Sigmoid.*");
  await press(lab, "Numbers");
  await expect
    .poll(texts(lab, "tbody tr td:nth-child(5)"))
    .toEqual(["1.00", "0.90", "0.96", "0.03", "0.10", "0.00", "0.00"]);
}

async function importThroughPicker(lab) {
  await press(lab, "Set up");
  await press(lab, "Data");
  const picker = await inside(lab, ".drop input[type=file]");
  await picker.uploadFile(resolve("tests/files/danish-excel.csv"));
  await press(lab, "Use this data");
  await expect
    .poll(async () => (await experimentOf(lab)).data.points)
    .toEqual(files["danish-excel.csv"].points);
}

test("in Firefox a pupil steps, drags the far point in, reads 2.00, switches model and reads 0.90", async ({
  firefox,
  site,
}) => {
  await walk(firefox, await open(firefox, site.home));
});

test("in Firefox the offline file does the same from disk, and imports a file", async ({ firefox }) => {
  const offline = pathToFileURL("dist/neuron-lab-offline.html").href;
  await walk(firefox, await open(firefox, offline));
  await firefox.goto("about:blank");
  await importThroughPicker(await open(firefox, `${offline}#/en/lab`));
});

test("in Firefox every reference case holds", async ({ firefox, site }) => {
  await expectReferenceCases(await openAlone(firefox, site));
});

test("in Firefox imported data travels by link to Firefox and to Chromium", async ({
  firefox,
  page,
  site,
}) => {
  const lab = await openAlone(firefox, site);
  await importThroughPicker(lab);
  await lab.evaluate((own) => own.seek(3));
  await press(lab, "Share");
  const link = () => lab.evaluate((own) => own.shadowRoot.querySelector(".copy textarea")?.value ?? "");
  await expect.poll(link).toContain("#v1=");
  const [url, shared, { data, models }] = [await link(), await state(lab), await experimentOf(lab)];
  expect(shared.iteration).toBe(3);

  await page.goto(url);
  for (const opened of [await open(firefox, url), await ready(page.locator("neuron-lab"))]) {
    expect(await experimentOf(opened)).toMatchObject({ data, models });
    await expect.poll(() => state(opened)).toEqual(shared);
  }
});

test("Firefox computes the same bits as Chromium", async ({ firefox, lab, site }) => {
  const network = { kind: "network", hidden: [8], seed: 3, maxIterations: 200 };
  const models = {
    perceptron: { kind: "perceptron", maxIterations: 500 },
    ADALINE: { kind: "adaline" },
    sigmoid: { kind: "sigmoid", maxIterations: 2000 },
    "cross-entropy": { kind: "sigmoid", loss: "cross-entropy", maxIterations: 2000 },
    "plain network": { ...network, hidden: [8, 5] },
    "mini-batches": { ...network, batchSize: 7, optimiser: "sgd", activation: "relu" },
    "certified balls": { ...network, neighbourhood: { shape: "ball", epsilon: "max", method: "certified" } },
    "certified boxes": { ...network, neighbourhood: { shape: "box", epsilon: 0.05, method: "certified" } },
    "the paper's balls": { ...network, neighbourhood: { shape: "ball", epsilon: "max", method: "paper" } },
  };
  const data = { generate: { pattern: "moons", size: 40, noise: 0.05, seed: 1 } };
  const bitsOfRun = async (own, experiment) => {
    const bits = (_, value) =>
      typeof value === "number" ? new BigUint64Array(Float64Array.of(value).buffer)[0].toString(16) : value;
    await own.load(experiment);
    const last = own.state;
    await own.seek(last.models[0].iterations / 2);
    return { iterations: last.models[0].iterations, bits: JSON.stringify([last, own.state], bits, 1) };
  };

  const other = await openAlone(firefox, site);
  expect(await firefox.evaluate(() => navigator.userAgent)).toContain("Firefox/");
  const seen = new Set();
  for (const [name, model] of Object.entries(models)) {
    const experiment = { version: 1, data, models: [model] };
    const [here, there] = await Promise.all([lab, other].map((each) => each.evaluate(bitsOfRun, experiment)));
    expect(here.iterations, name).toBeGreaterThan(1);
    expect(there, name).toEqual(here);
    seen.add(here.bits);
  }
  expect(seen.size).toBe(Object.keys(models).length);
});
