// Everything that the browser fetches for the first page, gzipped.
import { gzipSync } from "node:zlib";
import { round } from "./common";

export async function bytes({ site, browser }) {
  const page = await browser.newPage();
  const fetched = [];
  page.on("response", (response) =>
    fetched.push(response.body().then((body) => [response.url(), gzipSync(body, { level: 9 }).length])),
  );
  const total = async () => {
    await page.waitForTimeout(500);
    const sizes = [...new Map(await Promise.all(fetched))];
    const sum = (pattern) =>
      round(sizes.filter(([url]) => pattern.test(url)).reduce((all, [, size]) => all + size, 0) / 1000, 4);
    return {
      "all kB": sum(/./),
      wasm: sum(/\.wasm$/),
      scripts: sum(/\.js$/),
      "page, styles and font": sum(/(\/|\.css|\.woff2)$/),
    };
  };
  await page.goto(site.home);
  await page.locator("canvas").first().waitFor();
  return { "the first page": await total() };
}
