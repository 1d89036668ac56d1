// Brings one page of the course to life.
import { isSupported } from "../engine/support";
import { Words, languageOf } from "../i18n/words";
import { askFirst } from "./predictions";
import { showSavedWork } from "./saved-page";
import { watchChallenge } from "./ticks";

export function enliven(): void {
  document.querySelectorAll<HTMLElement>(".predict").forEach(askFirst);
  document.querySelectorAll<HTMLElement>(".challenge").forEach(watchChallenge);
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
  const saved = document.querySelector<HTMLElement>("#saved");
  if (saved && isSupported())
    showSavedWork(saved, Words.in(languageOf(document.documentElement.lang) ?? "en"));
}
