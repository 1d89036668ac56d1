import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server";

export { expect };

export const reference = JSON.parse(readFileSync("tests/reference/single-neuron.json", "utf8"));
export const moreTasks = JSON.parse(readFileSync("tests/reference/more-tasks.json", "utf8"));
export const sevenPoints = { ...reference["adaline, seven points"].experiment, version: 2 };

export function hostPage(home, body, head = "") {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Notes</title>
    ${head}<script type="module" src="${home}neuron-lab.js"></script><main>${body}</main></html>`;
}

export const test = base.extend({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  /** An error that a host causes by itself. */
  hostError: ["no error is expected", { option: true }],
  /** Every test also fails on an uncaught error, or on a request that leaves this machine. */
  page: async ({ page, hostError }, use) => {
    const faults = [];
    page.on("pageerror", (error) => error.message.includes(hostError) || faults.push(error.message));
    page.on(
      "request",
      (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
  /** One widget in a 720 px column of someone's notes. */
  lab: async ({ page, site }, use) => {
    await page.goto(site.add(hostPage(site.home, `<neuron-lab style="max-width:720px"></neuron-lab>`)));
    await use(await ready(page.locator("neuron-lab")));
  },
});

/** Goes to a widget as a link to it would, and waits until it shows its models at rest. */
export async function ready(lab) {
  await lab.evaluate((own) => own.removeAttribute("concealed"));
  await lab.scrollIntoViewIfNeeded();
  await lab.locator(".frame.live .stage").waitFor();
  await expect(lab.locator(".still")).toHaveCount(0);
  await expect
    .poll(() => lab.evaluate((own) => own.state.models.length === own.experiment.models.length))
    .toBe(true);
  const isAtRest = (own) =>
    !own.hasAttribute("autoplay") ||
    own.experiment.view.iteration !== undefined ||
    own.state.iteration === own.state.iterations;
  await expect.poll(() => lab.evaluate(isAtRest)).toBe(true);
  return lab;
}

export const load = (lab, experiment) => lab.evaluate((own, given) => own.load(given), experiment);
export const state = (lab) => lab.evaluate((own) => own.state);
export const experimentOf = (lab) => lab.evaluate((own) => own.experiment);
export const button = (lab, name) => lab.getByRole("button", { name, exact: true });

/** Opens the whole lab on a lesson's figure, for as long as `use` lasts. */
export async function inWholeLab(lab, use) {
  await button(await ready(lab), "More").click();
  await use(lab);
  await button(lab, "Leave the full screen").click();
  await expect(button(lab, "More")).toBeVisible();
}

export async function type(lab, label, text) {
  await lab.getByLabel(label, { exact: true }).fill(text);
  await lab.getByLabel(label, { exact: true }).press("Enter");
}

/** Where a place in the data's coordinates is on the screen. Found from the drawn pixels of two points. */
export async function locator(lab) {
  const canvas = lab.locator("canvas.data");
  await canvas.scrollIntoViewIfNeeded();
  const points = (await experimentOf(lab)).data.points.filter((point) => point.at(-1) > 0);
  const blobs = await canvas.evaluate((own) => {
    const { data, width, height } = own.getContext("2d").getImageData(0, 0, own.width, own.height);
    const scale = own.width / own.clientWidth;
    const blue = (x, y) => [0x1c, 0x62, 0xcc].every((value, i) => data[4 * (y * width + x) + i] === value);
    const reach = Math.round(4 * scale);
    const found = [];
    for (let y = reach; y < height - reach; y++) {
      for (let x = reach; x < width - reach; x++) {
        if (!(
          blue(x, y) &&
          blue(x - reach, y) &&
          blue(x + reach, y) &&
          blue(x, y - reach) &&
          blue(x, y + reach)
        ))
          continue;
        const near = found.find(([first]) => Math.hypot(first[0] - x, first[1] - y) < 3 * reach);
        if (near) near.push([x, y]);
        else found.push([[x, y]]);
      }
    }
    const mean = (blob, axis) =>
      (blob.reduce((sum, pixel) => sum + pixel[axis], 0) / blob.length + 0.5) / scale;
    return found.map((blob) => [mean(blob, 0), mean(blob, 1)]);
  });
  expect(blobs).toHaveLength(points.length);
  const range = (list, axis) => [
    Math.min(...list.map((p) => p[axis])),
    Math.max(...list.map((p) => p[axis])),
  ];
  const xs = range(points, 0);
  const ys = range(points, 1);
  const across = range(blobs, 0);
  const down = range(blobs, 1);
  const unit = { x: (across[1] - across[0]) / (xs[1] - xs[0]), y: (down[1] - down[0]) / (ys[1] - ys[0]) };
  const box = await canvas.boundingBox();
  // On the full screen, the widget is magnified.
  const zoom = await canvas.evaluate((own) => own.getBoundingClientRect().width / own.offsetWidth);
  const onCanvas = (x, y) => ({ x: across[0] + (x - xs[0]) * unit.x, y: down[1] - (y - ys[0]) * unit.y });
  const onPage = (x, y) => ({ x: box.x + zoom * onCanvas(x, y).x, y: box.y + zoom * onCanvas(x, y).y });
  return Object.assign(onPage, { unit, onCanvas });
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
  await page.mouse.up();
}

export async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export function expectClose(actual, expected, tolerance = 1e-9) {
  expect([actual].flat()).toHaveLength([expected].flat().length);
  [expected]
    .flat()
    .forEach((value, i) => expect(Math.abs([actual].flat()[i] - value)).toBeLessThanOrEqual(tolerance));
}

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A real finger, as far as the browser can tell. It rests for `hold` milliseconds before it moves. */
export async function swipe(page, from, to, hold = 0) {
  const device = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const touch = (kind, touchPoints, ms) =>
    device.send("Input.dispatchTouchEvent", { type: kind, touchPoints, timestamp: start + ms / 1000 });
  await touch("touchStart", [from], 0);
  await page.waitForTimeout(hold);
  for (let step = 1; step <= 8; step++) {
    const point = { x: from.x + (step / 8) * (to.x - from.x), y: from.y + (step / 8) * (to.y - from.y) };
    await touch("touchMove", [point], hold + 16 * step);
  }
  // Lifting after a pause leaves the page no speed to carry on with.
  await touch("touchEnd", [], hold + 500);
  await device.detach();
}

export async function openPanel(lab, group, panel) {
  if ((await button(lab, group).getAttribute("aria-expanded")) !== "true") await button(lab, group).click();
  if (panel) await button(lab, panel).click();
}

/** Park and Miller's generator, from 0 to 1. */
export function seeded(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Gives the message of a refusal, if there is one. */
export function importFile(lab, content, options = {}) {
  const start = (own, [bytes, given]) =>
    own.importFile(new File([Uint8Array.from(bytes)], "table"), given).catch((error) => error.message);
  return lab.evaluate(start, [[...Buffer.from(content)], options]);
}

export const PICTURE_PANELS = ["pictures", "draw", "fool"];

/** Upright and lying bars, as pictures of 3 by 3 pixels. */
export const bars = {
  version: 1,
  data: {
    image: { width: 3, height: 3, max: 1 },
    points: [0, 1, 2].flatMap((place) => [
      [...Array.from({ length: 9 }, (_, i) => Number(i % 3 === place)), 1],
      [...Array.from({ length: 9 }, (_, i) => Number(Math.floor(i / 3) === place)), -1],
    ]),
  },
  models: [{ kind: "network", hidden: [6] }],
};

/** With the link, the snippets and the files unfolded. */
export async function openShare(lab) {
  await openPanel(lab, "Share");
  await lab
    .locator(".panel > details")
    .last()
    .evaluate((own) => (own.open = true));
}
