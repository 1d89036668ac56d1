// Generated from the Rust types by `./dev types`.

export type Control = "points" | "transport" | "models" | "settings" | "iterations" | "notices";
export type Activation = "tanh" | "sigmoid" | "relu" | "softsign" | "identity";
export type Copies = "droppedCoordinates" | "randomShifts";
export type Extra = "x1^2" | "x2^2" | "x1*x2" | "sin x1" | "sin x2";
export type Kind =
  ("perceptron" | "adaline" | "sigmoid" | "softmax" | "linear" | "network") | "custom" | "descent";
export type Loss = "squared" | "cross-entropy";
/**
 * A number, or "max" for the largest that can be reached.
 */
export type Epsilon = "max" | number;
export type Method = "certified" | "paper";
export type Shape = "ball" | "box" | "ellipsoid" | "scatter";
export type Optimiser = "sgd" | "momentum" | "adam";
export type Output = "linear" | "sigmoid";
export type Reduction = "mean" | "sum";
/**
 * One number for all weights, or a list.
 */
export type StartWeights = number | number[];
/**
 * A number, or "auto" for the one that is derived from the data.
 */
export type Tolerance = "auto" | number;
export type Remedy =
  | {
      code: "usualStart";
    }
  | {
      code: "usualRate";
    }
  | {
      code: "scaling";
    }
  | {
      code: "usualSettings";
    }
  | {
      code: "seed";
      seed: number;
    };
/**
 * What was typed, in one field or several, or the id of a chosen option.
 */
export type Typed = string | string[];
export type Pattern =
  | ("blobs" | "xor" | "moons" | "circles" | "spiral")
  | "rare"
  | "clusters"
  | "arms"
  | "line"
  | "wave"
  | "hills";
export type ColumnKind = "number" | "text" | "ordered";
export type TaskName = "classes" | "number";
export type Protocol = "training" | "split" | "test" | "folds";
/**
 * In the usual order.
 */
export type Colour =
  "blue" | "red" | "green" | "purple" | "yellow" | "pink" | "cyan" | "brown" | "grey" | "lime";
export type Language = "en" | "da" | "ru";
export type Overlay =
  ("contributions" | "outputs" | "distances" | "probability" | "neighbourhoods") | "targets" | "residuals";
export type Panel =
  | "overview"
  | "curves"
  | "neuron"
  | "landscape"
  | "space"
  | "sigmoid"
  | "loss"
  | "activation"
  | "network"
  | "warp"
  | "pictures"
  | "draw"
  | "fool"
  | "neighbourhoods"
  | "follow"
  | "fewest"
  | "rare"
  | "sweep"
  | "table"
  | "arithmetic"
  | "exercise"
  | "evaluation"
  | "predict"
  | "export"
  | "settings"
  | "layers"
  | "data"
  | "share";
export type Space = "output" | "features" | "loss";
export type AnswerStatus = ("right" | "wrong" | "blank") | "open" | "failed";
export type Block =
  | {
      is: "note";
      text: string;
    }
  | {
      after?: string;
      before?: string;
      is: "lines";
      lines: Piece[][];
    }
  | {
      is: "scaling";
      isOpen: boolean;
      lines: Piece[][];
      note: string;
      title: string;
    }
  | {
      firstRow: number;
      is: "terms";
      table: Table;
    }
  | {
      is: "given";
      points: Table;
      rules: string[];
      weights: string[];
    }
  | {
      is: "notPlain";
      text: string;
    };
export type Piece =
  | string
  | {
      result: string;
    }
  | {
      exponent: string;
    }
  | {
      lights: Highlight;
      term: string;
    };
export type AssignmentQuestion = {
  /**
   * Which of the assignment's figures it is about, counted from 0.
   */
  figure?: number;
  /**
   * The id of an earlier question whose answer this page gives away.
   */
  follows?: string;
  /**
   * Shows the figure as the teacher left it, although it can show answers.
   */
  freeFigure?: boolean;
  /**
   * Stays the same when the assignment is edited.
   */
  id: string;
  points: number;
  /**
   * Markdown with $formulas$, like all texts.
   */
  text: string;
} & AssignmentQuestion1;
export type AssignmentQuestion1 =
  | {
      asks: Quantity;
      /**
       * The features of the point whose output is asked for.
       */
      at: number[];
      decimals: number;
      /**
       * Which weight, as the state lists them, or with many classes whose output.
       */
      index: number;
      model: number;
      steps?: number;
      type: "number";
    }
  | {
      model: number;
      steps: number;
      type: "step";
    }
  | {
      conditions: Condition[];
      type: "goal";
    }
  | {
      /**
       * Shown once the right option has been tried.
       */
      explanation: string;
      options: Alternative[];
      /**
       * The id of one of them.
       */
      right: string;
      type: "choice";
    }
  | {
      type: "text";
    }
  | {
      type: "read";
    };
export type Quantity = "weight" | "loss" | "output";
export type Check =
  | "samePoints"
  | "keepsPoints"
  | "addsPoints"
  | "addsOnlyBlue"
  | "separable"
  | "inseparable"
  | "ownTable"
  | "samePattern"
  | "sameKind"
  | "sameSettings"
  | "onlyRate"
  | "onlyStart"
  | "onlyLoss"
  | "onlyOptimiser"
  | "byHand"
  | "startsFrom"
  | "neuronsAtMost"
  | "degree"
  | "converges"
  | "diverges"
  | "iterationsBelow"
  | "iterationsAtLeast"
  | "atBottom"
  | "lossBelow"
  | "bestLineFalls"
  | "allRight"
  | "someWrong"
  | "wrongAtMost"
  | "blueAllRight"
  | "hasProbe"
  | "probeEven"
  | "hasNeighbourhoods"
  | "noNeighbourhoods"
  | "papersMethod"
  | "certifiedShare"
  | "claimedShare"
  | "usesFolds"
  | "isEvaluated"
  | "testErrorBelow"
  | "testAccuracy"
  | "sensitivity"
  | "specificity"
  | "beatsGuessing"
  | "isRetouched"
  | "knowsOriginal"
  | "changeAtMost"
  | "mayBeFooled"
  | "isFooled";
export type Feedback = "immediate" | "withheld";
export type DecimalMark = "comma" | "point";
export type Relation = "is" | "isNot" | "atLeast" | "atMost";
/**
 * What the target column is taken for.
 */
export type TaskChoice = ("classes" | "number") | "two";
/**
 * Counts of points, by true class and then by predicted class. Of two classes, the positive is first.
 */
export type Confusion = number[][];
/**
 * Why a column has the role that is guessed for it.
 */
export type Reason =
  | {
      code: "chosen";
    }
  | {
      code: "namedLikeTarget";
    }
  | {
      code: "last";
    }
  | {
      code: "likeliestTarget";
    }
  | {
      code: "usable";
    }
  | {
      code: "empty";
    }
  | {
      code: "constant";
    }
  | {
      code: "identifier";
    }
  | {
      code: "rowNumbers";
    }
  | {
      code: "dates";
    }
  | {
      code: "freeText";
    }
  | {
      code: "mixed";
    }
  | {
      code: "copyOfTarget";
    }
  | {
      code: "patchy";
      rows: number;
    }
  | {
      code: "tooManyFeatures";
    };
export type Role = "target" | "feature" | "unused";
/**
 * Lets a front end keep its own copy of a large table up to date without copying it.
 */
export type DataChange =
  | {
      is: "none";
    }
  | {
      is: "names";
    }
  | {
      is: "point";
      point?: number[];
      row: number;
    }
  | {
      is: "points";
    }
  | {
      is: "test";
    }
  | {
      is: "everything";
    };
export type Decision =
  | {
      layout: {
        header?: boolean;
        headerRow?: number;
        sheet?: string;
      };
    }
  | {
      target: string;
    }
  | {
      task: TaskChoice;
    }
  | {
      split: Split;
    }
  | {
      positive: string;
    }
  | {
      anyOf: string[];
    }
  | {
      atLeast: number;
    }
  | {
      tick: {
        column: string;
        on: boolean;
      };
    }
  | {
      tickAll: boolean;
    }
  | {
      mend: Mend;
    }
  | {
      filter: {
        column: string;
        index?: number;
      };
    };
export type Split = "label" | "anyOf" | "atLeast";
/**
 * An edit of a model is one of the picked model. A `layout` is that of the plot on which the edit was made.
 */
export type Edit =
  | ("pin" | "removeModel" | "trainToEnd" | "addClass")
  | {
      set: {
        key: string;
        value?: unknown;
      };
    }
  | {
      schoolbook: boolean;
    }
  | {
      shownWeight: {
        position: number;
        value: number;
      };
    }
  | {
      startWeight: {
        position: number;
        value: number;
      };
    }
  | {
      startAt: Point;
    }
  | {
      moveHandle: {
        handle: number;
        layout: Layout;
        to: Point;
      };
    }
  | {
      addModel: Kind;
    }
  | {
      addLineByHand: {
        layout?: Layout;
      };
    }
  | {
      useModel: Model;
    }
  | "noteStops"
  | {
      setCell: {
        column: number;
        row: number;
        value: number;
      };
    }
  | {
      movePoint: {
        layout: Layout;
        row: number;
        to: Point;
      };
    }
  | {
      addPoint: {
        at?: Point;
        class: number;
        layout: Layout;
      };
    }
  | {
      recolour: {
        layout?: Layout;
        row: number;
      };
    }
  | {
      removePoint: {
        layout?: Layout;
        row: number;
      };
    }
  | {
      clear: {
        layout?: Layout;
      };
    }
  | {
      recipe: Recipe;
    }
  | {
      exampleLoss: string;
    }
  | {
      function: string;
    }
  | {
      data: {
        /**
         * @minItems 2
         * @maxItems 2
         */
        axes?: [number, number];
        data: Data;
        isRevision: boolean;
      };
    }
  | "testPoints"
  | {
      evaluation: Evaluation;
    }
  | {
      start: string;
    };
/**
 * What the vertical axis shows.
 */
export type Vertical =
  | {
      index: number;
      shows: "feature";
    }
  | {
      shows: "target";
    }
  | {
      heights: number[];
      shows: "classes";
    };
export type StudyStatus = "running" | "stopped" | "done";
export type Verdict = "safe" | "crosses" | "undecided";
export type Format =
  | {
      format: "onnx";
    }
  | {
      format: "python";
    }
  | {
      format: "formulas";
    }
  | {
      epsilon?: number;
      format: "vnnlib";
      point?: number;
      test?: boolean;
    };
export type FormulaFault =
  | ("tooLong" | "tooDeep" | "unclosed" | "unexpected" | "unknownName" | "condition" | "tooLarge")
  | "missing"
  | "numberAfter"
  | "arguments";
/**
 * A tree of terms, which a front end lays out.
 */
export type Math =
  | {
      is: "number";
      of: string;
    }
  | {
      is: "name";
      of: string;
    }
  | {
      is: "sign";
      of: string;
    }
  | {
      is: "text";
      of: string;
    }
  | {
      is: "row";
      of: Math[];
    }
  | {
      is: "fraction";
      of: Math[];
    }
  | {
      is: "power";
      of: Math[];
    }
  | {
      is: "root";
      of: Math[];
    }
  | {
      is: "table";
      of: Math[];
    }
  | {
      is: "line";
      of: Math[];
    }
  | {
      is: "cell";
      of: Math[];
    };
export type FormulaReading =
  | {
      stored: string;
    }
  | {
      message: string;
      /**
       * @minItems 3
       * @maxItems 3
       */
      parts: [string, string, string];
    };
/**
 * A page that gives an earlier answer away waits for that `question`, which is counted from 0.
 */
export type Gate =
  | {
      question: number;
      waitsFor: "answer";
    }
  | {
      question: number;
      waitsFor: "finalAnswer";
    }
  | {
      question: number;
      waitsFor: "handIn";
    };
export type OpenPanel = "none" | Panel;
export type Head =
  | {
      name: "threshold";
    }
  | {
      loss: Loss;
      name: "sign";
    }
  | {
      loss: Loss;
      name: "sigmoid";
    }
  | {
      classes: number;
      name: "softmax";
    }
  | {
      name: "value";
    }
  | {
      name: "sigmoids";
      outputs: number;
      /**
       * @minItems 2
       * @maxItems 2
       */
      targets: [number, number];
    }
  | {
      name: "custom";
    };
export type Mistake =
  | {
      code: "notANumber";
    }
  | {
      code: "sign";
    }
  | {
      code: "rounding";
    }
  | {
      code: "twiceTheLoss";
    }
  | {
      code: "meanLoss";
    }
  | {
      code: "scoreForOutput";
    }
  | {
      code: "step";
      slip: Slip;
    }
  | {
      code: "option";
      index: number;
    }
  | {
      code: "unmet";
      index: number;
    };
export type Slip =
  | (
      | "wrongSign"
      | "meanForSum"
      | "sumForMean"
      | "forgotRate"
      | "forgotSlope"
      | "forgotOldWeight"
      | "forgotInput"
      | "firstPointOnly"
      | "sigmoidForSoftmax"
    )
  | "unchanged"
  | "forgotHalf"
  | "minusOneForZero"
  | "forgotHiddenSlope"
  | "usedNewWeights"
  | "forgotToDivide"
  | "ownClassOnly";
export type Rule =
  | "perceptron"
  | "adaline"
  | "sigmoidSquared"
  | "sigmoidCrossEntropy"
  | "softmax"
  | "linear"
  | "custom"
  | "descent";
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
      code: "bottomless";
    }
  | {
      code: "flatStart";
    }
  | {
      code: "undefinedLoss";
      point: number;
      t: number;
      z: number;
    }
  | {
      code: "undefinedFunction";
      x: number;
      y?: number;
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
      code: "stuck";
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
export type Outcome = ("converged" | "limit" | "diverged") | "undefined";
/**
 * How training finds the worst place in a neighbourhood.
 */
export type Technique = "tangents" | "adversary" | "intervals";
export type Task =
  | {
      name: "two";
    }
  | {
      count: number;
      name: "classes";
    }
  | {
      name: "number";
    };
export type Part =
  | {
      column: number;
      is: "neuron";
      row: number;
    }
  | {
      input: number;
      is: "weight";
      layer: number;
      neuron: number;
    };
/**
 * Where the panel Model has a setting's control.
 */
export type Place = "main" | "inputs" | "more" | "apart";
export type Plot =
  | {
      drag?: Drag;
      kind: "data";
      /**
       * A network's neuron whose map takes the place of the model's: its column and row in the diagram.
       *
       * @minItems 2
       * @maxItems 2
       */
      neuron?: [number, number];
    }
  | {
      kind: "loss";
    }
  | {
      kind: "weights";
    }
  | {
      kind: "landscape";
      reading?: Point;
    }
  | {
      kind: "space";
    }
  | {
      bend: number;
      kind: "warp";
    }
  | {
      kind: "sigmoid";
    }
  | {
      kind: "pointloss";
    }
  | {
      kind: "activation";
    }
  | {
      kind: "pieces";
    }
  | {
      kind: "strip";
    }
  | {
      kind: "residuals";
    }
  | {
      kind: "network";
      part?: Part;
    }
  | {
      kind: "image";
    }
  | {
      kind: "intervals";
    }
  | {
      kind: "evaluation";
    }
  | {
      kind: "sweep";
    }
  | {
      kind: "roc";
    }
  | {
      kind: "folds";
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
      code: "binaryWorkbook";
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
      code: "repeatedName";
      column: string;
    }
  | {
      code: "allFilteredOut";
    }
  | {
      code: "wrongWidth";
      columns: string[];
      count: number;
    }
  | {
      code: "notInOrder";
      column: string;
      row: number;
      text: string;
    }
  | {
      code: "unseenLabel";
      column: string;
      row: number;
      text: string;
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
      code: "tooManyFeatureColumns";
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
      code: "tooManyClasses";
      column: string;
      count: number;
      limit: number;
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
      code: "mixedCurrencies";
      column: string;
      currency: string;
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
      code: "imageSize";
      features: number;
      path: string;
      pixels: number;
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
      code: "badClassNumber";
      highest: number;
      path: string;
      value: number;
    }
  | {
      code: "wrongKind";
      counterpart: Kind;
      kind: Kind;
      path: string;
      with: string;
    }
  | {
      code: "doesNotApply";
      path: string;
      with: string;
    }
  | {
      at: number;
      code: "badFormula";
      fault: FormulaFault;
      path: string;
    }
  | {
      available: string[];
      code: "unknownPreset";
      name: string;
    }
  | {
      code: "notAnAssignment";
    }
  | {
      code: "notAHandIn";
    }
  | {
      code: "newerFile";
    }
  | {
      code: "otherAssignment";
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
      study: "sweep";
    }
  | {
      epsilon: number;
      study: "fewest";
    }
  | {
      row: number;
      study: "follow";
    }
  | {
      epsilon: number;
      row: number;
      study: "fool";
      test: boolean;
    };
export type QuestionKey =
  | ("figure" | "asks" | "index" | "model" | "steps" | "decimals" | "points")
  | {
      at: number;
    };
export type QuestionType = "number" | "step" | "goal" | "choice" | "text" | "read";
export type SettingInput =
  | {
      is: "switch";
      on: boolean;
    }
  | {
      chosen: string;
      is: "choice";
      options: [string, string][];
    }
  | {
      given?: number;
      inForce?: number;
      is: "number";
      /**
       * Says what applies while none is given.
       */
      usual: string;
      whole: boolean;
    }
  | {
      is: "numbers";
      numbers: [number, string][];
    };
export type Turn =
  | {
      givens: Block[];
      is: "ready";
      names: string[];
      task: string;
    }
  | {
      is: "notPlain";
      text: string;
    }
  | {
      is: "tooLarge";
      text: string;
    };
/**
 * Places are pixels.
 */
export type Zoom =
  | {
      move: {
        factor: number;
        from?: Point;
        to?: Point;
      };
    }
  | {
      pan: {
        right: number;
        up: number;
      };
    };

/**
 * Whether pupils may use a control, see it locked, or not see it.
 */
export interface AccessField {
  chosen: number;
  label: string;
  /**
   * Each with the view's `locked` and `hidden` that it gives, and its name.
   */
  options: [[Control[], Control[]], string][];
}
export interface Advice {
  /**
   * The model with that change.
   */
  model: Model;
  remedy: Remedy;
}
export interface Model {
  /**
   * For `custom`, a formula in z.
   */
  activation?: Activation | string;
  /**
   * All points by default. For a neuron, an iteration is then one batch.
   */
  batchSize?: number;
  /**
   * For networks: robust scaling, with each input then kept between −10 and 10. By default a network with ReLU
   * gets this where another gets `robust`.
   */
  capped?: boolean;
  /**
   * Gives every class the same total weight in the loss.
   */
  classWeights?: boolean;
  /**
   * Trains on changed copies of the smaller class too, until both classes are equally large.
   */
  copies?: Copies;
  /**
   * For ADALINE and the linear neuron: whether the scaled inputs are decorrelated. By default they are where gradient
   * descent needs it, unless the learning rate or the start weights are given.
   */
  decorrelate?: boolean;
  /**
   * For the linear neuron with one feature: the highest power of it, 1 to 12. 1 by default.
   */
  degree?: number;
  /**
   * Inputs that follow the features, in this order.
   */
  extraInputs?: Extra[];
  /**
   * The sizes of up to 6 hidden layers, each of 1 to 64 neurons. `[8]` by default, and `[32]` for pictures.
   */
  hidden?: number[];
  kind: Kind;
  /**
   * Adds l1·Σ|w| to what is minimised. Biases are exempt.
   */
  l1?: number;
  /**
   * Adds ½·l2·Σw² to what is minimised. Biases are exempt. On a table it is by default chosen by
   * cross-validation among the training points, and otherwise it is 0.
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
   * With two classes, for the sigmoid neuron and networks. Squared by default. For `custom`, a formula in t, z and o.
   */
  loss?: Loss | string;
  /**
   * At most 10,000,000.
   */
  maxIterations?: number;
  /**
   * β, the share of the last step that the next one keeps. 0.9 by default.
   */
  momentum?: number;
  neighbourhood?: Neighbourhood;
  /**
   * Adam by default for a network. Other models have `sgd`, and may have `momentum`.
   */
  optimiser?: Optimiser;
  /**
   * For a network with classes. Linear by default.
   */
  output?: Output;
  /**
   * A run kept for comparison.
   */
  pinned?: boolean;
  /**
   * Whether a network's loss is the mean or the sum over the points. The mean by default.
   */
  reduction?: Reduction;
  /**
   * For the sigmoid, softmax and networks: whether scaling uses the median and the median absolute deviation.
   * A neuron without a learning rate then searches for one in each iteration. By default this is done where
   * far points defeat the z-score, unless the learning rate or the start weights are given.
   */
  robust?: boolean;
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
   * What an output should be for the other classes, and for its own. For `custom`, and for sigmoid outputs.
   *
   * @minItems 2
   * @maxItems 2
   */
  targets?: [number, number];
  /**
   * With two classes: the score from which the answer is the positive class. 0 by default. Training ignores it.
   */
  threshold?: number;
  /**
   * Training stops when an update changes the sum of contributions by less. 0 never stops early, and
   * is the default where `maxIterations` is given. `"auto"` asks for the one that is derived from the data.
   */
  tolerance?: Tolerance;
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
   * With the paper's method: its own search, which multiplies ε by this k after a round that passes.
   */
  factor?: number;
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
 * One option of a choice.
 */
export interface Alternative {
  /**
   * Stays the same when the question is edited, and is never given to another option.
   */
  id: string;
  text: string;
}
export interface Answer {
  /**
   * What was checked, oldest first. For a goal, only their number means anything.
   */
  attempts: Typed[];
  /**
   * In milliseconds since 1970.
   */
  changedAt: number;
  /**
   * The question's figure as the pupil left it. Without `data`, that is still the teacher's.
   */
  experiment?: Experiment;
  /**
   * Set once the pupil has opened a page that gives the right answer away.
   */
  isFinal?: boolean;
  /**
   * The plain name that decided the numbers which it answers.
   */
  numbers?: string;
  value?: Typed;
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
   * The format's version: 2. Version 1 is migrated when it is read.
   */
  version: number;
  view?: View;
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
   * A formula in x, or in x and y, for the kind `descent`. There are then no points.
   */
  function?: string;
  /**
   * Makes the points, where `points` is left out.
   */
  generate?: Recipe;
  /**
   * Says that the features are the pixels of a picture, row by row.
   */
  image?: Image;
  names?: Names;
  /**
   * Each point is its features, then its class or number. At most 100,000 points, 1,024 features and
   * 20,000,000 features in all.
   */
  points?: number[][];
  /**
   * The rows of the imported file that the first points came from, as runs from a first row to a last.
   */
  sourceRows?: [number, number][];
  /**
   * Left out for two classes, 1 and −1.
   */
  task?: TaskName;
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
   * The standard deviation of the noise on each coordinate, or on a target that is a number. The patterns are about 2 across.
   */
  noise?: number;
  pattern: Pattern;
  seed?: number;
  /**
   * The number of points.
   */
  size?: number;
}
export interface Image {
  height: number;
  /**
   * The value of a pixel that is full of ink.
   */
  max: number;
  /**
   * The value of an empty pixel. 0 by default.
   */
  min?: number;
  width: number;
}
export interface Names {
  /**
   * With the task `classes`: a name for each, which also says how many there are.
   */
  classes?: string[];
  /**
   * How an import read those of its columns that are not plain, so that another file can be read alike.
   */
  columns?: ColumnReading[];
  features?: string[];
  negative?: string;
  positive?: string;
  target?: string;
}
/**
 * What is left out is guessed.
 */
export interface ColumnReading {
  /**
   * For the target: the labels that together make the positive class.
   */
  anyOf?: string[];
  /**
   * For the target: the number from which a row is in the positive class.
   */
  atLeast?: number;
  /**
   * What an empty cell stands for. By default its value is missing.
   */
  blank?: string;
  /**
   * Its name in the file.
   */
  column: string;
  /**
   * Whether a dash is a label, as it is beside a plus. By default it marks a missing value.
   */
  dashIsLabel?: boolean;
  kind?: ColumnKind;
  /**
   * Codes for a missing value, such as 999.
   */
  missing?: string[];
  /**
   * Its name on the page.
   */
  name?: string;
  /**
   * For ordered answers: the labels, lowest first.
   */
  order?: string[];
  /**
   * What may follow each number, such as `cm`. `:` stands for times, such as 6:30.
   */
  unit?: string;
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
  /**
   * How many times the folds or the split are made, each time with the next seed. 1 to 20, and 1 by default.
   */
  repeats?: number;
  seed?: number;
  /**
   * The share held out by a split, 0.25 by default.
   */
  testShare?: number;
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
   * The colours of the first classes. The others get those that are left, in the usual order.
   */
  colours?: Colour[];
  /**
   * Makes it a small figure, with exactly these round its picture: any of `slider`, `play`, `steps`, `legend`,
   * `equation`, `points`, `tools`, `plot` and `more`, the model's keys, `function` and `size`.
   */
  controls?: string[];
  /**
   * With pictures: the most that the panel `fool` may change a pixel by.
   */
  epsilon?: number;
  /**
   * Controls that pupils do not see.
   */
  hidden?: Control[];
  /**
   * The last by default.
   */
  iteration?: number;
  /**
   * The weights along the loss landscape's axes, counted from 0 as the state lists them.
   *
   * @minItems 2
   * @maxItems 2
   */
  landscape?: [number, number];
  /**
   * The same for the loss landscape.
   *
   * @minItems 4
   * @maxItems 4
   */
  landscapeZoom?: [number, number, number, number];
  lang?: Language;
  /**
   * `probability`, `neighbourhoods` and `residuals` by default.
   */
  layers?: Overlay[];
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
   * The picked picture as it has been changed by hand.
   */
  retouched?: number[];
  /**
   * At the end of this round of the paper's search, shows the network as it was tested. From 0.
   */
  round?: number;
  /**
   * With more than two features: a point that the plot's slice goes through, unless it goes through the picked
   * point or the new one. By default the middle of the data.
   */
  slice?: number[];
  /**
   * What the panel `space` shows. By default the first that fits the model.
   */
  space?: Space;
  /**
   * With pictures: the picked one among `data.test`, where `point` is left out.
   */
  testPoint?: number;
  /**
   * The feature along the third axis of the picture `features`, counted from 0.
   */
  thirdAxis?: number;
  /**
   * From where the panel `space` is seen, in degrees: round the upright axis, and above the floor.
   *
   * @minItems 2
   * @maxItems 2
   */
  turn?: [number, number];
  /**
   * Left, right, bottom and top of the part that the plot is zoomed to, whether or not it holds every point.
   *
   * @minItems 4
   * @maxItems 4
   */
  zoom?: [number, number, number, number];
}
export interface Answered {
  answer?: string;
  /**
   * Empty unless the model gives probabilities.
   */
  bars: ProbabilityBar[];
}
export interface ProbabilityBar {
  class: number;
  isAnswer: boolean;
  length: number;
  text: string;
}
/**
 * The assignment that a hand-in answers.
 */
export interface Answered2 {
  id: string;
  revision: number;
  title: string;
}
/**
 * The next update.
 */
export interface Arithmetic {
  blocks: Block[];
  /**
   * Says that training does not take this step.
   */
  ended?: string;
  title: string;
}
export interface Highlight {
  point?: number;
  weight?: WeightPlace;
}
/**
 * Layers and neurons count from 0. Inputs count from 1, and the bias has 0.
 */
export interface WeightPlace {
  input: number;
  layer: number;
  neuron: number;
}
export interface Table {
  head: string[];
  /**
   * Says what units the numbers are in, where the plot's own are others.
   */
  note?: string;
  rows: string[][];
}
/**
 * What one model has set aside. Saved work holds these.
 */
export interface Aside {
  /**
   * By their keys.
   */
  misfits: {
    [k: string]: unknown;
  };
  replaced: Replaced;
}
/**
 * What a control has replaced, and brings back itself.
 */
export interface Replaced {
  beforeSchoolbook?: Model;
  neighbourhood?: Neighbourhood;
  otherFamily?: Model;
  otherTasks?: Model[];
}
export interface AssignedLesson {
  /**
   * Their names, in the order that the questions count them.
   */
  figures: string[];
  questions: AssignmentQuestion[];
  title: string;
}
export interface Condition {
  check: Check;
  /**
   * What to say while it does not hold.
   */
  hint?: string;
  value?: number;
}
export interface Assignment {
  feedback: Feedback;
  /**
   * Each is checked when a question needs it, so that one bad figure costs no other.
   */
  figures: Experiment[];
  /**
   * `neuron-lab-assignment`
   */
  format: string;
  /**
   * Stays the same when it is edited, so that hand-ins still find it.
   */
  id: string;
  instructions: string;
  lang: Language;
  /**
   * Whether the points of numbers and steps are moved a little, in a way that the pupil's name decides.
   */
  ownNumbers: boolean;
  questions: AssignmentQuestion[];
  /**
   * The time of its last edit, in milliseconds since 1970. Of two with one id, the higher counts.
   */
  revision: number;
  title: string;
  version: number;
}
export interface AssignmentLimits {
  attempts: number;
  decimals: number;
  /**
   * Of a text.
   */
  letters: number;
  /**
   * The letters of a pupil's name.
   */
  name: number;
  /**
   * For one question.
   */
  points: number;
  questions: number;
}
export interface Browsing {
  mistakes: boolean;
  page: number;
  /**
   * Whether the test pictures are shown. By default they are, unless a training picture is picked.
   */
  test?: boolean;
}
export interface Caption {
  /**
   * In pixels, for a plot whose content decides it.
   */
  height?: number;
  /**
   * For a network's diagram: the pixels beside the middles of its outer columns.
   *
   * @minItems 2
   * @maxItems 2
   */
  margins?: [number, number];
  /**
   * What goes under the plot.
   */
  note?: string;
  summary: string;
  title: string;
}
export interface CentredPolynomial {
  /**
   * A round number near the mean.
   */
  centre: number;
  /**
   * By rising power of x − `centre`.
   */
  weights: number[];
}
export interface Chip {
  /**
   * Left out while it trains.
   */
  fit?: string;
  hasWrongPoints: boolean;
  iterations?: string;
  /**
   * Left out for the perceptron, whose loss is its number of wrong points.
   */
  loss?: string;
  name: string;
}
/**
 * What is left out is guessed.
 */
export interface Choices {
  columns?: ColumnReading[];
  /**
   * Settles numbers such as 1,250 where their own column does not.
   */
  decimal?: DecimalMark;
  features?: string[];
  /**
   * Only the rows that pass all of these are used.
   */
  filters?: Filter[];
  /**
   * Whether the table's first row names the columns.
   */
  header?: boolean;
  /**
   * The row that names the columns, numbered as a spreadsheet program shows it.
   */
  headerRow?: number;
  /**
   * Whether a row with a cell that cannot be read is left out. By default the file is refused.
   */
  leaveOutOdd?: boolean;
  /**
   * Reads the file as an earlier one was read. Overrides `target`, `task`, `features` and `positive`.
   */
  like?: ColumnNames;
  mended?: Mend[];
  /**
   * Whether the features are the pixels of square pictures.
   */
  pictures?: boolean;
  /**
   * The label that becomes class 1. All others become −1, so giving it means two classes.
   */
  positive?: string;
  sheet?: string;
  target?: string;
  task?: TaskChoice;
  /**
   * Columns that are features, or are not, whatever is guessed for the others.
   */
  ticked?: [string, boolean][];
  /**
   * With `like`: no target is read, and a list without a header has its columns in the earlier order.
   */
  unlabelled?: boolean;
}
export interface Filter {
  column: string;
  relation: Relation;
  value: string;
}
/**
 * What the numbers of an import stand for.
 */
export interface ColumnNames {
  /**
   * Given for many classes.
   */
  classes?: string[];
  /**
   * Given for the columns that are not read plainly.
   */
  columns?: ColumnReading[];
  /**
   * A one-hot feature is named `Column = label`.
   */
  features: string[];
  /**
   * Given when there is exactly one other label.
   */
  negative?: string;
  /**
   * Given for two classes.
   */
  positive?: string;
  target: string;
}
/**
 * Every cell of `column` that says `text` is read as if it said `with`.
 */
export interface Mend {
  column: string;
  text: string;
  with: string;
}
export interface ClassResult {
  /**
   * The accuracy of always answering with the largest class among the tested points.
   */
  baseline: number;
  confusion: Confusion;
  /**
   * With two classes. The rest is for the threshold 0.
   */
  roc?: Roc;
  scores: Scores;
}
export interface Roc {
  /**
   * The chance that a positive point scores above a negative one, where a tie counts half.
   */
  area: number;
  /**
   * The share of the negative points and of the positive that are called positive, from none to all.
   */
  curve: [number, number][];
  negatives: number[];
  /**
   * The scores of each class's tested points, lowest first.
   */
  positives: number[];
  /**
   * Round thresholds for a slider, lowest first. 0 is among them.
   */
  thresholds: number[];
}
export interface Scores {
  accuracy: number;
  /**
   * The mean of the recalls.
   */
  balanced: number;
  /**
   * The share found of each class. Left out for an absent class.
   */
  recalls: number[];
}
export interface ClassRow {
  /**
   * By the id of their question.
   */
  answers: {
    [k: string]: CountedAnswer;
  };
  /**
   * Their places in the pile, the latest first.
   */
  files: number[];
  sheets: string[];
}
export interface CountedAnswer {
  /**
   * The one that holds it.
   */
  file: number;
  /**
   * What the teacher's own points are stored under. They belong to this answer, and not to one that comes later.
   */
  keys: string[];
  /**
   * What decides its numbers.
   */
  numbers: string;
}
/**
 * Each score is a name and a share.
 */
export interface ClassScores {
  /**
   * For each class: how many got each answer, and the share that got the right one.
   */
  confusion: [number[], string][];
  scores: [string, string][];
  threshold?: Threshold;
}
export interface Threshold {
  /**
   * The sensitivity and the specificity.
   *
   * @minItems 2
   * @maxItems 2
   */
  scores: [[string, string], [string, string]];
  stop: number;
  /**
   * Those that a slider stops at, and the one that it is at.
   */
  stops: number[];
  text: string;
}
export interface ColumnSummary {
  distinct: number;
  /**
   * Whether the labels' wording gives their order.
   */
  hasKnownOrder: boolean;
  kind: ColumnKind;
  /**
   * The first 50 distinct values.
   */
  labels: string[];
  /**
   * A number such as 999 that may stand for a missing value.
   */
  likelyMissingCode?: number;
  missing: number;
  /**
   * In the file.
   */
  name: string;
  /**
   * With the guesses filled in.
   */
  reading: ColumnReading;
  /**
   * For the role that was guessed, which the user may have overruled.
   */
  reason: Reason;
  role: Role;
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
export interface Dial {
  /**
   * What the stops lie round. Asking with it again keeps them from shifting under a finger.
   */
  around: number;
  /**
   * The one that is nearest to the `value`.
   */
  stop: number;
  /**
   * Round values, rising.
   */
  stops: number[];
  /**
   * Left out while it is still being searched for.
   */
  value?: number;
}
/**
 * Something that is being dragged, which training may not have caught up with.
 */
export interface Drag {
  /**
   * Where the handles of a line placed by hand are now.
   */
  handles?: Point[];
  /**
   * Where the picked point is now.
   */
  point?: Point;
  /**
   * The plot is held still.
   */
  world: Rect;
}
export interface Point {
  x: number;
  y: number;
}
export interface Rect {
  max: Point;
  min: Point;
}
export interface Layout {
  frame: Frame;
  /**
   * Of a line placed by hand, or of the start on the landscape.
   */
  handles: Point[];
  /**
   * Left out where the plot shows answers against targets, so that points cannot be moved.
   */
  plane?: Plane;
  /**
   * A round step of a few pixels along each axis.
   *
   * @minItems 2
   * @maxItems 2
   */
  snap: [number, number];
}
/**
 * Maps the rectangle `world` onto the pixels `area`, with y upwards.
 */
export interface Frame {
  area: Rect;
  world: Rect;
}
export interface Plane {
  /**
   * The feature along the horizontal axis.
   */
  across: number;
  /**
   * The value at which each feature is held where it is not on an axis.
   */
  held: number[];
  up: Vertical;
}
export interface Evaluated {
  classes?: ClassScores;
  /**
   * For a number.
   */
  errors?: Table;
  hasDiverged: boolean;
  /**
   * The number of repeats to offer next.
   */
  moreRepeats?: number;
  progress: StudyProgress;
  /**
   * With several repeats: their mean and range, and then each.
   *
   * @minItems 2
   * @maxItems 2
   */
  spread?: [string, string];
}
export interface StudyProgress {
  hasFindings: boolean;
  share: number;
  status: StudyStatus;
}
/**
 * An [`Evaluation`] with its defaults filled in.
 */
export interface EvaluationSpec {
  folds: number;
  method: Protocol;
  repeats: number;
  seed: number;
  testShare: number;
}
export interface ExplainedMark {
  expected?: string;
  /**
   * For a step, which of its fields are right.
   */
  fields: boolean[];
  /**
   * What is wrong with the answer, where that can be told.
   */
  slip?: string;
  /**
   * Those in the answer and in the attempts before it, each once.
   */
  slips: string[];
  status: AnswerStatus;
}
/**
 * One number of a point, or one choice for the several of a text column.
 */
export interface FeatureField {
  chosen?: number;
  features: number[];
  name: string;
  /**
   * For a choice: what each option sets the features to, with its label.
   */
  options: [number[], string][];
}
/**
 * Models that a study has tried, each of which can be shown.
 */
export interface Findings {
  /**
   * What they come to.
   */
  conclusion?: string;
  head: string[];
  progress: StudyProgress;
  rows: FoundModel[];
}
export interface FoundModel {
  cells: string[];
  isShown: boolean;
  model: Model;
  /**
   * In the search for the fewest neurons, whether it keeps the size.
   */
  passed?: boolean;
}
/**
 * The inputs and weights are those that training sees.
 */
export interface Flow {
  /**
   * The class or the number, as a row would end in it.
   */
  answer: number;
  /**
   * Starting with x0 = 1.
   */
  inputs: number[];
  products: number[];
  term: Term;
  weights: number[];
}
/**
 * What one point makes of one output.
 */
export interface Term {
  contribution: number;
  /**
   * t − o, or for a typed loss −dL/dz.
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
/**
 * A neighbourhood on its way through the network.
 */
export interface Following {
  /**
   * Whether a layer of two neurons lets the neighbourhood be drawn there.
   */
  hasImage: boolean;
  /**
   * Whether it is an earlier one, which stays up while the next is worked out.
   */
  isOutdated: boolean;
  line: string;
  neurons: Table;
}
export interface Fooled {
  change: number[];
  changed: JudgedPicture;
  epsilon: number;
  /**
   * Whether it is an earlier search's, which stays up while the next is made.
   */
  isOutdated: boolean;
  original: JudgedPicture;
  text: string;
  verdict: Verdict;
}
export interface JudgedPicture {
  answer: string;
  isRight: boolean;
  pixels: number[];
  probability?: string;
}
export interface FormulaField {
  /**
   * Each as it is stored, and its name.
   */
  examples: [string, string][];
  /**
   * A model's key, or `function`.
   */
  key: string;
  label: string;
  letters: string;
  /**
   * The formula, and then its derivatives.
   */
  lines: Math[];
  /**
   * With the reader's decimal mark.
   */
  text: string;
}
export interface Gallery {
  /**
   * They fill the page up, so that the slider below stays put while the mistakes come and go.
   */
  blanks: number;
  page: number;
  pages: number;
  summary: string;
  /**
   * Left out where there are no test pictures.
   */
  test?: boolean;
  tiles: GalleryTile[];
}
export interface GalleryTile {
  answer: string;
  isPicked: boolean;
  row: number;
  /**
   * Given where the answer is wrong.
   */
  target?: string;
  title: string;
}
/**
 * A point or a handle that a pointer has taken hold of.
 */
export interface Grabbed {
  /**
   * The pixel of its centre.
   */
  at: Point;
  /**
   * The pixel of the marked place, if this is the point that is nearest to it and is not there yet.
   */
  goal?: Point;
  handle?: number;
  row?: number;
}
export interface HandIn {
  /**
   * By the id of their question.
   */
  answers: {
    [k: string]: Answer;
  };
  assignment: Answered2;
  /**
   * `neuron-lab-hand-in`
   */
  format: string;
  /**
   * Of the sheet. It stays the same when the name is corrected, and when it is handed in again.
   */
  id: string;
  isHandedIn?: boolean;
  name: string;
  savedAt: number;
  version: number;
}
/**
 * The choices under "What pupils get". They are kept apart from the experiment, or teachers would lock themselves out.
 */
export interface Handout {
  /**
   * A small figure, or the whole lab. By default as the widget itself opened.
   */
  isSmall?: boolean;
  offersShare?: boolean;
  /**
   * The open one. By default it is the one that was open before Share.
   */
  panel?: OpenPanel;
  title?: string;
  /**
   * Its `controls`, `panels`, `locked` and `hidden` count.
   */
  view?: View;
}
/**
 * How the test points fare with neighbourhoods of the shown size, as shares of them.
 */
export interface HeldOut {
  /**
   * Right, and proved to be so on the whole neighbourhood.
   */
  certified: number;
  right: number;
  /**
   * Right, and a gradient search finds no wrong place in the neighbourhood.
   */
  survived: number;
}
export interface Imported {
  /**
   * The features to plot, where the first two would show little.
   *
   * @minItems 2
   * @maxItems 2
   */
  axes?: [number, number];
  /**
   * The rows that were left out, numbered as a spreadsheet program shows them.
   */
  dropped: number[];
  /**
   * Set where the features are pixels.
   */
  image?: Image;
  names: ColumnNames;
  /**
   * What each of those is called, if the table has a column of names or identifiers.
   */
  rowNames: string[];
  /**
   * The rows that were used, as runs from a first row to a last.
   */
  sourceRows: [number, number][];
  task: TaskChoice;
  /**
   * Row by row: the features, then any class or number.
   */
  values: number[];
  /**
   * How many values each row has.
   */
  width: number;
}
/**
 * What is known of one answer.
 */
export interface Judged {
  /**
   * The teacher's own points, which overrule the status.
   */
  given?: number;
  /**
   * Left out until it has been marked.
   */
  status?: AnswerStatus;
}
export interface Judgement {
  solved: boolean;
  /**
   * The first condition that the nearest model does not meet, counted from 0. Left out if there is no model.
   */
  unmet?: number;
}
export interface LandscapeNotes {
  /**
   * What becomes of the others.
   */
  note: string;
  /**
   * Those that can be along an axis.
   */
  weights: string[];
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
 * E = factor · parts = loss
 */
export interface LossBar {
  factor: string;
  loss: string;
  parts: LossPart[];
  summary: string;
}
export interface LossPart {
  amount: string;
  class?: number;
  /**
   * A share of the full width.
   */
  length: number;
  name: string;
  /**
   * Left out for the points that are counted together.
   */
  row?: number;
}
export interface MarkedAnswer {
  /**
   * The right number or weights, and the decimals that were asked for.
   *
   * @minItems 2
   * @maxItems 2
   */
  expected?: [number[], number];
  /**
   * For a step, which of its fields are right.
   */
  fields: boolean[];
  /**
   * What is wrong with the answer, where that can be told.
   */
  mistake?: Mistake;
  /**
   * Those in the answer and in the attempts before it, each once.
   */
  mistakes: Mistake[];
  /**
   * Left out where the teacher judges.
   */
  right?: boolean;
  status: AnswerStatus;
}
export interface Marks {
  /**
   * By the id of their question.
   */
  answers: {
    [k: string]: MarkedAnswer;
  };
  /**
   * Of all the questions, also those that the teacher judges.
   */
  of: number;
  points: number;
}
/**
 * The most of each that an experiment may have.
 */
export interface Maximums {
  classes: number;
  degree: number;
  iterations: number;
  layers: number;
  models: number;
  /**
   * In one hidden layer.
   */
  neurons: number;
  /**
   * Of an evaluation.
   */
  repeats: number;
}
/**
 * A number over a bar, which goes on faintly as far as `undecided`. Both lengths are shares of the full width.
 */
export interface Measure {
  label: string;
  length: number;
  name: string;
  text: string;
  undecided: number;
}
export interface Measures {
  measures: Measure[];
  note: string;
}
/**
 * How near the answers are to targets that are numbers.
 */
export interface Metrics {
  mae: number;
  /**
   * Left out where all the targets are equal.
   */
  r2?: number;
  rmse: number;
}
export interface ModelOutline {
  givesProbability: boolean;
  handPlaced: boolean;
  head: Head;
  /**
   * The weights along the landscape's axes.
   *
   * @minItems 2
   * @maxItems 2
   */
  landscape: [number, number];
  network?: NetworkSpec;
  neuron?: NeuronSpec;
  scale: boolean;
  schoolbook: boolean;
  /**
   * The one of those that is shown, and from where it is seen.
   *
   * @minItems 2
   * @maxItems 2
   */
  space?: [Space, [number, number]];
  /**
   * The pictures in space that fit it.
   */
  spaces: Space[];
}
export interface NetworkSpec {
  activation: Activation;
  /**
   * Left out for all the points.
   */
  batchSize?: number;
  copies?: Copies;
  extras: Extra[];
  hidden: number[];
  l1: number;
  l2: number;
  neighbourhood?: NeighbourhoodSpec;
  optimiser: Optimiser;
  output: Output;
  reduction: Reduction;
  seed: number;
}
export interface NeighbourhoodSpec {
  angle: number;
  delta: number;
  epsilon: Epsilon;
  factor?: number;
  method: Method;
  perClass: boolean;
  /**
   * For the positive class, and for the negative.
   *
   * @minItems 2
   * @maxItems 2
   */
  semiAxes: [number[], number[]];
  shape: Shape;
}
export interface NeuronSpec {
  degree: number;
  rule: Rule;
}
export interface ModelReport {
  advice?: Advice;
  /**
   * For a polynomial whose points lie far from x = 0.
   */
  centred?: CentredPolynomial;
  /**
   * How many copies of rare points were trained on.
   */
  copies: number;
  /**
   * Whether the scaled inputs were also decorrelated.
   */
  decorrelated: boolean;
  epsilon?: Sizes;
  /**
   * Whether training began from start weights that it found itself.
   */
  foundStart: boolean;
  /**
   * Whether it is a line placed by hand, which is never trained.
   */
  handPlaced: boolean;
  hidden: number[];
  /**
   * The features, and any extra inputs or powers.
   */
  inputs: number;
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
   * For a network, the strength of L2 in force, whether given or chosen.
   */
  l2?: number;
  /**
   * For a neuron with two classes and two features, a and b in y = ax + b. Left out for a vertical line.
   *
   * @minItems 2
   * @maxItems 2
   */
  line?: [number, number];
  loss: number;
  /**
   * Where the target is a number.
   */
  metrics?: Metrics;
  misclassified: number;
  notices: Notice[];
  /**
   * For ADALINE and the linear neuron, the least-squares loss and weights.
   *
   * @minItems 2
   * @maxItems 2
   */
  optimum?: [number, number[]];
  outcome: Outcome;
  /**
   * Whether the scaling is by the median and the median absolute deviation.
   */
  robust: boolean;
  /**
   * The round whose tested network the rest describes, if `view.round` asks for one.
   */
  round?: number;
  rounds: Round[];
  rule?: Rule;
  scaling?: Scaling;
  /**
   * Its learning rate is that of the next step.
   */
  schedule: Schedule;
  /**
   * Whether each step searches for its own learning rate.
   */
  searchesRate: boolean;
  /**
   * For a neuron with two classes, √(w1² + … + wn²), which turns |z| into a distance.
   */
  steepness?: number;
  /**
   * For a run that was cut short, the model's `stoppedAt` that repeats it.
   */
  stoppedAt?: number;
  /**
   * For a network that trains on the z-score of its target.
   */
  targetScaling?: Scaling;
  /**
   * With neighbourhoods.
   */
  technique?: Technique;
  /**
   * With neighbourhoods and `data.test`.
   */
  test?: HeldOut;
  threshold: number;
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
   * From this size on, some neighbourhood is known to reach the wrong side.
   */
  refuted: number;
  /**
   * The nearest wrongly classified place that was found. Without one, the ceiling refutes.
   */
  refutedBy?: CounterExample;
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
  /**
   * The largest size that a scaled input may have.
   */
  cap?: number;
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
export interface NamedWeight {
  isStart: boolean;
  name: string;
  place: WeightPlace;
  /**
   * Where the state and `startWeights` list it.
   */
  position: number;
  /**
   * As training sees it, with the digits that fit in a field.
   */
  value: number;
}
export interface Naming {
  classes: string[];
  /**
   * Of the table that the features came from.
   */
  columns: string[];
  /**
   * The extra inputs that a network can have on these features.
   */
  extras: [Extra, string][];
  features: string[];
  /**
   * E, or f for a function.
   */
  loss: string;
  models: string[];
  target: string;
}
export interface NumberResult {
  /**
   * On the held-out points, for always answering with the training part's mean.
   */
  baseline: Metrics;
  heldOut: Metrics;
  training: Metrics;
}
/**
 * The cells of one column that have the same text, and cannot be read.
 */
export interface OddCells {
  /**
   * As the file has them.
   */
  column: string;
  count: number;
  /**
   * The first few.
   */
  rows: number[];
  text: string;
}
/**
 * What helps to read delimited text.
 */
export interface Opening {
  /**
   * Such as `windows-1251`. Guessed by default.
   */
  encoding?: string;
  /**
   * The reader's, such as `ru`. A few letters are too little to guess an encoding from without it.
   */
  language?: string;
  /**
   * How many values a line is expected to have.
   */
  width?: number;
}
export interface Outline {
  /**
   * The features along the plot's axes.
   *
   * @minItems 2
   * @maxItems 2
   */
  axes: [number, number];
  /**
   * For each class, the number that its rows end in.
   */
  classes: number[];
  evaluation: EvaluationSpec;
  features: number;
  image?: Image;
  /**
   * Whether there is a function in place of points.
   */
  isFunction: boolean;
  /**
   * Whether the points are a table of measurements, on which a network chooses its own L2 penalty.
   */
  isTable: boolean;
  /**
   * The kinds of model that can learn the task.
   */
  kinds: Kind[];
  model?: ModelOutline;
  most: Maximums;
  /**
   * The overlays that are on, and those that can show something for this task.
   */
  overlays: Overlay[];
  overlaysOnOffer: Overlay[];
  /**
   * Those that are on offer and apply.
   */
  panels: Panel[];
  /**
   * The index of the picked model.
   */
  picked: number;
  pickedPoint?: Picked;
  /**
   * Those that apply and have a picture, whether or not they are on offer.
   */
  pictures: Panel[];
  recipe?: Recipe;
  /**
   * False where the plot shows answers against targets, or pictures are shown in its place.
   */
  showsFeatures: boolean;
  task: Task;
  /**
   * The feature along the third axis in space, where there are so many.
   */
  thirdAxis?: number;
  /**
   * With pictures: the one that is to be fooled, and the most that a pixel may be changed by.
   *
   * @minItems 2
   * @maxItems 2
   */
  toFool?: [Picked, number];
}
export interface Picked {
  row: number;
  /**
   * Whether it is one of the test points.
   */
  test: boolean;
}
export interface PanelBar {
  /**
   * Left out unless it is on offer.
   */
  open?: Panel;
  /**
   * The panels of the open group, if it has several.
   */
  siblings: [Panel, string][];
  /**
   * Each with its label, the panel that it opens, and whether that or another of its group is open.
   */
  tabs: [string, Panel, boolean][];
}
export interface PartResult {
  /**
   * How many points were tested.
   */
  count: number;
  /**
   * Their RMSE, or the share of them that is wrong.
   */
  error: number;
  /**
   * With one feature and a number as the target, places along the curve that was fitted without them.
   */
  fit: [number, number][];
}
/**
 * Points without targets, from a file or pasted.
 */
export interface PointList {
  rowNames: string[];
  sourceRows: [number, number][];
}
/**
 * Some of the points, with what the picked model makes of each.
 */
export interface PointTable {
  /**
   * Of the results.
   */
  head: string[];
  /**
   * What a point contributes, and how E is made of that.
   */
  note?: string;
  rows: ResultCell[][];
}
export interface ResultCell {
  /**
   * A class whose shape goes before the text.
   */
  class?: number;
  isAnswer: boolean;
  isWrong: boolean;
  text: string;
}
export interface Prediction {
  /**
   * The class or the number, as a row would end in it.
   */
  answer: number;
  /**
   * What the last layer's weights multiply: the inputs, or the last hidden layer's outputs.
   */
  inputs: number[];
  /**
   * For each class, if the model is trained to give them.
   */
  probabilities: number[];
  /**
   * Whether these are the inputs and weights that training sees, and not those in the data's own units.
   */
  scaled: boolean;
  scores: number[];
  /**
   * For each output, `[w0, w1, …]`.
   */
  weights: number[][];
}
export interface Preview {
  /**
   * With the guesses about the table as a whole filled in.
   */
  choices: Choices;
  columns: ColumnSummary[];
  /**
   * For a file of delimited text.
   */
  encoding?: string;
  /**
   * Whether the features could be the pixels of square pictures.
   */
  isSquare: boolean;
  odd: OddCells[];
  oddRows: number;
  passingRows: number;
  /**
   * What would refuse the import.
   */
  problem?: TableProblem;
  /**
   * All the table's rows, those that pass the filters, those with an odd cell, and those that become points.
   */
  rowCount: number;
  /**
   * The first rows of data.
   */
  sample: string[][];
  /**
   * Empty for delimited text.
   */
  sheets: string[];
  /**
   * The sheet's first rows and its header, each with its number and the start of its text.
   */
  topRows: [number, string][];
  usedRows: number;
}
export interface ProposedQuestion {
  /**
   * A figure that must be added for it, after the others.
   */
  figure?: Experiment;
  question: AssignmentQuestion;
}
/**
 * Each with its label.
 */
export interface PupilChoices {
  controls: [string, string][];
  panels: [Panel, string][];
  /**
   * For a small figure.
   */
  pictures: [Panel, string][];
}
/**
 * A list if it has `options`, and otherwise a number.
 */
export interface QuestionField {
  isWhole: boolean;
  key: QuestionKey;
  label: string;
  /**
   * From 0 to this.
   */
  most?: number;
  options?: [number, string][];
  /**
   * What an empty field means, if it may be empty.
   */
  usual?: string;
  value?: number;
}
/**
 * What a number can be asked about.
 */
export interface QuestionMenus {
  /**
   * With many classes.
   */
  classes: string[];
  features: string[];
  /**
   * Where an output is asked for at first.
   */
  firstPoint: number[];
  models: string[];
  /**
   * Each with its position.
   */
  weights: [number, string][];
}
/**
 * What the teacher is told about a question.
 */
export interface QuestionPreview {
  /**
   * For a number.
   */
  answer?: string;
  /**
   * What pupils do not get of the figure, unless it is freed.
   */
  guard?: string;
  /**
   * Whether a figure that can be worked by hand should be offered.
   */
  isTooHard: boolean;
  menus: QuestionMenus;
  /**
   * What keeps it from being answered and marked.
   */
  problem?: string;
  remark?: string;
  /**
   * For a number or a step, what pupils will be asked.
   */
  sentence?: string;
}
/**
 * A number or a step, as one pupil is asked for it.
 */
export interface QuestionTask {
  /**
   * The rule, the weights and the points, where it can be worked by hand.
   */
  givens?: Block[];
  /**
   * One for each field.
   */
  names: string[];
  sentence: string;
}
export interface Quote {
  /**
   * Whether it would give away a result that is concealed.
   */
  isResult: boolean;
  /**
   * What it is called, if the reader may change it.
   */
  label?: string;
  text: string;
  /**
   * The longest text that is expected as the slider moves. Keeping room for it holds the sentence still.
   */
  widest: string;
}
export interface Readout {
  /**
   * Whether training has diverged or become undefined, so that the picture makes no sense without the notices.
   */
  brokeDown: boolean;
  /**
   * What the numbers beside the points are.
   */
  captions?: string;
  /**
   * One for each model.
   */
  chips: Chip[];
  equations: string[];
  lossBar?: LossBar;
  notices: string[];
  /**
   * They stand beside the equations.
   */
  remarks: string[];
  sizes: Measures[];
  /**
   * Says that the threshold has been moved.
   */
  threshold?: string;
}
export interface Remark {
  file: string;
  text: string;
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
export interface Request {
  /**
   * Leaves out the models, for a reader who is to guess what they do.
   */
  concealed?: boolean;
  height: number;
  /**
   * Leaves out details that would flicker while training is played.
   */
  playing?: boolean;
  plot: Plot;
  /**
   * A point to pick out.
   */
  point?: number;
  /**
   * Makes do with fewer shapes, for a picture that only stands in until the widget starts.
   */
  sketch?: boolean;
  width: number;
}
export interface Retouching {
  /**
   * For each pixel, 1, 0 or −1: which way it has been changed, and which way would help a wrong class most.
   */
  changes: number[];
  hints: number[];
  isFooled: boolean;
  pixels: number[];
  text: string;
}
export interface SettingField {
  /**
   * Whether it is worth sliding through its values.
   */
  hasSlider: boolean;
  input: SettingInput;
  key: string;
  label: string;
  place: Place;
}
/**
 * Where the plot holds the features that are not along its axes.
 */
export interface Slice {
  fields: FeatureField[];
  /**
   * With no more digits than anyone would type.
   */
  point: number[];
  summary: string;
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
  /**
   * One for each point, or for softmax one for each class of each point.
   */
  terms: Term[];
  /**
   * η times the sums.
   */
  update: number[];
  weights: number[];
}
export interface Symbol {
  /**
   * For a radius of 1, with y downwards. Empty for a circle.
   */
  corners: Point[];
  /**
   * After ten classes the shapes come round again, with a hole.
   */
  hollow: boolean;
  /**
   * Its place in the palette.
   */
  ink: number;
}
/**
 * A point's way through a single neuron.
 */
export interface Synapses {
  flow: Flow;
  isRight: boolean;
  /**
   * For each input: its symbol, its name, and its weight's.
   */
  names: [string, string, string][];
}
export interface Tally {
  /**
   * For each question, unless it waits for the teacher or for its marking.
   */
  points: number[];
  possible: number;
  /**
   * The share that is earned of the points that need no teacher, if there are any.
   */
  score?: number;
  total: number;
}
export interface TestResult {
  /**
   * One of these two is given, as the task says.
   */
  classes?: ClassResult;
  /**
   * The iteration, and the mean loss per training point and per test point.
   */
  curve: [number, number, number][];
  /**
   * How many of the parts diverged.
   */
  diverged: number;
  number?: NumberResult;
  /**
   * Each fold, or the only test.
   */
  parts: PartResult[];
  /**
   * For each repeat, the RMSE or the share that is wrong. All else describes the first.
   */
  repeats: number[];
}
export interface TurnFeedback {
  isSolved: boolean;
  /**
   * For each field. An empty one is not wrong.
   */
  isWrong: boolean[];
  text: string;
}
/**
 * One weight, and the lists in which another is chosen.
 */
export interface WeightChoice {
  inputs: string[];
  layers: string[];
  neurons: string[];
  weight: NamedWeight;
}
export interface WeightPictures {
  /**
   * The size of a weight that gets the full colour.
   */
  full: number;
  /**
   * Each neuron of the first layer: its name, a description, and its weight on each pixel as training sees it.
   */
  neurons: [string, string, number[]][];
}
export interface Wiring {
  inputs: string[];
  /**
   * Column by column, each node's symbol.
   */
  nodes: string[][];
  rows: number;
  weights: NamedWeight[];
}
export interface WorkedPrediction {
  blocks: Block[];
  verdict: string;
}
/**
 * How one question stands for one pupil.
 */
export interface WorksheetPage {
  /**
   * Whether handing in makes it so.
   */
  endsAtHandIn: boolean;
  /**
   * What keeps it closed.
   */
  gate?: Gate;
  isBlank: boolean;
  /**
   * Whether its answer can no longer be changed.
   */
  isFinal: boolean;
  /**
   * What decides its numbers. It is empty where all pupils get the same, and left out until there is a name.
   */
  numbers?: string;
}
