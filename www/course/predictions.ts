// "Predict first": the answer and the next figure's result appear once a choice is made, and the choice is saved.
import { isSupported } from "../engine/support";
import { recallInTab, rememberInTab } from "../saved/tabs";
import { progress } from "./progress";

export class Prediction {
  /** While a teacher presents, choices are the class's, and are not saved as the reader's own. */
  private isPresented = false;
  private saved?: number;
  private readonly buttons: HTMLButtonElement[];
  private readonly answer: HTMLElement;
  private readonly verdict = document.createElement("strong");
  private readonly figure?: Element;

  constructor(readonly box: HTMLElement) {
    const lesson = box.closest(".lesson")!;
    const inOrder = [...lesson.querySelectorAll(".predict, neuron-lab")];
    const key = `answer ${lesson.id} ${inOrder.filter((each) => each.matches(".predict")).indexOf(box)}`;
    this.figure = inOrder[inOrder.indexOf(box) + 1];
    this.buttons = [...box.querySelectorAll("button")];
    this.answer = box.querySelector<HTMLElement>(".answer")!;
    this.answer.firstElementChild!.prepend(this.verdict, " ");
    this.show(undefined);
    this.figure?.addEventListener("reveal", () => this.isPresented || rememberInTab(this.revealedKey, true));

    this.buttons.forEach((button, choice) =>
      button.addEventListener("click", () => {
        this.show(choice);
        if (this.isPresented) return;
        this.saved = choice;
        progress.remember(key, choice);
      }),
    );
    void progress.recall(key).then((choice) => {
      this.saved ??= choice as number | undefined;
      return this.saved !== undefined && !this.isPresented && this.show(this.saved);
    });
  }

  private get revealedKey(): string {
    return `revealed ${this.figure?.id}`;
  }

  get isAnswered(): boolean {
    return !this.answer.hidden;
  }

  setPresented(on: boolean): void {
    this.isPresented = on;
    this.show(on ? undefined : this.saved);
  }

  /** Shows the answer without anyone having chosen. */
  reveal(): void {
    this.show(undefined, true);
  }

  private show(choice: number | undefined, isRevealed = this.buttons[choice ?? -1] !== undefined): void {
    const chosen = this.buttons[choice ?? -1];
    const question = JSON.parse(this.box.dataset["question"]!) as { right: number };
    this.buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", String(button === chosen));
      button.toggleAttribute("data-correct", isRevealed && index === question.right);
    });
    this.verdict.textContent = chosen ? this.box.dataset[choice === question.right ? "right" : "wrong"]! : "";
    this.box.classList.toggle("answered", isRevealed);
    this.answer.hidden = !isRevealed;
    // In a browser that is too old, the still has no button to show the result.
    const wasAskedFor = !this.isPresented && recallInTab(this.revealedKey);
    this.figure?.toggleAttribute("concealed", !isRevealed && !wasAskedFor && isSupported());
  }
}
