// The script of embed.html, which shows the experiment or the assignment in its own address.
import "../neuron-lab";
import { defineHomeworkElements } from "../homework/loader";
import { ASSIGNMENT_MARK, COURSE_MARK } from "../share/link";
import { linkInAddress, widgetFor } from "./shared-link";

function open(): void {
  if ([ASSIGNMENT_MARK, COURSE_MARK].some((mark) => location.hash.startsWith(mark))) {
    const assignment = document.createElement("neuron-lab-assignment");
    assignment.setAttribute("src", location.hash);
    document.body.style.removeProperty("--neuron-lab-tallest-plot");
    return document.querySelector("main")!.replaceChildren(assignment);
  }
  // Whatever follows "#" was meant as a link, so anything else is reported as a broken one.
  const lab = location.hash ? widgetFor(linkInAddress() ?? "#v1=") : document.createElement("neuron-lab");
  document.querySelector("main")!.replaceChildren(lab);
}

document.body.style.margin = "0";
// A frame cannot see its host's theme, so it follows the device's.
document.documentElement.style.colorScheme = "light dark";
// The frame is made high enough for the widget, so the plot need not shrink with it.
document.body.style.setProperty("--neuron-lab-tallest-plot", "460px");
defineHomeworkElements();
addEventListener("hashchange", open);
open();
