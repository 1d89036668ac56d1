// Long work runs on the main thread, in slices between which the browser draws and handles input. A worker would
// be the usual way, but one from a file cannot start on file:// or in a sandbox, and one from a blob is refused
// by a strict content security policy.

/** The first slice may use most of a frame, so that quick answers arrive within it. */
export const FIRST_SLICE_MS = 24;
export const SLICE_MS = 12;
/** During a drag, a slice leaves time to draw the point in the same frame. */
export const DRAG_SLICE_MS = 6;
/** How often a progress bar is redrawn. */
export const PROGRESS_INTERVAL_MS = 120;

let hurryUntil = 0;

/** The print dialog waits for microtasks but not for tasks, so for a while nothing yields. */
export function hurry(milliseconds: number): void {
  hurryUntil = performance.now() + milliseconds;
}

/** Lets the browser draw and handle input. Unlike a timer, a message is never delayed. */
export function yieldToBrowser(): Promise<void> {
  if (performance.now() < hurryUntil) return Promise.resolve();
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(0);
  });
}

/** Ends the task if more than a slice has passed since `start`, and otherwise only waits for a microtask. */
export function yieldIfLongSince(start: number): Promise<void> {
  return performance.now() - start > SLICE_MS ? yieldToBrowser() : Promise.resolve();
}
