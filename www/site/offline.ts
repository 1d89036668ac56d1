// The offline file holds every page as a template, and shows the one that "#/language/page/anchor" names.
import { enliven, goToAnchor } from "./page";
import { followReader, returnToPlace } from "./reading-place";
import { linkInAddress, widgetFor } from "./shared-link";

/** Each language has a file of its own, which opens in that language. */
const ownLanguage = document.documentElement.lang;
let shown: string | undefined;

function show(template: HTMLTemplateElement, link: string | undefined): void {
  document.documentElement.lang = template.dataset["route"]!.split("/")[0]!;
  document.title = template.dataset["title"]!;
  document.body.classList.toggle("shared", link !== undefined);
  document.querySelector("#page")!.replaceChildren(template.content.cloneNode(true));
  if (link) document.querySelector("neuron-lab")!.replaceWith(widgetFor(link));
  for (const lab of document.querySelectorAll("neuron-lab"))
    lab.setAttribute("link-page", location.href.split("#")[0]!);
  enliven();
}

function route(): void {
  const link = linkInAddress();
  const [, language, page, anchor = ""] = link ? ["", ownLanguage, "lab"] : location.hash.split("/");
  const templateOf = (name: string) =>
    [...document.querySelectorAll<HTMLTemplateElement>("template[data-route]")].find(
      ({ dataset }) => dataset["route"] === name,
    );
  const template = templateOf(`${language}/${page}`) ?? templateOf(`${ownLanguage}/index`)!;
  const name = link ?? template.dataset["route"];
  if (shown !== name) show(template, link);
  shown = name;
  if (returnToPlace()) return;
  scrollTo(0, 0);
  goToAnchor(anchor);
}

document.body.classList.add("offline");
addEventListener("hashchange", route);
followReader();
route();
