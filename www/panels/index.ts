// Every panel, by the name that `view.panel` gives it, and what else the widget takes from this folder.
import type { Panel } from "../bindings";
import type { Store } from "../store/store";
import { arithmetic } from "./arithmetic";
import { chainRule } from "./chain-rule";
import { data } from "./data";
import { draw } from "./draw";
import { evaluation } from "./evaluation";
import { exercise } from "./exercise";
import { fewest } from "./fewest";
import { follow } from "./follow";
import { fool } from "./fool";
import { landscape } from "./landscape";
import { layers } from "./layers";
import { modelExports } from "./model-exports";
import { neighbourhoods } from "./neighbourhoods";
import { network } from "./network";
import { neuron } from "./neuron";
import { overview } from "./overview";
import { pointTable } from "./point-table";
import { predict } from "./predict";
import { rare } from "./rare";
import { settings } from "./settings";
import { share } from "./share";
import { space, spaceFigure } from "./space";
import { sweep } from "./sweep";
import { curves, sigmoid } from "./training-plots";
import { warp } from "./warp";
import { weightPictures } from "./weight-pictures";

export const panels: Record<Panel, (store: Store) => unknown> = {
  overview,
  curves,
  neuron,
  landscape,
  space,
  sigmoid,
  network,
  warp,
  pictures: weightPictures,
  draw,
  fool,
  neighbourhoods,
  follow,
  fewest,
  rare,
  sweep,
  table: pointTable,
  arithmetic: (store) => (store.model?.kind === "network" ? chainRule(store) : arithmetic(store)),
  exercise,
  evaluation,
  predict,
  export: modelExports,
  settings,
  layers,
  data,
  share,
};

/** The panels that a compact widget shows in place of the data plot, without their controls. */
export const pictures: Partial<Record<Panel, (store: Store) => unknown>> = { sigmoid, space: spaceFigure };
