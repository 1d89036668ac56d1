// The offline file holds every page as a template, and shows the one that "#/language/page/anchor" names.
import { isLink } from "../share/link";
import { enliven } from "./lessons";

let shown: string | undefined;

function route(): void {
  const link = isLink(location.hash) ? location.hash : undefined;
  const [, language, page, anchor = ""] = link ? ["", "en", "lab"] : location.hash.split("/");
  const templates = [...document.querySelectorAll<HTMLTemplateElement>("template[data-route]")];
  const template =
    templates.find(({ dataset }) => dataset["route"] === `${language}/${page}`) ?? templates[0]!;
  const name = template.dataset["route"]!;
  if (shown !== (link ?? name)) {
    shown = link ?? name;
    [document.documentElement.lang, document.title] = [name.split("/")[0]!, template.dataset["title"]!];
    document.querySelector("#page")!.replaceChildren(template.content.cloneNode(true));
    document
      .querySelectorAll("neuron-lab")
      .forEach((lab) => lab.setAttribute("link-page", location.href.split("#")[0]!));
    enliven(link);
  }
  (document.getElementById(anchor) ?? document.body).scrollIntoView();
}

document.body.classList.add("offline");
addEventListener("hashchange", route);
route();
