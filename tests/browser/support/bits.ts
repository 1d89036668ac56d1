import { expect } from "./lab";

/** Every kind of run gives the same bits in `lab` and in `other`, which is in another browser. */
export async function expectSameBits(lab, other) {
  const network = { kind: "network", hidden: [8], seed: 3, maxIterations: 200 };
  const models = {
    perceptron: { kind: "perceptron", maxIterations: 500 },
    ADALINE: { kind: "adaline" },
    sigmoid: { kind: "sigmoid", maxIterations: 2000 },
    "cross-entropy": { kind: "sigmoid", loss: "cross-entropy", maxIterations: 2000 },
    "plain network": { ...network, hidden: [8, 5] },
    "mini-batches": { ...network, batchSize: 7, optimiser: "sgd", activation: "relu" },
    "certified balls": { ...network, neighbourhood: { shape: "ball", epsilon: "max", method: "certified" } },
    "certified boxes": { ...network, neighbourhood: { shape: "box", epsilon: 0.05, method: "certified" } },
    "the paper's balls": { ...network, neighbourhood: { shape: "ball", epsilon: "max", method: "paper" } },
    schoolbook: { ...network, hidden: [2], output: "sigmoid", reduction: "sum", optimiser: "sgd" },
    softmax: { kind: "softmax", maxIterations: 500 },
    "classes in a network": network,
    polynomial: { kind: "linear", degree: 12 },
    "a number from a network": network,
  };
  const generated = (pattern, task) => ({ task, generate: { pattern, size: 40, noise: 0.05, seed: 1 } });
  const dataFor = (name) => {
    if (/softmax|classes/.test(name)) return generated("arms", "classes");
    return /polynomial|number/.test(name) ? generated("wave", "number") : generated("moons");
  };
  const bitsOfRun = async (own, experiment) => {
    const bits = (_, value) =>
      typeof value === "number" ? new BigUint64Array(Float64Array.of(value).buffer)[0].toString(16) : value;
    await own.load(experiment);
    const last = own.state;
    await own.seek(last.models[0].iterations / 2);
    return { iterations: last.models[0].iterations, bits: JSON.stringify([last, own.state], bits, 1) };
  };

  const seen = new Set();
  for (const [name, model] of Object.entries(models)) {
    const experiment = { version: 1, data: dataFor(name), models: [model] };
    const [here, there] = await Promise.all([lab, other].map((each) => each.evaluate(bitsOfRun, experiment)));
    expect(here.iterations, name).toBeGreaterThan(1);
    expect(there, name).toEqual(here);
    seen.add(here.bits);
  }
  expect(seen.size).toBe(Object.keys(models).length);
}
