// While other settings are tried, the first run is shown, and a drag does not wait for them.
import { button, expect, load, seeded, state, test } from "./support/lab";

/** A table so noisy that a large network needs a penalty, which takes some ten trainings to choose. */
function noisyTable(model = {}) {
  const random = seeded(5);
  const points = Array.from({ length: 300 }, () => {
    const [x, y] = [random(), random()];
    return [x, y, x - y + 2 * (random() - 0.5) > 0 ? 1 : -1];
  });
  return {
    version: 2,
    data: { points: [...points, [0.5, 0.5, 1]], names: { features: ["Sleep", "Screen"] } },
    models: [{ kind: "network", hidden: [64, 64], ...model }],
    view: { bounds: [-0.5, 1.5, -0.5, 1.5] },
  };
}

const weights = async (lab) => (await state(lab)).models[0]?.weights;

test("the first run is shown during the trials, and Stop keeps it", async ({ lab }) => {
  await load(lab, noisyTable({ l2: 0 }));
  const plain = await weights(lab);
  const loading = load(lab, noisyTable());
  await expect(lab.getByRole("progressbar", { name: "Trying other settings" })).toBeVisible();
  expect(await weights(lab)).toEqual(plain);
  await button(lab, "Stop").click();
  await loading;
  expect(await weights(lab)).toEqual(plain);
});

test("a drag keeps the penalty that was chosen, and waits for no trials", async ({ lab, page }) => {
  test.slow();
  await load(lab, noisyTable());
  const [chosen] = (await state(lab)).models;
  expect(chosen.l2).toBeGreaterThan(0);

  const box = await lab.locator("canvas.data").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  let last = chosen.weights;
  for (const pixels of [30, 60]) {
    await page.mouse.move(x + pixels, y);
    await expect.poll(() => weights(lab)).not.toEqual(last);
    expect((await state(lab)).models[0].l2).toBe(chosen.l2);
    // It is undefined until the trials are over.
    expect(await lab.evaluate((own) => own.predict([0, 0]))).toBeUndefined();
    last = await weights(lab);
  }
  await page.mouse.up();
  await expect.poll(() => lab.evaluate((own) => own.predict([0, 0])), { timeout: 60_000 }).toBeDefined();
});

test("during the trials, the first run can be rewound and its end read", async ({ lab }) => {
  const loading = load(lab, { ...noisyTable(), view: { iteration: 3 } });
  await expect(lab.getByRole("progressbar", { name: "Trying other settings" })).toBeVisible();
  const { iteration, iterations } = await state(lab);
  expect([iteration, await lab.evaluate((own) => own.finalState.iteration)]).toEqual([3, iterations]);
  await lab.evaluate((own) => own.step(1));
  await expect.poll(() => state(lab)).toMatchObject({ iteration: 4, models: [{ l2: 0 }] });
  await button(lab, "Stop").click();
  await loading;
});

test("other points take the place of a first run while they are trained", async ({ lab }) => {
  const first = load(lab, noisyTable());
  await expect(lab.getByRole("progressbar", { name: "Trying other settings" })).toBeVisible();
  const second = load(lab, noisyTable({ maxIterations: 1_000_000 }));
  await expect.poll(async () => (await state(lab)).models).toEqual([]);
  await button(lab, "Stop").click();
  await Promise.all([first, second]);
});
