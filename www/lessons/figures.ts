// The course's figures. A lesson shows one with "::: figure name", and quotes its numbers by the same name.
import type { Experiment, Model, Panel, View } from "../bindings";
import { ADALINE, SEVEN_POINTS, SIGMOID, SIX_POINTS, XOR_POINTS, presets } from "../presets";
import { handPlaced } from "../store/edits";

const WIDE: View = { bounds: [-0.75, 1.25, -1.2, 0.95] };
/** The six-point line as the note prints it. */
const PRINTED_WEIGHTS = [-0.9346, -2.838, 1.668];

const EIGHT_IN_SPACE = [
  [-0.7, 0.5, 0.6, 1],
  [-0.4, -0.5, 0.7, 1],
  [0.3, 0.6, 0.8, 1],
  [-0.8, 0, 0, 1],
  [0.7, -0.4, -0.5, -1],
  [0.4, 0.6, -0.7, -1],
  [-0.3, -0.6, -0.7, -1],
  [0.8, 0, 0.1, -1],
];

const NESTED_PARABOLAS = Array.from({ length: 11 }, (_, step) => (step - 5) / 5).flatMap((x) => [
  [x, Number((x * x - 0.1).toFixed(2)), 1],
  [x, Number((x * x - 0.8).toFixed(2)), -1],
]);

function figure(
  data: Experiment["data"] | number[][],
  models: Model[],
  panels: Panel[] | undefined,
  view: View = {},
): Experiment {
  return {
    version: 2,
    data: Array.isArray(data) ? { points: data } : data,
    models,
    view: { panels: panels && [...panels, "share"], ...view },
  };
}

function network(hidden: number[], settings: Partial<Model> = {}): Model {
  return { kind: "network", hidden, ...settings };
}

/**
 * The digits are too large to write into the page. So these figures name a preset, and only differ from it in
 * what the element's attributes can set.
 */
export const PRESET_FIGURES = { digits: "digits", draw: "digits", fool: "fooled-digits" } as const;

function fromPreset(name: keyof typeof PRESET_FIGURES, panel: Panel, others: Panel[]): Experiment {
  const preset: Experiment = presets[PRESET_FIGURES[name]];
  return {
    ...preset,
    view: { ...preset.view, panel, panels: [panel, ...others, "share"], hidden: ["points"] },
  };
}

const crossEntropy: Model = { ...SIGMOID, loss: "cross-entropy" };
const unscaled: Model = { kind: "sigmoid", loss: "cross-entropy", scale: false, maxIterations: 2000 };
const circles = { generate: { pattern: "circles", size: 60, noise: 0.04, seed: 1 } } as const;
const moons = presets.neighbourhoods.data;

const oldLine: Model = { ...handPlaced("adaline", PRINTED_WEIGHTS), label: "Old line" };
const withOldLine: View = { ...WIDE, hidden: ["settings"] };
const oldLineAlone: View = { ...WIDE, hidden: ["transport", "settings"] };

/** The steps of the far point's story. They share their axes, and lie on top of each other. */
export const storyFigures = {
  farPoint: figure(SEVEN_POINTS, [oldLine], ["table"], oldLineAlone),
  seven: figure(SEVEN_POINTS, [ADALINE, oldLine], ["table", "curves", "space"], withOldLine),
  sixContributions: figure(SIX_POINTS, [ADALINE], ["table"], {
    ...WIDE,
    layers: ["targets", "contributions"],
  }),
  sevenContributions: figure(SEVEN_POINTS, [ADALINE, oldLine], ["table"], {
    ...withOldLine,
    layers: ["targets", "contributions"],
  }),
  oldLine: figure(SEVEN_POINTS, [ADALINE, oldLine], ["table"], {
    ...oldLineAlone,
    model: 1,
    layers: ["targets", "contributions"],
  }),
  plane: figure(SEVEN_POINTS, [ADALINE, oldLine], ["space", "table"], { ...withOldLine, panel: "space" }),
  distances: figure(SEVEN_POINTS, [oldLine], ["table"], { ...oldLineAlone, layers: ["distances"] }),
  threeFeatures: figure(EIGHT_IN_SPACE, [ADALINE], ["space", "table"], {
    panel: "space",
    layers: ["distances"],
  }),

  sigmoid: figure(SIX_POINTS, [SIGMOID], ["sigmoid", "arithmetic", "exercise"], { panel: "sigmoid" }),
  bothSix: figure(SIX_POINTS, [ADALINE, SIGMOID], ["table", "curves"], { ...WIDE, layers: [] }),
  bothSeven: figure(SEVEN_POINTS, [ADALINE, SIGMOID], ["table", "curves", "sigmoid"], {
    ...WIDE,
    model: 1,
    panel: "table",
    layers: ["probability", "outputs"],
  }),
  surfaces: figure(SEVEN_POINTS, [ADALINE, SIGMOID], ["space", "table"], {
    ...WIDE,
    model: 1,
    panel: "space",
  }),
} satisfies Record<string, Experiment>;

export const figures = {
  opening: figure([...SIX_POINTS, [0.3, 0, -1]], [ADALINE, SIGMOID], undefined, {
    ...WIDE,
    layers: ["outputs", "probability"],
    mark: [1, -1],
  }),

  neuron: figure(presets.perceptron.data, [handPlaced("perceptron", [0.5, 1, -2])], ["neuron", "table"], {
    panel: "neuron",
    point: 0,
    hidden: ["points", "transport", "models"],
  }),
  perceptron: figure(
    presets.perceptron.data,
    presets.perceptron.models,
    ["neuron", "arithmetic", "exercise", "table"],
    { iteration: 0 },
  ),
  descent: figure(SIX_POINTS, [ADALINE], ["space", "landscape", "curves", "arithmetic", "exercise"], {
    iteration: 1,
    panel: "space",
    space: "loss",
  }),
  rate: figure(SIX_POINTS, [ADALINE], ["settings", "curves", "landscape"], {
    panel: "landscape",
    hidden: ["points"],
  }),

  six: figure(SIX_POINTS, [ADALINE], ["table", "curves", "arithmetic"]),
  hand: figure(SIX_POINTS, [ADALINE, handPlaced("adaline", [-1.5, 0, 4])], ["settings", "table"], {
    model: 1,
    layers: ["targets", "contributions"],
    hidden: ["points", "transport", "models"],
  }),

  ...storyFigures,
  breakIt: figure(SIX_POINTS, [ADALINE], ["table", "layers"], {
    bounds: [-2, 2, -1.4, 1.8],
    layers: ["targets"],
  }),

  losses: figure(
    SEVEN_POINTS,
    [SIGMOID, crossEntropy],
    ["settings", "curves", "landscape", "space", "arithmetic"],
    {
      ...WIDE,
      panel: "settings",
      hidden: ["points"],
    },
  ),

  xorNeuron: figure(
    XOR_POINTS,
    [{ kind: "sigmoid", startWeights: [0.5, 2, -1], scale: false }],
    ["curves", "table"],
    { layers: ["outputs", "probability"] },
  ),
  xorNetwork: figure(XOR_POINTS, presets.xor.models, ["network", "arithmetic", "curves"], {
    panel: "network",
  }),
  warp: figure(
    NESTED_PARABOLAS,
    [network([2], { scale: false, optimiser: "sgd", learningRate: 0.2, maxIterations: 1000 })],
    ["warp", "space", "network"],
    { panel: "warp" },
  ),
  ring: figure(circles, [network([1])], ["network", "warp", "space", "settings", "curves"], {
    panel: "network",
    hidden: ["points", "models"],
  }),

  worksheet: figure(
    presets.backpropagation.data,
    presets.backpropagation.models,
    ["arithmetic", "exercise", "settings"],
    presets.backpropagation.view,
  ),

  widest: figure(moons, presets.neighbourhoods.models, ["neighbourhoods", "network", "curves"], {
    panel: "neighbourhoods",
  }),
  follow: figure(
    SEVEN_POINTS,
    [network([2], { seed: 3, neighbourhood: { epsilon: 0.1 } })],
    ["follow", "neighbourhoods", "network"],
    { panel: "follow", point: 3 },
  ),
  fooled: figure(
    SEVEN_POINTS,
    [network([8], { seed: 2, maxIterations: 600, neighbourhood: { method: "paper" } })],
    ["neighbourhoods", "follow", "curves"],
    { panel: "neighbourhoods" },
  ),
  fewest: figure(
    circles,
    [network([8], { neighbourhood: { epsilon: 0.1 } })],
    ["fewest", "network", "neighbourhoods"],
    { panel: "fewest" },
  ),
  three: figure(
    SEVEN_POINTS,
    [network([1], { neighbourhood: { epsilon: 0.03 } })],
    ["neighbourhoods", "network", "settings"],
    {
      panel: "neighbourhoods",
      hidden: ["points", "models"],
    },
  ),
  rare: figure(presets.rare.data, presets.rare.models, ["rare", "settings", "neighbourhoods", "evaluation"], {
    panel: "rare",
    hidden: ["points", "models"],
  }),
  threshold: figure(
    { generate: { pattern: "rare", size: 400, noise: 0.2, seed: 1 } },
    [{ kind: "sigmoid", loss: "cross-entropy" }],
    ["evaluation"],
    { panel: "evaluation", hidden: ["points", "models", "transport"] },
  ),

  penguins: figure(presets.penguins.data, presets.penguins.models, ["evaluation", "predict", "table"], {
    panel: "evaluation",
    hidden: ["points"],
  }),
  scaling: figure(presets.penguins.data, [unscaled], ["settings", "curves"], {
    panel: "settings",
    axes: [0, 3],
    hidden: ["points", "models"],
  }),
  ownData: figure(presets.iris.data, presets.iris.models, ["data", "evaluation", "predict", "settings"], {
    panel: "data",
  }),

  clusters: figure(
    { task: "classes", generate: { pattern: "clusters", size: 45, noise: 0.3, seed: 1 } },
    [{ kind: "softmax" }],
    ["predict", "table", "curves"],
    { panel: "predict", probe: [0.45, 0.2] },
  ),
  threePoints: figure(
    {
      task: "classes",
      points: [
        [1, 0, 0],
        [0, 2, 1],
        [-1, -1, 2],
      ],
    },
    [{ kind: "softmax", learningRate: 0.3, maxIterations: 100, scale: false }],
    ["exercise", "arithmetic", "table"],
    { iteration: 0, panel: "exercise", bounds: [-2, 2, -1.6, 2.6] },
  ),
  species: figure(
    presets["iris-species"].data,
    presets["iris-species"].models,
    ["evaluation", "predict", "settings"],
    { panel: "evaluation", hidden: ["points"] },
  ),
  arms: figure(
    { task: "classes", generate: { pattern: "arms", size: 90, noise: 0.02, seed: 1 } },
    [network([])],
    ["network", "settings", "curves"],
    { panel: "network", hidden: ["points", "models"] },
  ),

  fitByHand: figure(
    presets.line.data,
    [...presets.line.models, handPlaced("linear", [3, 0.2])],
    ["settings", "table"],
    { model: 1, bounds: [0, 6.5, 0, 8], hidden: ["points", "transport", "models"] },
  ),
  fit: figure(presets.line.data, presets.line.models, ["landscape", "arithmetic", "exercise"], {
    panel: "landscape",
    bounds: [-1, 10, -1, 9],
  }),
  mass: figure(
    presets["penguin-mass"].data,
    presets["penguin-mass"].models,
    ["evaluation", "predict", "table"],
    { hidden: ["points"] },
  ),

  overfitting: figure(presets.overfitting.data, presets.overfitting.models, ["sweep", "table"], {
    panel: "sweep",
    hidden: ["points", "models"],
  }),
  folds: figure(presets.overfitting.data, presets.overfitting.models, ["evaluation", "data", "settings"], {
    panel: "evaluation",
  }),

  digits: fromPreset("digits", "pictures", ["network", "evaluation"]),
  draw: fromPreset("draw", "draw", []),
  fool: fromPreset("fool", "fool", ["pictures", "export"]),

  lab: { ...presets.moons, view: { panel: "overview" } },
} satisfies Record<string, Experiment>;

/** Experiments that the lessons quote numbers from without showing them. */
export const asides = {
  tooFast: figure(SIX_POINTS, [{ ...ADALINE, learningRate: 1 }], []),
  scaled: figure(presets.penguins.data, [{ ...unscaled, scale: true }], []),
  degreeOne: figure(presets.overfitting.data, [{ kind: "linear" }], []),
  degreeThree: figure(presets.overfitting.data, [{ kind: "linear", degree: 3 }], []),
  oldSigmoid: figure(SEVEN_POINTS, [handPlaced("sigmoid", PRINTED_WEIGHTS)], []),
} satisfies Record<string, Experiment>;
