// Memory, long tasks and growth, under heavy use.
import { median, round, table, threeNeurons, timeLoad } from "./common";

const MODELS = {
  ADALINE: { kind: "adaline" },
  sigmoid: { kind: "sigmoid" },
  "2-8-1": { kind: "network", maxIterations: 200 },
  "2-16-1 certified": { kind: "network", hidden: [16], maxIterations: 300, neighbourhood: {} },
};

/** Each has a model, and makes so many rows for it. */
const OTHER_TASKS = {
  "softmax, 5 classes": [{ kind: "softmax", maxIterations: 500 }, (rows) => table("classes", rows, 4, 5)],
  "4-16-5": [
    { kind: "network", hidden: [16], maxIterations: 100, l2: 0 },
    (rows) => table("classes", rows, 4, 5),
  ],
  "linear, 8 features": [{ kind: "linear" }, (rows) => table("number", rows, 8)],
  "polynomial of degree 9": [{ kind: "linear", degree: 9 }, (rows) => table("number", rows, 1)],
  "2-16-1 for a number": [
    { kind: "network", hidden: [16], maxIterations: 100, l2: 0 },
    (rows) => table("number", rows, 2),
  ],
  "64-32-10": [
    { kind: "network", hidden: [32], maxIterations: 20, l2: 0 },
    (rows) => table("classes", rows, 64, 10),
  ],
};

const megabytes = async (page) => round((await page.evaluate(() => lab.memory)) / 1e6);
const onMoons = (size, model, noise = 0.04) => ({
  version: 1,
  data: { generate: { pattern: "moons", size, noise } },
  models: [model],
});

export async function memory({ open }) {
  const rows = {};
  for (const [name, models] of [
    ["three neurons", threeNeurons.models],
    ["2-16-1", [{ kind: "network", hidden: [16] }]],
  ]) {
    const page = await open();
    const long = {
      ...threeNeurons,
      models: models.map((model) => ({ ...model, tolerance: 0, maxIterations: 1_000_000 })),
    };
    const after = async (times) => {
      for (let i = 0; i < times; i++) await timeLoad(page, long);
      return megabytes(page);
    };
    rows[`1,000,000 iterations, ${name}`] = {
      "MB after once": await after(1),
      "MB after three times": await after(2),
    };
  }
  const page = await open();
  await timeLoad(page, threeNeurons);
  const thousandMoves = async () => {
    await page.evaluate(async () => {
      for (let i = 0; i < 1000; i++) {
        const changed = new Promise((done) => lab.addEventListener("change", done, { once: true }));
        lab.shadowRoot
          .querySelector(".surface")
          .dispatchEvent(new KeyboardEvent("keydown", { key: i % 40 < 20 ? "ArrowLeft" : "ArrowRight" }));
        await changed;
      }
    });
    return megabytes(page);
  };
  rows["1,000 moves of a point"] = {
    "MB after once": await thousandMoves(),
    "MB after three times": await thousandMoves().then(thousandMoves),
  };
  return rows;
}

/** The longest task on the page's main thread while `work` ran, from Chromium's own trace. */
async function longestTask(page, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await work();
  await page.waitForTimeout(200);
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const mains = events
    .filter(({ args }) => args?.name === "CrRendererMain")
    .map(({ pid, tid }) => `${pid} ${tid}`);
  const own = events.filter(
    ({ name, dur, pid, tid }) => name === "RunTask" && dur && mains.includes(`${pid} ${tid}`),
  );
  if (own.length === 0) throw new Error("The trace holds no tasks");
  const longest = (key) => round(own.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000);
  // On few cores, the compiler and the trace itself interrupt the main thread.
  return { "longest task ms": longest("dur"), "on the processor": longest("tdur") };
}

/** Puts a CSV file of random measurements in the page, as `file`. */
function makeFile(page, rows, columns) {
  return page.evaluate(
    (size) => {
      let seed = 1;
      const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
      const lines = Array.from({ length: size.rows }, () => {
        const x = Array.from({ length: size.columns - 1 }, (_, i) => (random() * 10 ** (i % 4)).toFixed(3));
        return [...x, Number(x[0]) + x[1] / 10 + 0.3 * random() > 1.1 ? "yes" : "no"].join();
      });
      window.file = new File(
        [[Array.from({ length: size.columns }, (_, i) => `c${i}`).join(), ...lines].join("\n")],
        "table.csv",
      );
    },
    { rows, columns },
  );
}

export async function tasks({ open }) {
  const rows = {};
  for (const [name, model] of Object.entries({
    ...MODELS,
    "6 layers of 64": { kind: "network", hidden: Array(6).fill(64), maxIterations: 3 },
  })) {
    const page = await open();
    await timeLoad(page, onMoons(200, { ...model, maxIterations: 20 }));
    rows[`${name}, 20,000 points`] = await longestTask(page, () =>
      timeLoad(page, onMoons(20_000, model, 0.2)),
    );
    await page.close();
  }
  for (const [name, [model, dataOf]] of Object.entries(OTHER_TASKS)) {
    const page = await open();
    await timeLoad(page, { version: 1, data: dataOf(200), models: [model] });
    // The rows go over beforehand, so that the trace does not hold their transfer.
    await page.evaluate(
      (json) => void (window.large = JSON.parse(json)),
      JSON.stringify({ version: 1, data: dataOf(20_000), models: [model] }),
    );
    rows[`${name}, 20,000 rows`] = await longestTask(page, () => page.evaluate(() => lab.load(large)));
    if (dataOf(1).points[0].length > 2) {
      const inSpace = () => page.evaluate(() => lab.load({ ...large, view: { panel: "space" } }));
      rows[`${name}, 20,000 rows, in 3-D`] = await longestTask(page, inSpace);
    }
    await page.close();
  }
  const page = await open();
  await makeFile(page, 20_000, 35);
  rows["import and train 20,000 × 35"] = await longestTask(page, () =>
    page.evaluate(() => lab.importFile(file)),
  );
  return rows;
}

export async function growth({ open }) {
  const rows = {};
  const measure = async (name, sizes, work) => {
    rows[name] = {};
    for (const [i, size] of sizes.entries()) {
      const page = await open();
      const times = [];
      for (let repeat = 0; repeat < 3; repeat++) times.push(await work(page, size));
      rows[name][["small", "×10", "×100"][i]] =
        `${size}: ${round(median(times))} ms, ${await megabytes(page)} MB`;
      await page.close();
    }
  };
  for (const [name, model] of Object.entries(MODELS))
    await measure(name, [500, 5000, 50_000], (page, size) => timeLoad(page, onMoons(size, model)));
  for (const [name, [model, dataOf]] of Object.entries(OTHER_TASKS))
    await measure(name, [2000, 20_000], (page, size) =>
      timeLoad(page, { version: 1, data: dataOf(size), models: [model] }),
    );
  await measure("import 35 columns, sigmoid", [2000, 20_000], async (page, size) => {
    await makeFile(page, size, 35);
    await timeLoad(page, onMoons(10, MODELS.sigmoid));
    return page.evaluate(async () => {
      const start = performance.now();
      await lab.importFile(file);
      return performance.now() - start;
    });
  });
  return rows;
}
