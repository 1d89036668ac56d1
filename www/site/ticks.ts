// A challenge's box: ticks when its figure solves it, and until then says what is missing.
import type { Experiment } from "../bindings";
import type { NeuronLab } from "../element";
import { type Challenge, type Hint, challenges, judge } from "../lessons/challenges";
import { figures } from "../lessons/figures";
import { read, write } from "../saved/database";
import { isEqual } from "../store/compare";

/** A challenge stays solved, since the next one may need a different experiment. */
export function watchChallenge(box: HTMLElement): void {
  const name = box.dataset["challenge"] as keyof typeof challenges;
  const challenge: Challenge = challenges[name];
  const hints = JSON.parse(box.dataset["hints"]!) as Record<Hint, string>;
  const lab = document.querySelector<NeuronLab>(`#figure-${challenge.figure}`)!;
  const status = box.querySelector<HTMLElement>("[role=status]")!;
  const hint = box.querySelector<HTMLElement>(".hint")!;
  const markSolved = () => {
    box.classList.add("solved");
    status.textContent = `✓ ${status.dataset["solved"]}`;
    hint.textContent = "";
  };
  // Without storage, the course works all the same.
  read(`solved ${name}`).then(
    (solved) => solved && markSolved(),
    () => {},
  );

  let latest: unknown;
  lab.addEventListener("edit", () => (latest = undefined));
  const reconsider = async (event: Event) => {
    if (box.classList.contains("solved")) return;
    latest = event;
    const experiment = lab.experiment!;
    const evaluate = (model: number) => lab.evaluate(model);
    const verdict = await judge(challenge, {
      experiment,
      finalState: lab.finalState,
      separable: lab.separable,
      predict: (features, model) => lab.predict(features, model),
      evaluate,
    });
    if (latest !== event || box.classList.contains("solved")) return;
    if (verdict === "solved") {
      markSolved();
      return write([`solved ${name}`, true]).catch(() => {});
    }
    // A figure of pictures fetches them, and names its models in the reader's language.
    const attempt = ({ data, models, evaluation, view }: Experiment) =>
      data.image ? view?.retouched : [data.generate ?? data.points, models, evaluation, view?.probe];
    const hasTried = !isEqual(attempt(figures[challenge.figure]), attempt(experiment));
    const text = verdict && hasTried ? hints[verdict] : "";
    if (hint.textContent !== text) hint.textContent = text;
  };
  lab.addEventListener("change", reconsider);
  lab.addEventListener("evaluate", reconsider);
}
