// A challenge's box: ticks when its figure solves it, and until then says what is missing.
import type { Experiment } from "../bindings";
import type { NeuronLab } from "../element";
import { figures } from "../lessons/figures";
import { judge } from "../questions/goal";
import type { GoalQuestion } from "../questions/question";
import { isEqual } from "../store/compare";
import { progress } from "./progress";

/** A challenge stays solved, since the next one may need a different experiment. */
export function watchChallenge(box: HTMLElement): void {
  const key = `solved ${box.dataset["challenge"]}`;
  const { conditions } = JSON.parse(box.dataset["question"]!) as Pick<GoalQuestion, "conditions">;
  const original: Experiment = figures[box.dataset["figure"] as keyof typeof figures];
  const lab = document.querySelector<NeuronLab>(`#figure-${box.dataset["figure"]}`)!;
  const status = box.querySelector<HTMLElement>("[role=status]")!;
  const hint = box.querySelector<HTMLElement>(".hint")!;
  const markSolved = () => {
    box.classList.add("solved");
    status.textContent = `✓ ${status.dataset["solved"]}`;
    hint.textContent = "";
  };
  void progress.recall(key).then((solved) => solved && markSolved());

  let latest: unknown;
  lab.addEventListener("edit", () => (latest = undefined));
  const reconsider = async (event: Event) => {
    if (box.classList.contains("solved")) return;
    latest = event;
    const experiment = lab.experiment!;
    const evaluate = (model: number) => lab.evaluate(model);
    const verdict = await judge(conditions, original, {
      experiment,
      finalState: lab.finalState,
      separable: lab.separable,
      predict: (features, model) => lab.predict(features, model),
      evaluate,
    });
    if (latest !== event || box.classList.contains("solved")) return;
    if (verdict === "solved") {
      markSolved();
      return progress.remember(key, true);
    }
    // A figure of pictures fetches them, and names its models in the reader's language.
    const attempt = ({ data, models, evaluation, view }: Experiment) =>
      data.image ? view?.retouched : [data.generate ?? data.points, models, evaluation, view?.probe];
    const hasTried = !isEqual(attempt(original), attempt(experiment));
    const text = verdict && hasTried ? `${box.dataset["notYet"]} ${verdict.hint}` : "";
    if (hint.textContent !== text) hint.textContent = text;
  };
  lab.addEventListener("change", reconsider);
  lab.addEventListener("evaluate", reconsider);
}
