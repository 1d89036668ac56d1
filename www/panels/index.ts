// Every panel, by the name that `view.panel` gives it. Each is loaded when it is first opened.
import type { Panel } from "../bindings";
import type { Store } from "../store/store";

export type PanelView = (store: Store) => unknown;

export const panels: Record<Panel | "chainRule", () => Promise<PanelView>> = {
  curves: async () => (await import("./training-plots")).curves,
  landscape: async () => (await import("./training-plots")).landscape,
  sigmoid: async () => (await import("./training-plots")).sigmoid,
  network: async () => (await import("./network")).network,
  neighbourhoods: async () => (await import("./neighbourhoods")).neighbourhoods,
  follow: async () => (await import("./follow")).follow,
  fewest: async () => (await import("./fewest")).fewest,
  rare: async () => (await import("./rare")).rare,
  table: async () => (await import("./point-table")).pointTable,
  arithmetic: async () => (await import("./arithmetic")).arithmetic,
  chainRule: async () => (await import("./chain-rule")).chainRule,
  exercise: async () => (await import("./exercise")).exercise,
  evaluation: async () => (await import("./evaluation")).evaluation,
  predict: async () => (await import("./predict")).predict,
  settings: async () => (await import("./settings")).settings,
  layers: async () => (await import("./layers")).layers,
  data: async () => (await import("./data")).data,
  share: async () => (await import("./share")).share,
};
