import { readFileSync, readdirSync } from "node:fs";
import { challenges } from "../../www/lessons/challenges";
import { withModel, withPoints } from "../../www/store/edits";
import { button, expect, experimentOf, load, ready, reference, state, test, type } from "./support/lab";

const setting =
  (changes, index = 0) =>
  (experiment) =>
    withModel(experiment, index, changes);
const adding = (point) => (experiment) => withPoints(experiment, [...experiment.data.points, point]);
const atEnd = (change) => (experiment) => ({ ...change(experiment), view: {} });
const solutions = {
  neverSettles: ["index", atEnd(adding([1.7, 1.3, -1]))],
  slowPerceptron: ["index", atEnd(adding([2, 0.6, -1]))],
  diverge: ["index", setting({ learningRate: 0.3 })],
  hurry: ["index", setting({ learningRate: 0.26 })],
  separateByHand: ["index", setting({ startWeights: [-2, -6, 4] }, 1)],
  nearOptimum: ["index", setting({ startWeights: [-1, -3, 1.7] }, 1)],
  breakAdaline: ["index", adding([1, -1, -1])],
  breakWithBlue: ["index", adding([-1.9, 1.7, 1])],
  plateau: ["index", setting({ startWeights: 10 })],
  escape: ["index", setting({ startWeights: 10 }, 1)],
  ring: ["networks", setting({ hidden: [4] })],
  ringWithoutLayer: ["networks", setting({ hidden: [], extraInputs: ["x1^2", "x2^2"] })],
  nearCeiling: ["networks", setting({ hidden: [3], neighbourhood: { epsilon: "max" } })],
  falseClaim: ["networks", setting({ neighbourhood: { method: "paper" } })],
  findTheRare: ["networks", setting({ classWeights: true })],
  tameTheScale: ["data", setting({ scale: true })],
  bringData: [
    "data",
    (experiment) => ({
      ...experiment,
      data: {
        points: [
          [1, 1],
          [2, 1],
          [3, -1],
        ],
        names: { features: ["sleep"] },
      },
    }),
  ],
};

for (const [name, { figure }] of Object.entries(challenges)) {
  test(`the challenge ${name} can be solved, and is not solved from the start`, async ({ page, site }) => {
    const [where, solve] = solutions[name];
    await page.goto(`${site.home}${where}.html`);
    const [lab, box] = [
      await ready(page.locator(`#figure-${figure}`)),
      page.locator(`[data-challenge=${name}]`),
    ];
    const start = await experimentOf(lab);
    await load(lab, start);
    await lab.evaluate((own) => own.seek(1e7));
    await expect(box).not.toContainText("Solved");
    await load(lab, solve(start));
    await expect(box).toContainText("Solved");
  });
}

test("a prediction comes before its answer", async ({ page, site }) => {
  await page.goto(site.home);
  const prediction = page.locator("#far-point .predict");
  await expect(prediction.locator(".answer")).toBeHidden();
  await prediction.getByRole("button").first().click();
  await expect(prediction.locator(".answer")).toContainText("Not quite.", { useInnerText: true });
  await prediction.getByRole("button", { name: "gets a point wrong" }).click();
  await expect(prediction.locator(".answer")).toContainText("Yes.");
});

test("what the lessons say in words holds in their figures", async ({ page, site }) => {
  const wrong = async (figure) =>
    (await state(await ready(page.locator(`#figure-${figure}`)))).models.map((model) => model.misclassified);
  await page.goto(site.home);
  expect([
    await wrong("six"),
    await wrong("oldLine"),
    await wrong("bothSix"),
    await wrong("bothSeven"),
  ]).toEqual([[0], [0], [0, 0], [1, 0]]);
  await page.goto(`${site.home}networks.html`);
  expect([await wrong("xorNetwork"), (await wrong("ring"))[0] > 0]).toEqual([[0], true]);
  const { epsilon } = (await state(await ready(page.locator("#figure-fooled")))).models[0];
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
  await answer(["0", "−0,1", ".1"]);
  await button(lab, "Next step").click();
  await answer(["-0.028", "-0.192", "0,186"]);
  await expect(lab).toContainText("Right.");
});

test("a pinned run stays while a setting changes", async ({ lab }) => {
  await load(lab, { ...reference["adaline, six points"].experiment, view: { panel: "settings" } });
  await button(lab, "Pin a copy to compare").click();
  await type(lab, "Learning rate η", "0,2");
  await expect(lab.getByRole("button", { name: /ADALINE \(pinned\)/ })).toBeVisible();
  const [changed, pinned] = (await state(lab)).models;
  expect([changed.iterations < 200, pinned.iterations]).toEqual([true, 255]);
});

const found = (text, pattern) => [...text.matchAll(pattern)].map(([whole]) => whole);

for (const language of ["da", "ru"]) {
  test(`nothing is missing in ${language}`, async () => {
    const [english, own] = await Promise.all(
      ["en", language].map(async (code) => (await import(`../../www/i18n/${code}.ts`)).default),
    );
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
