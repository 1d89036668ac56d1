// The script of embed.html, which shows the experiment in its own address inside an iframe.
import "../neuron-lab";
import { isLink } from "../share/link";

function open(): void {
  const lab = document.createElement("neuron-lab");
  // Whatever follows "#" was meant as a link, so anything else is reported as a broken one.
  if (location.hash) lab.setAttribute("src", isLink(location.hash) ? location.hash : "#v1=");
  document.querySelector("main")!.replaceChildren(lab);
}

document.body.style.margin = "0";
// A frame cannot see its host's theme, so it follows the device's.
document.documentElement.style.colorScheme = "light dark";
addEventListener("hashchange", open);
open();
