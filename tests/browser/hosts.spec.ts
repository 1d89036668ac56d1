import { existsSync, readFileSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inJupyterLab, jupyterEnvironment, notebook } from "./support/jupyter";
import {
  button,
  downloaded,
  expect,
  experimentOf,
  openShare,
  ready,
  sevenPoints,
  state,
  swipe,
  type,
} from "./support/lab";
import { need, test } from "./support/project";
import { expectExample } from "./support/example";
import { recipe } from "./support/recipes";

const standalone = () => readFileSync("dist/neuron-lab-standalone.js");
const TITLE = `</script><img src=x> <!-- *søvn* $x$ "Ж" & {{< meta title >}} @fig-1 \\ %1`;
const titled = { ...sevenPoints, title: TITLE };

// A host's theme may ask for fonts or scripts. That fails the test, and the request is never sent.
test.beforeEach(({ context }) => context.route(/^https?:\/\/(?!127\.0\.0\.1)/, (route) => route.abort()));

async function expectFarPointInDanish(lab) {
  await expect(await ready(lab)).toContainText("E = 2,00");
}

async function expectToStep(lab) {
  await ready(lab);
  await lab.getByRole("slider").press("Home");
  await button(lab, "One step forward").click();
  await expect.poll(async () => (await state(lab)).iteration).toBe(1);
}

test.describe("Quarto", () => {
  test.beforeEach(async ({ project }) => {
    need("quarto");
    project.write({
      "neuron-lab-quarto.zip": readFileSync("dist/neuron-lab-quarto.zip"),
      "experiment.json": `\uFEFF${JSON.stringify(titled)}`,
    });
    await project.run(["sh", "-c", recipe("quarto-install")]);
  });

  async function expectRecipe(page) {
    const labs = page.locator("neuron-lab");
    await expectFarPointInDanish(labs.first());
    expect((await experimentOf(labs.first())).view.panels).toEqual(["table", "curves"]);
    await expect(await ready(labs.nth(1))).toContainText(TITLE);
    expect(await experimentOf(labs.nth(1))).toEqual({ ...titled, view: { locked: ["points"] } });
    await expect(page.locator("img")).toHaveCount(0);
    await expectToStep(labs.nth(1));
  }

  test("a website shows widgets at its top and in a subfolder, and they follow its theme switch", async ({
    project,
    page,
  }) => {
    project.write({
      "_quarto.yml":
        "project: { type: website }\nformat: { html: { theme: { light: default, dark: dark.scss } } }",
      "dark.scss": "/*-- scss:defaults --*/\n$body-bg: #111;\n$body-color: #eee;",
      "index.qmd": recipe("quarto"),
      "notes/near.json": JSON.stringify({ ...sevenPoints, title: "Near" }),
      "notes/page.qmd": `---\nlang: da\n---
{{< neuron-lab src=near.json id=near >}}

{{< neuron-lab src="/experiment.json" link-page='a" hidden b="<i>&amp;amp;' >}}`,
    });
    await project.run(["quarto", "render"]);
    const home = await project.serve("_site");
    await page.goto(home);
    await expectRecipe(page);

    await page.goto(`${home}notes/page.html`);
    const near = page.locator("#near");
    const far = page.locator("neuron-lab").last();
    await expectFarPointInDanish(near);
    await expect(near).toContainText("Near");
    await expect(await ready(far)).toContainText(TITLE);
    await expect(far).toHaveAttribute("link-page", `a" hidden b="<i>&amp;`);
    await expect(page.locator("script[src*=neuron-lab]")).toHaveCount(1);
    await expect(near.locator(".lab")).toHaveCSS("color-scheme", "light");
    await page.locator(".quarto-color-scheme-toggle").click();
    await expect(near.locator(".lab")).toHaveCSS("color-scheme", "dark");
  });

  test("a page with embed-resources works alone from disk, and can save a widget", async ({
    project,
    page,
  }) => {
    project.write({ "page.qmd": `---\ntitle: Notes\nembed-resources: true\n---\n${recipe("quarto")}` });
    await project.run(["quarto", "render", "page.qmd"]);
    project.write({ "elsewhere/page.html": readFileSync(project.path("page.html")) });
    await page.goto(pathToFileURL(project.path("elsewhere/page.html")).href);
    await expectRecipe(page);

    const lab = page.locator("neuron-lab").last();
    await openShare(lab);
    await page.goto(
      pathToFileURL(await downloaded(page, () => button(lab, "Save as a web page").click())).href,
    );
    await expect(await ready(lab)).toContainText(TITLE);
  });

  test("the example renders with its live numbers, and on paper with their fallbacks", async ({
    project,
    page,
  }) => {
    for (const file of readdirSync("docs/example").filter((name) => !name.endsWith(".html")))
      project.write({ [file]: readFileSync(`docs/example/${file}`) });
    await project.run(["quarto", "render", "notes.qmd"]);
    await page.goto(`${await project.serve(".")}notes.html`);
    await expectExample(page);
    await project.run(["quarto", "render", "notes.qmd", "--to", "latex"]);
    expect(readFileSync(project.path("notes.tex"), "utf8")).toMatch(/its\s+loss\s+is\s+0\.75\./);
  });

  test("every attribute of the element is an option", async ({ project, page }) => {
    project.write({
      "page.qmd": `{{< neuron-lab keep=mine compact autoplay=true fill=false concealed style="width: 20em" >}}`,
    });
    await project.run(["quarto", "render", "page.qmd"]);
    await page.goto(`${await project.serve(".")}page.html`);
    const lab = page.locator("neuron-lab");
    expect((await lab.evaluate((own) => own.getAttributeNames())).toSorted()).toEqual([
      "autoplay",
      "compact",
      "concealed",
      "keep",
      "style",
    ]);
    await expect(lab).toHaveAttribute("style", /width: 20em/);
  });

  test("a mistake stops the render and is named", async ({ project }) => {
    const mistakes = {
      "presett=xor": "there is no option 'presett'",
      xor: "'xor' needs a name",
      "preset=xor src=experiment.json": "preset or src, not both",
      "src=missing.json": "cannot read missing.json",
      "src=cut.json": "cut.json is not a JSON experiment",
    };
    for (const [options, message] of Object.entries(mistakes)) {
      project.write({ "page.qmd": `{{< neuron-lab ${options} >}}`, "cut.json": `{ "version": 1,` });
      await expect(project.run(["quarto", "render", "page.qmd"])).rejects.toThrow(message);
    }
    expect(existsSync(project.path("page.html"))).toBe(false);
  });

  test("on a slide the whole widget fits, and a finger drags a point without turning it", async ({
    project,
    browser,
  }) => {
    project.write({ "talk.qmd": "---\nformat: revealjs\n---\n## One\n\n{{< neuron-lab >}}\n\n## Two\n" });
    await project.run(["quarto", "render", "talk.qmd"]);
    const page = await browser.newPage({ hasTouch: true, viewport: { width: 1050, height: 700 } });
    await page.route(/^https?:\/\/(?!127\.0\.0\.1)/, (route) => route.abort());
    await page.goto(`${await project.serve(".")}talk.html`);
    const lab = await ready(page.locator("neuron-lab"));
    await expect(button(lab, "Share")).toBeInViewport({ ratio: 1 });
    await lab.evaluate((own) =>
      own.load({ version: 1, data: { points: [[0, 0, 1]] }, models: [], view: { bounds: [-1, 1, -1, 1] } }),
    );
    const box = await lab.locator("canvas.data").boundingBox();
    const middle = { x: box.x + box.width / 2 + 20, y: box.y + box.height / 2 - 14 };
    await swipe(page, middle, { x: middle.x - 200, y: middle.y });
    await expect.poll(async () => (await experimentOf(lab)).data.points[0][0]).toBeLessThan(-0.5);
    await expect(page.locator("section.present h2")).toHaveText("One");
    await page.close();
  });

  test("a format without scripts refers to the web version", async ({ project }) => {
    project.write({ "page.qmd": recipe("quarto") });
    await project.run(["quarto", "render", "page.qmd", "--to", "latex"]);
    expect(readFileSync(project.path("page.tex"), "utf8")).toMatch(/shown\s+in\s+the\s+web\s+version/);
  });
});

test("the MkDocs recipe works at the top and in a subfolder", async ({ project, page }) => {
  project.write({
    // The theme's code colouring would come from a third party.
    "mkdocs.yml": `site_name: Notes\ntheme: { name: mkdocs, highlightjs: false }\n${recipe("mkdocs-config")}`,
    "docs/neuron-lab-standalone.js": standalone(),
    "docs/index.md": recipe("mkdocs"),
    "docs/notes/page.md": recipe("mkdocs"),
  });
  await project.run([need("mkdocs"), "build", "--strict"]);
  const home = await project.serve("site");
  const labs = page.locator("neuron-lab");
  for (const path of ["", "notes/page/"]) {
    await page.goto(home + path);
    await expectFarPointInDanish(labs.first());
    await expect(await ready(labs.last())).toContainText("w*x and _t_");
    await expectToStep(labs.last());
  }
});

test("in Sphinx, whose scripts come first, a figure, a value and an assignment all work", async ({
  project,
  page,
}) => {
  const assignment = readFileSync("dist/assignments/lesson-perceptron-en.json", "utf8").replaceAll(
    "<",
    "\\u003c",
  );
  project.write({
    "conf.py": recipe("sphinx-config"),
    "_static/neuron-lab-standalone.js": standalone(),
    "index.rst": `Notes\n=====\n\n${recipe("sphinx")}`,
    "task.rst": `:orphan:\n\n.. raw:: html\n\n   <neuron-lab-assignment><script type="application/json">${assignment}</script></neuron-lab-assignment>`,
  });
  await project.run([need("sphinx-build"), "-W", ".", "site"]);
  const home = await project.serve("site");
  await page.goto(home);
  await expectToStep(page.locator("neuron-lab"));
  await expect(page.locator("neuron-value .live")).toHaveText("1");
  await page.goto(`${home}task.html`);
  await expect(button(page, "Hand in")).toBeVisible();
});

test.describe("MkDocs Material", () => {
  // On a change of page it runs every inline script anew, without its type.
  test.use({ hostError: "Unexpected token ':'" });

  test("instant navigation keeps the author's experiment", async ({ project, page }) => {
    project.write({
      "mkdocs.yml": `site_name: Notes\nsite_url: !ENV HOME_URL\ntheme: { name: material, font: false, features: [navigation.instant] }\n${recipe("mkdocs-config")}`,
      "docs/neuron-lab-standalone.js": standalone(),
      "docs/index.md": "[Onward](figure.md)",
      "docs/figure.md": recipe("mkdocs"),
      "site/index.html": "",
    });
    const home = await project.serve("site");
    await project.run([need("mkdocs"), "build"], { env: { HOME_URL: home } });
    await page.goto(home, { waitUntil: "networkidle" });
    await page.evaluate(() => (window.samePage = true));
    await page.getByRole("link", { name: "Onward" }).click();
    await expect(await ready(page.locator("neuron-lab").last())).toContainText("w*x and _t_");
    expect(await page.evaluate(() => window.samePage)).toBe(true);
  });
});

test.describe("Jupyter", () => {
  test.beforeEach(({ project }) =>
    project.write({ "notes.ipynb": notebook(recipe("jupyter")), "neuron-lab-standalone.js": standalone() }),
  );

  async function expectRecipe(lab) {
    await expect(await ready(lab)).toContainText("0 wrong");
    expect((await experimentOf(lab)).data.points).toHaveLength(4);
    await expectToStep(lab);
  }

  test("the recipe works in an executed and exported notebook", async ({ project, page }) => {
    const noThirdParties = ["mathjax_url", "require_js_url"].map((name) => `--HTMLExporter.${name}=data:,`);
    await project.run(
      [need("jupyter-nbconvert"), "--to=html", "--execute", ...noThirdParties, "notes.ipynb"],
      {
        env: jupyterEnvironment(project),
      },
    );
    await page.goto(pathToFileURL(project.path("notes.html")).href);
    await expectRecipe(page.locator("neuron-lab"));
  });

  test("the recipe works in JupyterLab, when its cell is run again, and by keyboard", async ({
    project,
    page,
  }) => {
    await inJupyterLab(need("jupyter-lab"), project, "notes.ipynb", async (url) => {
      await page.goto(url);
      await page.getByText(/\| Idle$/).waitFor();
      for (const count of [1, 2]) {
        await page.locator(".jp-Cell .cm-content").press("Control+Enter");
        await expect(page.locator(".jp-OutputPrompt")).toHaveText(`[${count}]:`);
        await expectRecipe(page.locator("neuron-lab"));
      }

      const lab = page.locator("neuron-lab");
      await type(lab, "Go to iteration", "12");
      await expect.poll(async () => (await state(lab)).iteration).toBe(12);
      const { points } = (await experimentOf(lab)).data;
      await lab.locator("canvas.data").click({ position: { x: 100, y: 100 } });
      for (const key of ["n", "ArrowUp"]) await page.keyboard.press(key);
      await expect
        .poll(async () => (await experimentOf(lab)).data.points[0][1])
        .toBeGreaterThan(points[0][1]);
      await page.goto("about:blank");
    });
  });
});

test("the first snippet of the docs works from another origin", async ({ project, page, site }) => {
  project.write({ "index.html": recipe("page").replace("https://example.org/lab/", site.home) });
  await page.goto(await project.serve("."));
  await expectFarPointInDanish(page.locator("neuron-lab"));
});

test("Share's iframe is the documented one, and works sandboxed in a host without scripts", async ({
  lab,
  page,
  site,
}) => {
  await openShare(lab);
  const field = lab.getByLabel("For Moodle, Canvas");
  await expect(field).toHaveValue(/#v1=/);
  const snippet = await field.inputValue();
  expect(
    snippet
      .replace(site.home, "https://example.org/lab/")
      .replace(/(?<=#v1=)[\w-]+/, "…")
      .replace(/height="\d+"/, 'height="800"'),
  ).toBe(recipe("iframe").trim());

  const sandboxed = snippet.replace("<iframe", `<iframe sandbox="allow-scripts"`);
  await page.goto(
    site.add(`<!doctype html>${sandboxed}`, { "Content-Security-Policy": "script-src 'none'" }),
  );
  const framed = await ready(page.frameLocator("iframe").locator("neuron-lab"));
  expect(await framed.evaluate(() => origin)).toBe("null");
  await expect(framed).toContainText("E = 2.00");
  await expectToStep(framed);
});

test("the Pages workflow passes actionlint", async ({ project }) => {
  const command = [need("actionlint"), ".github/workflows/pages.yml"];
  expect(await project.run(command, { cwd: process.cwd() })).toBe("");
});
