// "Predict first": the answer appears once a choice is made, and the choice is saved.
import { read, write } from "../saved/database";

export function askFirst(prediction: HTMLElement): void {
  const buttons = [...prediction.querySelectorAll("button")];
  const answer = prediction.querySelector<HTMLElement>(".answer")!;
  const lesson = prediction.closest(".lesson")!;
  const key = `answer ${lesson.id} ${[...lesson.querySelectorAll(".predict")].indexOf(prediction)}`;
  const verdict = document.createElement("strong");
  answer.firstElementChild!.prepend(verdict, " ");

  const show = (choice: number | undefined) => {
    const chosen = buttons[choice ?? -1];
    if (!chosen) return;
    buttons.forEach((button) => button.setAttribute("aria-pressed", String(button === chosen)));
    verdict.textContent = prediction.dataset[chosen.hasAttribute("data-correct") ? "right" : "wrong"]!;
    prediction.classList.add("answered");
    answer.hidden = false;
  };
  buttons.forEach((button, choice) =>
    button.addEventListener("click", () => {
      show(choice);
      // Without storage, the course works all the same.
      write([key, choice]).catch(() => {});
    }),
  );
  read<number>(key).then(
    (choice) => answer.hidden && show(choice),
    () => {},
  );
}
