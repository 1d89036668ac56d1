// The order in which a page of the course fetches its code. A reader who arrives at the top of the first page gets
// the starter, a third the size of the whole program, so that the opening figure comes to life sooner.
import type { Core } from "../engine/core";
import { Failure } from "../engine/failure";
import { giveHeadStart } from "../engine/head-start";
import { compile, fetchLabLater, instanceOf } from "../engine/programs";
import { address } from "../generated/starter-address.js";
import glue from "../generated/starter.js";

/** How long the rest waits for the opening to use the starter. The reader may have scrolled past it. */
const PATIENCE_MS = 600;

let fetchTheRest: () => void;
let hasFailed = false;

/** A browser does not try a failed import again, so from the second time on the reader is asked to reload. */
function restOfScripts(): Promise<unknown> {
  return import("../whole").then(
    ({ addTheRest }) => addTheRest(),
    () => {
      const code = hasFailed ? "gone" : "network";
      hasFailed = true;
      throw new Failure({ code });
    },
  );
}

async function startStarter(): Promise<Core> {
  const bytes = await (await fetch(address)).arrayBuffer();
  const exports = instanceOf(await WebAssembly.compile(bytes), glue);
  // If the widget asks for more than the starter has, it waits for the whole core and carries on there.
  return Object.assign(exports, { lab: new exports.Lab() }) as unknown as Core;
}

/** The page may be printed, also without a network, before the reader has been near them. */
function fetchStills(): void {
  for (const picture of document.querySelectorAll<HTMLImageElement>(".still img")) picture.loading = "eager";
}

/** To be called before the widgets are defined, since each asks for the whole program at once. */
export function holdBackTheRest(): void {
  fetchLabLater(new Promise<void>((resolve) => (fetchTheRest = resolve)), restOfScripts);
}

/** To be called once the page has gone to the reader's place. */
export function startLoading(): void {
  compile("lab").then(fetchStills, () => {});
  const opening = document.querySelector("#figure-opening");
  const still = opening?.querySelector("[slot=still]");
  if (!opening || !still || location.hash || scrollY > 0) return fetchTheRest();
  const starter = startStarter().catch(() => undefined);
  giveHeadStart(opening, starter);
  // A figure's still is taken away when the figure is live.
  new MutationObserver(() => still.isConnected || fetchTheRest()).observe(opening, { childList: true });
  void starter.then((core) => setTimeout(fetchTheRest, core ? PATIENCE_MS : 0));
}
