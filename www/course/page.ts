// Brings one page of the course to life.
import { isSupported } from "../engine/support";
import { WORDS } from "../i18n/languages";
import { languageOf } from "../i18n/words";
import { Prediction } from "./predictions";
import { Presenter } from "./presenter";
import { showSavedWork } from "./saved-page";
import { Story } from "./story";
import { watchChallenge } from "./ticks";

let page: AbortController | undefined;
let stories: Story[] = [];

function scrollToBlock(element: Element): void {
  if (!stories.some((story) => story.shows(element))) element.scrollIntoView();
}

/** Someone who follows a link to a figure has asked to see it. */
export function goToAnchor(id: string): void {
  const element = document.getElementById(id);
  element?.removeAttribute("concealed");
  if (element) scrollToBlock(element);
}

export function enliven(): void {
  page?.abort();
  const { signal } = (page = new AbortController());
  const predictions = [...document.querySelectorAll<HTMLElement>(".predict")].map(
    (box) => new Prediction(box),
  );
  stories = [...document.querySelectorAll<HTMLElement>(".story")].map((box) => new Story(box, signal));
  const present = document.querySelector<HTMLElement>("[data-present]");
  if (present) void new Presenter(present, predictions, scrollToBlock, signal);
  document.querySelectorAll<HTMLElement>(".challenge").forEach(watchChallenge);
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  const saved = document.querySelector<HTMLElement>("#saved");
  if (saved && isSupported()) showSavedWork(saved, WORDS[languageOf(document.documentElement.lang) ?? "en"]);
}
