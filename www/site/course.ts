// The script of the course's pages.
import "../neuron-lab";
import { isLink } from "../share/link";
import { enliven } from "./lessons";

const link = isLink(location.hash) ? location.hash : undefined;
if (link) {
  // A shared figure follows the reader into another language.
  document.querySelectorAll<HTMLAnchorElement>(".languages a").forEach((choice) => (choice.hash = link));
  document.querySelector("neuron-lab")?.setAttribute("lang", document.documentElement.lang);
}
enliven(link);
addEventListener("hashchange", () => isLink(location.hash) && location.reload());
