// The script of the course's pages.
import "../neuron-lab";
import { isLink } from "../share/link";
import { enliven } from "./lessons";

enliven(isLink(location.hash) ? location.hash : undefined);
addEventListener("hashchange", () => isLink(location.hash) && location.reload());
