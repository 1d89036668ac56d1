// What the browser fetches for the first page, gzipped.
import { gzipSync } from "node:zlib";
import { round } from "./common";

const KINDS = {
  wasm: /\.wasm$/,
  scripts: /\.js$/,
  "page, styles and font": /(\/|\.html|\.css|\.woff2)$/,
};

export async function bytes({ site, browser }) {
  const visit = async (address, options) => {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
    const sizes = new Map();
    page.on("response", async (response) =>
      sizes.set(response.url(), gzipSync(await response.body(), { level: 9 }).length),
    );
    await page.goto(site.home + address);
    await page.waitForTimeout(3000);
    return { page, sizes: [...sizes] };
  };
  const row = (sizes) => {
    const sum = (pattern) =>
      round(sizes.filter(([url]) => pattern.test(url)).reduce((all, [, size]) => all + size, 0) / 1000, 4);
    const kinds = Object.entries(KINDS).map(([name, pattern]) => [name, sum(pattern)]);
    return { "all kB": sum(/./), ...Object.fromEntries(kinds) };
  };
  const { sizes: still } = await visit("", { javaScriptEnabled: false });
  const rows = { "without scripts": row(still.filter(([url]) => !KINDS.scripts.test(url))) };
  for (const address of ["index.html", "da/index.html", "ru/index.html"]) {
    const { page, sizes } = await visit(address);
    await page.locator("#figure-opening canvas").first().waitFor();
    rows[`${address}, in all`] = row(sizes);
  }
  return rows;
}
