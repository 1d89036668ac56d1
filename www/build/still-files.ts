// Moves a page's larger stills into files of their own, which the browser fetches when the reader nears them.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { darkening } from "../style/palette";

const FOLDER = "stills";
/** In letters, for a plot's two pictures together. Smaller ones cost less in the page than a request does. */
const LARGE = 11_000;
/** The windows in which a figure is narrow enough for the style sheet to choose its narrow picture. */
const NARROW = "(max-width: 560px)";
const PAIR = /(<svg class="narrow".*?)(<svg class="wide".*?<\/svg>)(?=<\/div>)/gs;

/** `root` leads from the page to the site's folder. The first figure stays as it is, since it is seen at once. */
export function withStillFiles(body: string, site: string, root: string): string {
  const fileOf = (svg: string) => {
    const name = `${createHash("sha256").update(svg).digest("hex").slice(0, 8)}.svg`;
    mkdirSync(join(site, FOLDER), { recursive: true });
    writeFileSync(join(site, FOLDER, name), svg.replace(">", `><style>${darkening(svg)}</style>`));
    return `${root}${FOLDER}/${name}`;
  };
  const endOfFirst = body.indexOf("</neuron-lab>");
  return body.replace(PAIR, (pair, narrow: string, wide: string, place: number) =>
    pair.length < LARGE || place < endOfFirst
      ? pair
      : `<picture><source media="${NARROW}" srcset="${fileOf(narrow)}"><img src="${fileOf(wide)}" alt="" loading="lazy"></picture>`,
  );
}
