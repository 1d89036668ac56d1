// Every panel, by the name that `view.panel` gives it.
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
import { layers } from "./layers";
import { modelExports } from "./model-exports";
import { neighbourhoods } from "./neighbourhoods";
import { network } from "./network";
import { pointTable } from "./point-table";
import { predict } from "./predict";
import { rare } from "./rare";
import { settings } from "./settings";
import { share } from "./share";
import { sweep } from "./sweep";
import { curves, landscape, sigmoid } from "./training-plots";
import { weightPictures } from "./weight-pictures";

export const panels: Record<Panel, (store: Store) => unknown> = {
  curves,
  landscape,
  sigmoid,
  network,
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
