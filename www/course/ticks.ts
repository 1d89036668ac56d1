// A challenge's box: ticks when its figure solves it, and until then says what is missing.
import type { Experiment } from "../bindings";
import type { NeuronLab } from "../widget/element";
import type { GoalQuestion } from "../homework/common/assignment";
import { isSameAttempt } from "../widget/state/compare";
import type { Progress } from "./progress";

/** Longer than the pause between two presses of a key that is held down. */
const SETTLING_MS = 600;

function untilReleased(): Promise<void> {
  return new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => resolve(), { once: true, capture: true });
  });
}

/** A challenge stays solved, since the next one may need a different experiment. */
export function watchChallenge(box: HTMLElement, progress: Progress): void {
  const key = `solved ${box.dataset["challenge"]}`;
  const { conditions } = JSON.parse(box.dataset["question"]!) as Pick<GoalQuestion, "conditions">;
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
  let release = Promise.resolve();
  lab.addEventListener("edit", () => (latest = undefined));
  lab.addEventListener("pointerdown", (event) => {
    if ((event.composedPath()[0] as Element).matches("[type=range]")) release = untilReleased();
  });
  // Picking a point or a panel is a change too, and must not start another evaluation.
  let asked: { experiment: Experiment; judging: ReturnType<NeuronLab["judge"]> } | undefined;
  const reconsider = async (event: Event) => {
    if (box.classList.contains("solved") || !lab.given) return;
    latest = event;
    const experiment = lab.experiment!;
    if (!asked || !isSameAttempt(experiment, asked.experiment))
      asked = { experiment, judging: lab.judge(conditions, lab.given!) };
    const { judging } = asked;
    const judgement = await judging;
    if (!judgement && asked?.judging === judging) asked = undefined;
    // A value that a slider only passes solves nothing.
    if (judgement?.solved) await release.then(() => new Promise((done) => setTimeout(done, SETTLING_MS)));
    if (!judgement || latest !== event) return;
    if (judgement.solved) {
      markSolved();
      return progress.remember(key, true);
    }
    const unmet = conditions[judgement.unmet ?? -1];
    const text =
      unmet && !isSameAttempt(lab.given!, experiment) ? `${box.dataset["notYet"]} ${unmet.hint}` : "";
    if (hint.textContent !== text) hint.textContent = text;
  };
  lab.addEventListener("change", reconsider);
}
