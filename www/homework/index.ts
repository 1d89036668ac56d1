// The three ways into assignments: from a figure, as a pupil, and at the teachers' desk.
import type { Experiment } from "../bindings";
import { WORDS } from "../i18n/languages";
import type { Words } from "../i18n/words";
import { newId } from "../saved/database";
import { Platform } from "../share/platform";
import { type Assignment, newAssignment } from "./common/assignment";
import { Desk } from "./desk/desk";
import { Library } from "./desk/library";
import { readAssignment, readLink } from "./common/formats";
import { withHomework } from "./i18n";
import { Notebook } from "./pupil/notebook";
import { onPlatform } from "./pupil/on-platform";
import { inBrowser } from "./pupil/places";
import { Worksheet } from "./pupil/worksheet";
import { loadRules } from "./common/rules";
import { Surface } from "./common/surface";
import { Dialog } from "./write/dialog";

export async function startAssignment(opener: HTMLElement, words: Words, figure: Experiment): Promise<void> {
  await loadRules();
  const fresh: Assignment = { ...newAssignment(newId(), words.language), title: figure.title ?? "" };
  await Dialog.open(opener, withHomework(words), fresh).addFirstFigure(figure);
}

export async function openAssignment(host: HTMLElement): Promise<void> {
  await loadRules();
  const link = host.getAttribute("src");
  const assignment = link
    ? await readLink(link)
    : readAssignment(host.querySelector("script")?.textContent ?? "");
  const words = withHomework(WORDS[assignment.lang]);
  if (link) [document.title, document.documentElement.lang] = [assignment.title, assignment.lang];
  const platform = Platform.connect();
  const notebook = await Notebook.open(
    assignment,
    words,
    platform ? onPlatform(assignment, words, platform) : inBrowser(assignment),
  );
  const surface: Surface = new Surface(host, words, () => worksheet.render());
  const worksheet = new Worksheet(surface, notebook, platform);
  surface.update();
}

export async function openDesk(host: HTMLElement, words: Words): Promise<void> {
  await loadRules();
  const surface: Surface = new Surface(host, withHomework(words), () => desk.render());
  const desk = new Desk(
    surface,
    new Library(JSON.parse(document.querySelector("#assignments")?.textContent ?? "[]")),
  );
  await desk.start();
}
