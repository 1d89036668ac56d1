// One page as a SCORM 1.2 package.
import { strToU8, zipSync } from "fflate";

/** A fixed date makes the same page give the same zip. */
const DATE = new Date(2000, 0, 1);

/** The core writes the `manifest`. The page is marked, so that it looks for a platform. No other page does. */
export function scormPackage(manifest: string, page: string): Uint8Array<ArrayBuffer> {
  const files = {
    "imsmanifest.xml": strToU8(manifest),
    "index.html": strToU8(page.replace("<html", "<html data-scorm")),
  };
  return zipSync(files, { mtime: DATE, level: 1 }) as Uint8Array<ArrayBuffer>;
}
