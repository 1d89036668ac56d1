// A small figure in an author's notes, the numbers in their sentences, and its film.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { GifReader } from "omggif";
import { expectExample, shown } from "./support/example";
import {
  PHONE,
  button,
  downloaded,
  drag,
  expect,
  experimentOf,
  hostPage,
  locator,
  openPanel,
  ready,
  reference,
  state,
  swipe,
  test,
} from "./support/lab";

const six = reference["adaline, six points"].expected;
const controls = (lab) => lab.locator("button, input, select, textarea, summary");

async function open(page, site, body, head = "") {
  await page.goto(site.add(hostPage(site.home, body, head)));
  return ready(page.locator("neuron-lab").first());
}

const hasColour = (canvas, colour) =>
  canvas.evaluate((own, wanted) => {
    const { data } = own.getContext("2d").getImageData(0, 0, own.width, own.height);
    return data.some((_, at) => at % 4 === 0 && wanted.every((value, i) => data[at + i] === value));
  }, colour);

test("the example page tells its story with live numbers, and meets WCAG", async ({ page }) => {
  await page.goto(pathToFileURL("docs/example/notes.html").href);
  await expectExample(page);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a figure has exactly the controls that are listed, and no frame", async ({ page, site }) => {
  const lab = await open(
    page,
    site,
    `<neuron-lab preset="adaline" controls="slider" style="width:320px"></neuron-lab>`,
  );
  await expect(controls(lab)).toHaveCount(1);
  expect((await lab.boundingBox()).height).toBeLessThanOrEqual(340);
  await expect(lab.locator(".lab")).toHaveCSS("border-top-width", "0px");
  const lists = {
    "": 0,
    "legend equation": 0,
    "play steps": 3,
    "slider learningRate": 2,
    "maxIterations, more": 2,
    hidden: 0,
  };
  for (const [list, count] of Object.entries(lists)) {
    await lab.evaluate((own, given) => (own.setAttribute("controls", given), own.seek(3)), list);
    await expect(controls(lab), list).toHaveCount(count);
  }
  await lab.evaluate((own) => own.setAttribute("controls", "learningRate"));
  await lab.getByRole("slider", { name: "Learning rate η" }).press("End");
  await expect(lab).toContainText("Learning rate η: 10");
  await expect(lab).toContainText("diverged");
  await lab.evaluate((own) => own.setAttribute("controls", "slidre"));
  await expect(lab.getByRole("alert")).toContainText("slidre");
});

test("any panel's picture can be the figure", async ({ page, site }) => {
  const figures = [
    ["adaline", "landscape", "landscape"],
    ["outlier", "space", "space"],
    ["xor", "network", "network"],
    ["xor", "warp", "warp"],
    ["adaline", "curves", "loss"],
    ["overfitting", "sweep", "sweep"],
    ["adaline", "table", "data"],
  ];
  for (const [preset, panel, plot] of figures) {
    const lab = await open(
      page,
      site,
      `<neuron-lab preset="${preset}" panel="${panel}" controls=""></neuron-lab>`,
    );
    await expect(lab.locator("canvas")).toHaveClass(`plot ${plot}`);
    await expect(controls(lab)).toHaveCount(0);
  }
});

test("More opens the whole lab, and the figure comes back with the reader's changes", async ({
  page,
  site,
}) => {
  const lab = await open(
    page,
    site,
    `<neuron-lab preset="adaline" panel="landscape" controls="more"></neuron-lab>`,
  );
  await button(lab, "More").click();
  await lab.getByRole("slider", { name: "Slider for η" }).fill("77");
  await button(lab, "Add points: red").click();
  await openPanel(lab, "Numbers", "Table");
  await page.keyboard.press("Escape");
  await expect(lab.locator("canvas")).toHaveClass("plot landscape");
  await expect(controls(lab)).toHaveText(["More"]);
  expect((await experimentOf(lab)).models[0].learningRate).toBe(0.11);

  // The tool that was chosen there does not come along.
  await lab.evaluate((own) => own.setAttribute("panel", ""));
  await lab.locator("canvas.data").click({ position: { x: 90, y: 40 } });
  expect((await experimentOf(lab)).data.points).toHaveLength(6);
});

test("it takes the host's font, paper and colours, also when they change", async ({ page, site }) => {
  const style = `<style>body{background:#fed;font-family:monospace;--neuron-lab-accent:#a10;--neuron-lab-class-0:#080}</style>`;
  const lab = await open(page, site, `<neuron-lab preset="adaline" controls="play"></neuron-lab>`, style);
  await expect(lab.locator(".count")).toHaveCSS("font-family", "monospace");
  await expect(button(lab, "Play")).toHaveCSS("background-color", "rgb(170, 17, 0)");
  for (const colour of [
    [255, 238, 221],
    [0, 136, 0],
  ])
    await expect.poll(() => hasColour(lab.locator("canvas"), colour)).toBe(true);
  await page.evaluate(() => document.body.style.setProperty("--neuron-lab-class-1", "#408"));
  await expect.poll(() => hasColour(lab.locator("canvas"), [68, 0, 136])).toBe(true);
});

test("ready bubbles once, when the first result can be read", async ({ page, site }) => {
  const listen = `<script>seen = []; addEventListener("ready", ({ target }) => seen.push(target.state.models[0].loss))</script>`;
  const lab = await open(page, site, `<neuron-lab preset="adaline"></neuron-lab>`, listen);
  await lab.evaluate((own) => own.seek(2));
  expect(await page.evaluate(() => seen)).toEqual([expect.closeTo(six.loss, 9)]);
});

test("a value follows the slider and a drag in the page's language, and keeps its width", async ({
  page,
  site,
}) => {
  const values = ["loss", "weights.1", "iteration"].map(
    (show) => `<neuron-value for="f" show="${show}" decimals="2">old</neuron-value>`,
  );
  const lab = await open(
    page,
    site,
    `<p lang="da">${values.join(" ")}</p><neuron-lab id="f" preset="adaline" layers="" controls="slider"></neuron-lab>`,
  );
  const all = page.locator("neuron-value");
  const widths = () => all.evaluateAll((own) => own.map((value) => value.getBoundingClientRect().width));
  await expect(shown(all)).toHaveText(["0,75", "−2,84", "255"]);
  const before = await widths();
  await lab.getByRole("slider").press("Home");
  // With all weights at 0, each of the six points contributes 1.
  await expect(shown(all)).toHaveText(["3,00", "0,00", "0"]);
  expect(await widths()).toEqual(before);

  await lab.getByRole("slider").press("End");
  const at = await locator(lab);
  await page.mouse.move(at(0.1, -0.1).x, at(0.1, -0.1).y);
  await page.mouse.down();
  await page.mouse.move(at(-0.4, 0).x, at(-0.4, 0).y, { steps: 4 });
  await expect(shown(all.first())).not.toHaveText("0,75");
  await page.mouse.up();

  await page.emulateMedia({ media: "print" });
  await expect(shown(all.first())).toBeHidden();
  expect(await all.first().evaluate((own) => own.innerText)).toBe("old");
});

test("a value starts a figure that is far away, and until then shows its fallback", async ({
  page,
  site,
}) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  const values = ["loss", "los"].map((show) => `<neuron-value show="${show}">about 1</neuron-value>`);
  await page.goto(
    site.add(
      hostPage(
        site.home,
        `${values.join("")}<neuron-lab preset="adaline" style="margin-top:400vh"></neuron-lab>`,
      ),
    ),
  );
  expect(await page.locator("neuron-value").first().innerText()).toBe("about 1");
  release();
  await expect(shown(page.locator("neuron-value"))).toHaveText(["0.75", /“?los/]);
});

const ADJUSTABLE = `<p style="margin:80px"><neuron-value show="learningRate" adjustable></neuron-value></p><neuron-lab preset="adaline" controls=""></neuron-lab>`;
const rateOf = async (lab) => (await experimentOf(lab)).models[0].learningRate;

test("an adjustable value is dragged, typed and stepped, unless it is locked", async ({ page, site }) => {
  const lab = await open(page, site, ADJUSTABLE);
  const field = page.getByRole("spinbutton", { name: "Learning rate η" });
  await field.press("ArrowUp");
  await expect(field).toHaveValue("0.11");
  await field.fill("-1");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("above 0");
  await field.fill("1/20");
  await field.press("Enter");
  await expect.poll(() => rateOf(lab)).toBe(0.05);
  const { x, y } = await field.boundingBox();
  await drag(page, { x: x + 10, y: y + 12 }, { x: x + 70, y: y + 12 });
  await expect.poll(() => rateOf(lab)).toBe(0.1);
  await lab.evaluate((own) => own.setAttribute("locked", "settings"));
  await expect(field).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger that scrolls past a value leaves it, and one that goes along changes it", async ({
    page,
    site,
  }) => {
    const lab = await open(page, site, ADJUSTABLE);
    const { x, y } = await page.getByRole("spinbutton").boundingBox();
    await swipe(page, { x: x + 10, y: y + 12 }, { x: x + 16, y: y + 160 });
    expect(await rateOf(lab)).toBe(0.1);
    await swipe(page, { x: x + 10, y: y + 12 }, { x: x + 70, y: y + 12 });
    await expect.poll(() => rateOf(lab)).toBeGreaterThan(0.1);
  });
});

test("a plot's training is saved as a looping GIF, which can be stopped", async ({ page, site }) => {
  const scripts = [];
  page.on("request", (request) => request.url().endsWith(".js") && scripts.push(request.url()));
  const lab = await open(page, site, `<neuron-lab preset="adaline" iteration="3"></neuron-lab>`);
  const before = scripts.length;
  await button(lab, "Data plot: numbers and download").click();
  await button(lab, "Save as GIF").click();
  await button(lab, "Stop").click();
  await expect(lab.getByRole("progressbar")).toHaveCount(0);
  const gif = new GifReader(readFileSync(await downloaded(page, () => button(lab, "Save as GIF").click())));
  expect(scripts.length).toBeGreaterThan(before);
  expect([gif.loopCount(), gif.width, gif.numFrames() > 30]).toEqual([0, 720, true]);
  const pixels = (frame) => {
    const own = Buffer.alloc(4 * gif.width * gif.height);
    gif.decodeAndBlitFrameRGBA(frame, own);
    return own.subarray(own.length / 4);
  };
  expect(pixels(1).equals(pixels(gif.numFrames() - 1))).toBe(false);
  expect((await state(lab)).iteration).toBe(3);

  const exported = (own) =>
    Promise.all(
      [AbortSignal.abort(), undefined].map(
        async (signal) => (await own.export({ format: "gif", signal }))?.type ?? "none",
      ),
    );
  expect(await lab.evaluate(exported)).toEqual(["none", "image/gif"]);
});

test("Share opens on two choices and one button, and the small figure is what it copies", async ({
  page,
  context,
  site,
  lab,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(lab, "Share").click();
  const visible = lab.locator(".panel :is(button, input, select, textarea):visible");
  await expect(visible).toHaveText([
    "A small figure",
    "The whole lab",
    "Copy the link",
    "Make an assignment",
  ]);
  await expect(lab.locator(".share-preview > *")).toHaveCount(1);
  await button(lab, "A small figure").click();
  await lab.getByText("What pupils get").click();
  await lab.getByLabel("Picture", { exact: true }).selectOption("Loss landscape");
  await lab.getByRole("checkbox", { name: "Learning rate η" }).check();
  await button(lab, "Copy for a web page").click();
  await expect(button(lab, "Copied").first()).toBeVisible();
  await page.goto(site.add(`<!doctype html>${await page.evaluate(() => navigator.clipboard.readText())}`));
  await expect((await ready(lab)).locator("canvas")).toHaveClass("plot landscape");
  // Play, two sliders, and the legend's two models.
  await expect(controls(lab)).toHaveCount(5);
});
