// The way to the panels' code, for the parts of a widget that must be able to start without it.
import type { Store } from "../store/store";

type PanelCode = typeof import("../panels");

let code: PanelCode | undefined;

export function providePanels(panels: PanelCode): void {
  code = panels;
}

/** Undefined while the widget runs on the starter. The whole core never arrives before the panels do. */
export function panelCode(store: Store): PanelCode | undefined {
  return store.runner.isStarter ? undefined : code;
}

export async function awaitPanelCode(store: Store): Promise<PanelCode> {
  if (!panelCode(store)) await store.start();
  return code!;
}
