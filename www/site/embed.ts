// The script of embed.html, which shows the experiment in its own address inside an iframe.
import "../neuron-lab";
import { linkInAddress, widgetFor } from "./shared-link";

function open(): void {
  // Whatever follows "#" was meant as a link, so anything else is reported as a broken one.
  const lab = location.hash ? widgetFor(linkInAddress() ?? "#v1=") : document.createElement("neuron-lab");
  document.querySelector("main")!.replaceChildren(lab);
}

document.body.style.margin = "0";
// A frame cannot see its host's theme, so it follows the device's.
document.documentElement.style.colorScheme = "light dark";
// The frame is made high enough for the widget, so the plot need not shrink with it.
document.body.style.setProperty("--neuron-lab-tallest-plot", "460px");
addEventListener("hashchange", open);
open();
