// The widget's shadow root: renders the views, paints their canvases, and follows the host's size and scheme.
import { html, render } from "lit-html";
import { breathe, hurry } from "../engine/slices";
import type { Store } from "../store/store";
import { type Scheme, cssVariables, schemeAround } from "../style/palette";
import styles from "../style/widget.css";
import { paintAll } from "./plot";
import { Player } from "./transport";
import { widget } from "./widget";

/** How long printing waits for widgets that had not yet been scrolled to. */
const PRINT_PATIENCE_MS = 8000;

const MANY_POINTS = 1000;

let sheet: CSSStyleSheet | undefined;

export class Screen {
  private readonly root: ShadowRoot;
  private scheme: Scheme = "light";
  private paintQueued = false;
  private attached?: AbortController;

  constructor(
    private readonly host: HTMLElement,
    private readonly store: Store,
    private readonly start: () => void,
  ) {
    // A strict content security policy allows an adopted sheet, but not a <style>.
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(styles);
    this.root = host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [sheet];
    // A host cannot see that a key went to a field in here, and would take it for one of its shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.root.addEventListener(type, (event) => {
        if (!["Tab", "Escape"].includes((event as KeyboardEvent).key)) event.stopPropagation();
      });
    }
  }

  attach(): void {
    const { signal } = (this.attached = new AbortController());
    const sight = new IntersectionObserver(
      (entries) => {
        if (!entries.at(-1)?.isIntersecting) return this.store.ready && this.store.local(Player).pause();
        this.followScheme();
        if (!this.store.trouble) this.start();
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
      this.start();
      this.setScheme("light");
    };
    const afterPrint = () => {
      hurry(0);
      this.followScheme();
    };
    addEventListener("beforeprint", print, { signal });
    addEventListener("afterprint", afterPrint, { signal });
    addEventListener("resize", () => this.store.update(), { signal });
    matchMedia("(forced-colors: active)").addEventListener("change", this.followScheme, { signal });
    this.store.update();
  }

  detach(): void {
    this.attached?.abort();
  }

  render(): void {
    const { store, scheme } = this;
    this.guarded(() =>
      render(
        // The probe inherits the host's text colour, and its transition reports any change for free.
        html`<span class="probe" @transitionend=${this.followScheme}></span>
          <div class="lab" lang=${store.words.language} .style=${cssVariables(scheme)}>
            ${widget(store, this.start)}
          </div>`,
        this.root,
      ),
    );
    if (!store.ready || store.points.length <= MANY_POINTS) return this.paint();
    // So many points take a while to draw, and get a task of their own.
    if (this.paintQueued) return;
    this.paintQueued = true;
    void breathe().then(() => {
      this.paintQueued = false;
      this.paint();
    });
  }

  private paint(): void {
    if (this.store.ready && this.host.isConnected)
      this.guarded(() => paintAll(this.store, this.root, this.scheme));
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

  private readonly followScheme = (): void => this.setScheme(schemeAround(this.host));

  private setScheme(scheme: Scheme): void {
    if (scheme !== this.scheme) this.store.update();
    this.scheme = scheme;
  }
}
