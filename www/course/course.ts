// The script of the course's pages.
import "../neuron-lab";
import { defineHomeworkElements } from "../homework/loader";
import { showProgress } from "./map";
import { enliven, goToAnchor } from "./page";
import { linkInAddress, widgetFor } from "./shared-link";

/** A link takes the place of the page's first figure, for as long as it is in the address. */
const own = document.querySelector("neuron-lab");
let shown: { link?: string; lab: HTMLElement | null } = { lab: own };

function followAddress(): void {
  const link = linkInAddress();
  goToAnchor(location.hash.slice(1), false);
  if (!own || link === shown.link) return;
  const lab = link ? widgetFor(link) : own;
  lab.id = own.id;
  lab.lang = document.documentElement.lang;
  shown.lab!.replaceWith(lab);
  shown = { link, lab };
  document.body.classList.toggle("shared", link !== undefined);
  // A shared figure follows the reader into another language.
  document
    .querySelectorAll<HTMLAnchorElement>(".languages a")
    .forEach((choice) => (choice.hash = link ?? ""));
}

defineHomeworkElements();
enliven();
followAddress();
addEventListener("hashchange", followAddress);
// Back may bring the map out of the browser's cache, as it was before the lesson.
addEventListener("pageshow", showProgress);
