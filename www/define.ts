// Defines <neuron-lab>, unless another script on the page has.
import { NeuronLab } from "./element";

export function defineLab(): void {
  if (!customElements.get("neuron-lab")) customElements.define("neuron-lab", NeuronLab);
}
