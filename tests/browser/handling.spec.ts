// Zooming, turning, and the handles and sliders beside the plots.
import { readFileSync } from "node:fs";
import { presets } from "./support/presets";
import {
  PHONE,
  bars,
  button,
  downloaded,
  drag,
  expect,
  expectClose,
  experimentOf,
  load,
  locator,
  ready,
  reference,
  sevenPoints,
  state,
  swipe,
  test,
  type,
} from "./support/lab";

const sixPoints = reference["adaline, six points"].experiment;
const viewOf = async (lab) => (await experimentOf(lab)).view;
const pictureOf = (lab, kind) => lab.locator(`canvas.${kind}`).evaluate((canvas) => canvas.toDataURL());

async function middleOf(lab, kind) {
  await lab.locator(`canvas.${kind}`).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await lab.locator(`canvas.${kind}`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("the data plot zooms and pans, and a point is still dragged to the right place", async ({
  page,
  lab,
}) => {
  await load(lab, sevenPoints);
  const at = await locator(lab);
  await page.mouse.move(at(-0.3, 0.3).x, at(-0.3, 0.3).y);
  await page.mouse.wheel(0, -10);
  expect((await viewOf(lab))?.zoom).toBeUndefined();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -30);
  await page.keyboard.up("Control");
  await expect(button(lab, "Show all")).toBeVisible();
  await drag(page, at(0.6, -0.3), { x: at(0.6, -0.3).x + 40, y: at(0.6, -0.3).y + 60 });

  const zoomed = await locator(lab);
  expectClose(zoomed.unit.x / at.unit.x, Math.exp(0.3), 0.03);
  expectClose([zoomed(-0.3, 0.3).x - at(-0.3, 0.3).x, zoomed(-0.3, 0.3).y - at(-0.3, 0.3).y], [40, 60], 2);
  await expect(button(lab, "Undo")).toBeDisabled();
  await drag(page, zoomed(0.1, 0.4), zoomed(0.3, 0.2));
  expectClose((await experimentOf(lab)).data.points[3], [0.3, 0.2, -1], 0.011);
  await button(lab, "Show all").click();
  expectClose((await locator(lab)).unit.x, at.unit.x, 2);
});

test("a plot that the device has wiped is drawn again", async ({ lab }) => {
  await load(lab, sevenPoints);
  const before = await pictureOf(lab, "data");
  await lab.locator("canvas.data").evaluate((canvas) => {
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
  });
  await expect.poll(() => pictureOf(lab, "data")).toBe(before);
});

test("the zoom buttons find the crowd that a far point has pressed into a corner", async ({ lab }) => {
  await load(lab, {
    ...sevenPoints,
    data: { points: [...sixPoints.data.points, [300, -300, -1]] },
    models: [{ kind: "sigmoid" }],
  });
  for (let i = 0; i < 9; i++) await button(lab, "Zoom in").click();
  const [left, right, bottom, top] = (await viewOf(lab)).zoom;
  expect([left < -0.5, right > 0.1, bottom < -0.1, top > 0.7, right - left < 12]).toEqual(
    Array(5).fill(true),
  );
  await lab.getByRole("application").press("Shift+ArrowRight");
  expectClose((await viewOf(lab)).zoom[0] - left, 0.2 * (right - left), 1e-6);
  await lab.getByRole("application").press("0");
  expect((await viewOf(lab)).zoom).toBeUndefined();
});

test("on the landscape the loss is read, the start is dragged and the rate is slid", async ({
  page,
  lab,
}) => {
  await load(lab, { ...sixPoints, view: { panel: "landscape" } });
  const middle = await middleOf(lab, "landscape");
  await page.mouse.click(middle.x, middle.y);
  const [w0, w1, w2, loss] = (await lab.locator(".reading .note").textContent())
    .replaceAll("−", "-")
    .match(/-?\d+(\.\d+)?/g)
    .map(Number);
  expectClose(w0, reference["adaline, six points"].expected.weights[0], 1e-4);
  const squares = sixPoints.data.points.map(([x1, x2, t]) => (t - w0 - w1 * x1 - w2 * x2) ** 2);
  expectClose(loss, squares.reduce((sum, square) => sum + square) / 2, 2e-3);
  await button(lab, "Start here").click();
  expect((await experimentOf(lab)).models[0].startWeights).toEqual([0, w1, w2]);

  const start = await middleOf(lab, "landscape");
  await drag(page, start, { x: start.x + 60, y: start.y - 60 });
  const [, across, up] = (await experimentOf(lab)).models[0].startWeights;
  expect(across - w1).toBeGreaterThan(0.5);
  expectClose(across - w1, up - w2, 0.06);
  await button(lab, "Undo").click();
  expect((await experimentOf(lab)).models[0].startWeights).toEqual([0, w1, w2]);

  const { landscapeZoom } = await viewOf(lab);
  await lab.getByRole("slider", { name: "Slider for η" }).press("End");
  await expect(lab.getByLabel("Learning rate η")).toHaveValue("10");
  await expect.poll(async () => (await state(lab)).models[0].outcome).toBe("diverged");
  expect((await viewOf(lab)).landscapeZoom).toEqual(landscapeZoom);
});

test("locked settings leave the landscape and the neuron to be read, but not changed", async ({ lab }) => {
  await load(lab, { ...sixPoints, view: { panel: "landscape", locked: ["settings"] } });
  for (const key of ["ArrowLeft", "Enter"])
    await lab.getByRole("application", { name: "Loss landscape" }).press(key);
  await expect(lab.locator(".reading")).toContainText("E = ");
  await expect(lab.getByRole("slider", { name: "Slider for η" })).toBeDisabled();
  await button(lab, "Neuron").click();
  await expect(lab.getByRole("slider", { name: "Slider for w₁" })).toBeDisabled();
  expect((await experimentOf(lab)).models).toEqual(sixPoints.models);
});

test("space turns by mouse and keys, follows the slider, and is saved as a picture", async ({
  page,
  lab,
}) => {
  await load(lab, { ...presets.outlier, view: { panel: "space", turn: [0, 30] } });
  const pictures = [await pictureOf(lab, "space")];
  const middle = await middleOf(lab, "space");
  await drag(page, middle, { x: middle.x + 60, y: middle.y + 20 });
  expect((await viewOf(lab)).turn).toEqual([-30, 40]);
  pictures.push(await pictureOf(lab, "space"));
  await page.keyboard.press("ArrowLeft");
  expect((await viewOf(lab)).turn).toEqual([-20, 40]);
  await button(lab, "Turn it back").click();
  expect(await pictureOf(lab, "space")).toBe(pictures[0]);
  await lab.evaluate((own) => own.seek(3));
  expect(new Set([...pictures, await pictureOf(lab, "space")]).size).toBe(3);

  await lab.evaluate((own) => own.seek(Infinity));
  await button(lab, "The output as a height: numbers and download").click();
  const svg = readFileSync(await downloaded(page, () => button(lab, "Save as SVG").click()), "utf8");
  expect([svg.includes("ADALINE"), svg.includes("Sigmoid"), svg.split("<polygon").length > 50]).toEqual([
    true,
    true,
    true,
  ]);
});

test("lesson 1's neuron shows the picked point's numbers, and its sliders move the line", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}perceptron.html`);
  const lab = await ready(page.locator("#figure-neuron"));
  await expect(lab.locator(".product")).toHaveText(["0.5", "2", "−2"]);
  await button(lab, "Next point").click();
  await expect(lab.locator(".product")).toHaveText(["0.5", "−1", "−2"]);
  await lab.getByRole("slider", { name: "Slider for w₂" }).press("End");
  await type(lab, "w₀", "-1,5");
  await expect(lab.locator(".sum b")).toHaveText("2.5");
  await expect(lab.locator(".verdict")).toContainText("blue");
  await button(lab, "More").click();
  await expect(lab.locator(".equation")).toContainText("−1.5 + x₁ + 5x₂ = 0");
});

test("a neuron that is pointed at is mapped on the large plot, and a weight is named", async ({
  page,
  lab,
}) => {
  await load(lab, { ...presets.backpropagation, view: { panel: "network", iteration: 0 } });
  await button(lab, "Maps").click();
  const whole = await pictureOf(lab, "data");
  const middle = await middleOf(lab, "network");
  await page.mouse.move(middle.x + 12, middle.y - 35);
  await expect(lab.locator(".panel [role=status]")).toHaveText("a⁽¹⁾₁");
  expect(await pictureOf(lab, "data")).not.toBe(whole);
  await page.mouse.move(middle.x, middle.y - 200);
  await expect.poll(() => pictureOf(lab, "data")).toBe(whole);

  const named = [];
  for (const key of ["ArrowRight", "ArrowDown", "n", "n"]) {
    await lab.getByRole("application", { name: "Network" }).press(key);
    named.push(await lab.locator(".panel [role=status]").textContent());
  }
  expect(named).toEqual(["a⁽¹⁾₁", "a⁽¹⁾₂", "w⁽¹⁾₂,₀ (bias) = 1", "w⁽¹⁾₂,₁ = −2"]);
});

test("pixels that were changed by hand come back after another picture was picked", async ({ lab }) => {
  const retouched = Array(9).fill(0.5);
  await load(lab, { ...bars, view: { panel: "fool", point: 0, retouched } });
  await lab.locator(".pictures button").nth(0).click();
  expect((await viewOf(lab)).retouched).toEqual(retouched);
  await lab.locator(".pictures button").nth(1).click();
  expect((await viewOf(lab)).retouched).toBeUndefined();
  await button(lab, "Undo").click();
  expect(await viewOf(lab)).toMatchObject({ point: 0, retouched });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("two fingers zoom the plot, and one turns space unless it is scrolling", async ({ page, lab }) => {
    await lab.evaluate((own) => (own.style.marginBlock = "150px"));
    await load(lab, { ...sixPoints, view: { panel: "space", space: "loss", panels: ["space"] } });
    const { x, y } = await middleOf(lab, "data");
    const device = await page.context().newCDPSession(page);
    const fingers = (kind, apart) =>
      device.send("Input.dispatchTouchEvent", {
        type: kind,
        touchPoints: apart
          ? [
              { x: x - apart, y, id: 1 },
              { x: x + apart, y, id: 2 },
            ]
          : [],
      });
    const before = await locator(lab);
    await fingers("touchStart", 60);
    for (const apart of [55, 50, 45, 40]) await fingers("touchMove", apart);
    await fingers("touchEnd");
    expectClose((await locator(lab)).unit.x / before.unit.x, 40 / 60, 0.03);

    const first = await middleOf(lab, "space");
    await swipe(page, first, { x: first.x, y: first.y - 100 });
    expect((await viewOf(lab)).turn).toBeUndefined();
    const second = await middleOf(lab, "space");
    await swipe(page, second, { x: second.x + 80, y: second.y });
    expect((await viewOf(lab)).turn).toEqual([-75, 40]);
    expect((await experimentOf(lab)).data.points).toEqual(sixPoints.data.points);
  });
});
