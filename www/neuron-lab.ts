// The script that pages embed. It defines <neuron-lab> and <neuron-value>, and touches nothing else.
import { NeuronLab } from "./widget/element";
import { NeuronValue } from "./widget/value/value";
import { loadHomework } from "./homework/loader";

export { NeuronLab, NeuronValue };
export type { ImportOptions, LabChangeEvent } from "./widget/element";
export type * from "./bindings";
export type { ModelState, State } from "./engine/core";

declare global {
  interface HTMLElementTagNameMap {
    "neuron-lab": NeuronLab;
    "neuron-value": NeuronValue;
  }
}

NeuronLab.makeAssignment = async (...given) => (await loadHomework()).startAssignment(...given);
// Another script on the page may have done so already.
if (!customElements.get("neuron-lab")) customElements.define("neuron-lab", NeuronLab);
if (!customElements.get("neuron-value")) customElements.define("neuron-value", NeuronValue);
