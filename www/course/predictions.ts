// "Predict first": the answer and the next figure's result appear once a choice is made, and the choice is saved.
import { isSupported } from "../engine/support";
import { recallInTab, rememberInTab } from "../saved/tabs";
import { FORGETFUL, type Progress } from "./progress";

export class Prediction {
  private readonly buttons: HTMLButtonElement[];
  private readonly answer: HTMLElement;
  private readonly verdict = document.createElement("strong");
  private readonly figure?: Element;

  constructor(
    readonly box: HTMLElement,
    progress: Progress,
  ) {
    const lesson = box.closest(".lesson")!;
    const inOrder = [...lesson.querySelectorAll(".predict, neuron-lab")];
    const key = `answer ${lesson.id} 0`;
    this.figure = inOrder[inOrder.indexOf(box) + 1];
    this.buttons = [...box.querySelectorAll("button")];
    this.answer = box.querySelector<HTMLElement>(".answer")!;
    this.answer.firstElementChild!.prepend(this.verdict, " ");

    const revealedKey = progress !== FORGETFUL && `revealed ${this.figure?.id}`;
    this.figure?.addEventListener("reveal", () => revealedKey && rememberInTab(revealedKey, true));
    // In a browser that is too old, the still has no button to show the result.
    this.figure?.toggleAttribute("concealed", isSupported() && !(revealedKey && recallInTab(revealedKey)));
    this.buttons.forEach((button, choice) =>
      button.addEventListener("click", () => {
        this.reveal(choice);
        progress.remember(key, choice);
      }),
    );
    void progress
      .recall(key)
      .then((saved) => typeof saved === "number" && !this.isAnswered && this.restore(saved));
  }

  get isAnswered(): boolean {
    return !this.answer.hidden;
  }

  /** A teacher can ask for the answer without a choice. */
  reveal(choice?: number): void {
    const chosen = this.buttons[choice ?? -1];
    const verdict = chosen?.hasAttribute("data-correct") ? "right" : "wrong";
    this.buttons.forEach((button) => button.setAttribute("aria-pressed", String(button === chosen)));
    this.verdict.textContent = chosen ? this.box.dataset[verdict]! : "";
    this.box.classList.add("answered");
    this.answer.hidden = false;
    this.figure?.removeAttribute("concealed");
  }

  /** After a reload or Back, the browser has gone to where the reader was when the answer already took its room. */
  private restore(choice: number): void {
    const [{ type } = { type: "" }] = performance.getEntriesByType(
      "navigation",
    ) as PerformanceNavigationTiming[];
    const place = scrollY;
    this.reveal(choice);
    if (type !== "navigate") scrollTo(0, place);
  }
}
