// The script of the course's pages.
import "../neuron-lab";
import { enliven } from "./page";
import { followReader, returnToPlace } from "./reading-place";
import { linkInAddress, widgetFor } from "./shared-link";

/** A link takes the place of the page's first figure, for as long as it is in the address. */
const own = document.querySelector("neuron-lab");
let shown: { link?: string; lab: HTMLElement | null } = { lab: own };

function followAddress(): void {
  const link = linkInAddress();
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

enliven();
followAddress();
followReader();
returnToPlace();
addEventListener("hashchange", followAddress);
addEventListener("popstate", returnToPlace);
