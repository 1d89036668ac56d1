// What the course adds round the widgets: predictions, challenges, and work that survives a reload.
import { createStore, getMany, setMany } from "idb-keyval";
import type { Experiment } from "../bindings";
import type { LabChangeEvent, NeuronLab } from "../element";
import { type Challenge, challenges } from "../lessons/challenges";

const SAVE_INTERVAL_MS = 200;

let drafts: ReturnType<typeof createStore> | undefined;

/** Storage is missing in a sandbox and in some private windows. The course then works without it. */
async function withStorage<Result>(
  use: (store: NonNullable<typeof drafts>) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await use((drafts ??= createStore("neuron-lab", "drafts")));
  } catch {
    return undefined;
  }
}

/** The data is stored apart from the rest, so that moving the slider never rewrites a large table. */
function keepWork(lab: NeuronLab, key: string): void {
  const keys = [key, `${key} data`];
  lab.draft = withStorage(async (store) => {
    const [rest, data] = await getMany<unknown>(keys, store);
    return rest && data ? ({ ...rest, data } as Experiment) : undefined;
  });
  let [unsaved, dataUnsaved, waiting] = [false, true, false];
  const save = () => {
    const { data, ...rest } = (unsaved && lab.experiment) || {};
    if (!data) return;
    const entries: [string, unknown][] = dataUnsaved
      ? [
          [keys[0]!, rest],
          [keys[1]!, data],
        ]
      : [[keys[0]!, rest]];
    unsaved = dataUnsaved = false;
    void withStorage((store) => setMany(entries, store));
  };
  lab.addEventListener("edit", (event) => {
    [unsaved, dataUnsaved] = [true, dataUnsaved || (event as LabChangeEvent).detail.points];
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      save();
    }, SAVE_INTERVAL_MS);
  });
  addEventListener("pagehide", save);
  // Another tab may store its own data meanwhile, so after any absence this tab's is written again.
  addEventListener("blur", () => (dataUnsaved = true));
  document.addEventListener("visibilitychange", save);
}

function askFirst(prediction: HTMLElement): void {
  const [buttons, answer] = [
    [...prediction.querySelectorAll("button")],
    prediction.querySelector<HTMLElement>(".answer")!,
  ];
  const verdict = document.createElement("strong");
  answer.firstElementChild!.prepend(verdict, " ");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      buttons.forEach((other) => other.setAttribute("aria-pressed", String(other === button)));
      verdict.textContent = prediction.dataset[button.hasAttribute("data-correct") ? "right" : "wrong"]!;
      prediction.classList.add("answered");
      answer.hidden = false;
    });
  }
}

/** A challenge stays solved, since the next one may need a different experiment. */
function watchChallenge(box: HTMLElement): void {
  const name = box.dataset["challenge"] as keyof typeof challenges;
  const challenge: Challenge = challenges[name];
  const [lab, status] = [
    document.querySelector<NeuronLab>(`#figure-${challenge.figure}`)!,
    box.querySelector<HTMLElement>("[role=status]")!,
  ];
  const markSolved = () => {
    box.classList.add("solved");
    status.textContent = `✓ ${status.dataset["solved"]}`;
  };
  void withStorage(async (store) => (await getMany([`solved ${name}`], store))[0] && markSolved());
  lab.addEventListener("change", () => {
    if (
      box.classList.contains("solved") ||
      !challenge.isSolved({ experiment: lab.experiment!, state: lab.state, separable: lab.separable })
    )
      return;
    markSolved();
    void withStorage((store) => setMany([[`solved ${name}`, true]], store));
  });
}

/** `link` is a shared link for the page's first widget to open. Work on it is kept apart. */
export function enliven(link?: string): void {
  document.body.classList.toggle("shared", link !== undefined);
  document.querySelectorAll("neuron-lab").forEach((lab, index) => {
    const opensLink = link !== undefined && index === 0;
    if (opensLink) lab.setAttribute("src", link);
    keepWork(lab, opensLink ? link : lab.id);
  });
  document.querySelectorAll<HTMLElement>(".predict").forEach(askFirst);
  document.querySelectorAll<HTMLElement>(".challenge").forEach(watchChallenge);
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
}
