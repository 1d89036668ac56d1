// Each challenge ticks exactly when its sentence is true, and a near miss says what is missing.
import { challenges } from "../../www/lessons/challenges";
import { withModel, withNewModel, withPoints, withView } from "../../www/store/edits";
import { button, expect, experimentOf, load, ready, seeded, state, test } from "./support/lab";

const setting =
  (changes, index = 0) =>
  (experiment) =>
    withModel(experiment, index, changes);
const adding =
  (...points) =>
  (experiment) =>
    withPoints(experiment, [...experiment.data.points, ...points]);
const replacing = (row, point) => (experiment) =>
  withPoints(experiment, experiment.data.points.with(row, point));
const both = (first, second) => (experiment, result) => second(first(experiment, result));
const table = (points, evaluation) => (experiment) => ({
  ...experiment,
  data: { points, names: { features: points[0].slice(1).map((_, i) => `q${i}`) } },
  evaluation,
});

const numbers = (points) => (experiment) => {
  const { data } = table(points)(experiment);
  return { ...experiment, data: { ...data, task: "number" }, models: [{ kind: "linear" }] };
};
const probing = (probe) => (experiment) => withView(experiment, { probe });
const generating = (changes) => (experiment) => ({
  ...experiment,
  data: { task: "number", generate: { ...experiment.data.generate, ...changes } },
});

/** The scores of a 64-32-10 ReLU network, and the slope of one score minus another along each pixel. */
function readDigit(weights, pixels, up = 0, down = 0) {
  const row = (j) => weights.slice(64 * j, 64 * (j + 1));
  const hidden = Array.from({ length: 32 }, (_, j) =>
    Math.max(
      0,
      row(j).reduce((sum, w, i) => sum + w * pixels[i], weights[2048 + j]),
    ),
  );
  const out = (k, j) => weights[2080 + 32 * k + j];
  const scores = Array.from({ length: 10 }, (_, k) =>
    hidden.reduce((sum, a, j) => sum + out(k, j) * a, weights[2400 + k]),
  );
  const slope = (_, i) =>
    hidden.reduce((sum, a, j) => sum + (a > 0 ? (out(up, j) - out(down, j)) * row(j)[i] : 0), 0);
  return { scores, slopes: pixels.map(slope) };
}

/** Nudges every pixel of the picked digit towards the second most likely class. */
const retouching =
  (size) =>
  (experiment, { weights }) => {
    const digit = experiment.data.test[experiment.view.testPoint];
    const pixels = digit.slice(0, -1);
    const [, [rival]] = [...readDigit(weights, pixels).scores.entries()].toSorted(([, a], [, b]) => b - a);
    const { slopes } = readDigit(weights, pixels, rival, digit.at(-1));
    const retouched = pixels.map((pixel, i) =>
      Math.min(16, Math.max(0, pixel + size * Math.sign(slopes[i]))),
    );
    return withView(experiment, { retouched });
  };

function misread(experiment, { weights }) {
  const testPoint = experiment.data.test.findIndex((digit) => {
    const { scores } = readDigit(weights, digit.slice(0, -1));
    return scores[digit.at(-1)] < Math.max(...scores);
  });
  return withView(experiment, { testPoint, retouched: experiment.data.test[testPoint].slice(0, -1) });
}

const random = seeded(5);
const noise = Array.from({ length: 100 }, (_, i) => [...Array.from({ length: 8 }, random), i % 2 ? 1 : -1]);
const signal = noise.map((row) => row.with(0, row[0] + 0.4 * row[8]));

/** Where three sums are equal, by Cramer's rule. */
function meetingPoint(weights) {
  const [[a, b, c], [d, e, f]] = [3, 6].map((first) => [0, 1, 2].map((i) => weights[first + i] - weights[i]));
  return [(c * d - a * f) / (b * f - c * e), (a * e - b * d) / (b * f - c * e)];
}

/** For each challenge: its page, right answers from the usual to the unusual, and near misses with their hints. */
const cases = {
  neverSettles: [
    "index",
    [adding([1.7, 1.3, -1]), replacing(0, [-1.4, -0.7, 1]), adding([2, 1, -1])],
    [[adding([2, 0.99, -1]), "still separates"]],
  ],
  slowPerceptron: [
    "index",
    [adding([2, 0.6, -1])],
    [
      [adding([3, 3, 1]), "fewer than 60"],
      [setting({ startWeights: [60, 0, 0] }), "Change only the points"],
      [adding([1.7, 1.3, -1]), "No straight line"],
      [adding([2, 0.999, -1], [2.1, 1.001, 1], [1.5, 0.999, -1]), "has not settled"],
    ],
  ],
  diverge: [
    "index",
    [setting({ learningRate: 0.3 }), setting({ learningRate: 1, maxIterations: 20 })],
    [
      [setting({ learningRate: 0.29 }), "does not blow up"],
      [setting({ learningRate: 0.3, maxIterations: 3 }), "does not blow up"],
    ],
  ],
  hurry: [
    "index",
    [
      setting({ learningRate: 0.26 }),
      setting({ learningRate: 0.26, startWeights: [0, 0, 0], label: "mine" }),
    ],
    [
      [setting({ learningRate: 0.2, maxIterations: 100 }), "other than the learning rate"],
      [setting({ tolerance: 1e-4, learningRate: 0.2 }), "other than the learning rate"],
      [setting({ learningRate: 0.15 }), "not in fewer than 120"],
      [setting({ learningRate: 1 }), "does not end at the bottom"],
    ],
  ],
  separateByHand: [
    "index",
    [setting({ startWeights: [-2, -6, 4] }, 1), setting({ startWeights: [-2000, -6000, 4000] }, 1)],
    [[setting({ startWeights: [2, 6, -4] }, 1), "wrong side"]],
  ],
  nearOptimum: [
    "index",
    [setting({ startWeights: [-1, -3, 1.7] }, 1)],
    [[setting({ startWeights: [-2, -6, 4] }, 1), "0.9 or more"]],
  ],
  breakAdaline: [
    "index",
    [adding([1, -1, -1]), adding([0, 0, -1], [1.5, -1.3, -1]), adding([-1.9, 1.7, 1])],
    [
      [adding([0.3, 0, -1]), "still gets every point right"],
      [adding([-0.3, 0.5, -1]), "No straight line"],
      [both(replacing(5, [1, -1, -1]), adding([0, 0, -1])), "moved, recoloured"],
    ],
  ],
  breakWithBlue: [
    "index",
    [adding([-1.9, 1.7, 1]), adding([-0.4, 0.5, 1], [-1.9, 1.7, 1])],
    [
      [adding([1, -1, -1]), "added a red point"],
      [both(replacing(4, [-0.1, 0.2, 1]), adding([1, -1, -1])), "moved, recoloured"],
    ],
  ],
  plateau: [
    "index",
    [
      setting({ startWeights: 10 }),
      setting({ startWeights: [-20, 0, 0] }),
      setting({ startWeights: 10, loss: "squared" }, 1),
    ],
    [
      [setting({ tolerance: 0.5 }), "nothing changed but"],
      [setting({ startWeights: 1 }), "every point right"],
      [setting({ startWeights: 10 }, 1), "with the squared loss"],
    ],
  ],
  escape: [
    "index",
    [
      setting({ startWeights: 10 }, 1),
      (experiment) => withNewModel(experiment, { kind: "perceptron", startWeights: [10, 20, 30] }),
    ],
    [
      [setting({ startWeights: [10, 10, 9] }, 1), "all three weights"],
      [setting({ startWeights: 10 }), "still wrong"],
    ],
  ],
  ring: [
    "networks",
    [setting({ hidden: [4] }), setting({ hidden: [1], extraInputs: ["x1^2", "x2^2"] })],
    [
      [setting({ hidden: [4, 1] }), "too many"],
      [setting({ hidden: [2] }), "still wrong"],
    ],
  ],
  ringWithoutLayer: [
    "networks",
    [
      setting({ hidden: [], extraInputs: ["x1^2", "x2^2"] }),
      setting({ hidden: [], extraInputs: ["x1^2", "x2^2", "sin x1"], loss: "cross-entropy" }),
    ],
    [
      [setting({ extraInputs: ["x1^2", "x2^2"] }), "still a hidden layer"],
      [setting({ hidden: [], extraInputs: ["x1*x2"] }), "still wrong"],
    ],
  ],
  nearCeiling: [
    "networks",
    [
      setting({ hidden: [3], neighbourhood: { epsilon: "max" } }),
      setting({ hidden: [3], neighbourhood: { shape: "box" } }),
    ],
    [
      [setting({ hidden: [4], neighbourhood: {} }), "too many"],
      [setting({ hidden: [3], neighbourhood: { epsilon: 0.03 }, maxIterations: 1 }), "below 90%"],
      [setting({ neighbourhood: undefined }), "no neighbourhoods"],
    ],
  ],
  falseClaim: [
    "networks",
    [setting({ neighbourhood: { method: "paper" } })],
    [
      [setting({ hidden: [8] }), "not the paper"],
      [setting({ hidden: [], neighbourhood: { method: "paper" } }), "less than 20%"],
    ],
  ],
  findTheRare: [
    "networks",
    [setting({ classWeights: true }), setting({ l2: 0, hidden: [32] })],
    [
      [setting({ seed: 2 }), "Some blue point"],
      [setting({ startWeights: 0, maxIterations: 0 }), "more than 20"],
    ],
  ],
  screening: [
    "networks",
    [setting({ threshold: Math.log(6 / 94) }), setting({ threshold: -2.8 })],
    [
      [setting({ threshold: -1 }), "Fewer than 80%"],
      [setting({ threshold: -5 }), "Fewer than 85%"],
    ],
  ],
  tameTheScale: [
    "data",
    [setting({ scale: true }), setting({ scale: true, kind: "adaline", loss: undefined })],
    [[setting({ maxIterations: 3000 }), "More than five"]],
  ],
  bringData: [
    "data",
    [
      table(signal),
      table(signal, { folds: 10 }),
      numbers(noise.map((row) => [...row.slice(0, 3), 50 * row[0] + row[4]])),
    ],
    [
      [table(noise), "not a quarter smaller"],
      [both(table(noise), setting({ kind: "network" })), "not a quarter smaller"],
      [numbers(noise.map((row) => row.slice(0, 4))), "not a quarter smaller"],
      [table(signal, { method: "training" }), "choose cross-validation"],
      [setting({ kind: "network" }), "not a table of your own"],
    ],
  ],
  crossroads: [
    "tasks",
    [
      (start, { weights }) => probing(meetingPoint(weights))(start),
      both(setting({ maxIterations: 0 }), probing([3, 3])),
    ],
    [
      [probing([0, 0.5]), "less than 25%"],
      [probing(undefined), "no star"],
    ],
  ],
  arms: [
    "tasks",
    [setting({ hidden: [8] }), setting({ hidden: [5, 3] })],
    [
      [setting({ hidden: [9] }), "too many"],
      [setting({ hidden: [1] }), "still wrong"],
    ],
  ],
  fitByHand: [
    "tasks",
    [setting({ startWeights: [0.2, 1.2] }, 1), setting({ startWeights: [0.5, 1.1] }, 1)],
    [
      [setting({ startWeights: [0.8, 1] }, 1), "1.3 or more"],
      [setting({ startWeights: [0.4, 1.2] }, 1), "1.3 or more"],
      [setting({ maxIterations: 1000, learningRate: 0.01 }, 1), "place by hand"],
    ],
  ],
  tipTheLine: [
    "tasks",
    [adding([9, 0]), adding([-1, 9]), both(adding([9, 0]), setting({ maxIterations: 3 }))],
    [
      [adding([3, 0]), "still rises"],
      [adding([9, 0], [8, 0]), "exactly one"],
      [replacing(0, [1, 30]), "moved or deleted"],
    ],
  ],
  bestDegree: [
    "tasks",
    [setting({ degree: 3 }), setting({ degree: 5 })],
    [
      [setting({ degree: 2 }), "0.3 or more"],
      [setting({ degree: 6 }), "0.3 or more"],
    ],
  ],
  moreData: [
    "tasks",
    [generating({ size: 200 }), generating({ size: 2000, noise: 0.28, seed: 4 })],
    [
      [generating({ size: 22 }), "0.3 or more"],
      [generating({ size: 200, noise: 0.1 }), "at least the noise"],
      [setting({ degree: 3 }), "not 12"],
      [(start) => ({ ...start, evaluation: { method: "training" } }), "choose cross-validation"],
    ],
  ],
  foolByHand: [
    "digits",
    [retouching(2), retouching(1.5)],
    [
      [retouching(0.05), "It is proved"],
      [both(retouching(0.05), (start) => withView(start, { epsilon: 2 })), "still recognises"],
      [retouching(2.5), "more than 2"],
      [misread, "even unchanged"],
    ],
  ],
};

for (const [name, { figure }] of Object.entries(challenges)) {
  const [where, answers, misses] = cases[name];

  async function open(page, site) {
    await page.goto(`${site.home}${where}.html`);
    const lab = await ready(page.locator(`#figure-${figure}`));
    const start = await experimentOf(lab);
    const [result] = (await state(lab)).models;
    // The slider is at the start, where no sentence is true yet.
    const attempt = (change) => {
      const changed = change(start, result);
      const { probe, retouched, testPoint, epsilon } = changed.view;
      return load(lab, { ...changed, view: { iteration: 0, probe, retouched, testPoint, epsilon } });
    };
    return { attempt, box: page.locator(`[data-challenge=${name}]`) };
  }

  test(`${name} is not solved from the start, nor by a near miss`, async ({ page, site }) => {
    const { attempt, box } = await open(page, site);
    for (const [change, hint] of misses) {
      await attempt((start) => start);
      await expect(box.locator(".hint")).toBeEmpty();
      await attempt(change);
      await expect(box.locator(".hint")).toContainText(hint);
      await expect(box).not.toContainText("Solved");
    }
  });

  for (const [i, answer] of answers.entries()) {
    test(`${name} is solved by answer ${i + 1}`, async ({ page, site }) => {
      const { attempt, box } = await open(page, site);
      await attempt(answer);
      await expect(box).toContainText("Solved");
    });
  }
}

test("a value that the slider passes solves nothing, and a cleared tick stays cleared", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}index.html`);
  const lab = await ready(page.locator("#figure-rate"));
  const [hurry, diverge] = ["hurry", "diverge"].map((name) => page.locator(`[data-challenge=${name}]`));
  const slider = lab.getByRole("slider", { name: "Slider for η" });
  await slider.hover();
  await page.mouse.down();
  // This is η = 0.25, which would solve it.
  await slider.fill("96");
  await expect.poll(async () => (await state(lab)).iterations).toBeLessThan(120);
  await page.waitForTimeout(1000);
  await slider.fill("120");
  await page.mouse.up();
  await expect(diverge).toContainText("Solved");
  await expect(hurry).not.toContainText("Solved");

  await page.goto(`${site.home}saved.html`);
  await button(page, "Clear ticks and predictions").click();
  await page.locator("#saved button.primary").click();
  await expect(page.locator("#saved [role=status]")).not.toBeEmpty();
  await page.goto(`${site.home}index.html`);
  expect((await experimentOf(await ready(lab))).models[0].learningRate).toBe(1);
  await page.waitForTimeout(1500);
  await expect(diverge).not.toContainText("Solved");
});
