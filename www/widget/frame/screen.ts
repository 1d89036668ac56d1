// The widget's shadow root: renders the views, paints their canvases, and follows the host's size and scheme.
import { html, nothing, render } from "lit-html";
import type { Experiment } from "../../bindings";
import { yieldIfLongSince, yieldToBrowser, hurry } from "../../engine/slices";
import type { Words } from "../../i18n/words";
import type { Keeper } from "../state/keeper";
import type { Preview, Store } from "../state/store";
import { cssOf, lookAround } from "../../style/look";
import styles from "../../style/widget.css";
import { type Picture, type PlotCanvas, paintIfChanged, repaintWiped } from "../plot/painting";
import { PlotSizes } from "../plot/plot-sizes";
import { Player } from "../stage/transport";
import { focusFirstIn, keepKeysInside, keepingFocus, leaveFieldOnClick } from "../../controls/focus";
import { sheetOf } from "../../controls/sheets";
import { isEqual } from "../state/compare";
import { FullScreen } from "./full-screen";
import { layout, waiting } from "./layout";
import { previewOf } from "./preview";

/** How long printing waits for widgets that had not yet been scrolled to. */
const PRINT_PATIENCE_MS = 8000;

const MANY_POINTS = 1000;

/** Uses nothing that an old browser lacks. A picture that the page has put in the element stays. */
export function explainOldBrowser(host: HTMLElement, words: Words): void {
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.textContent = words.explain({ code: "oldBrowser" });
  host.querySelector("[slot=still]")?.setAttribute("data-failed", "");
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.textContent = "";
  root.append(Object.assign(document.createElement("slot"), { name: "still" }), message);
}

export class Screen {
  readonly fullScreen: FullScreen;
  private readonly root: ShadowRoot;
  private readonly sizes: PlotSizes;
  /** It inherits the host's colours, and its transition reports any change for free. */
  private readonly probe = Object.assign(document.createElement("span"), { className: "probe" });
  private paintQueued = false;
  private wasLive = false;
  private attached?: AbortController;

  constructor(
    private readonly host: HTMLElement,
    private readonly store: Store,
  ) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [sheetOf(styles)];
    this.fullScreen = new FullScreen(host, store);
    // Drawing can change a size again, which an observer's own callback must not do.
    this.sizes = new PlotSizes(() => requestAnimationFrame(() => this.paint()));
    leaveFieldOnClick(this.root);
    keepKeysInside(this.root);
    this.probe.addEventListener("transitionend", this.followLook);
  }

  attach(): void {
    const { signal } = (this.attached = new AbortController());
    const sight = new IntersectionObserver(
      (entries) => {
        this.followLook();
        if (!entries.at(-1)?.isIntersecting) return this.store.ready && this.store.local(Player).pause();
        // Another widget may have fetched the core since this one failed to.
        if (!this.store.ready) this.retry();
        this.start();
      },
      { rootMargin: "300px" },
    );
    // Redrawing can change the size again, which an observer's own callback must not do.
    const size = new ResizeObserver(() => requestAnimationFrame(() => this.store.update()));
    for (const observer of [sight, size]) {
      observer.observe(this.host);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    const print = () => {
      hurry(PRINT_PATIENCE_MS);
      if (!this.still) this.start();
      this.store.staging.printing = true;
      this.store.showGlimpse(undefined);
      this.store.update();
    };
    const afterPrint = () => {
      hurry(0);
      this.store.staging.printing = false;
      this.store.update();
      this.followLook();
    };
    addEventListener("beforeprint", print, { signal });
    addEventListener("afterprint", afterPrint, { signal });
    addEventListener("online", () => this.retry(), { signal });
    this.host.addEventListener("focusin", () => this.store.ready || this.start(), { signal });
    addEventListener("resize", () => this.store.update(), { signal });
    matchMedia("(forced-colors: active)").addEventListener("change", this.followLook, { signal });
    // A canvas keeps the stand-in for a font that had not yet arrived.
    const retype = () => this.canvases.forEach((canvas) => repaintWiped(this.store, canvas));
    document.fonts.addEventListener("loadingdone", retype, { signal });
    this.store.update();
  }

  detach(): void {
    this.attached?.abort();
    this.fullScreen.set(false);
  }

  render(keeper?: Keeper): void {
    const { store, still } = this;
    const { busy, progress } = store.runner;
    // The still stays in view until there is a whole picture, and holds its room until that is complete.
    const live = store.ready && (!still || !busy || progress !== undefined || this.wasLive);
    this.wasLive = live;
    const content = () => (live ? layout(store, keeper) : waiting(store));
    still?.toggleAttribute("data-failed", store.trouble.cause !== undefined);
    const { fillsItsRoom, fullScreen } = store.staging;
    const { leftHeight, magnification } = this.fullScreen;
    const frame = () =>
      html`${this.probe}
        <div .style=${`height:${leftHeight}px`}></div>
        <div
          class="frame ${live ? "live" : ""} ${fillsItsRoom ? "filled" : ""} ${fullScreen ? "full-screen" : ""}"
          .style=${`--magnification:${magnification}`}
        >
          <slot name="still"></slot>
          ${
            live || !still || store.trouble.cause
              ? html`<div class="box">
                  <div class="lab" lang=${store.words.language} .style=${cssOf(store.look)}>${content()}</div>
                </div>`
              : nothing
          }
        </div>`;
    const stillHadFocus = still?.matches(":focus");
    this.guarded(() => keepingFocus(this.root, () => render(frame(), this.root)));
    if (live && stillHadFocus) focusFirstIn(this.root);
    if (live && !busy && !store.ask.isStudying()) still?.remove();
    if (live && store.staging.concealed && store.changed) store.host.unconceal();
    if (live && !busy && store.staging.autoplay) store.local(Player).introduce(this.host.id);

    if (store.ready && store.points.length > MANY_POINTS) void this.paintInTurn();
    else this.paint();
  }

  reveal(): void {
    requestAnimationFrame(() => this.root.querySelector(".stage")?.scrollIntoView({ block: "nearest" }));
  }

  preview(experiment: Experiment): Preview {
    return previewOf(this.store, this.root, experiment);
  }

  /** Where the points are pictures there may be no plot, and then it is the loss. */
  async mainPlot(): Promise<Picture> {
    await this.store.settled();
    this.store.host.render();
    return this.root.querySelector<PlotCanvas>(".stage canvas.plot")?.plot ?? { subject: { kind: "loss" } };
  }

  /** The picture that the course draws for each figure when it is built. */
  private get still(): HTMLElement | null {
    return this.host.querySelector(":scope > [slot=still]");
  }

  private start(): void {
    if (!this.store.trouble.cause) this.store.host.restart();
  }

  private retry(): void {
    const { cause, retry } = this.store.trouble;
    if (!retry || cause?.code === "crash") return;
    this.store.trouble.clear();
    retry();
  }

  private get canvases(): PlotCanvas[] {
    return [...this.root.querySelectorAll<PlotCanvas>("canvas.plot")];
  }

  /** Many points take a while to draw, so their plots get tasks of their own. */
  private async paintInTurn(): Promise<void> {
    if (this.paintQueued) return;
    this.paintQueued = true;
    await yieldToBrowser();
    this.paintQueued = false;
    for (const canvas of this.canvases) {
      const start = performance.now();
      // Rendering may have taken it away in the meantime.
      if (canvas.isConnected) this.paint([canvas]);
      await yieldIfLongSince(start);
    }
  }

  private paint(canvases: PlotCanvas[] = this.canvases): void {
    const { store, sizes } = this;
    if (!store.ready || !this.host.isConnected) return;
    const { magnification } = this.fullScreen;
    // The slider and a turn leave the layout as it is. If anything else moves it, that is noticed a frame later.
    const view = { ...store.view, iteration: undefined, turn: undefined };
    sizes.arrangeFor(
      JSON.stringify([
        view,
        store.outline.features,
        store.task,
        store.doc.models.length,
        store.staging,
        magnification,
      ]),
    );
    this.guarded(() => {
      for (const canvas of canvases) paintIfChanged(store, canvas, sizes.of(canvas), magnification);
    });
  }

  /** A fault in a view stops this widget, which then says so. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      if (!this.store.ready) throw thrown;
      this.store.crash(thrown);
    }
  }

  private readonly followLook = (): void => {
    const look = lookAround(this.host, this.probe);
    if (!isEqual(look, this.store.staging.look)) this.store.update();
    this.store.staging.look = look;
  };
}
