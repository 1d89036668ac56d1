// Adds the panels and the other languages to the widget. The course fetches this once its first figure is live,
// and every other script has it from the start.
import da from "./i18n/da";
import en from "./i18n/en";
import ru from "./i18n/ru";
import { Words } from "./i18n/words";
import { providePanels } from "./layout/panel-code";
import * as panels from "./panels";

export function addTheRest(): void {
  Words.learn("en", en);
  Words.learn("da", da);
  Words.learn("ru", ru);
  providePanels(panels);
}
