// Many features: the digits, and a table the size of MNIST.
import { readFileSync } from "node:fs";
import { median, round, timeLoad } from "./common";

const rows = readFileSync("www/engine/digits.csv", "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(",").map(Number));
const digits = {
  task: "classes",
  image: { width: 8, height: 8, max: 16 },
  points: rows.filter((_, row) => row % 5 !== 4),
  test: rows.filter((_, row) => row % 5 === 4),
};
const threesAndEights = {
  points: rows.filter((row) => [3, 8].includes(row[64])).map((row) => row.with(64, row[64] === 3 ? 1 : -1)),
};
const plain = { kind: "network", hidden: [32], activation: "relu" };
const RUNS = {
  "ten digits, plain": [digits, plain],
  "ten digits, boxes of size 1": [digits, { ...plain, neighbourhood: { shape: "box", epsilon: 1 } }],
  "3 against 8, largest ball": [threesAndEights, { kind: "network", hidden: [16], neighbourhood: {} }],
};

/** The digits, enlarged to 28 by 28 pixels from 0 to 255, as a csv file of 10,000 rows. */
function largeTable() {
  const pixel = (digit, i) => {
    const [x, y] = [i % 28, Math.floor(i / 28)].map((place) => Math.floor((place - 6) / 2));
    return Math.min(x, y) < 0 || Math.max(x, y) > 7 ? 0 : Math.round((255 * digit[8 * y + x]) / 16);
  };
  const line = (digit) => [digit[64], ...Array.from({ length: 784 }, (_, i) => pixel(digit, i))].join();
  return Array.from({ length: 10_000 }, (_, row) => line(rows[row % rows.length])).join("\n");
}

export async function pictures({ open }) {
  const found = {};
  for (const [name, [data, model]] of Object.entries(RUNS)) {
    const page = await open();
    const times = [];
    for (const seed of [1, 2, 3])
      times.push(await timeLoad(page, { version: 1, data, models: [{ ...model, seed }] }));
    found[name] = { seconds: round(median(times) / 1000) };
  }

  const page = await open();
  await timeLoad(page, { version: 1, data: digits, models: [plain] });
  const { seconds, programs, wrong } = await page.evaluate(async (text) => {
    const instances = [];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct: (target, parts) => instances[instances.push(new target(...parts)) - 1],
    });
    const start = performance.now();
    await lab.importFile(new Blob([text]));
    const readers = instances.reduce((sum, { exports }) => sum + exports.memory.buffer.byteLength, 0);
    return {
      seconds: (performance.now() - start) / 1000,
      programs: [lab.memory, readers],
      wrong: lab.state.models[0].misclassified,
    };
  }, largeTable());
  const device = await page.context().newCDPSession(page);
  await device.send("HeapProfiler.collectGarbage");
  const { usedSize } = await device.send("Runtime.getHeapUsage");
  const [core, reader, script] = [...programs, usedSize].map((bytes) => round(bytes / 1e6));
  found["import 10,000 × 785, and train 784-32-10"] = {
    seconds: round(seconds),
    wrong,
    "core MB": core,
    "reader MB": reader,
    "script MB": script,
  };
  return found;
}
