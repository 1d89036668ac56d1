// The same network (tanh, SGD), start weights, data, batch size and passes for all three. The moons have the
// squared loss, and the digits softmax with cross-entropy.
import { readFileSync } from "node:fs";
import { serve } from "../browser/support/server";
import { median, round, timeLoad } from "./common";
import { RELEASED, buildReleased } from "./released";

const ROUNDS = 3;
const MOONS = { generate: { pattern: "moons", size: 512, noise: 0.15, seed: 1 } };

/** 56 batches of 32, with the pixels from 0 to 1. */
function digits() {
  const lines = readFileSync("www/engine/digits.csv", "utf8").trim().split("\n").slice(0, 1792);
  const rows = lines.map((line) => line.split(",").map(Number));
  return { task: "classes", points: rows.map((row) => row.map((value, i) => (i < 64 ? value / 16 : value))) };
}

const CASES = [
  { hidden: [8, 8], batchSize: 16, learningRate: 0.05, passes: 2000 },
  { hidden: [8, 8], batchSize: 512, learningRate: 0.1, passes: 2000 },
  { hidden: [32, 32], batchSize: 512, learningRate: 0.05, passes: 800 },
  { hidden: [32], batchSize: 32, learningRate: 0.1, passes: 60, data: digits() },
];

function convnet({ points, layers, batchSize, learningRate, passes }) {
  const [features, outputs] = [layers[0].W[0].length, layers.at(-1).b.length];
  const net = new convnetjs.Net();
  const hidden = layers
    .slice(0, -1)
    .map(({ b }) => ({ type: "fc", num_neurons: b.length, activation: "tanh" }));
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: features },
    ...hidden,
    outputs > 1 ? { type: "softmax", num_classes: outputs } : { type: "regression", num_neurons: 1 },
  ]);
  net.layers
    .filter((layer) => layer.layer_type === "fc")
    .forEach((layer, l) => {
      layer.filters.forEach((filter, j) => filter.w.set(layers[l].W[j]));
      layer.biases.w.set(layers[l].b);
    });
  const trainer = new convnetjs.SGDTrainer(net, {
    learning_rate: learningRate,
    momentum: 0,
    batch_size: batchSize,
    l2_decay: 0,
  });
  const examples = points.map((row) => [
    new convnetjs.Vol(row.slice(0, -1)),
    outputs > 1 ? row.at(-1) : row.slice(-1),
  ]);
  const start = performance.now();
  for (let pass = 0; pass < passes; pass++) for (const [x, target] of examples) trainer.train(x, target);
  const ms = performance.now() - start;
  const lossOf = (output, target) =>
    outputs > 1 ? -Math.log(output[target]) : (output[0] - target[0]) ** 2 / 2;
  const total = examples.reduce((sum, [x, target]) => sum + lossOf(net.forward(x).w, target), 0);
  return { ms, loss: total / points.length };
}

// The core API with batches cut beforehand, which is quicker than model.fit.
function tensorflow({ points, layers, batchSize, learningRate, passes }) {
  return tf.tidy(() => {
    const weights = layers.map(({ W, b }) => [
      tf.variable(tf.tensor2d(W).transpose()),
      tf.variable(tf.tensor1d(b)),
    ]);
    const xs = tf.tensor2d(points.map((p) => p.slice(0, -1)));
    const outputs = layers.at(-1).b.length;
    const wanted = (target) =>
      outputs > 1 ? Array.from({ length: outputs }, (_, k) => Number(k === target)) : [target];
    const ts = tf.tensor2d(points.map((p) => wanted(p.at(-1))));
    const output = (x) =>
      weights.reduce(
        (a, [W, b], l) => (l + 1 < weights.length ? a.matMul(W).add(b).tanh() : a.matMul(W).add(b)),
        x,
      );
    const loss = (x, t) =>
      outputs > 1 ? tf.losses.softmaxCrossEntropy(t, output(x)) : output(x).sub(t).square().mean().mul(0.5);
    const [inputs, targets] = [xs, ts].map((all) => tf.split(all, points.length / batchSize));
    const optimiser = tf.train.sgd(learningRate);
    const start = performance.now();
    for (let pass = 0; pass < passes; pass++)
      inputs.forEach((x, i) => optimiser.minimize(() => loss(x, targets[i])));
    const result = { ms: performance.now() - start, loss: loss(xs, ts).dataSync()[0] };
    tf.disposeVariables();
    return result;
  });
}

function byLayer(flat, sizes) {
  const rest = [...flat];
  return sizes.slice(1).map((size, l) => ({
    W: Array.from({ length: size }, () => rest.splice(0, sizes[l])),
    b: rest.splice(0, size),
  }));
}

export async function peers({ site, open }) {
  const released = await serve(buildReleased());
  const [page, releasedPage] = [await open(), await open(released)];
  const backend = "node_modules/@tensorflow/tfjs-backend-wasm/dist";
  for (const path of [
    "node_modules/convnetjs/build/convnet.js",
    "node_modules/@tensorflow/tfjs/dist/tf.min.js",
    `${backend}/tf-backend-wasm.min.js`,
  ]) {
    await page.addScriptTag({ path });
  }
  const files = ["", "-simd", "-threaded-simd"].map((kind) => `tfjs-backend-wasm${kind}.wasm`);
  const addresses = files.map((file) => [
    file,
    site.add(readFileSync(`${backend}/${file}`), { "Content-Type": "application/wasm" }),
  ]);
  const ready = await page.evaluate(
    (paths) => (tf.wasm.setWasmPaths(paths), tf.setBackend("wasm")),
    Object.fromEntries(addresses),
  );
  if (!ready) throw new Error("TensorFlow.js did not start its wasm back end");

  const rows = {};
  for (const { hidden, batchSize, learningRate, passes, data = MOONS } of CASES) {
    const model = {
      kind: "network",
      hidden,
      optimiser: "sgd",
      batchSize,
      learningRate,
      maxIterations: passes,
      scale: false,
      l2: 0,
    };
    const generated = {
      version: 1,
      data,
      models: [model],
    };
    for (const own of [page, releasedPage]) await timeLoad(own, { ...generated, view: { iteration: 0 } });
    const [points, start] = await page.evaluate(() => [
      lab.experiment.data.points,
      lab.state.models[0].weights,
    ]);
    const sizes = [points[0].length - 1, ...hidden, data.task === "classes" ? 10 : 1];
    const job = { points, layers: byLayer(start, sizes), batchSize, learningRate, passes };
    const train = async (own) => ({
      ms: await timeLoad(own, { ...generated, data: { task: data.task, points } }),
      loss: await own.evaluate(() => lab.state.models[0].loss),
    });
    const runs = { ours: [], convnetjs: [], tfjs: [], [RELEASED]: [] };
    for (let i = 0; i < ROUNDS; i++) {
      runs.ours.push(await train(page));
      runs[RELEASED].push(await train(releasedPage));
      runs.convnetjs.push(await page.evaluate(convnet, job));
      runs.tfjs.push(await page.evaluate(tensorflow, job));
    }
    const [times, losses] = ["ms", "loss"].map((key) =>
      Object.values(runs).map((own) => median(own.map((run) => run[key]))),
    );
    if (Math.max(...losses) > 1.25 * Math.min(...losses))
      throw new Error(`The losses differ: ${losses.join(", ")}`);
    rows[`${sizes.join("-")}, batch ${batchSize}, ${passes} passes`] = {
      ...Object.fromEntries(Object.keys(runs).map((name, i) => [`${name} ms`, round(times[i])])),
      "× faster peer": round(Math.min(times[1], times[2]) / times[0]),
      "× release": round(times[3] / times[0]),
      losses: losses.map((loss) => round(loss)).join(" "),
    };
  }
  released.close();
  return rows;
}
