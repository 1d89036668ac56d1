// Lets a widget cover the screen, and magnifies one that fills its room.
import type { Store } from "../state/store";
import { Player } from "../stage/transport";
import { watchArrowKeys } from "../../controls/arrow-keys";

/** A widget is magnified until its room is this small, measured in its own pixels. */
const ROOM = { whole: [1160, 620], small: [620, 480] } as const;
const LARGEST_MAGNIFICATION = 4;
/** What a clicker's two buttons send. */
const CLICKS: Record<string, number> = { PageDown: 1, PageUp: -1 };
const ARROW_STEPS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };

export class FullScreen {
  /** The room in the page that the widget has left, which is kept so that the page stays where it is. */
  leftHeight = 0;
  private lasting?: AbortController;

  constructor(
    private readonly host: HTMLElement,
    private readonly store: Store,
  ) {}

  get magnification(): number {
    const { staging } = this.store;
    if (!staging.fillsItsRoom) return 1;
    const width = staging.fullScreen ? innerWidth : this.host.offsetWidth;
    const height = staging.fullScreen ? innerHeight : this.host.offsetHeight;
    const [leastWidth, leastHeight] = ROOM[this.store.controls ? "small" : "whole"];
    return Math.max(1, Math.min(width / leastWidth, height / leastHeight, LARGEST_MAGNIFICATION));
  }

  set(on: boolean): void {
    const { host, store } = this;
    if (on === store.staging.fullScreen) return;
    const root = host.shadowRoot!;
    this.leftHeight = on ? host.offsetHeight : 0;
    store.staging.fullScreen = on;
    host.toggleAttribute("full-screen", on);
    store.update();
    this.lasting?.abort();
    // A small figure has no controls for these, so it comes back as it was.
    const { panel, space, zoom, landscapeZoom } = store.original?.view ?? {};
    if (store.controls && store.ready) store.setView({ panel, space, zoom, landscapeZoom });
    if (!on) return void (root.fullscreenElement && document.exitFullscreen());

    const { signal } = (this.lasting = new AbortController());
    // An iPhone has no full screen for elements, and a frame may refuse it. The widget then covers the window.
    root
      .querySelector(".frame")!
      .requestFullscreen?.()
      .catch(() => {});
    document.addEventListener("fullscreenchange", () => root.fullscreenElement || this.set(false), {
      signal,
    });
    document.addEventListener("focusin", (event) => event.composedPath().includes(host) || this.set(false), {
      signal,
    });
    const takesArrows = watchArrowKeys(signal);
    addEventListener("keydown", (event) => this.keyDown(event, takesArrows(event)), {
      signal,
      capture: true,
    });
  }

  private keyDown(event: KeyboardEvent, takesArrows: boolean): void {
    const { store } = this;
    if (event.key === "Escape") return this.set(false);
    const step = CLICKS[event.key] ?? (takesArrows ? undefined : ARROW_STEPS[event.key]);
    if (!step || event.altKey || !store.ready) return;
    event.preventDefault();
    event.stopPropagation();
    store.local(Player).step(step);
  }
}
