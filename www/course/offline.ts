// The offline file holds every page as a template, and shows the one that "#/language/page/anchor" names.
import { Platform } from "../share/platform";
import { enliven, goToAnchor } from "./page";
import { keepProgressOn } from "./progress";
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
  scrollTo(0, 0);
  goToAnchor(anchor, true);
}

/** The SCORM package is this same file. */
function connect(platform: Platform): void {
  const pages = [
    ...document.querySelectorAll<HTMLTemplateElement>(`template[data-route^="${ownLanguage}/"]`),
  ];
  const count = (blocks: string) =>
    pages.reduce((sum, { content }) => sum + content.querySelectorAll(blocks).length, 0);
  keepProgressOn(platform, { challenges: count(".challenge"), predictions: count(".predict") });
  if (!location.hash && platform.place.startsWith("#/")) history.replaceState(null, "", platform.place);
  const report = () => linkInAddress() || platform.report({ place: `#/${shown}` });
  addEventListener("hashchange", () => setTimeout(report));
}

const platform = Platform.connect();
if (platform) connect(platform);
document.body.classList.add("offline");
addEventListener("hashchange", route);
route();
