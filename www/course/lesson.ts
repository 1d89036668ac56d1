// The parts of a lesson that answer to the reader.
import { Prediction } from "./predictions";
import type { Progress } from "./progress";
import { watchChallenge } from "./ticks";

/** The opening's sentence shows while it is true: a point is in the ring, and only the first neuron has one wrong. */
function watchPayoff(box: Element): void {
  const lab = box.parentElement!.querySelector("neuron-lab")!;
  const follow = () => {
    const { data, view } = lab.experiment!;
    const isInRing = data.points?.some((point) => String(point.slice(0, -1)) === String(view?.mark));
    const wrong = lab.finalState.models.map(({ misclassified }) => misclassified);
    box.firstElementChild!.toggleAttribute("hidden", !isInRing || String(wrong) !== "1,0");
  };
  for (const type of ["ready", "change"]) lab.addEventListener(type, follow);
}

export function enlivenLesson(main: Element, progress: Progress): Prediction[] {
  main.querySelectorAll<HTMLElement>(".challenge").forEach((box) => watchChallenge(box, progress));
  main.querySelectorAll(".payoff").forEach(watchPayoff);
  return [...main.querySelectorAll<HTMLElement>(".predict")].map((box) => new Prediction(box, progress));
}
