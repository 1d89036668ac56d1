// The three assignments that come with the course. Their sentences are in each language's site.json.
import type { Experiment, Language, Model, View } from "../bindings";
import { type Assignment, newAssignment } from "../homework/assignment";
import { ADALINE, SEVEN_POINTS, SIGMOID, inLanguage, presets } from "../presets";
import type { Condition, NumberQuestion, Question } from "../questions/question";
import { withView } from "../store/edits";
import type site from "./en/site.json";
import { figures } from "./figures";

type Site = typeof site;
type Key = Extract<keyof Site, `task.${string}`>;

/** At the start of training, with nothing that would show the answers. */
function still(data: Experiment["data"], model: Model, view: View = {}): Experiment {
  const hidden: View["hidden"] = ["points", "transport", "settings", "models"];
  return {
    version: 1,
    data,
    models: [model],
    view: { iteration: 0, layers: [], panels: [], hidden, ...view },
  };
}

export function readyMade(language: Language, words: Site): Assignment[] {
  const common = (id: string, text?: Key, figure?: number) => ({
    id,
    text: text ? words[text] : "",
    figure,
    points: 1,
  });
  const number = (id: string, figure: number, own: Partial<NumberQuestion>): Question => ({
    ...common(id, undefined, figure),
    type: "number",
    model: 0,
    asks: "weight",
    index: 0,
    at: [],
    decimals: 2,
    ...own,
  });
  const step = (id: string, figure: number, steps: number): Question => ({
    ...common(id, undefined, figure),
    type: "step",
    model: 0,
    steps,
    points: 2,
  });
  const goal = (id: string, text: Key, figure: number, conditions: Condition[]): Question => ({
    ...common(id, text, figure),
    type: "goal",
    conditions,
  });
  const choice = (id: string, text: Key, options: Key[], right: number): Question => ({
    ...common(id, text),
    type: "choice",
    options: options.map((option) => words[option]),
    right,
    explanation: "",
  });
  const inWords = (id: string, text: Key): Question => ({ ...common(id, text), type: "text", points: 2 });
  const assignment = (
    name: "steps" | "far" | "fit",
    shown: Experiment[],
    questions: Question[],
  ): Assignment => ({
    ...newAssignment(`ready-${name}-${language}`, language),
    title: words[`task.${name}`],
    instructions: words[`task.${name}.about`],
    figures: shown.map((figure) => inLanguage(figure, language)),
    questions,
    ownNumbers: true,
  });

  const fourPoints = [
    [1, 2, 1],
    [2, 0.5, 1],
    [-1, 1, -1],
    [0.5, -1, -1],
  ];
  const steps = assignment(
    "steps",
    [
      still({ points: fourPoints }, { ...ADALINE, startWeights: [0, 0.5, 0] }),
      withView(figures.rate, { panel: "settings" }),
    ],
    [
      step("first", 0, 0),
      number("output", 0, { asks: "output", steps: 1, at: [3, -1] }),
      number("loss", 0, { asks: "loss", steps: 1 }),
      goal("hurry", "task.steps.goal", 1, [
        { check: "onlyRate" },
        { check: "lossBelow", value: 0.8 },
        { check: "converges" },
        { check: "iterationsBelow", value: 150 },
      ]),
      inWords("why", "task.steps.why"),
    ],
  );
  const oldLine = [-0.9, -2.8, 1.7];
  const far = assignment(
    "far",
    [
      still({ points: SEVEN_POINTS }, { ...ADALINE, startWeights: oldLine }),
      still({ points: SEVEN_POINTS }, { ...SIGMOID, startWeights: oldLine }),
      figures.breakIt,
    ],
    [
      number("loss", 0, { asks: "loss", steps: 0, decimals: 1 }),
      number("sigmoid", 1, { asks: "output", steps: 0, at: [1, -1], decimals: 4 }),
      choice("cost", "task.far.choice", ["task.far.wrongSide", "task.far.tooFar", "task.far.slow"], 1),
      goal("break", "task.far.goal", 2, [
        { check: "keepsPoints" },
        { check: "sameSettings" },
        { check: "separable" },
        { check: "someWrong" },
      ]),
      inWords("why", "task.far.why"),
    ],
  );
  const fit = assignment(
    "fit",
    [
      still(
        presets.line.data,
        { ...presets.line.models[0]!, startWeights: [1, 0.5] },
        { layers: ["residuals"] },
      ),
      figures.fitByHand,
      figures.overfitting,
    ],
    [
      number("loss", 0, { asks: "loss", steps: 0 }),
      step("first", 0, 0),
      goal("hand", "task.fit.hand", 1, [{ check: "byHand" }, { check: "lossBelow", value: 1.5 }]),
      goal("degree", "task.fit.degree", 2, [{ check: "testErrorBelow", value: 0.3 }]),
      inWords("why", "task.fit.why"),
    ],
  );
  return [steps, far, fit];
}
