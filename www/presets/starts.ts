// The simple experiments that the free lab offers to start from.
import type { Experiment, Model, Recipe } from "../bindings";
import { presets } from ".";

function generated(recipe: Recipe, model: Model, task?: Experiment["data"]["task"]): Experiment {
  return { version: 2, data: { task, generate: { seed: 1, ...recipe } }, models: [model] };
}

export const starts = {
  neuron: generated({ pattern: "blobs", size: 24, noise: 0.12 }, { kind: "sigmoid", maxIterations: 500 }),
  farPoint: presets.outlier,
  ring: generated({ pattern: "circles", size: 80, noise: 0.04 }, { kind: "network", hidden: [3] }),
  moons: presets.moons,
  spiral: presets.spiral,
  classes: generated({ pattern: "clusters", size: 45, noise: 0.12 }, { kind: "softmax" }, "classes"),
  curve: generated({ pattern: "wave", size: 20, noise: 0.15 }, { kind: "network", hidden: [4] }, "number"),
  empty: { version: 2, data: { points: [] }, models: [{ kind: "network", hidden: [4] }] },
} satisfies Record<string, Experiment>;
