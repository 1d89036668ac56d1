// Generated from the Rust types by `./dev types`.

export type Activation = "tanh" | "sigmoid" | "relu" | "softsign" | "identity";
export type Change = "start" | "removedLayer" | "removedNeuron" | "freshStart";
export type Copies = "droppedCoordinates" | "randomShifts";
export type Extra = "x1^2" | "x2^2" | "x1*x2" | "sin x1" | "sin x2";
export type Kind = "perceptron" | "adaline" | "sigmoid" | "network";
export type Loss = "squared" | "cross-entropy";
/**
 * A number, or "max" for the largest that can be reached.
 */
export type Epsilon = "max" | number;
export type Method = "certified" | "paper";
export type Shape = "ball" | "box" | "ellipsoid" | "scatter";
export type Optimiser = "sgd" | "adam";
/**
 * One number for all weights, or a list.
 */
export type StartWeights = number | number[];
export type DecimalMark = "comma" | "point";
export type ColumnKind = "number" | "text";
/**
 * Counts of test points, by true class and then by predicted class, positive first.
 *
 * @minItems 2
 * @maxItems 2
 */
export type Confusion = [[number, number], [number, number]];
export type Control = "points" | "transport" | "models" | "settings";
export type Pattern = ("blobs" | "xor" | "moons" | "circles" | "spiral") | "rare";
export type Protocol = "training" | "split" | "test" | "folds";
export type Language = "en" | "da" | "ru";
export type Layer =
  ("contributions" | "outputs" | "distances" | "probability" | "neighbourhoods") | "targets";
export type Panel =
  | "curves"
  | "landscape"
  | "sigmoid"
  | "network"
  | "neighbourhoods"
  | "follow"
  | "fewest"
  | "rare"
  | "table"
  | "arithmetic"
  | "exercise"
  | "evaluation"
  | "predict"
  | "settings"
  | "layers"
  | "data"
  | "share";
export type Slip = "wrongSign" | "meanForSum" | "forgotRate" | "forgotSlope" | "forgotOldWeight";
/**
 * Something the pupil should be told about a run.
 */
export type Notice =
  | {
      code: "noPoints";
    }
  | {
      code: "oneClass";
    }
  | {
      code: "zeroWeights";
    }
  | {
      code: "stopped";
    }
  | {
      code: "notProved";
    }
  | {
      code: "lossUnused";
    }
  | {
      code: "diverged";
    }
  | {
      code: "rateTooLarge";
      largest: number;
    }
  | {
      code: "bouncing";
    }
  | {
      better: number;
      code: "plateau";
    }
  | {
      best: number;
      code: "shortOfOptimum";
    }
  | {
      code: "inseparable";
    }
  | {
      code: "unsettled";
    }
  | {
      code: "ceilingZero";
      epsilon: number;
    }
  | {
      code: "noSeparation";
      epsilon: number;
    }
  | {
      code: "aboveCeiling";
    };
export type Outcome = "converged" | "limit" | "diverged";
export type Rule = "perceptron" | "adaline" | "sigmoidSquared" | "sigmoidCrossEntropy";
export type Plot =
  | "data"
  | "loss"
  | "weights"
  | "landscape"
  | "sigmoid"
  | "strip"
  | "network"
  | "image"
  | "intervals"
  | "evaluation";
export type Problem =
  | {
      code: "notJson";
      detail: string;
    }
  | {
      code: "version";
      version: number;
    }
  | {
      code: "unknownKey";
      path: string;
    }
  | {
      code: "missingKey";
      path: string;
    }
  | {
      code: "badValue";
      detail: string;
      path: string;
    }
  | {
      code: "outOfRange";
      high: number;
      low: number;
      path: string;
      value: number;
    }
  | {
      code: "notPositive";
      path: string;
      value: number;
    }
  | {
      code: "tooMany";
      count: number;
      limit: number;
      path: string;
    }
  | {
      code: "wrongLength";
      count: number;
      needed: number;
      path: string;
    }
  | {
      code: "featureLimit";
      count: number;
      limit: number;
    }
  | {
      code: "needsScaling";
      path: string;
    }
  | {
      code: "notFinite";
      path: string;
    }
  | {
      code: "badClass";
      path: string;
      value: number;
    }
  | {
      code: "doesNotApply";
      path: string;
      with: string;
    };
/**
 * What the page can ask about a model.
 */
export type Question =
  | {
      study: "evaluate";
    }
  | {
      study: "rare";
    }
  | {
      epsilon: number;
      study: "fewest";
    }
  | {
      row: number;
      study: "follow";
    };
export type Remedy = "none" | "classWeights" | "droppedCoordinates" | "randomShifts" | "neighbourhoods";
export type TestedOn =
  | {
      code: "test";
      count: number;
    }
  | {
      code: "fresh";
      count: number;
    }
  | {
      code: "folds";
      count: number;
    };
/**
 * Rows are numbered from 1, as a spreadsheet program shows them.
 */
export type TableProblem =
  | {
      code: "fileTooLarge";
      limit: number;
    }
  | {
      code: "unpackedTooLarge";
      limit: number;
    }
  | {
      code: "tooManyRows";
      limit: number;
    }
  | {
      code: "tooManyColumns";
      limit: number;
    }
  | {
      code: "unknownFormat";
    }
  | {
      code: "damaged";
      detail: string;
    }
  | {
      code: "passwordProtected";
    }
  | {
      code: "noTable";
    }
  | {
      code: "unclosedQuote";
      row: number;
    }
  | {
      code: "extraCells";
      row: number;
    }
  | {
      code: "badRequest";
      detail: string;
    }
  | {
      available: string[];
      code: "unknownSheet";
      sheet: string;
    }
  | {
      available: string[];
      code: "unknownColumn";
      column: string;
    }
  | {
      available: string[];
      code: "unknownLabel";
      column: string;
      label: string;
    }
  | {
      code: "targetIsFeature";
      column: string;
    }
  | {
      code: "noTarget";
    }
  | {
      code: "noFeatures";
    }
  | {
      code: "tooManyFeatures";
      column: string;
      count: number;
      limit: number;
    }
  | {
      code: "noCompleteRows";
      column: string;
    }
  | {
      code: "oneClass";
      column: string;
      label: string;
    }
  | {
      code: "notANumber";
      column: string;
      row: number;
      text: string;
    }
  | {
      code: "errorCell";
      column: string;
      row: number;
      text: string;
    }
  | {
      code: "numberTooLarge";
      column: string;
      row: number;
      text: string;
    }
  | {
      code: "ambiguousNumber";
      column: string;
      row: number;
      text: string;
    }
  | {
      code: "mixedPercent";
      column: string;
      row: number;
      text: string;
    }
  | {
      code: "unknownClass";
      column: string;
      row: number;
      text: string;
    }
  | {
      code: "cannotWrite";
      detail: string;
    };

/**
 * One step of the search. Training its model repeats it exactly.
 */
export interface Attempt {
  /**
   * The size of the second derivatives over that of the first, on the scaled inputs.
   */
  bend: number;
  certified: number;
  change: Change;
  /**
   * Whether every neighbourhood of the chosen size is certified.
   */
  kept: boolean;
  model: Model;
}
export interface Model {
  activation?: Activation;
  /**
   * All points by default.
   */
  batchSize?: number;
  /**
   * Gives both classes the same total weight in the loss.
   */
  classWeights?: boolean;
  /**
   * Trains on changed copies of the smaller class too, until both classes are equally large.
   */
  copies?: Copies;
  /**
   * Inputs that follow the features, in this order.
   */
  extraInputs?: Extra[];
  /**
   * The sizes of up to 6 hidden layers, each of 1 to 64 neurons. `[8]` by default.
   */
  hidden?: number[];
  kind: Kind;
  /**
   * Adds l1·Σ|w| to what is minimised. Biases are exempt.
   */
  l1?: number;
  /**
   * Adds ½·l2·Σw² to what is minimised. Biases are exempt.
   */
  l2?: number;
  /**
   * A name to show in place of the kind.
   */
  label?: string;
  /**
   * η. By default a safe rate is derived from the data.
   */
  learningRate?: number;
  /**
   * For the sigmoid neuron and networks. Squared by default.
   */
  loss?: Loss;
  /**
   * At most 10,000,000.
   */
  maxIterations?: number;
  neighbourhood?: Neighbourhood;
  /**
   * Adam by default.
   */
  optimiser?: Optimiser;
  /**
   * A run kept for comparison.
   */
  pinned?: boolean;
  /**
   * Whether inputs are turned into z-scores. On by default.
   */
  scale?: boolean;
  seed?: number;
  /**
   * They apply to the scaled inputs. By default zero for a neuron, and seeded for a network.
   */
  startWeights?: StartWeights;
  /**
   * Cuts the run short after this many iterations, without changing them. Stop writes it.
   */
  stoppedAt?: number;
  /**
   * Training stops when an update changes the sum of contributions by less. 0 never stops early.
   */
  tolerance?: number;
}
export interface Neighbourhood {
  /**
   * For a box or an ellipsoid: degrees by which the first two semi-axes are turned anticlockwise.
   */
  angle?: number;
  /**
   * δ, how far from zero the output is asked to stay. 0.1 by default; the paper has 0.
   */
  delta?: number;
  /**
   * `"max"` by default.
   */
  epsilon?: Epsilon;
  /**
   * Certified by default.
   */
  method?: Method;
  /**
   * The same for the negative class, where it differs.
   */
  negativeSemiAxes?: number[];
  /**
   * For scatter ellipsoids: one shape for each class.
   */
  perClass?: boolean;
  /**
   * For a box or an ellipsoid: one length per feature, in the data's own units. 1 by default.
   */
  semiAxes?: number[];
  /**
   * A ball by default.
   */
  shape?: Shape;
}
/**
 * One point on its way back.
 */
export interface Backward {
  /**
   * The derivative with respect to each layer's z.
   */
  d: number[][];
  /**
   * The derivative with respect to each input.
   */
  inputs: number[];
}
/**
 * One point forward through a network and its loss backward, with weights for the scaled inputs.
 */
export interface ChainRule {
  backward: Backward;
  /**
   * With neighbourhoods, δ: the loss worked out is then the point's own max(0, δ − s·y)².
   */
  delta?: number;
  forward: Forward;
  /**
   * Laid out like `weights`: the derivative of this point's loss.
   */
  gradient: number[][][];
  loss: number;
  /**
   * Per layer and neuron: f′(z).
   */
  slopes: number[][];
  /**
   * Per layer and neuron: the bias, then the weights.
   */
  weights: number[][][];
}
/**
 * One point on its way forward.
 */
export interface Forward {
  /**
   * The inputs, then each layer's outputs.
   */
  a: number[][];
  y: number;
  /**
   * Each layer's weighted sums.
   */
  z: number[][];
}
/**
 * What is left out is guessed.
 */
export interface Choices {
  /**
   * Settles numbers such as 1,250 where their own column does not.
   */
  decimal?: DecimalMark;
  features?: string[];
  /**
   * Whether the table's first row names the columns.
   */
  header?: boolean;
  /**
   * Reads the file as an earlier one was read. Overrides `target`, `features` and `positive`.
   */
  like?: ColumnNames;
  /**
   * The label that becomes class 1. All others become −1.
   */
  positive?: string;
  sheet?: string;
  target?: string;
}
/**
 * What the numbers of an import stand for.
 */
export interface ColumnNames {
  /**
   * A one-hot feature is named `Column = label`.
   */
  features: string[];
  /**
   * Given when there is exactly one other label.
   */
  negative?: string;
  positive: string;
  target: string;
}
export interface ColumnSummary {
  distinct: number;
  kind: ColumnKind;
  /**
   * The first 50 distinct values.
   */
  labels: string[];
  missing: number;
  name: string;
}
/**
 * A place in a point's neighbourhood that the network gets wrong.
 */
export interface CounterExample {
  /**
   * The ε at which the neighbourhood reaches it.
   */
  epsilon: number;
  place: number[];
  row: number;
}
export interface Data {
  /**
   * Where the data comes from. Shown with the plot.
   */
  credit?: string;
  /**
   * The row numbers that an import left out.
   */
  dropped?: number[];
  /**
   * Makes the points, where `points` is left out.
   */
  generate?: Recipe;
  names?: Names;
  /**
   * Each point is its features, then its class, 1 or −1. At most 100,000 points of 200 features.
   */
  points?: number[][];
  /**
   * Points that are never trained on, for the evaluation method `test`.
   */
  test?: number[][];
}
/**
 * How to generate points.
 */
export interface Recipe {
  /**
   * The standard deviation of the noise on each coordinate. The patterns are about 2 across.
   */
  noise?: number;
  pattern: Pattern;
  seed?: number;
  /**
   * The number of points.
   */
  size?: number;
}
export interface Names {
  features?: string[];
  negative?: string;
  positive?: string;
  target?: string;
}
export interface Evaluation {
  /**
   * 2 to 20, and 5 by default.
   */
  folds?: number;
  /**
   * Cross-validation by default.
   */
  method?: Protocol;
  seed?: number;
  /**
   * The share held out by a split, 0.25 by default.
   */
  testShare?: number;
}
/**
 * Data, the models to train on it, and how to show them.
 */
export interface Experiment {
  /**
   * The address of this schema, for editors.
   */
  $schema?: string;
  data: Data;
  evaluation?: Evaluation;
  /**
   * Up to 8. All are drawn on the same plot.
   */
  models: Model[];
  title?: string;
  /**
   * The format's version: 1.
   */
  version: number;
  view?: View;
}
export interface View {
  /**
   * The features along the two axes, counted from 0.
   *
   * @minItems 2
   * @maxItems 2
   */
  axes?: [number, number];
  /**
   * Left, right, bottom and top of an area that the plot always includes.
   *
   * @minItems 4
   * @maxItems 4
   */
  bounds?: [number, number, number, number];
  /**
   * Controls that pupils do not see.
   */
  hidden?: Control[];
  /**
   * The last by default.
   */
  iteration?: number;
  /**
   * The weights along the loss landscape's axes, where w0 is 0.
   *
   * @minItems 2
   * @maxItems 2
   */
  landscape?: [number, number];
  lang?: Language;
  /**
   * `probability` and `neighbourhoods` by default.
   */
  layers?: Layer[];
  /**
   * Controls that pupils see but cannot change.
   */
  locked?: Control[];
  /**
   * A place that is marked on the plot, and attracts a dragged point.
   *
   * @minItems 2
   * @maxItems 2
   */
  mark?: [number, number];
  /**
   * Which model the layers and panels describe, counted from 0.
   */
  model?: number;
  /**
   * The panel that is open.
   */
  panel?: Panel;
  /**
   * The panels on offer. All by default.
   */
  panels?: Panel[];
  /**
   * The picked point, counted from 0.
   */
  point?: number;
  /**
   * The features of a new point to predict.
   */
  probe?: number[];
  /**
   * At the end of this round of the paper's search, shows the network as it was tested. From 0.
   */
  round?: number;
}
/**
 * One neighbourhood followed through a network by the paper's rule.
 */
export interface Followed {
  epsilon: number;
  /**
   * For the inputs and then each layer, per neuron: its centre and linearised half-width.
   */
  layers: [number, number][][];
  /**
   * y ± ε·ρ
   *
   * @minItems 2
   * @maxItems 2
   */
  linearised: [number, number];
  /**
   * The lowest and highest y on the neighbourhood.
   *
   * @minItems 2
   * @maxItems 2
   */
  range: [number, number];
  /**
   * False if the search ran out of time, so that the true range may be wider.
   */
  rangeProved: boolean;
  rho: number;
  row: number;
  y: number;
}
/**
 * Maps the rectangle `world` onto the pixels `area`, with y upwards.
 */
export interface Frame {
  area: Rect;
  world: Rect;
}
export interface Rect {
  max: Point;
  min: Point;
}
export interface Point {
  x: number;
  y: number;
}
export interface Imported {
  /**
   * The rows left out for missing values, numbered as a spreadsheet program shows them.
   */
  dropped: number[];
  names: ColumnNames;
  /**
   * Row by row: the features, then the class, 1 or −1.
   */
  values: number[];
  /**
   * The number of features, plus one.
   */
  width: number;
}
/**
 * What the page needs to know to let the pupil point at the data plot.
 */
export interface Layout {
  /**
   * The features along the axes.
   *
   * @minItems 2
   * @maxItems 2
   */
  axes: [number, number];
  frame: Frame;
  /**
   * @minItems 3
   * @maxItems 3
   */
  handles?: [Point, Point, Point];
  /**
   * With a single feature, how high the positive and the negative points are drawn.
   *
   * @minItems 2
   * @maxItems 2
   */
  heights?: [number, number];
  /**
   * The value at which each feature is held where it is not on an axis.
   */
  held: number[];
  /**
   * A round step of a few pixels along each axis.
   *
   * @minItems 2
   * @maxItems 2
   */
  snap: [number, number];
}
/**
 * The largest file that is read.
 */
export interface Limits {
  bytes: number;
  columns: number;
  /**
   * Data rows in a sheet.
   */
  rows: number;
  unpackedBytes: number;
}
/**
 * The verdict on a pupil's next weights.
 */
export interface Marking {
  right: boolean[];
  slip?: Slip;
}
export interface ModelReport {
  /**
   * How many copies of rare points were trained on.
   */
  copies: number;
  epsilon?: Sizes;
  hidden: number[];
  /**
   * The iteration that the rest describes.
   */
  iteration: number;
  /**
   * The length of this run.
   */
  iterations: number;
  kind: Kind;
  /**
   * For a neuron with two features, a and b in y = ax + b. Left out for a vertical line.
   *
   * @minItems 2
   * @maxItems 2
   */
  line?: [number, number];
  loss: number;
  misclassified: number;
  notices: Notice[];
  /**
   * ADALINE's least-squares loss and weights.
   *
   * @minItems 2
   * @maxItems 2
   */
  optimum?: [number, number[]];
  outcome: Outcome;
  /**
   * The round whose tested network the rest describes, if `view.round` asks for one.
   */
  round?: number;
  rounds: Round[];
  rule?: Rule;
  scaling?: Scaling;
  schedule: Schedule;
  /**
   * For a neuron, √(w1² + … + wn²), which turns |z| into a distance.
   */
  steepness?: number;
  /**
   * For a run that was cut short, the model's `stoppedAt` that repeats it.
   */
  stoppedAt?: number;
  /**
   * In the data's own units.
   */
  weights: number[];
}
export interface Sizes {
  ceiling: number;
  /**
   * Proved for the shown weights.
   */
  certified: number;
  /**
   * Where the linearised test stops passing. Infinite if the network is flat at every point.
   */
  claimed: number;
  counterExample?: CounterExample;
  /**
   * The share of points that are certified at the drawn size.
   */
  share: number;
  /**
   * The size that is drawn.
   */
  shown: number;
}
export interface Round {
  /**
   * The iteration at which the round ended.
   */
  end: number;
  epsilon: number;
  /**
   * Whether the linearised test passed for every point.
   */
  passed: boolean;
}
export interface Scaling {
  means: number[];
  spreads: number[];
}
/**
 * The settings in force, whether given or derived.
 */
export interface Schedule {
  learningRate: number;
  maxIterations: number;
  tolerance: number;
}
/**
 * What a model makes of a new point.
 */
export interface Prediction {
  /**
   * The last sum: its constant, then each weight with the value it multiplies.
   */
  bias: number;
  class: number;
  /**
   * σ(score), for the models that are trained to give a probability.
   */
  probability?: number;
  products: [number, number][];
  score: number;
}
export interface Preview {
  /**
   * With every guess filled in.
   */
  choices: Choices;
  columns: ColumnSummary[];
  rowCount: number;
  /**
   * The first rows of data.
   */
  sample: string[][];
  /**
   * Empty for delimited text.
   */
  sheets: string[];
}
export interface RemedyScores {
  balanced: number;
  common: number;
  /**
   * The model that was tested.
   */
  model: Model;
  /**
   * The share found of the rare and of the common class.
   */
  rare: number;
  remedy: Remedy;
  testedOn: TestedOn;
}
export interface Report {
  /**
   * How many rows an import left out.
   */
  dropped: number;
  features: number;
  iteration: number;
  /**
   * The length of the longest run.
   */
  iterations: number;
  models: ModelReport[];
}
/**
 * What to draw. All words come from the page, in its own language.
 */
export interface Request {
  /**
   * Whether numbers are written with a decimal comma.
   */
  comma?: boolean;
  /**
   * Where the picked point is now, if training has not yet caught up with it.
   */
  dragged?: Point;
  /**
   * An edge to pick out: its layer, neuron and input.
   *
   * @minItems 3
   * @maxItems 3
   */
  edge?: [number, number, number];
  /**
   * The handles of a line placed by hand, while one is held.
   *
   * @minItems 3
   * @maxItems 3
   */
  handles?: [Point, Point, Point];
  height?: number;
  /**
   * The titles of the axes, and then any names that the plot needs.
   */
  labels?: string[];
  plot?: Plot;
  /**
   * A point to pick out.
   */
  point?: number;
  /**
   * For the intervals, their ends. For an evaluation, its curve.
   */
  rows?: number[][];
  width?: number;
  /**
   * Left, right, bottom and top, to hold the data plot still during a drag.
   *
   * @minItems 4
   * @maxItems 4
   */
  world?: [number, number, number, number];
}
export interface Scores {
  accuracy: number;
  /**
   * The mean of the recalls.
   */
  balanced: number;
  /**
   * The share found of the positive and of the negative class. Left out for an absent class.
   *
   * @minItems 2
   * @maxItems 2
   */
  recalls: [number, number];
}
/**
 * The record of one update.
 */
export interface Step {
  /**
   * The row that the first term belongs to. The others follow in order.
   */
  firstRow: number;
  /**
   * E before the update.
   */
  loss: number;
  next: number[];
  /**
   * Σ (t − o)·slope·x for each weight: the gradient of E with its sign turned.
   */
  sums: number[];
  terms: Term[];
  /**
   * η times the sums.
   */
  update: number[];
  weights: number[];
}
/**
 * What one example makes of the current weights.
 */
export interface Term {
  contribution: number;
  /**
   * t − o
   */
  error: number;
  output: number;
  /**
   * o·(1 − o) for the squared loss of a sigmoid, and otherwise 1.
   */
  slope: number;
  target: number;
  z: number;
}
export interface Verdict {
  /**
   * The accuracy of always answering with the training part's larger class.
   */
  baseline: number;
  confusion: Confusion;
  /**
   * The iteration, and the mean loss per training point and per test point.
   */
  curve: [number, number, number][];
  /**
   * How many of the parts diverged.
   */
  diverged: number;
  scores: Scores;
}
/**
 * A neuron's next update. The step's weights apply to the scaled inputs.
 */
export interface WorkedStep {
  /**
   * How many terms the sums have.
   */
  count: number;
  /**
   * The inputs of each listed term, starting with x0 = 1.
   */
  inputs: number[][];
  /**
   * The next weights in the data's own units.
   */
  nextOwn: number[];
  step: Step;
}
