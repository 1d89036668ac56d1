// The features of a point as the user knows them: a number each, or one choice for the several of a text column.
import type { FeatureField } from "../../bindings";
import { selectField } from "../../controls/controls";
import type { Widget } from "../state/widget";
import { numberField } from "./number-field";

export function featureFields(
  widget: Widget,
  fields: FeatureField[],
  point: number[],
  set: (point: number[]) => void,
): unknown[] {
  return fields.map(({ name, features, options, chosen }) => {
    const setTo = (values: number[]) => set(point.map((value, i) => values[features.indexOf(i)] ?? value));
    return chosen === undefined
      ? numberField(widget, name, point[features[0]!], (value) => setTo([value!]))
      : selectField(name, options[chosen]![0], options, setTo);
  });
}

/** A list for each of a plot's two axes. Choosing what the other has swaps them. */
export function axisFields(
  { words }: Widget,
  names: string[],
  [across, up]: [number, number],
  set: (axes: [number, number]) => void,
): unknown[] {
  const options = [...names.entries()];
  return [
    selectField(words.say("axes.across"), across, options, (own) => set([own, own === up ? across : up])),
    selectField(words.say("axes.up"), up, options, (own) => set([own === across ? up : across, own])),
  ];
}
