// The three ways into assignments: from a figure, as a pupil, and at the teachers' desk.
import type { Experiment } from "../bindings";
import { WORDS } from "../i18n/languages";
import type { Words } from "../i18n/words";
import { newId } from "../saved/database";
import { ASSIGNMENT_MARK, unpack } from "../share/link";
import { Platform } from "../share/platform";
import { type Assignment, newAssignment } from "./common/assignment";
import { type Catalogue, Desk } from "./desk/desk";
import { readAssignment } from "./common/formats";
import { withHomework } from "./i18n";
import { Notebook } from "./pupil/notebook";
import { inBrowser, onPlatform } from "./pupil/places";
import { Worksheet } from "./pupil/worksheet";
import { loadRules } from "./common/rules";
import { Surface } from "./common/surface";
import { Dialog } from "./write/dialog";

export async function startAssignment(opener: HTMLElement, words: Words, figure: Experiment): Promise<void> {
  await loadRules();
  const fresh: Assignment = { ...newAssignment(newId(), words.language), title: figure.title ?? "" };
  await Dialog.open(opener, withHomework(words), fresh).addFirstFigure(figure);
}

function contentOf(host: HTMLElement): string {
  return host.querySelector("script")?.textContent ?? "";
}

export async function openAssignment(host: HTMLElement): Promise<void> {
  await loadRules();
  const link = host.getAttribute("src");
  const assignment = readAssignment(
    link ? await unpack(link.slice(ASSIGNMENT_MARK.length)) : contentOf(host),
  );
  const words = withHomework(WORDS[assignment.lang]);
  if (link) document.title = assignment.title;
  const platform = Platform.connect();
  const notebook = await Notebook.open(
    assignment,
    platform ? onPlatform(assignment, platform) : inBrowser(assignment),
  );
  const surface: Surface = new Surface(host, words, () => worksheet.render());
  const worksheet = new Worksheet(surface, notebook, platform);
  surface.update();
}

export async function openDesk(host: HTMLElement, words: Words): Promise<void> {
  await loadRules();
  const surface: Surface = new Surface(host, withHomework(words), () => desk.render());
  const desk = new Desk(surface, JSON.parse(contentOf(host)) as Catalogue);
  await desk.start();
}
