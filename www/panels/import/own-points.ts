// Puts the data's own points on the workbench, for when their file is not at hand: after a reload, or from a link.
import type { Store } from "../../store/store";
import { className, classNames, targetName } from "../../views/names";
import { sourceColumns } from "../../views/text-columns";
import { asText } from "./cells";
import { Importer } from "./importer";

export function openOwnPoints(store: Store): Promise<void> {
  const { task } = store;
  const { names, credit, sourceRows } = store.doc.data;
  const columns = sourceColumns(store);
  const target = targetName(store);
  const cells = (point: number[]) => [
    ...columns.map(({ cell }) => cell(point)),
    task === "number" ? point.at(-1)! : className(store, point.at(-1)!),
  ];
  const head = [...columns.map(({ name }) => name), target];
  const ordered = (names?.columns ?? []).map(({ column, name = column, order }) => ({ column: name, order }));
  return store.local(Importer).open(asText([head, ...store.points.map(cells)]), {
    origin: { credit, sourceRows },
    chosen: {
      headerRow: 1,
      decimal: "point",
      pictures: store.outline.image !== undefined,
      target,
      task,
      positive: task === "two" ? classNames(store)[0] : undefined,
      ticked: head.map((name) => [name, true]),
      columns: [
        ...(task === "classes" ? [{ column: target, order: classNames(store) }] : []),
        ...ordered.filter(({ column, order }) => order && column !== target),
      ],
    },
  });
}
