// The same network (tanh, squared loss, SGD), start weights, data, batch size and passes for all three.
import { readFileSync } from "node:fs";
import { median, round, timeLoad } from "./common";

const ROUNDS = 3;
const CASES = [
  { hidden: [8, 8], batchSize: 16, learningRate: 0.05, passes: 2000 },
  { hidden: [8, 8], batchSize: 512, learningRate: 0.1, passes: 2000 },
  { hidden: [32, 32], batchSize: 512, learningRate: 0.05, passes: 800 },
];

function convnet({ points, layers, batchSize, learningRate, passes }) {
  const net = new convnetjs.Net();
  const hidden = layers
    .slice(0, -1)
    .map(({ b }) => ({ type: "fc", num_neurons: b.length, activation: "tanh" }));
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
    ...hidden,
    { type: "regression", num_neurons: 1 },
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
  const examples = points.map(([x, y, sign]) => [new convnetjs.Vol([x, y]), [sign]]);
  const start = performance.now();
  for (let pass = 0; pass < passes; pass++) for (const [x, target] of examples) trainer.train(x, target);
  const ms = performance.now() - start;
  return {
    ms,
    loss:
      examples.reduce((sum, [x, [sign]]) => sum + (net.forward(x).w[0] - sign) ** 2 / 2, 0) / points.length,
  };
}

// The core API with batches cut beforehand, which is quicker than model.fit.
function tensorflow({ points, layers, batchSize, learningRate, passes }) {
  return tf.tidy(() => {
    const weights = layers.map(({ W, b }) => [
      tf.variable(tf.tensor2d(W).transpose()),
      tf.variable(tf.tensor1d(b)),
    ]);
    const xs = tf.tensor2d(points.map((p) => p.slice(0, 2)));
    const ts = tf.tensor2d(points.map((p) => [p[2]]));
    const output = (x) =>
      weights.reduce(
        (a, [W, b], l) => (l + 1 < weights.length ? a.matMul(W).add(b).tanh() : a.matMul(W).add(b)),
        x,
      );
    const loss = (x, t) => output(x).sub(t).square().mean().mul(0.5);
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

function byLayer(flat, hidden) {
  const rest = [...flat];
  const sizes = [2, ...hidden, 1];
  return sizes.slice(1).map((size, l) => ({
    W: Array.from({ length: size }, () => rest.splice(0, sizes[l])),
    b: rest.splice(0, size),
  }));
}

export async function peers({ site, open }) {
  const page = await open();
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
  for (const { hidden, batchSize, learningRate, passes } of CASES) {
    const model = {
      kind: "network",
      hidden,
      optimiser: "sgd",
      batchSize,
      learningRate,
      maxIterations: passes,
      scale: false,
    };
    const generated = {
      version: 1,
      data: { generate: { pattern: "moons", size: 512, noise: 0.15, seed: 1 } },
      models: [model],
    };
    await timeLoad(page, { ...generated, view: { iteration: 0 } });
    const [points, start] = await page.evaluate(() => [
      lab.experiment.data.points,
      lab.state.models[0].weights,
    ]);
    const job = { points, layers: byLayer(start, hidden), batchSize, learningRate, passes };
    const runs = { ours: [], convnetjs: [], tfjs: [] };
    for (let i = 0; i < ROUNDS; i++) {
      const ms = await timeLoad(page, { ...generated, data: { points } });
      runs.ours.push({ ms, loss: await page.evaluate(() => lab.state.models[0].loss) });
      runs.convnetjs.push(await page.evaluate(convnet, job));
      runs.tfjs.push(await page.evaluate(tensorflow, job));
    }
    const [times, losses] = ["ms", "loss"].map((key) =>
      Object.values(runs).map((own) => median(own.map((run) => run[key]))),
    );
    if (Math.max(...losses) > 1.25 * Math.min(...losses))
      throw new Error(`The losses differ: ${losses.join(", ")}`);
    rows[`2-${hidden.join("-")}-1, batch ${batchSize}, ${passes} passes`] = {
      ...Object.fromEntries(Object.keys(runs).map((name, i) => [`${name} ms`, round(times[i])])),
      "× faster peer": round(Math.min(times[1], times[2]) / times[0]),
      losses: losses.map((loss) => round(loss)).join(" "),
    };
  }
  return rows;
}
