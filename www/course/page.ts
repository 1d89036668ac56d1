// Brings one page of the course to life.
import { isSupported } from "../engine/support";
import { WORDS } from "../i18n/languages";
import { languageOf } from "../i18n/words";
import { enlivenLesson } from "./lesson";
import { addressOn, pageHolding, showProgress } from "./map";
import { Presenter } from "./presenter";
import { progress } from "./progress";
import { showSavedWork } from "./saved-page";

let page: AbortController | undefined;

/** Someone who follows a link to a figure has asked to see it, on whichever page it is. */
export function goToAnchor(anchor: string, scrolls: boolean): void {
  const element = document.getElementById(anchor);
  const elsewhere = !element && pageHolding(anchor);
  if (elsewhere) return location.replace(addressOn(elsewhere, anchor));
  element?.removeAttribute("concealed");
  if (scrolls) element?.scrollIntoView();
}

export function enliven(): void {
  page?.abort();
  const { signal } = (page = new AbortController());
  const main = document.querySelector("main")!;
  const present = document.querySelector<HTMLElement>("[data-present]");
  const presenter = present && new Presenter(present, main, signal);
  enlivenLesson(main, progress);
  showProgress();
  presenter?.carryOn();
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  const saved = document.querySelector<HTMLElement>("#saved");
  if (saved && isSupported()) showSavedWork(saved, WORDS[languageOf(document.documentElement.lang) ?? "en"]);
}
