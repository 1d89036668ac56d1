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

test("a drag shows a first run for each place, and the trials follow its release", async ({ lab, page }) => {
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
    const [shown] = (await state(lab)).models;
    expect(shown.l2).toBe(0);
    last = shown.weights;
  }
  await page.mouse.up();
  await expect.poll(async () => (await state(lab)).models[0].l2, { timeout: 60_000 }).toBeGreaterThan(0);
});
