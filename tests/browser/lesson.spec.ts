import {
  button,
  drag,
  expect,
  expectClose,
  experimentOf,
  hostPage,
  load,
  locator,
  ready,
  reference,
  sevenPoints,
  state,
  test,
  type,
} from "./support/lab";
import { expectReferenceCases } from "./support/reference";

test("a pupil steps, drags the far point in, reads 2.00, switches model and reads 0.90", async ({
  page,
  site,
}) => {
  // In a smaller window, the full screen is not magnified.
  await page.setViewportSize({ width: 1100, height: 768 });
  await page.goto(site.home);
  const lab = await ready(page.locator("neuron-lab").first());
  await button(lab, "More").click();
  const adaline = lab.getByRole("button", { name: /^ADALINE/ });
  await expect(adaline).toContainText("0 wrong");

  const slider = lab.getByRole("slider");
  await slider.press("Home");
  await expect(lab).toContainText("All weights are zero");
  await button(lab, "One step forward").click();
  await button(lab, "One step forward").click();
  await button(lab, "One step back").click();
  await expect(lab.getByLabel("Go to iteration")).toHaveValue("1");
  await slider.press("End");

  const at = await locator(lab);
  await drag(page, at(0.3, 0), at(1, -1));
  await expect(adaline).toContainText("E = 2.00");
  await expect(adaline).toContainText("1 wrong");

  // The note's weights give the slope 1.1893 / 0.2347. The line's dark pixels must lie along it.
  const [w0, w1, w2] = reference["adaline, seven points"].expected.weights;
  await page.mouse.click(at(0.8, 0.6).x, at(0.8, 0.6).y);
  const crossings = [-0.5, -1.1].map((y) => at.onCanvas((-w0 - w2 * y) / w1, y));
  const drawn = await lab.locator("canvas.data").evaluate((canvas, rows) => {
    const scale = canvas.width / canvas.clientWidth;
    return rows.map(({ y }) => {
      const { data } = canvas.getContext("2d").getImageData(0, Math.round(y * scale), canvas.width, 1);
      const dark = Array.from({ length: canvas.width }, (_, x) => x).filter(
        (x) => x > 70 * scale && data[4 * x] < 50 && data[4 * x + 1] < 50,
      );
      return (dark.reduce((sum, x) => sum + x, 0) / dark.length + 0.5) / scale;
    });
  }, crossings);
  expectClose(at.unit.x / at.unit.y, 1, 0.02);
  expectClose((crossings[1].y - crossings[0].y) / (drawn[0] - drawn[1]), -w1 / w2, 0.1);
  await expect(lab.locator(".equation")).toContainText("y = 5.067x + 0.6069");

  await lab.getByRole("button", { name: /^Sigmoid/ }).click();
  await button(lab, "Numbers").click();
  await expect(lab.locator("tbody tr td:nth-child(5)")).toHaveText([
    "1.00",
    "0.90",
    "0.96",
    "0.03",
    "0.10",
    "0.00",
    "0.00",
  ]);
  await expect(lab.locator(".equation")).toContainText("−6.046 − 16.69x₁ + 10.94x₂ = 0");

  await page.waitForTimeout(500);
  await page.reload();
  await button(await ready(lab), "More").click();
  await expect(lab).toContainText("E = 2.00");
  await button(lab, "Reset to the original").click();
  await expect(adaline).toContainText("0 wrong");
});

test("the lessons have the note's nine figures, its printed numbers and its table, on screen and on paper", async ({
  page,
  site,
}) => {
  const printed = {
    adaline: [[1], ["−0.9346", "−2.838", "1.668"]],
    "far-point": [
      [2, 3, 4, 5, 6],
      ["0.75", "0.32", "2.00", "19.72", "10.60"],
    ],
    sigmoid: [
      [7, 8, 9],
      ["22,316", "−6.046", "−16.69", "10.94"],
    ],
    descent: [[], ["0.293"]],
  };
  for (const [lesson, [figures, numbers]] of Object.entries(printed)) {
    await page.goto(`${site.home}${lesson}.html`);
    await page.emulateMedia({ media: "print" });
    for (const number of numbers) await expect(page.locator("main")).toContainText(number);
    let bottom = -Infinity;
    for (const number of figures) {
      const figure = page.locator("figure", { hasText: `Figure ${number}.` });
      const id = await figure.locator("neuron-lab").getAttribute("id");
      await expect(figure.getByRole("link")).toHaveAttribute("href", `#${id}`);
      const box = await figure.locator(".plot:visible").first().boundingBox();
      expect(box.y).toBeGreaterThan(bottom);
      bottom = box.y + box.height;
    }
    await expect(page.locator(".predict .answer")).toBeHidden();
    await expect(page.locator(".solution")).toBeVisible();
    await expect(page.locator("neuron-lab :is(button:not(.chip), input):visible")).toHaveCount(0);
  }
  await page.goto(`${site.home}sigmoid.html#probabilities`);
  await expect(page.locator("#probabilities td:last-child")).toHaveText([
    "1.00",
    "0.90",
    "0.96",
    "0.03",
    "0.10",
    "0.00",
    "0.00",
  ]);
});

test("every reference case holds through the element", async ({ lab }) => {
  await expectReferenceCases(lab);
});

test("a bad experiment is refused by name, and the current one stays", async ({ lab }) => {
  await load(lab, sevenPoints);
  const messages = await lab.evaluate(async (own, good) => {
    const bad = [
      { ...good, models: [{ kind: "adaline", learnigRate: 1 }] },
      { ...good, models: [{ kind: "adaline", learningRate: NaN }] },
      { ...good, data: { points: [[0, "1", 1]] } },
      { ...good, data: { points: [[0, 1, 1], 5] } },
      { ...good, models: [{ kind: "network", hidden: [99] }] },
      { ...good, version: 3 },
      null,
    ];
    return Promise.all(
      bad.map((each) => own.load(each).catch((error) => error instanceof Error && error.message)),
    );
  }, sevenPoints);
  [
    "learnigRate",
    "learningRate",
    "points[0][1]",
    "points[1]",
    "hidden is 99",
    "version 3",
    "not an experiment",
  ].forEach((name, i) => expect(messages[i]).toContain(name));
  expect((await experimentOf(lab)).models).toEqual(sevenPoints.models);
  expect((await state(lab)).models[0].iterations).toBe(226);
});

test("the methods work at once, and the latest call wins", async ({ lab }) => {
  const result = await lab.evaluate(async (_, seven) => {
    const fresh = document.createElement("neuron-lab");
    const slow = { ...seven, models: [{ kind: "network", hidden: [64, 64], maxIterations: 1e7 }] };
    await Promise.all([fresh.load(slow), fresh.seek(5), fresh.load(seven), fresh.seek(100), fresh.seek(2)]);
    return fresh.state;
  }, sevenPoints);
  expect(result.iteration).toBe(2);
  expectClose(result.models[0].weights, reference["adaline, seven points"].weightsAt[2]);
});

test("after a refused first load, the element's own experiment opens", async ({ lab }) => {
  const iteration = await lab.evaluate(async () => {
    const fresh = document.createElement("neuron-lab");
    await Promise.allSettled([fresh.load({ version: 1 }), fresh.seek(3)]);
    return fresh.state.iteration;
  });
  expect(iteration).toBe(3);
});

test("a large table is taken as it was at the call, and gives way to a later load", async ({ lab }) => {
  const [taken, afterBoth] = await lab.evaluate(async (own) => {
    const rowOf = (_, row) => [...Array.from({ length: 60 }, (__, i) => row + i / 64), row % 2 ? 1 : -1];
    const large = { version: 1, data: { points: Array.from({ length: 30_000 }, rowOf) }, models: [] };
    const loading = own.load(large);
    large.data.points.at(-1)[1] = 0;
    await loading;
    const { points } = own.experiment.data;
    await Promise.all([own.load(large), own.load({ version: 1, data: { points: [[0, 0, 1]] }, models: [] })]);
    return [[points.length, points.at(-1)[1]], own.experiment.data.points];
  });
  expect(taken).toEqual([30_000, 29_999.015625]);
  expect(afterBoth).toEqual([[0, 0, 1]]);
});

test("a slow src does not hold up a later load, nor replace it", async ({ page, site }) => {
  const held = new Promise((resolve) => page.route("**/slow.json", resolve));
  await page.goto(site.add(hostPage(site.home, `<neuron-lab src="slow.json"></neuron-lab>`)));
  const lab = page.locator("neuron-lab");
  const request = await held;
  await load(lab, sevenPoints);
  await lab.evaluate((own) => own.seek(3));
  await request.fulfill({ json: { ...sevenPoints, title: "Slow" } });
  await page.waitForTimeout(300);
  expect(await experimentOf(lab)).toEqual({ ...sevenPoints, view: { iteration: 3 } });
});

test("a reload in the middle of training keeps the edit", async ({ page, site }) => {
  await page.goto(`${site.home}lab.html`);
  const lab = await ready(page.locator("neuron-lab"));
  await button(lab, "Set up").click();
  await type(lab, "Iteration limit", "10000000");
  await expect(lab.getByRole("progressbar")).toBeVisible();
  await page.reload();
  await expect.poll(async () => (await experimentOf(lab))?.models[0].maxIterations).toBe(1e7);
});

test("awkward cases get a plain message and never NaN", async ({ lab }) => {
  const { points } = sevenPoints.data;
  const [adaline] = sevenPoints.models;
  const cases = [
    [points, { ...adaline, learningRate: 1 }, /diverged.*largest rate that works is 0\.27[78]/],
    [points, { ...adaline, kind: "sigmoid", startWeights: 10 }, /plateau/],
    [[...points, [-0.3, 0.5, -1]], { kind: "perceptron" }, /No straight line separates/],
    [points.slice(0, 3), { kind: "sigmoid" }, /one class/],
    [[], { kind: "network" }, /no points/],
    [points, { kind: "adaline", maxIterations: 0 }, /All weights are zero/],
  ];
  for (const [own, model, message] of cases) {
    for (const panel of [
      "curves",
      "landscape",
      "table",
      "arithmetic",
      "exercise",
      "predict",
      "evaluation",
      "settings",
      "network",
    ]) {
      await load(lab, { version: 1, data: { points: own }, models: [model], view: { panel } });
      await expect(lab.locator(".main")).toContainText(message);
      await expect(lab.locator(".lab")).not.toContainText(/NaN|Infinity|undefined|went wrong/);
    }
  }
});

test("points are added, moved, recoloured and deleted by mouse and keyboard, with undo", async ({
  page,
  lab,
}) => {
  const points = async () => (await experimentOf(lab)).data.points;
  const at = await locator(lab);
  await button(lab, "Add points: red").click();
  await page.mouse.click(at(0.5, 0.5).x, at(0.5, 0.5).y);
  expectClose((await points())[7], [0.5, 0.5, -1], 0.03);
  await type(lab, "x₁", "0,75");
  await button(lab, "Change its class").click();
  expect((await points())[7].toSpliced(1, 1)).toEqual([0.75, 1]);
  await button(lab, "Delete the point").click();
  expect(await points()).toHaveLength(7);

  const plot = lab.getByRole("application");
  for (const key of ["n", "n", "Shift+ArrowRight", "ArrowUp", "c"]) await plot.press(key);
  const [x, y, sign] = (await points())[1];
  expect([x > -0.3, y > 0.3, sign]).toEqual([true, true, -1]);
  for (const key of ["Delete", "Enter", "Enter"]) await plot.press(key);
  expect(await points()).toHaveLength(8);
  for (let i = 0; i < 9; i++) await plot.press("Control+z");
  expect(await points()).toEqual(sevenPoints.data.points);
  await button(lab, "Redo").click();
  expect(await points()).toHaveLength(8);
});

test("all models retrain while a point is still held", async ({ page, lab }) => {
  const at = await locator(lab);
  const before = await state(lab);
  await page.mouse.move(at(0.1, 0.4).x, at(0.1, 0.4).y);
  await page.mouse.down();
  await page.mouse.move(at(0.6, 0.6).x, at(0.6, 0.6).y, { steps: 5 });
  await expect
    .poll(async () => (await state(lab)).models.every((model, i) => model.loss !== before.models[i].loss))
    .toBe(true);
});

test("a line placed by hand follows its handles", async ({ page, lab }) => {
  const line = { kind: "adaline", startWeights: [0, 0, 2], maxIterations: 0, scale: false };
  await load(lab, { ...sevenPoints, models: [line] });
  const at = await locator(lab);
  const box = await lab.locator("canvas.data").boundingBox();
  // The third handle sits above the middle of the plot, where z = 1.
  const middle = box.x + (box.width + 45) / 2;
  await drag(page, { x: middle, y: at(0, 0.5).y }, { x: middle, y: at(0, 0.25).y });
  expectClose((await state(lab)).models[0].weights, [0, 0, 4], 0.2);
});

test("play runs from the start, and the slider reaches each early iteration", async ({ page, lab }) => {
  await load(lab, {
    ...sevenPoints,
    models: [{ ...sevenPoints.models[0], tolerance: 0, maxIterations: 200_000 }],
  });
  const box = await lab.getByRole("slider").boundingBox();
  const reached = new Set();
  await page.mouse.move(box.x + 2, box.y + box.height / 2);
  await page.mouse.down();
  for (let x = 2; x < box.width / 3; x += 6) {
    await page.mouse.move(box.x + x, box.y + box.height / 2);
    reached.add((await state(lab)).iteration);
  }
  await page.mouse.up();
  expect([...reached].slice(0, 11)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  await type(lab, "Go to iteration", "200,000");
  expect((await state(lab)).iteration).toBe(200_000);
  await button(lab, "Play").click();
  await expect.poll(async () => (await state(lab)).iteration).toBeLessThan(1000);
  await expect.poll(async () => (await state(lab)).iteration).toBeGreaterThan(2);
  await button(lab, "Pause").click();
  await expect(button(lab, "Play")).toBeVisible();
});
