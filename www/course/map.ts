// The map of the course. It shows the reader's progress, and knows which page each anchor is on.
import { progress } from "./progress";

export function pageHolding(anchor: string): HTMLAnchorElement | undefined {
  const links = [...document.querySelectorAll<HTMLAnchorElement>("a[data-holds]")];
  return links.find(({ dataset }) => dataset["holds"]!.split(" ").includes(anchor));
}

/** In the offline file, a page's address has a "#" already. */
export function addressOn(page: HTMLAnchorElement, anchor: string): string {
  return `${page.href}${page.hash ? "/" : "#"}${anchor}`;
}

async function fill(dots: HTMLElement): Promise<void> {
  const steps = [...dots.querySelectorAll("i")];
  const found = await Promise.all(steps.map(({ dataset }) => progress.recall(dataset["step"]!)));
  steps.forEach((step, i) => step.classList.toggle("done", found[i] !== undefined));
  const count = `${dots.querySelectorAll(".done").length} / ${steps.length}`;
  dots.setAttribute("aria-label", `${dots.title}: ${count}`);
}

export function showProgress(): void {
  document.querySelectorAll<HTMLElement>(".dots").forEach(fill);
}
