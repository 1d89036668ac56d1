// Assignments, from writing them to the workbook of marks.
import { readFileSync } from "node:fs";
import { violations } from "./support/wcag";
import jsQR from "jsqr";
import { asFile, asPage, check, linkTo, marksOn, onDisk, saved, turnTo, unzipped } from "./support/homework";
import { PHONE, button, downloaded, expect, experimentOf, ready, test, type } from "./support/lab";

const OFFLINE = onDisk("dist/neuron-lab-offline.html");
const assignment = saved("v1.assignment.json");
const handIn = saved("v1.hand-in.json");
const HOSTILE = `=HYPERLINK("x") <img src=x onerror=alert(1)>`;

/** The points that a question lists, as rows of x₁, x₂ and t. */
function pointsOn(page) {
  const numbers = (rows) =>
    rows.map((row) => [...row.cells].slice(2).map((cell) => Number(cell.textContent.replace("−", "-"))));
  return page
    .locator(".givens table")
    .waitFor()
    .then(() => page.locator(".givens tbody tr").evaluateAll(numbers));
}

/** ADALINE's first step from zero, with η = 0.1. */
const firstStep = (points) =>
  [0, 1, 2].map((j) => 0.1 * points.reduce((sum, point) => sum + point[2] * [1, ...point][j], 0));

test("from disk with no network: write, hand out, answer as three pupils, mark and export", async ({
  browser,
  context,
  page,
}) => {
  test.slow();
  await context.setOffline(true);
  await page.goto(`${OFFLINE}#/en/index/figure-rate`);
  const lab = await ready(page.locator("#figure-rate"));
  const before = await experimentOf(lab);
  await button(lab, "More").click();
  await button(lab, "Share").click();
  await button(lab, "Make an assignment").click();
  const editor = page.getByRole("dialog");
  await editor.getByLabel("Title").fill("Week 3: <b>steps</b> & rates?");
  await editor
    .getByLabel("Instructions")
    .fill("Use $w \\leftarrow w + \\eta \\sum (t - o) x$. <script>alert(1)</script>");
  const add = async (kind) => {
    await button(editor, `+ ${kind}`).click();
    return editor.getByRole("group", { name: kind });
  };
  await expect(await add("A number")).toContainText(
    "Find w₁ after 1 step. Give 2 decimals. The answer is −0.10.",
  );
  await add("A step by hand");
  const goal = await add("A goal");
  await button(goal, "Remove condition 2").click();
  await goal.getByLabel("Add a condition").selectOption("Training diverges.");
  const choice = await add("Multiple choice");
  await button(editor, "Hand out").click();
  await expect(editor).toContainText("Question 4: Fill in every option.");
  await button(editor, "Write").click();
  await choice.getByLabel("Text").fill("What is $\\eta$?");
  await choice.getByLabel("Option 1", { exact: true }).fill("The loss");
  await choice.getByLabel("Option 2", { exact: true }).fill("The learning rate");
  await choice.getByLabel("Option 2: right").check();
  await (await add("Free text")).getByLabel("Text").fill("Why?");
  await editor.getByLabel("Each pupil gets numbers of their own").check();
  // Anywhere else, the tabs lie over part of whatever is passing under them.
  await editor.evaluate((own) => own.scrollTo(0, 0));
  expect(await violations(page)).toEqual([]);

  await button(editor, "Try as a pupil").click();
  await turnTo(editor, 3);
  await type(await ready(editor.locator("neuron-lab")), "Learning rate η", "2");
  await expect(await check(editor)).toContainText("Right.");
  await button(editor, "Hand out").click();
  await expect(editor).toContainText("not for exams");
  const file = await downloaded(page, () => button(editor, "Save the file").click());
  expect(file).toMatch(/Week 3 b steps b & rates\.html$/);
  await button(editor, "Close").click();
  expect((await experimentOf(lab)).models).toEqual(before.models);

  const files = [];
  const seen = new Set();
  for (const name of ["Anna Berg", "Борис", HOSTILE]) {
    const own = await (
      await browser.newContext({ ...PHONE, offline: true, acceptDownloads: true })
    ).newPage();
    await own.goto(onDisk(file));
    await own.getByLabel("Your name").fill(name);
    const points = await pointsOn(own);
    seen.add(String(points));
    const weights = firstStep(points);
    await expect(own.locator(".worksheet math").first()).toBeVisible();
    await expect(button(own, "Check")).toBeInViewport({ ratio: 1 });
    await own
      .getByLabel("w₁", { exact: true })
      .fill((name === "Борис" ? -weights[1] : weights[1]).toFixed(2).replace(".", ","));
    await expect(await check(own)).toContainText(name === "Борис" ? "wrong way" : "Right.");
    if (name !== HOSTILE) {
      await turnTo(own, 2);
      for (const [j, weight] of weights.entries())
        await own.getByLabel(`w${"₀₁₂"[j]}`, { exact: true }).fill(weight.toFixed(3));
      await turnTo(own, 3);
      await type(await ready(own.locator("neuron-lab")), "Learning rate η", name === "Борис" ? "0.2" : "0.5");
      await turnTo(own, 4);
      await own.getByLabel(name === "Борис" ? "The loss" : "The learning rate").check();
    }
    await turnTo(own, 5);
    await own.getByLabel("Your answer").fill(name === HOSTILE ? HOSTILE : "Because.");
    await own.reload();
    await expect(own.getByLabel("Your answer")).not.toBeEmpty();
    files.push(await downloaded(own, () => button(own, "Hand in").click()));
    expect(readFileSync(files.at(-1)).length).toBeLessThan(2000);
    await own.context().close();
  }
  expect(seen.size).toBe(3);

  await page.goto(`${OFFLINE}#/en/teachers`);
  await page.getByLabel("Choose the files").setInputFiles(files);
  expect(await marksOn(page, 3)).toEqual([
    `${HOSTILE} ✓ – – – ✎ 1`,
    "Anna Berg ✓ ✓ ✓ ✓ ✎ 4",
    "Борис ✕ ✓ ✕ ✕ ✎ 1",
  ]);
  await expect(page.locator(".slips")).toContainText("You went the wrong way");
  await page.getByRole("button", { name: "Борис, Question 3" }).click();
  expect((await experimentOf(await ready(page.locator(".answer neuron-lab")))).models[0].learningRate).toBe(
    0.2,
  );
  await page.getByRole("button", { name: "Anna Berg, Question 5" }).click();
  await button(page.getByRole("group", { name: "Give points" }), "1").click();
  await expect(page.locator(".facts")).toContainText(HOSTILE);
  await expect(page.locator("#desk img")).toHaveCount(0);
  expect(await violations(page)).toEqual([]);

  await page.reload();
  expect((await marksOn(page, 3))[1]).toBe("Anna Berg ✓ ✓ ✓ ✓ 1 5");
  const workbook = unzipped(await downloaded(page, () => button(page, "Save as a workbook").click()));
  const marks = workbook["xl/worksheets/sheet1.xml"];
  expect([marks.includes("=HYPERLINK("), Object.values(workbook).join().includes("<f>")]).toEqual([
    true,
    false,
  ]);
  expect(
    [...marks.split("Anna Berg")[1].matchAll(/<v>(.*?)<\/v>/g)].map(([, value]) => Number(value)),
  ).toEqual([1, 1, 1, 1, 1, 5, 5]);
});

test("a ready-made assignment is handed out in two clicks, and its link has a QR code", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}teachers.html`);
  await button(page.getByRole("group", { name: "The far point" }), "Hand out").click();
  expect(await downloaded(page, () => button(page, "Save the file").click())).toMatch(/The far point\.html$/);

  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const { pixels, side } = await page.locator(".qr").evaluate((code) => {
    const size = 4 * code.viewBox.baseVal.width;
    const pen = new OffscreenCanvas(size, size).getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, size, size);
    pen.fillStyle = "black";
    pen.setTransform(4, 0, 0, 4, 16, 16);
    const modules = new Path2D(code.querySelector("path").getAttribute("d"));
    // oxlint-disable-next-line unicorn/no-array-fill-with-reference-type -- a pen is no array
    pen.fill(modules);
    return { pixels: [...pen.getImageData(0, 0, size, size).data], side: size };
  });
  expect(jsQR(Uint8ClampedArray.from(pixels), side, side).data).toBe(link);
  await expect(page.getByRole("dialog")).not.toContainText("mail may break");
  await page.goto(link);
  await expect(page).toHaveTitle("The far point");
  await expect(page.getByLabel("Your name")).toBeVisible();
});

test("a ready-made assignment can be solved, and its figures do not show its answers", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}teachers.html`);
  await button(page.getByRole("group", { name: "Lines and overfitting" }), "Try it").click();
  await page.getByLabel("Your name").fill("Ada");
  const points = await pointsOn(page);
  await expect((await ready(page.locator("neuron-lab"))).locator(".chip")).toHaveCount(0);
  const loss = points.reduce((sum, [x, t]) => sum + (t - 1 - 0.5 * x) ** 2 / 2, 0);
  await page.getByLabel("E", { exact: true }).fill((2 * loss).toFixed(2));
  await expect(await check(page)).toContainText("twice the loss");
  await page.getByLabel("E", { exact: true }).fill(loss.toFixed(3));
  await expect(await check(page)).toContainText("Right.");
  await turnTo(page, 4);
  const degree = (await ready(page.locator("neuron-lab"))).locator(".panel").getByRole("slider");
  for (const key of ["Home", "ArrowRight", "ArrowRight"]) await degree.press(key);
  await expect(await check(page)).toContainText("Right.");
});

test("a lesson's own prediction and challenge are its assignment's questions", async ({ page, site }) => {
  await page.goto(`${site.home}teachers.html`);
  await page.getByLabel("Assign a lesson as it is").selectOption({ index: 3 });
  await page.goto(onDisk(await downloaded(page, () => button(page, "Save the file").click())));
  await expect(page.locator(".task")).toContainText("a number that says how bad it is");
  await turnTo(page, 1);
  await page.getByLabel("It never arrives").check();
  await expect(await check(page)).toContainText("above 0.293");
  await turnTo(page, 3);
  await type(await ready(page.locator("neuron-lab")), "Learning rate η", "0.15");
  await expect(await check(page)).toContainText("not in fewer than 120");
  await type(page, "Learning rate η", "0.26");
  await expect(await check(page)).toContainText("Right.");
});

test("what version 1 handed out and handed in is marked as it was, and can be carried on", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}teachers.html`);
  await page.getByLabel("Choose the files").setInputFiles([asFile("ada.json", handIn), asPage(assignment)]);
  expect(await marksOn(page, 1)).toEqual(["Ada Øster ✓ ✓ ✓ ✓ ✓ ✕ ✎ 6"]);
  await expect(page.locator(".remarks")).toHaveCount(0);

  await page.goto(await linkTo(site, assignment));
  await page.getByLabel("Open a file of answers").setInputFiles(asFile("ada.json", handIn));
  await expect(page.locator(".head .name")).toContainText("Ada Øster");
  await expect(page.getByRole("button", { name: "Question 1: right" })).toBeVisible();
  await turnTo(page, 5);
  expect((await experimentOf(await ready(page.locator("neuron-lab")))).models[0].learningRate).toBe(0.5);
  await page
    .getByLabel("Open a file of answers")
    .setInputFiles(asFile("other.json", { ...handIn, assignment: { ...handIn.assignment, id: "other" } }));
  await expect(page.getByRole("alert")).toContainText("for another assignment");
});

test("a pupil's file cannot undo the teacher's locks", async ({ page, site }) => {
  const [figure] = assignment.figures;
  const locked = { ...assignment, figures: [{ ...figure, view: { locked: ["settings"] } }] };
  await page.goto(`${site.home}teachers.html`);
  await page.getByLabel("Choose the files").setInputFiles([asPage(locked), asFile("ada.json", handIn)]);
  expect(await marksOn(page, 1)).toEqual(["Ada Øster ✓ ✓ ✓ ✓ ✕ ✕ ✎ 5"]);
});

test("withheld feedback gives nothing away, and two tabs and two pupils lose nothing", async ({
  context,
  page,
  site,
}) => {
  const link = await linkTo(site, { ...assignment, feedback: "withheld", ownNumbers: false });
  await page.goto(link);
  await page.getByLabel("Your name").fill("Ada");
  await page.getByLabel("w₁", { exact: true }).fill("-0.1");
  await page.getByLabel("w₁", { exact: true }).press("Enter");
  await expect(page.getByRole("button", { name: "Question 1: answered" })).toBeVisible();
  await expect(button(page, "Check")).toHaveCount(0);

  const second = await context.newPage();
  await second.goto(link);
  await turnTo(second, 7);
  await second.getByLabel("Your answer").fill("From the second tab");
  await turnTo(page, 2);
  await page.getByLabel("E", { exact: true }).fill("3");
  await page.reload();
  await expect(page.locator(".handing-in")).toContainText("Answered: 3 of 7");

  await page.getByText("Carry on with earlier work").click();
  await button(page, "I am someone else").click();
  await expect(page.locator(".handing-in")).toContainText("Answered: 0 of 7");
  await button(page, "Hand in").click();
  await expect(page.getByLabel("Your name")).toBeFocused();
  await button(page, "Carry on as Ada").click();
  await expect(page.getByLabel("E", { exact: true })).toHaveValue("3");
});

test("where the browser stores nothing, the page says so and offers the file", async ({ page, site }) => {
  await page.addInitScript(
    () =>
      (IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      }),
  );
  await page.goto(await linkTo(site, assignment));
  await page.getByLabel("Your name").fill("Ada");
  await expect(page.getByRole("alert")).toContainText("cannot keep your answers");
  const file = await downloaded(page, () => button(page, "Save my answers as a file").click());
  expect(JSON.parse(readFileSync(file, "utf8")).name).toBe("Ada");
});

for (const lang of ["en", "da", "ru"]) {
  test(`every kind of question fits 320 px and meets WCAG in ${lang}`, async ({ page, site }) => {
    await page.setViewportSize({ width: 320, height: 640 });
    await page.emulateMedia({ colorScheme: lang === "da" ? "dark" : "light" });
    await page.goto(await linkTo(site, { ...assignment, lang }));
    await page.locator(".name input").fill("Ada");
    for (const step of await page.locator(".pages button").all()) {
      await step.click();
      await expect(page.locator(".task")).not.toContainText(/Loading|Indlæser|Загрузка/);
      expect([
        await page.evaluate(() => document.documentElement.scrollWidth),
        await violations(page),
      ]).toEqual([320, []]);
    }
  });
}

test("a corrected name keeps its numbers, and a file under the old name opens as it was", async ({
  page,
  site,
}) => {
  await page.goto(await linkTo(site, assignment));
  await page.getByLabel("Open a file of answers").setInputFiles(asFile("ada.json", handIn));
  await button(page, "Correct the name").click();
  const points = await pointsOn(page);
  await page.getByLabel("Your name").fill("Bo");
  await expect(page.getByRole("button", { name: "Question 1: right" })).toBeVisible();
  expect(await pointsOn(page)).toEqual(points);
  await page.getByLabel("w₁", { exact: true }).fill("half");
  await expect(page.getByRole("alert")).toContainText("Type a number");
  await page.getByLabel("Open a file of answers").setInputFiles(asFile("ada.json", handIn));
  await expect(page.getByLabel("w₁", { exact: true })).toHaveValue(handIn.answers.weight.value);
  await expect(page.locator(".handing-in")).toContainText("Carry on as Bo");
});

test("after a corrected name, the next pupil can again say that they are someone else", async ({
  page,
  site,
}) => {
  await page.goto(await linkTo(site, assignment));
  await page.getByLabel("Open a file of answers").setInputFiles(asFile("ada.json", handIn));
  for (const finish of [() => page.keyboard.press("Enter"), () => button(page, "Hand in").click()]) {
    await button(page, "Correct the name").press("Enter");
    await page.getByLabel("Your name").pressSequentially("o");
    await finish();
    await expect(button(page, "I am someone else")).toBeVisible();
  }
});

test("a key that is corrected in one of two tabs stays corrected, also when the old file is dropped", async ({
  context,
  page,
  site,
}) => {
  const tabs = [page, await context.newPage()];
  for (const tab of tabs) {
    await tab.goto(`${site.home}teachers.html`);
    await tab.getByLabel("Open an assignment’s file").setInputFiles(asPage(assignment));
    await expect(tab.getByLabel("Title")).toHaveValue("Week 3");
  }
  await tabs[1].getByLabel("Option 1: right").check();
  await expect(page.getByLabel("Option 1: right")).toBeChecked();
  await page.getByLabel("Instructions").fill("2*3*4 = $2*12$");
  await expect(page.locator(".write > .prose")).toContainText("2*3*4 =");
  await button(page, "+ A goal").click();
  await expect(page.locator("[data-question]")).toHaveCount(9);
  for (let i = 0; i < 2; i++)
    await button(page.locator("[data-question]").last(), "Remove condition 2").click();
  await expect(page.locator("[data-question]").last()).toContainText("meets this goal as it is");
  await button(page.locator("[data-question]").last(), "Remove the question").click();
  await page.reload();
  await page.getByLabel("Choose the files").setInputFiles([asPage(assignment), asFile("ada.json", handIn)]);
  expect(await marksOn(page, 1)).toEqual(["Ada Øster ✓ ✓ ✓ ✓ ✓ ✓ ✎ 7"]);
  await expect(page.locator(".remarks")).toContainText("earlier revision of the assignment");
});

test("a teacher who tries an assignment sees the whole question", async ({ page, site }) => {
  await page.goto(`${site.home}teachers.html`);
  await button(page, "Try it").first().click();
  const preview = page.getByRole("dialog");
  await preview.getByLabel("Your name").fill("Ada Øster");
  await preview.getByLabel("Your name").blur();
  await preview.locator("canvas.data").scrollIntoViewIfNeeded();
  await expect(preview.locator("canvas.data")).toBeInViewport({ ratio: 0.9 });
});
