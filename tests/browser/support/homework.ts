import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { pack } from "../../../www/share/link";
import { button, downloaded, expect } from "./lab";

export const onDisk = (path) => pathToFileURL(path).href;
export const saved = (name) => JSON.parse(readFileSync(`tests/saved/${name}`, "utf8"));
export const linkTo = async (site, assignment) =>
  `${site.home}embed.html#assignment=${await pack(assignment)}`;

/** As a file to be chosen. */
export const asFile = (name, content) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
});

export const asPage = (assignment) =>
  asFile(
    "assignment.html",
    `<neuron-lab-assignment><script type="application/json">${JSON.stringify(assignment)}</script>`,
  );

export async function turnTo(page, number) {
  await page.getByRole("button", { name: new RegExp(`^Question ${number}:`) }).click();
}

export async function check(page) {
  await button(page, "Check").click();
  return page.locator(".task [role=status]").first();
}

/** Each pupil's row of the marks, once marking has ended. */
export async function marksOn(page, pupils) {
  await expect(page.locator(".marks tbody tr")).toHaveCount(pupils);
  await expect(page.getByRole("progressbar", { name: "Marking" })).toHaveCount(0, { timeout: 90_000 });
  return page
    .locator(".marks tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()).join(" ")),
    );
}

export function unzipped(path) {
  return Object.fromEntries(
    Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, strFromU8(bytes)]),
  );
}

export async function packageOf(page, site, own) {
  await page.goto(`${site.home}teachers.html`);
  await page.getByLabel("Open an assignment’s file").setInputFiles(asPage(own));
  await button(page.getByRole("dialog"), "Hand out").click();
  return unzipped(await downloaded(page, () => button(page, "Save the SCORM package").click()));
}
