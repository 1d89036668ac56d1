// Keeps the reader's place through a reload, Back and a change of language. It is kept as a paragraph or
// figure, since the browser's own count of pixels goes wrong when anything above has another height.
import { recallInTab, rememberInTab } from "../saved/tabs";

/** Every language has the same blocks. `offset` is from the top of the window to the top of this one. */
interface Place {
  block: number;
  offset: number;
}

const CARRIED = "place in the other language";

function blocks(): Element[] {
  return [
    ...document.querySelectorAll(
      "main > :not(.lesson), .lesson > :not(.story), .story > :not(figure, noscript), .story figcaption",
    ),
  ];
}

function currentPlace(): Place {
  const all = blocks();
  // The first that begins in view stays put when a figure above it starts.
  const begins = all.findIndex((block) => block.getBoundingClientRect().top >= 0);
  const inView = begins >= 0 && all[begins]!.getBoundingClientRect().top < innerHeight;
  const block = inView ? begins : Math.max(0, (begins < 0 ? all.length : begins) - 1);
  return { block: scrollY === 0 ? -1 : block, offset: all[block]?.getBoundingClientRect().top ?? 0 };
}

/** Each entry in the tab's history has a place of its own, from when the page has arrived at it. */
function entryKey(): string | undefined {
  return history.state?.entry && `place ${history.state.entry}`;
}

let holding: AbortController | undefined;

/** Goes to the place, and stays there while saved work and answers arrive, until the reader moves on. */
function hold(anchor: Element | null | undefined, offset: number): void {
  if (!anchor) return scrollTo(0, 0);
  const own = (holding = new AbortController());
  const drift = () => anchor.getBoundingClientRect().top - offset;
  const main = document.querySelector("main")!;
  let held = { at: 0, height: 0 };
  const correct = () => {
    scrollBy(0, drift());
    held = { at: scrollY, height: main.offsetHeight };
  };
  const growth = new ResizeObserver(correct);
  growth.observe(main);
  own.signal.addEventListener("abort", () => growth.disconnect());
  // The browser also scrolls by itself when the page grows, and says so before the growth is reported.
  const hasMovedOn = () => scrollY !== held.at && main.offsetHeight === held.height && Math.abs(drift()) > 2;
  addEventListener("scroll", () => hasMovedOn() && own.abort(), { signal: own.signal });
  for (const input of ["pointerdown", "keydown", "wheel"])
    addEventListener(input, () => own.abort(), { capture: true, passive: true, signal: own.signal });
  correct();
}

export function stayAt(anchor: Element | null): void {
  hold(anchor, anchor?.getBoundingClientRect().top ?? 0);
}

/** Returns whether the reader has been here before, or has come from another language. */
export function returnToPlace(): boolean {
  holding?.abort();
  if (!entryKey()) history.replaceState({ entry: Math.random() }, "");
  const place = recallInTab<Place>(CARRIED) ?? recallInTab<Place>(entryKey()!);
  rememberInTab(CARRIED, undefined);
  if (place) hold(blocks()[place.block], place.offset);
  return place !== undefined;
}

export function followReader(): void {
  // Where nothing can be remembered, the browser's own way is better than none.
  rememberInTab("remembers", true);
  if (!recallInTab("remembers")) return;
  history.scrollRestoration = "manual";
  // A scroll can be reported after the address has changed. Its place must not pass for that of the new address.
  const remember = () => {
    const key = entryKey();
    if (key) rememberInTab(key, currentPlace());
  };
  addEventListener("scroll", remember, { passive: true });
  addEventListener("pagehide", remember);
  addEventListener(
    "click",
    ({ target }) => {
      remember();
      if ((target as Element).closest?.(".languages a:not([aria-current])"))
        rememberInTab(CARRIED, currentPlace());
    },
    { capture: true },
  );
}
