// The long waits, with default settings, in this build and in the latest release, taking turns.
import { readFileSync } from "node:fs";
import { serve } from "../browser/support/server";
import { median, round, table } from "./common";
import { RELEASED, buildReleased } from "./released";

const ROUNDS = 3;

const rowsOf = (file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(",").map(Number))
    .filter((row) => !row.some(Number.isNaN));
const digits = rowsOf("www/engine/digits.csv");
const tumours = rowsOf("tests/reference/datasets/breast-cancer.csv").map((row) => [
  ...row.slice(0, -1),
  row.at(-1) > 0 ? 1 : -1,
]);

/** The digits as 28 × 28 pixels, each copy moved and shaded a little. */
function enlargedDigits(rows) {
  const { points } = table("number", rows, 786);
  return {
    task: "classes",
    points: points.map((noise, i) => {
      const digit = digits[i % digits.length];
      const cell = (place, shift) => Math.floor((place + 4 * shift) / 4);
      const pixel = (k) => digit[8 * cell(Math.floor(k / 28), noise[784]) + cell(k % 28, noise[785])];
      return [
        ...Array.from({ length: 784 }, (_, k) => Math.round(pixel(k) * (12 + 3 * noise[k]))),
        digit[64],
      ];
    }),
  };
}

const ceilingAlone = { kind: "network", neighbourhood: { epsilon: 1 }, maxIterations: 0 };
const firstIteration = { kind: "network", neighbourhood: { epsilon: "max" }, stoppedAt: 1 };
/** Each has its data and a model, and is marked where the release takes too long to wait for. */
const CASES = {
  "softmax, digits": [() => ({ task: "classes", points: digits }), { kind: "softmax" }],
  "sigmoid, breast cancer": [() => ({ points: tumours }), { kind: "sigmoid" }],
  "linear, 2,000 × 1,000": [() => table("number", 2000, 1000), { kind: "linear" }],
  "ceiling, 4,000 × 784 pixels": [() => enlargedDigits(4000), ceilingAlone],
  "ceiling, 4,000 × 784 of noise": [() => table("classes", 4000, 784, 10), ceilingAlone, "once"],
  "first iteration of max, 10,000 × 784 pixels": [() => enlargedDigits(10_000), firstIteration, "once"],
  "first iteration of max, 10,000 × 784 of noise": [
    () => table("classes", 10_000, 784, 10),
    firstIteration,
    "alone",
  ],
};

/** The data is made in the page, since the largest tables are too large to send there. */
async function prepare(page, dataOf, model) {
  await page.evaluate(
    `Object.assign(window, ${JSON.stringify({ digits, tumours })}); window.table = ${table}; window.enlargedDigits = ${enlargedDigits};
    void (window.given = { version: 1, data: (${dataOf})(), models: [${JSON.stringify(model)}] })`,
  );
}

function time(page) {
  return page.evaluate(async () => {
    await lab.load({ version: 1, data: { points: [] }, models: [] });
    const start = performance.now();
    await lab.load(given);
    return performance.now() - start;
  });
}

export async function waits({ open }) {
  const released = await serve(buildReleased());
  const rows = {};
  for (const [name, [dataOf, model, mark]] of Object.entries(CASES)) {
    const pages = mark === "alone" ? [await open()] : [await open(), await open(released)];
    for (const page of pages) await prepare(page, dataOf, model);
    const times = pages.map(() => []);
    for (let turn = 0; turn < (mark ? 1 : ROUNDS); turn++)
      for (const [i, page] of pages.entries()) times[i].push(await time(page));
    const [now, then] = times.map(median);
    rows[name] = { ms: round(now), ...(then && { [RELEASED]: round(then), ratio: round(then / now) }) };
    await Promise.all(pages.map((page) => page.close()));
  }
  released.close();
  return rows;
}
