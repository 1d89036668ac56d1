// The script that pages embed. It defines <neuron-lab> and touches nothing else.
import { defineLab } from "./define";
import { NeuronLab } from "./element";
import { addTheRest } from "./whole";

export { NeuronLab };
export type { ImportOptions, LabChangeEvent } from "./element";
export type * from "./bindings";
export type { ModelState, State } from "./engine/core";

declare global {
  interface HTMLElementTagNameMap {
    "neuron-lab": NeuronLab;
  }
}

addTheRest();
defineLab();
