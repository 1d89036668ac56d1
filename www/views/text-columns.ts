// The features of a point as the user knows them: a number each, or one choice for the several of a text column.
import { nothing } from "lit-html";
import type { Data } from "../bindings";
import type { Store } from "../store/store";
import { selectField } from "./controls";
import { ONE_HOT, featureNames } from "./names";
import { numberField } from "./number-field";

/** A text column is several one-hot features, but one choice. */
export interface TextColumn {
  name: string;
  labels: [feature: number, label: string][];
}

const known = new WeakMap<Data, TextColumn[]>();

/** Any name may contain " = ", so the values are checked too: each point must have one 1 among them, and else 0. */
function findTextColumns(names: string[], points: number[][]): TextColumn[] {
  const beginnings = (name: string) =>
    name
      .split(ONE_HOT)
      .slice(0, -1)
      .map((_, i, parts) => parts.slice(0, i + 1).join(ONE_HOT));
  const columnCalled = (name: string): TextColumn => ({
    name,
    labels: [...names.entries()]
      .filter(([, feature]) => feature.startsWith(name + ONE_HOT))
      .map(([i, feature]) => [i, feature.slice((name + ONE_HOT).length)]),
  });
  const isOneHot = ({ labels }: TextColumn) =>
    points.every((point) => String(labels.map(([i]) => point[i]).filter((value) => value !== 0)) === "1");
  return [...new Set(names.flatMap(beginnings))]
    .toSorted((a, b) => b.length - a.length)
    .map(columnCalled)
    .filter((column) => column.labels.length > 1 && isOneHot(column));
}

function textColumnOf(store: Store, feature: number): TextColumn | undefined {
  const { data } = store.doc;
  if (!known.has(data)) known.set(data, findTextColumns(featureNames(store), store.points));
  return known.get(data)!.find(({ labels }) => labels.some(([own]) => own === feature));
}

/** A column of the table that the features came from. */
export interface SourceColumn {
  name: string;
  features: number[];
  cell(point: number[]): string | number;
}

export function sourceColumns(store: Store): SourceColumn[] {
  return featureNames(store).flatMap((name, i): SourceColumn[] => {
    const text = textColumnOf(store, i);
    const order = orderOf(store, name);
    if (!text) return [{ name, features: [i], cell: (point) => order?.[point[i]! - 1] ?? point[i]! }];
    const cell = (point: number[]) => text.labels.find(([feature]) => point[feature] === 1)?.[1] ?? "";
    return text.labels[0]![0] === i
      ? [{ name: text.name, features: text.labels.map(([feature]) => feature), cell }]
      : [];
  });
}

/** The answers that a feature's 1, 2, 3, … stand for. */
function orderOf(store: Store, name: string): string[] | undefined {
  return store.doc.data.names?.columns?.find((reading) => (reading.name ?? reading.column) === name)?.order;
}

/** A field for each of the point's features but those that are `skipped`. */
export function featureFields(
  store: Store,
  point: number[],
  set: (point: number[]) => void,
  skipped: number[] = [],
): unknown[] {
  return featureNames(store).map((name, i) => {
    if (skipped.includes(i)) return nothing;
    const column = textColumnOf(store, i);
    const answers = orderOf(store, name)?.map((label, rank): [number, string] => [rank + 1, label]);
    const setNumber = (value?: number) => set(point.with(i, value!));
    if (answers?.some(([rank]) => rank === point[i])) return selectField(name, point[i]!, answers, setNumber);
    const features = column?.labels.map(([feature]) => feature) ?? [];
    if (!column || features.some((feature) => skipped.includes(feature)))
      return numberField(store, name, point[i], setNumber);
    const choose = (chosen: number) =>
      set(point.map((value, j) => (features.includes(j) ? Number(j === chosen) : value)));
    const chosen = features.find((j) => point[j]! > 0.5) ?? i;
    return features[0] === i ? selectField(column.name, chosen, column.labels, choose) : nothing;
  });
}
