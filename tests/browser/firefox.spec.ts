import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expectSameBits } from "./support/bits";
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
  await press(lab, "More");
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
  const url = await link();
  const shared = await state(lab);
  const { data, models } = await experimentOf(lab);
  expect(shared.iteration).toBe(3);

  await page.goto(url);
  for (const opened of [await open(firefox, url), await ready(page.locator("neuron-lab"))]) {
    expect(await experimentOf(opened)).toMatchObject({ data, models });
    await expect.poll(() => state(opened)).toEqual(shared);
  }
});

test("Firefox computes the same bits as Chromium", async ({ firefox, lab, site }) => {
  const other = await openAlone(firefox, site);
  expect(await firefox.evaluate(() => navigator.userAgent)).toContain("Firefox/");
  await expectSameBits(lab, other);
});
