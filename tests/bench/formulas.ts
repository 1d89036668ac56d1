// A typed sigmoid neuron beside the built-in one, on the same steps.
import { median, round, timeLoad } from "./common";

const TYPED = { kind: "custom", loss: "(t - o)^2 / 2", activation: "1/(1 + e^-z)", targets: [0, 1] };

export async function formulas({ open }) {
  const page = await open();
  const rows = {};
  for (const [size, maxIterations] of [
    [7, 200_000],
    [200, 10_000],
    [20_000, 200],
  ]) {
    for (const [name, settings] of Object.entries({
      [`${maxIterations} steps`]: { learningRate: 1 / size, maxIterations },
      defaults: {},
    })) {
      const data = { generate: { pattern: "moons", size, noise: 0.2 } };
      const times = [[], []];
      for (let turn = 0; turn < 10; turn++) {
        const model = { ...(turn % 2 ? TYPED : { kind: "sigmoid" }), ...settings };
        times[turn % 2].push(await timeLoad(page, { version: 2, data, models: [model] }));
      }
      const [builtIn, typed] = times.map(median);
      rows[`${size} points, ${name}`] = {
        "built in, ms": round(builtIn),
        "typed, ms": round(typed),
        ratio: round(typed / builtIn, 2),
      };
    }
  }
  return rows;
}
