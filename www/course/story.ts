// A story: its figures lie on top of each other and stay in view, and the one whose caption was last reached shows.

/** How far down the free part of the window the reader is taken to be. */
const READING_LINE = 0.5;
const QUESTION_PX = 90;

export class Story {
  private readonly figures: HTMLElement[];
  /** The figure that the reader is at, if the story is in view, and how wide the window was then. */
  private place: { figure?: HTMLElement; width: number } = { width: innerWidth };

  constructor(
    private readonly box: HTMLElement,
    signal: AbortSignal,
  ) {
    this.figures = [...box.querySelectorAll("figure")];
    for (const type of ["scroll", "resize"])
      addEventListener(type, () => this.follow(), { passive: true, signal });
    // A figure that is out of sight can still be reached by keyboard.
    for (const figure of this.figures)
      labOf(figure).addEventListener(
        "focusin",
        () => figure.classList.contains("current") || this.goTo(figure),
      );
    this.follow();
  }

  /** Returns whether the element is one of this story's figures. */
  shows(element: Element): boolean {
    const figure = this.figures.find((own) => own.contains(element));
    if (!figure || !this.isStacked) return false;
    this.goTo(figure);
    return true;
  }

  private get isStacked(): boolean {
    return getComputedStyle(labOf(this.figures[0]!)).position === "sticky";
  }

  /** Where the figure lies over the text, the reader sees only what is under it. */
  private get readingLine(): number {
    const stage = labOf(this.figures[0]!);
    const text = this.figures[0]!.lastElementChild!.getBoundingClientRect();
    const coversText = stage.getBoundingClientRect().right > text.left;
    const top = coversText ? parseFloat(getComputedStyle(stage).top) + stage.offsetHeight : 0;
    return top + READING_LINE * (innerHeight - top);
  }

  private goTo(figure: HTMLElement): void {
    scrollBy(0, figure.lastElementChild!.getBoundingClientRect().top - this.readingLine + 40);
    this.setCurrent(figure);
  }

  private follow(): void {
    if (document.querySelector(".presenting, [full-screen]")) return;
    const { figure: before, width } = this.place;
    this.place.width = innerWidth;
    // Turning a phone lays the story out anew, and the browser cannot keep the place in it.
    if (before && width !== innerWidth) return void (this.shows(before) || before.scrollIntoView());
    if (!this.isStacked) return this.followInFlow();
    const { readingLine } = this;
    // A figure that answers a prediction comes in once the question is well in view.
    const cue = ({ previousElementSibling: above, lastElementChild: caption }: Element) =>
      above?.matches(".predict")
        ? above.getBoundingClientRect().top + QUESTION_PX
        : caption!.getBoundingClientRect().top;
    const reached = this.figures.findLast((figure) => cue(figure) < readingLine);
    const { top, bottom } = this.box.getBoundingClientRect();
    this.place.figure = top < 0.5 * innerHeight && bottom > 0.5 * innerHeight ? reached : undefined;
    this.setCurrent(reached ?? this.figures[0]!);
  }

  private followInFlow(): void {
    const isInView = (figure: Element) => {
      const { top, bottom } = figure.getBoundingClientRect();
      return top < innerHeight && bottom > 0.25 * innerHeight;
    };
    this.place.figure = this.figures.find(isInView);
  }

  private setCurrent(current: HTMLElement): void {
    for (const figure of this.figures) figure.classList.toggle("current", figure === current);
    this.box.classList.add("told");
  }
}

function labOf(figure: Element): HTMLElement {
  return figure.firstElementChild as HTMLElement;
}
