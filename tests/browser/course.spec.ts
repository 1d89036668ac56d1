import { readFileSync, readdirSync } from "node:fs";
import { LESSONS } from "../../www/build/course";
import { button, expect, load, ready, reference, state, test, type } from "./support/lab";

test("a prediction comes before its answer", async ({ page, site }) => {
  await page.goto(`${site.home}far-point.html`);
  const prediction = page.locator("#far-point .predict");
  await expect(prediction.locator(".answer")).toBeHidden();
  await prediction.getByRole("button").first().click();
  await expect(prediction.locator(".answer")).toContainText("Not quite.", { useInnerText: true });
  await prediction.getByRole("button", { name: "gets a point wrong" }).click();
  await expect(prediction.locator(".answer")).toContainText("Yes.");
});

test("what the lessons say in words holds in their figures", async ({ page, site }) => {
  const modelsOf = async (lesson, figure) => {
    await page.goto(`${site.home}${lesson}.html`);
    return (await (await ready(page.locator(`#figure-${figure}`))).evaluate((own) => own.finalState)).models;
  };
  for (const [lesson, figure, wrong] of [
    ["index", "punished", [0]],
    ["index", "compromise", [1]],
    ["index", "cured", [0]],
    ["adaline", "six", [0]],
    ["far-point", "seven", [1, 0]],
    ["far-point", "oldLine", [0]],
    ["sigmoid", "bothSix", [0, 0]],
    ["sigmoid", "bothSeven", [1, 0]],
    ["hidden-layers", "xorNetwork", [0]],
    ["hidden-layers", "warp", [0]],
  ])
    expect(
      (await modelsOf(lesson, figure)).map((model) => model.misclassified),
      figure,
    ).toEqual(wrong);
  expect((await modelsOf("hidden-layers", "ring"))[0].misclassified).toBeGreaterThan(0);
  const { epsilon } = (await modelsOf("neighbourhoods", "fooled"))[0];
  expect([
    epsilon.claimed > epsilon.ceiling,
    epsilon.counterExample !== undefined,
    epsilon.share < 1,
  ]).toEqual([true, true, true]);
});

test("a step's arithmetic adds up, and pointing at a term lights its point", async ({ lab }) => {
  await load(lab, {
    ...reference["adaline, six points"].experiment,
    view: { iteration: 1, panel: "arithmetic" },
  });
  await expect(lab).toContainText("z = 0 + (−0.1) · (−0.5) + 0.1 · 0.5 = 0.1");
  await expect(lab).toContainText("w₁ ← −0.1 + 0.1 · (−0.922) = −0.1922");
  const picture = () => lab.locator("canvas.data").evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await lab.locator(".term").nth(2).hover();
  await expect(lab.locator("tr.lit th")).toHaveText("3");
  expect(await picture()).not.toBe(before);
});

test("your turn takes either decimal mark, and names a slip", async ({ lab }) => {
  await load(lab, {
    ...reference["adaline, six points"].experiment,
    view: { iteration: 0, panel: "exercise" },
  });
  const answer = async (weights) => {
    for (const [i, weight] of weights.entries()) await lab.getByLabel(`New w${"₀₁₂"[i]}`).fill(weight);
    await button(lab, "Check").click();
  };
  await answer(["0", "-1", "1"]);
  await expect(lab).toContainText("forgot to multiply by the learning rate");
  await answer(["0", "minus one", "1"]);
  await expect(lab).toContainText("Type a number");
  await answer(["0", "0.1", "0.1"]);
  await expect(lab).toContainText("w₁: You went the wrong way");
  await answer(["0", "−0,1", ".1"]);
  await button(lab, "Next step").click();
  await answer(["-0.028", "-0.192", "0,186"]);
  await expect(lab).toContainText("Right.");
  await lab.getByLabel("New w₁").fill("0.192");
  await expect(lab).not.toContainText("Right.");
  await expect(button(lab, "Next step")).toHaveCount(0);
});

test("a pinned run stays while a setting changes", async ({ lab }) => {
  await load(lab, { ...reference["adaline, six points"].experiment, view: { panel: "settings" } });
  await button(lab, "Pin a copy to compare").click();
  await type(lab, "Learning rate η", "0,2");
  await expect(lab.getByRole("button", { name: /ADALINE, η = 0.1 \(pinned\)/ })).toBeVisible();
  const [changed, pinned] = (await state(lab)).models;
  expect([changed.iterations < 200, pinned.iterations]).toEqual([true, 255]);
});

const found = (text, pattern) => [...text.matchAll(pattern)].map(([whole]) => whole);

for (const language of ["da", "ru"]) {
  test(`nothing is missing in ${language}`, () => {
    const sentencesIn = (code) => ({
      ...JSON.parse(readFileSync(`www/i18n/${code}.json`, "utf8")),
      ...JSON.parse(readFileSync(`www/homework/i18n/${code}.json`, "utf8")),
    });
    const [english, own] = ["en", language].map(sentencesIn);
    const forms = (sentence) => (typeof sentence === "string" ? [sentence] : Object.values(sentence));
    const fields = (sentence) => [...new Set(found(forms(sentence).join(), /\{\w+\}/g))].toSorted();
    expect(Object.keys(own).toSorted()).toEqual(Object.keys(english).toSorted());
    for (const [key, sentence] of Object.entries(own)) {
      expect(fields(sentence), key).toEqual(fields(english[key]));
      if (typeof sentence !== "string")
        expect(Object.keys(sentence).toSorted(), key).toEqual(
          new Intl.PluralRules(language).resolvedOptions().pluralCategories.toSorted(),
        );
      if (forms(sentence)[0].length > 25) expect(sentence, key).not.toEqual(english[key]);
    }
    for (const file of readdirSync("www/lessons/en")) {
      const [source, translated] = ["en", language].map((code) =>
        readFileSync(`www/lessons/${code}/${file}`, "utf8"),
      );
      const structure = (text) => [
        found(text, /^:::.*|^#+ |- \[[ x]\]|^ {2}"[\w.]+":/gm),
        found(text, /\{\{.*?\}\}/g).toSorted(),
      ];
      expect(structure(translated), file).toEqual(structure(source));
      expect(translated, file).not.toBe(source);
    }
  });
}

const { controls } = JSON.parse(readFileSync("www/lessons/figures.json", "utf8"));
/** Controls that have no words on them, or that are the picture itself. */
const UNNAMED = ["slider", "legend", "equation", "points", "plot", "function", "loss", "startWeights"];
const LABELS = { play: "play", steps: "step.forward", hidden: "network.addLayer", size: "data.size" };

for (const language of ["en", "da", "ru"]) {
  test(`in ${language}, each lesson opens on a question, names its controls, and ends with what was learnt`, () => {
    const sentences = JSON.parse(readFileSync(`www/i18n/${language}.json`, "utf8"));
    for (const name of ["opening", "why", ...LESSONS]) {
      const text = readFileSync(`www/lessons/${language}/${name}.md`, "utf8");
      for (const [, figure, caption] of text.matchAll(/^::: figure (\w+)\n(.*?)^:::/gms)) {
        for (const control of controls[figure]?.split(" ").filter((own) => own && !UNNAMED.includes(own)) ??
          [])
          expect(caption, figure).toContain(
            `**${sentences[LABELS[control] ?? `setting.${control.split(".").at(-1)}`]}**`,
          );
      }
      if (!LESSONS.includes(name)) continue;
      expect(text.split("\n\n")[1], name).toMatch(/^[^$.?]+[.?] [^$.?]+\?$/);
      expect(found(text, /^::: predict/gm), name).toHaveLength(1);
      expect(text, name).toMatch(/::: learnt\n.+\n:::\n$/);
    }
  });
}
