// The size of each canvas. Asking a canvas for it makes the browser lay the page out there and then, on top of
// the layout that it does for the frame anyway.

export type Size = [width: number, height: number];

export class PlotSizes {
  private readonly known = new Map<Element, Size>();
  private readonly observer: ResizeObserver;
  private arrangement = "";

  /** `onChange` is called when a canvas turns out to have another size than it was drawn for. */
  constructor(onChange: () => void) {
    this.observer = new ResizeObserver((entries) => {
      const isOutdated = ({ target }: ResizeObserverEntry) =>
        String(this.known.get(target)) !== String(sizeOf(target));
      if (!entries.some(isOutdated)) return;
      this.forget();
      onChange();
    });
  }

  of(canvas: Element): Size {
    if (!this.known.has(canvas)) {
      this.known.set(canvas, sizeOf(canvas));
      this.observer.observe(canvas);
    }
    return this.known.get(canvas)!;
  }

  /** `arrangement` stands for what the layout depends on. When it changes, the canvases are measured anew. */
  arrangeFor(arrangement: string): void {
    if (arrangement !== this.arrangement) this.forget();
    this.arrangement = arrangement;
  }

  private forget(): void {
    for (const canvas of this.known.keys()) if (!canvas.isConnected) this.observer.unobserve(canvas);
    this.known.clear();
  }
}

function sizeOf({ clientWidth, clientHeight }: Element): Size {
  return [clientWidth, clientHeight];
}
