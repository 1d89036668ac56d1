import { isLink } from "../share/link";

/** The shared link in the page's address, if there is one. */
export function linkInAddress(): string | undefined {
  return isLink(location.hash) ? location.hash : undefined;
}

/** A widget that opens a shared link. Work on it is kept apart from the figure whose place it takes. */
export function widgetFor(link: string): HTMLElement {
  const lab = document.createElement("neuron-lab");
  lab.setAttribute("src", link);
  lab.setAttribute("keep", link);
  return lab;
}
