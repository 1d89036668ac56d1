// Cuts a page of the course into slides. A slide is a list of the page's own blocks, which stay where they are.

/** A slide of text is full at about so many letters. */
const MOST_LETTERS = 420;

export type Slide = HTMLElement[];

export function slidesOf(main: Element): Slide[] {
  const blocks = main.querySelectorAll<HTMLElement>(":is(.opening, .lesson) > :not(.solution)");
  const slides: Slide[] = [];
  let figure: HTMLElement | undefined;
  let text: Slide | undefined;
  for (const block of blocks) {
    // The opening's words belong with its figure, and a question with the points that it asks about.
    if (block.matches(".opening > :is(figure, .payoff), .predict + figure, .next"))
      slides.at(-1)!.push(block);
    if (block.matches(".opening > :is(figure, .payoff), .next")) continue;
    if (block.matches("figure, .predict, .challenge, .table")) {
      if (block.matches("figure")) figure = block;
      slides.push(block.matches(".challenge") && figure ? [figure, block] : [block]);
      text = undefined;
      continue;
    }
    const letters = [...(text ?? []), block].reduce((sum, own) => sum + own.textContent!.length, 0);
    // A formula stays with the sentence that leads to it, and a heading with what follows.
    const clings = block.matches(".display") || text?.at(-1)!.matches(".label, h1, h2");
    const begins =
      block.matches(".label, h2, .learnt, h1 + p + *, .opening > p") || (letters > MOST_LETTERS && !clings);
    if (!text || begins) slides.push((text = []));
    text.push(block);
  }
  return slides;
}
