// The script of the course's pages.
import "../neuron-lab";
import { compile } from "../engine/programs";
import { defineHomeworkElements } from "../homework/loader";
import { enliven, goToAnchor } from "./page";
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

/** The browser cannot find a story's figure by itself, since they all lie in one place. */
function arrive(): void {
  if (returnToPlace() || !location.hash.startsWith("#figure-")) return;
  const go = () => goToAnchor(location.hash.slice(1));
  go();
  // While the page is loading, the browser still goes to the anchor in its own way.
  addEventListener("load", () => requestAnimationFrame(go), { once: true });
}

/** The page may be printed, also without a network, before the reader has been near them. */
function fetchStills(): void {
  for (const picture of document.querySelectorAll<HTMLImageElement>(".still img")) picture.loading = "eager";
}

defineHomeworkElements();
enliven();
followAddress();
followReader();
arrive();
compile("lab").then(fetchStills, () => {});
addEventListener("hashchange", followAddress);
// The browser scrolls to the anchor after it has told of the change.
addEventListener("popstate", () => setTimeout(arrive));
document.addEventListener("click", (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href^='#figure-']");
  if (link?.hash === location.hash) setTimeout(() => goToAnchor(link.hash.slice(1)));
});
