// Every panel, by the name that `view.panel` gives it.
import type { Panel as Name } from "../../bindings";
import { data } from "../data/data";
import { evaluation } from "../evaluation/evaluation";
import { rare } from "../evaluation/rare";
import { sweep } from "../evaluation/sweep";
import { fewest } from "../neighbourhoods/fewest";
import { follow } from "../neighbourhoods/follow";
import { neighbourhoods } from "../neighbourhoods/neighbourhoods";
import { network } from "../network/network";
import { warp } from "../network/warp";
import { arithmetic } from "../numbers/arithmetic";
import { exercise } from "../numbers/exercise";
import { modelExports } from "../numbers/model-exports";
import { pointTable } from "../numbers/point-table";
import { predict } from "../numbers/predict";
import { draw } from "../pictures/draw";
import { fool } from "../pictures/fool";
import { pictures } from "../pictures/weight-pictures";
import { layers } from "../set-up/layers";
import { settings } from "../set-up/model";
import { share } from "../sharing/share";
import type { Store } from "../state/store";
import type { Panel } from "../state/widget";
import { curves, sigmoid } from "../training/curves";
import { activation, loss } from "../training/graphs";
import { landscape } from "../training/landscape";
import { neuron } from "../training/neuron";
import { space } from "../training/space";
import { overview } from "./overview";

export const PANELS: Record<Name, Panel<keyof Store>> = {
  overview,
  curves,
  neuron,
  landscape,
  space,
  sigmoid,
  loss,
  activation,
  network,
  warp,
  pictures,
  draw,
  fool,
  sweep,
  neighbourhoods,
  follow,
  fewest,
  rare,
  table: pointTable,
  arithmetic,
  exercise,
  predict,
  evaluation,
  export: modelExports,
  settings,
  data,
  layers,
  share,
};
