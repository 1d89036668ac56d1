import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { presets } from "./support/presets";
import {
  button,
  downloaded,
  expect,
  expectClose,
  experimentOf,
  hostPage,
  inWholeLab,
  load,
  openShare,
  ready,
  sevenPoints,
  state,
  test,
  type,
} from "./support/lab";

import { serve } from "./support/server";

const NASTY = `</script><img src=x onerror="window.hacked=1"><!--"'&`;
const nasty = {
  ...sevenPoints,
  title: NASTY,
  data: {
    ...sevenPoints.data,
    names: { features: [NASTY, "b"], target: NASTY, positive: NASTY },
    credit: NASTY,
  },
  models: [{ ...sevenPoints.models[0], label: NASTY }],
};
const csv = { name: "clean.csv", mimeType: "text/csv", buffer: readFileSync("tests/files/clean.csv") };

async function shared(lab, label) {
  await expect(lab.getByLabel(label, { exact: true })).not.toHaveValue("");
  return lab.getByLabel(label, { exact: true }).inputValue();
}

async function importThroughPanel(lab) {
  await button(lab, "Set up").click();
  await button(lab, "Data").click();
  await lab.getByLabel("Choose a spreadsheet").setInputFiles(csv);
  await button(lab, "Use this data").click();
  await expect(lab.locator(".equation")).toContainText("Søvn");
}

test("a link restores data, models, iteration, panel and language", async ({ page, site, lab }) => {
  const experiment = {
    ...sevenPoints,
    view: { iteration: 10, panel: "curves", layers: ["distances"], lang: "da" },
  };
  await load(lab, experiment);
  await lab.locator(".tabs button").last().click();
  await expect(lab.locator("textarea").first()).not.toHaveValue("");
  const link = await lab.locator("textarea").first().inputValue();
  expect(link.split("#")[0]).toBe(`${site.home}da/lab.html`);
  await page.goto(link);
  expect(await experimentOf(await ready(lab))).toEqual(experiment);
  await expect(lab).toContainText("−0,2096");

  await page.getByRole("link", { name: "EN", exact: true }).click();
  await expect(await ready(lab)).toContainText("−0.2096");

  await page.goto(link.slice(0, -9));
  await expect(lab.getByRole("alert")).not.toBeEmpty();
  await page.goto(`${site.home}embed.html${new URL(link).hash.slice(0, -9)}`);
  await expect(lab).toContainText("damaged or was cut short");
  await page.goto(`${site.home}embed.html#v2=abc`);
  await expect(lab).toContainText("newer version");
});

test("pupils get the teacher's panels and locks, and can reset", async ({ page, lab }) => {
  await openShare(lab);
  await lab.getByText("What pupils get").click();
  await lab.getByLabel("Changing the points").selectOption("Locked");
  await lab.getByLabel("Adding models").selectOption("Hidden");
  await expect(lab.getByRole("checkbox", { name: "Share" })).not.toBeChecked();
  await page.goto(await shared(lab, "Link"));
  await ready(lab);
  await expect(button(lab, "Share")).toHaveCount(0);
  for (const key of ["n", "Delete", "Enter"]) await lab.getByRole("application").press(key);
  expect((await experimentOf(lab)).data.points).toEqual(sevenPoints.data.points);
  await button(lab, "Set up").click();
  await expect(lab.getByLabel("Add a model")).toHaveCount(0);
  await type(lab, "Learning rate η", "1");
  await expect(lab).toContainText("diverged");
  await button(lab, "Reset to the original").click();
  await expect(lab).toContainText("E = 2.00");
});

test("where a locked figure offers Share, it cannot give out fewer locks", async ({ lab }) => {
  await load(lab, {
    ...sevenPoints,
    view: { locked: ["points"], hidden: ["models"], panels: ["table", "share"], panel: "share" },
  });
  await lab.getByText("What pupils get").click();
  await expect(lab.getByLabel("Changing the points").locator("option")).toHaveText(["Locked", "Hidden"]);
  await expect(lab.getByLabel("Adding models").locator("option")).toHaveText(["Hidden"]);
  await expect(lab.getByRole("checkbox")).toHaveCount(2);
  await expect(lab.getByLabel("Open a JSON file")).toHaveCount(0);
});

test("the iframe snippet is high enough for its widget, on a phone and a laptop", async ({
  page,
  site,
  lab,
}) => {
  await load(lab, { ...presets.penguins, view: { panel: "evaluation" } });
  await openShare(lab);
  const field = lab.getByLabel("For Moodle, Canvas");
  await expect(field).toHaveValue(/height="\d{4}"/);
  await page.goto(site.add(`<!doctype html>${await field.inputValue()}`));
  const framed = await ready(page.frameLocator("iframe").locator("neuron-lab"));
  await expect(framed).toContainText("Balanced accuracy");
  for (const width of [360, 600, 900, 1366]) {
    await page.setViewportSize({ width, height: 800 });
    await expect
      .poll(() => framed.evaluate((own) => innerHeight - own.offsetHeight))
      .toBeGreaterThanOrEqual(0);
  }
  // It is no higher than the narrowest phone needs, with some room for a message.
  await page.setViewportSize({ width: 336, height: 800 });
  await expect.poll(() => framed.evaluate((own) => innerHeight - own.offsetHeight)).toBeLessThan(250);
});

test("the script snippet works from a site without CORS", async ({ page, lab }) => {
  await openShare(lab);
  const snippet = await shared(lab, "For a web page");
  const plain = await serve("dist", "/lab/", false);
  const host = await serve();
  await page.goto(
    host.add(`<!doctype html>${snippet.replace(/src="[^"]*\/(?=neuron-lab)/, `src="${plain.home}`)}`),
  );
  await expect(await ready(lab)).toContainText("E = 2.00");
  expect(await page.locator("script[src$='-standalone.js']").count()).toBe(1);
  [plain, host].forEach((server) => server.close());
});

test("it has a width in any kind of parent", async ({ page, site }) => {
  const parents = [
    "display:flex",
    "display:flex;flex-direction:column;align-items:center",
    "display:grid;place-items:center",
    "display:inline-block",
    "display:table-cell",
    "float:left",
  ];
  await page.goto(
    site.add(
      hostPage(
        site.home,
        parents
          .map(
            (style) =>
              `<section style="overflow:hidden"><div style="${style}"><neuron-lab></neuron-lab></div></section>`,
          )
          .join(""),
      ),
    ),
  );
  for (const [width, expected] of [
    [1366, 720],
    [336, 320],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    for (const lab of await page.locator("neuron-lab").all())
      expect((await (await ready(lab)).boundingBox()).width).toBe(expected);
  }
});

test("the offline file opens in the language of the page that gave it", async ({ page, site }) => {
  await page.goto(`${site.home}da/lab.html`);
  const file = await downloaded(page, () => page.locator('footer a[download][href$=".html"]').click());
  await page.goto(pathToFileURL(file).href);
  await expect(page.locator("h1")).toHaveText("Hvordan lærer en neuron?");
});

test("new data leaves locked settings as they are", async ({ lab }) => {
  await load(lab, { ...sevenPoints, view: { locked: ["settings"], panel: "data" } });
  await lab.getByRole("combobox", { name: "Ready-made data" }).selectOption("XOR");
  await expect.poll(async () => (await experimentOf(lab)).data.points.length).toBe(80);
  expect((await experimentOf(lab)).models).toEqual(sevenPoints.models);
});

test("labels stay text in both snippets and both files", async ({ page, context, site, lab }) => {
  await load(lab, nasty);
  await openShare(lab);
  const script = await shared(lab, "For a web page");
  const iframe = await shared(lab, "For Moodle, Canvas and other sites that remove scripts");
  const json = await downloaded(page, () => button(lab, "Save as JSON").click());
  const file = await downloaded(page, () => button(lab, "Save as a web page").click());
  const expectWhole = async (own) => {
    await expect((await ready(own)).locator(".title")).toHaveText(NASTY);
    expect(await experimentOf(own)).toMatchObject(nasty);
    expect([await page.locator("img").count(), await own.evaluate(() => window.hacked)]).toEqual([
      0,
      undefined,
    ]);
  };

  await page.reload();
  await openShare(await ready(lab));
  await lab.getByLabel("Open a JSON file").setInputFiles(json);
  await expectWhole(lab);
  await page.goto(site.add(`<!doctype html>${script}`));
  await expectWhole(lab);
  await page.goto(site.add(`<!doctype html>${iframe.replace("<iframe", '<iframe sandbox="allow-scripts"')}`));
  await expectWhole(page.frameLocator("iframe").locator("neuron-lab"));

  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expectWhole(lab);
  await importThroughPanel(lab);
  await openShare(lab);
  await page.goto(
    pathToFileURL(await downloaded(page, () => button(lab, "Save as a web page").click())).href,
  );
  await expect((await ready(lab)).locator(".equation")).toContainText("Søvn");
});

test("data too large for a link is offered as a file", async ({ lab }) => {
  await load(lab, {
    version: 1,
    data: { generate: { pattern: "moons", size: 5000, noise: 0.1 } },
    models: [],
    view: { panel: "share" },
  });
  await expect(lab).toContainText("too large for a link");
  await expect(lab.getByLabel("Link", { exact: true })).toHaveCount(0);
  await expect(button(lab, "Save as a web page")).toBeVisible();
});

test("the whole course works offline from one file", async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(pathToFileURL("dist/neuron-lab-offline.html").href);
  await inWholeLab(page.locator("neuron-lab").first(), importThroughPanel);
  await page.getByRole("link", { name: "Points with neighbourhoods" }).click();
  await expect(await ready(page.locator("#figure-widest"))).toContainText("Certified ε");
  await page.getByRole("link", { name: "RU" }).click();
  await expect(page.locator("h1")).toHaveText(/[а-я]/);
});

test("it runs from another origin and under a strict policy, and says when wasm is blocked", async ({
  page,
  site,
}) => {
  const lab = page.locator("neuron-lab");
  const other = await serve();
  await page.goto(other.add(hostPage(site.home, "<neuron-lab></neuron-lab>")));
  await importThroughPanel(await ready(lab));
  other.close();

  const violations = [];
  page.on(
    "console",
    (message) => message.text().includes("Content Security Policy") && violations.push(message.text()),
  );
  const under = (policy) =>
    page.goto(
      site.add(hostPage(site.home, `<neuron-lab></neuron-lab>`), { "Content-Security-Policy": policy }),
    );
  await under("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
  await importThroughPanel(await ready(lab));
  expect(violations).toEqual([]);
  await under("default-src 'self'");
  await expect(lab).toContainText("needs WebAssembly");
});

test("attributes, inline JSON and src configure it, and a bad one fails alone", async ({ page, site }) => {
  const json = JSON.stringify(sevenPoints);
  const inline = (text) => `<neuron-lab><script type="application/json">${text}</script></neuron-lab>`;
  const cases = [
    [
      `<neuron-lab preset="adaline" lang="da" iteration="1" panels="table" panel="table"></neuron-lab>`,
      "E = 2,81",
    ],
    [inline(json), "E = 2.00"],
    [`<neuron-lab src="${site.add(json)}"></neuron-lab>`, "E = 2.00"],
    [inline(json.slice(0, -20)), "cut short"],
    [inline(json.replace("tolerance", "tolerence")), "models[0].tolerence"],
    [inline(json.replace('"version":2', '"version":7')), "format version 7"],
    [`<neuron-lab preset="outliar"></neuron-lab>`, "no preset “outliar”"],
    [`<neuron-lab src="missing.json"></neuron-lab>`, "404 missing.json"],
    [`<neuron-lab src="${site.add(" ".repeat(105e6))}"></neuron-lab>`, "the limit is 100 MB"],
  ];
  await page.goto(site.add(hostPage(site.home, cases.map(([html]) => html).join(""))));
  for (const [i, [, text]] of cases.entries()) {
    await page.locator("neuron-lab").nth(i).scrollIntoViewIfNeeded();
    await expect(page.locator("neuron-lab").nth(i).locator(".lab")).toContainText(text);
  }
});

test("twenty share one download, start when seen, idle, and leave the host alone", async ({ page, site }) => {
  const downloads = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request.url()));
  const snapshot = `JSON.stringify([Object.keys(window), location.href, history.length, document.styleSheets.length, document.adoptedStyleSheets.length])`;
  await page.goto(
    site.add(
      hostPage(
        site.home,
        "<neuron-lab></neuron-lab>".repeat(20),
        `<script>const before = ${snapshot}</script>`,
      ),
    ),
  );
  const labs = page.locator("neuron-lab");
  await ready(labs.first());
  expect(await labs.last().evaluate((own) => own.memory)).toBe(0);
  for (const lab of await labs.all()) await ready(lab);
  expect(downloads).toHaveLength(1);
  expect(
    await page.evaluate(
      snapshot.replace("Object.keys(window)", "Object.keys(window).filter((key) => !key.startsWith('__p'))"),
    ),
  ).toBe(await page.evaluate("before"));

  await page.waitForTimeout(1000);
  const wakeUps = await page.evaluate(async () => {
    let count = 0;
    const wait = setTimeout;
    for (const name of ["requestAnimationFrame", "setTimeout", "queueMicrotask", "MessageChannel"])
      window[name] = () => count++;
    await new Promise((done) => wait(done, 500));
    return count;
  });
  expect(wakeUps).toBe(0);
});

test("keys pressed in the widget do not set off the host's shortcuts", async ({ page, lab }) => {
  await page.evaluate(() =>
    document.addEventListener("keydown", ({ key }) => (window.keys ??= []).push(key)),
  );
  for (const key of ["n", "ArrowLeft", "Escape"]) await lab.getByRole("application").press(key);
  expect(await page.evaluate(() => window.keys)).toEqual(["Escape"]);
});

test("a crash in one widget spares the others, and removing one frees its memory", async ({ page, site }) => {
  const spy = `<script>const memories = []; const Real = WebAssembly.Instance;
    WebAssembly.Instance = class extends Real { constructor(...all) { super(...all); memories.push(new WeakRef(this.exports.memory)); } };</script>`;
  await page.goto(
    site.add(
      hostPage(
        site.home,
        `<div style="display:flex"><neuron-lab style="flex:1"></neuron-lab><neuron-lab style="flex:1"></neuron-lab></div>`,
        spy,
      ),
    ),
  );
  const first = await ready(page.locator("neuron-lab").first());
  const second = await ready(page.locator("neuron-lab").last());
  await first.locator("canvas").evaluate((canvas) => {
    canvas.getContext("2d").stroke = () => {
      throw new Error("broken pen");
    };
  });
  await button(first, "One step back").click();
  await expect(first).toContainText("Something went wrong");
  await second.evaluate((own) => own.seek(1));
  expectClose((await state(second)).models[0].weights, [-0.1, -0.2, 0.2]);
  await button(first, "Start again").click();
  await expect(first).toContainText("E = 2.00");

  await second.evaluate((own) => (window.kept = own).remove());
  const alive = async () => (
    await page.requestGC(),
    page.evaluate(() => memories.filter((memory) => memory.deref()).length)
  );
  await expect.poll(alive).toBe(1);
  await page.evaluate(() => document.body.append(kept));
  expect((await state(await ready(page.locator("body > neuron-lab")))).iteration).toBe(1);
});

test("it reports changes, follows its container and the host's scheme, and prints", async ({
  page,
  site,
}) => {
  await page.goto(
    site.add(
      hostPage(
        site.home,
        `<neuron-lab></neuron-lab><div style="height:4000px"></div><neuron-lab preset="adaline"></neuron-lab>`,
      ),
    ),
  );
  const lab = await ready(page.locator("neuron-lab").first());
  await page.evaluate(() =>
    document.addEventListener("change", ({ target }) => (window.heard = target.state.iteration)),
  );
  await button(lab, "One step back").click();
  await expect.poll(() => page.evaluate(() => window.heard)).toBe(22_315);

  await lab.evaluate((own) => (own.style.width = "320px"));
  await expect.poll(() => lab.locator("canvas").evaluate((canvas) => canvas.width)).toBeLessThan(320);
  expect(await lab.locator(".lab").evaluate((box) => box.scrollWidth)).toBeLessThanOrEqual(320);

  const corner = () =>
    lab.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  expect(await corner()).toBe(255);
  await page.evaluate(() => Object.assign(document.body.style, { color: "#eee", background: "#111" }));
  await expect.poll(corner).toBeLessThan(40);

  // By the time the page is laid out for paper, both are drawn, in light colours.
  await page.evaluate(() =>
    addEventListener("beforeprint", () => {
      const canvases = [...document.querySelectorAll("neuron-lab")].map((own) =>
        own.shadowRoot.querySelector("canvas"),
      );
      window.paper = canvases.map((canvas) => canvas?.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
    }),
  );
  await page.pdf();
  expect(await page.evaluate(() => window.paper)).toEqual([255, 255]);
  await expect.poll(corner).toBeLessThan(40);
});
