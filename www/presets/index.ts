// Ready-made experiments, by the names that the `preset` attribute takes.
import type { Data, Experiment, Model } from "../bindings";
import { DIGITS } from "./digits";
import iris from "./iris.json" with { type: "json" };
import penguins from "./penguins.json" with { type: "json" };

export { inLanguage } from "./columns";

export const SIX_POINTS: number[][] = [
  [-0.5, 0.5, 1],
  [-0.3, 0.3, 1],
  [-0.1, 0.7, 1],
  [0.1, 0.4, -1],
  [-0.1, 0.2, -1],
  [0.1, -0.1, -1],
];
export const SEVEN_POINTS: number[][] = [...SIX_POINTS, [1, -1, -1]];
export const XOR_POINTS: number[][] = [
  [-0.5, -0.5, -1],
  [0.5, 0.5, -1],
  [-0.5, 0.5, 1],
  [0.5, -0.5, 1],
];

/** The settings that the AI MAT note prints its weights for. */
export const NOTE_SETTINGS: Omit<Model, "kind"> = {
  learningRate: 0.1,
  startWeights: 0,
  tolerance: 1e-6,
  maxIterations: 50_000,
  scale: false,
};
export const ADALINE: Model = { kind: "adaline", ...NOTE_SETTINGS };
export const SIGMOID: Model = { kind: "sigmoid", ...NOTE_SETTINGS };

const IRISES = {
  task: "classes",
  points: iris,
  names: {
    features: ["Petal length (cm)", "Petal width (cm)", "Sepal length (cm)", "Sepal width (cm)"],
    target: "Species",
    classes: ["Iris setosa", "Iris versicolor", "Iris virginica"],
  },
  credit: "Edgar Anderson’s irises, from R. A. Fisher, Annals of Eugenics 7 (1936).",
} satisfies Data;

const PENGUINS = {
  task: "classes",
  points: penguins,
  names: {
    features: ["Bill length (mm)", "Bill depth (mm)", "Flipper length (mm)", "Body mass (g)"],
    target: "Species",
    classes: ["Adélie", "Gentoo", "Chinstrap"],
  },
  credit:
    "Palmer penguins: K. Gorman and Palmer Station LTER, via A. Horst, A. Hill and K. Gorman (2020), CC0.",
} satisfies Data;

function againstTheRest({ points, names, credit }: typeof IRISES, species: number): Data {
  return {
    points: points.map((point) => [...point.slice(0, -1), point.at(-1) === species ? 1 : -1]),
    names: { features: names.features, target: names.target, positive: names.classes[species] },
    credit,
  };
}

const DIGIT_NETWORK: Model = { kind: "network", hidden: [32], activation: "relu" };

export const presets = {
  outlier: {
    version: 2,
    data: { points: SEVEN_POINTS },
    models: [ADALINE, SIGMOID],
    view: { layers: ["targets", "outputs", "probability"] },
  },
  adaline: {
    version: 2,
    data: { points: SIX_POINTS },
    models: [ADALINE],
    view: { layers: ["targets", "contributions"] },
  },
  perceptron: {
    version: 2,
    data: {
      points: [
        [2, 1, 1],
        [-1, 1, -1],
        [-1, -1, -1],
        [1, 1, 1],
        [2, 2, 1],
        [-2, -1, -1],
      ],
    },
    models: [
      { kind: "perceptron", learningRate: 0.5, startWeights: [2, -5, 1], maxIterations: 600, scale: false },
    ],
  },
  xor: {
    version: 2,
    data: { points: XOR_POINTS },
    models: [
      {
        kind: "network",
        hidden: [2],
        seed: 2,
        optimiser: "sgd",
        learningRate: 0.5,
        maxIterations: 200,
        scale: false,
      },
    ],
    view: { panel: "network" },
  },
  moons: {
    version: 2,
    data: { generate: { pattern: "moons", size: 100, noise: 0.05, seed: 1 } },
    models: [{ kind: "network", hidden: [4, 3] }],
    view: { panel: "network" },
  },
  spiral: {
    version: 2,
    data: { generate: { pattern: "spiral", size: 120, noise: 0.01, seed: 1 } },
    models: [{ kind: "network", hidden: [8, 8] }],
    view: { panel: "network" },
  },
  neighbourhoods: {
    version: 2,
    data: { generate: { pattern: "moons", size: 40, noise: 0.05, seed: 1 } },
    models: [{ kind: "network", hidden: [16], neighbourhood: { shape: "ball", epsilon: "max" } }],
    view: { panel: "neighbourhoods" },
  },
  rare: {
    version: 2,
    data: { generate: { pattern: "rare", size: 200, noise: 0.14, seed: 1 } },
    models: [{ kind: "network", hidden: [8], loss: "cross-entropy", l2: 0.003 }],
    view: { panel: "rare" },
  },
  iris: { version: 2, data: againstTheRest(IRISES, 2), models: [{ kind: "sigmoid", loss: "cross-entropy" }] },
  penguins: {
    version: 2,
    data: againstTheRest(PENGUINS, 0),
    models: [{ kind: "sigmoid", loss: "cross-entropy" }],
  },
  "iris-species": { version: 2, data: IRISES, models: [{ kind: "softmax" }] },
  "penguin-species": { version: 2, data: PENGUINS, models: [{ kind: "softmax" }] },
  "penguin-mass": {
    version: 2,
    data: {
      task: "number",
      points: penguins.map((point) => point.slice(0, -1)),
      names: { features: PENGUINS.names.features.slice(0, -1), target: PENGUINS.names.features.at(-1) },
      credit: PENGUINS.credit,
    },
    models: [{ kind: "linear" }],
  },
  digits: {
    version: 2,
    data: DIGITS,
    models: [DIGIT_NETWORK],
    evaluation: { method: "test" },
    view: { panel: "pictures" },
  },
  "fooled-digits": {
    version: 2,
    data: DIGITS,
    models: [
      { ...DIGIT_NETWORK, label: "Plain network" },
      { ...DIGIT_NETWORK, label: "With neighbourhoods", neighbourhood: { shape: "box", epsilon: 1 } },
    ],
    evaluation: { method: "test" },
    view: { panel: "fool", testPoint: 10, epsilon: 0.3 },
  },
  line: {
    version: 2,
    data: {
      task: "number",
      points: [
        [1, 2],
        [2, 2],
        [3, 4],
        [4, 4],
        [5, 7],
      ],
    },
    models: [{ kind: "linear", learningRate: 0.01, tolerance: 1e-12, scale: false }],
  },
  overfitting: {
    version: 2,
    data: { task: "number", generate: { pattern: "wave", size: 20, noise: 0.25, seed: 15 } },
    models: [{ kind: "linear", degree: 12 }],
    view: { panel: "sweep" },
  },
  backpropagation: {
    version: 2,
    data: {
      points: [
        [0, 0, -1],
        [0, 1, 1],
        [1, 0, 1],
        [1, 1, -1],
      ],
    },
    models: [
      {
        kind: "network",
        hidden: [2],
        activation: "sigmoid",
        output: "sigmoid",
        reduction: "sum",
        optimiser: "sgd",
        scale: false,
        learningRate: 2,
        startWeights: [1, 2, -2, -1, -0.5, 1, 1, 1.5, -1],
        maxIterations: 2000,
      },
    ],
    view: { panel: "arithmetic", iteration: 0, point: 3 },
  },
} satisfies Record<string, Experiment>;
