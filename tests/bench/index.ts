// Runs the shipped widget and its peers in one Chromium page, and prints medians and ratios.
// Name parts to run only those: ./dev bench peers frames
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../browser/support/chromium";
import { serve } from "../browser/support/server";
import { bytes } from "./bytes";
import { features } from "./features";
import { formulas } from "./formulas";
import { frames } from "./frames";
import { growth, memory, tasks } from "./load";
import { peers } from "./peers";
import { pictures } from "./pictures";
import { waits } from "./waits";

const parts = { peers, waits, formulas, frames, bytes, memory, tasks, growth, features, pictures };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const site = await serve();
const browser = await chromium.launch(chromiumOptions);
console.log(`Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}`);

/** A fresh page with one widget, known there as `lab`. */
async function open(from = site) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(
    from.add(
      `<!doctype html><script type="module" src="${from.home}neuron-lab.js"></script><neuron-lab id="lab" style="max-width:720px"></neuron-lab>`,
    ),
  );
  // tsx names its functions through this helper, also in code that is sent to the page.
  await page.evaluate("window.__name = (named) => named");
  await page.locator("canvas").waitFor();
  return page;
}

for (const name of wanted) {
  console.log(`\n${name}`);
  console.table(await parts[name]({ site, browser, open }));
  await Promise.all(browser.contexts().map((context) => context.close()));
}
await browser.close();
site.close();
