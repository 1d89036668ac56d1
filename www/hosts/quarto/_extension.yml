title: Neuron Lab
author: The Neuron Lab contributors
version: "@VERSION@"
quarto-required: ">=1.4.0"
contributes:
  shortcodes:
    - neuron-lab.lua
