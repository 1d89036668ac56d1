// One page as a SCORM 1.2 package.
import { strToU8, zipSync } from "fflate";
import { escapeHtml } from "./snippets";

const LONGEST_TITLE = 200;
/** A fixed date makes the same page give the same zip. */
const DATE = new Date(2000, 0, 1);

function manifest(id: string, title: string): string {
  // XML has no way to write control characters.
  const name = escapeHtml([...title.replace(/\p{C}/gu, " ")].slice(0, LONGEST_TITLE).join(""));
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="neuron-lab-${id.replace(/[^\w-]/g, "-")}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>${name}</title>
      <item identifier="item" identifierref="page" isvisible="true">
        <title>${name}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
`;
}

/** The page is marked, so that it looks for a platform. No other page does. */
export function scormPackage(id: string, title: string, page: string): Uint8Array<ArrayBuffer> {
  const files = {
    "imsmanifest.xml": strToU8(manifest(id, title)),
    "index.html": strToU8(page.replace("<html", "<html data-scorm")),
  };
  return zipSync(files, { mtime: DATE, level: 1 }) as Uint8Array<ArrayBuffer>;
}
