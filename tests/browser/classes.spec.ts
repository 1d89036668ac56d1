// Corrections, returning pupils and the course's own assignments, from the teachers' page to the marks.
import { readFileSync, readdirSync } from "node:fs";
import { asFile, asPage, check, linkTo, marksOn, saved, turnTo } from "./support/homework";
import { button, downloaded, expect, test } from "./support/lab";

const assignment = saved("v1.assignment.json");
const handIn = saved("v1.hand-in.json");
const drop = (page, files) => page.getByLabel("Choose the files").setInputFiles(files);
const fromCourse = (id) => JSON.parse(readFileSync(`dist/assignments/${id}.json`, "utf8"));

test("a correction to a ready-made assignment reaches the marks, on this computer and on another", async ({
  browser,
  page,
  site,
}) => {
  await page.goto(`${site.home}embed.html#course=ready-far-da`);
  await page.locator(".name input").fill("Ada");
  await expect(page.locator("html")).toHaveAttribute("lang", "da");
  await page.locator(".pages button").nth(2).click();
  await page.getByRole("radio").last().check();
  const file = await downloaded(page, () => page.locator(".handing-in button").first().click());

  await page.goto(`${site.home}teachers.html`);
  await drop(page, file);
  expect(await marksOn(page, 1)).toEqual(["Ada – – ✕ – – 0"]);
  const original = fromCourse("ready-far-da");
  await page.getByLabel("Open an assignment’s file").setInputFiles(asPage(original));
  await page.getByLabel("Option 3: right").check();
  await button(page, "Remove option 1").click();
  await button(page.getByRole("dialog"), "Hand out").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const zip = await downloaded(page, () => button(page, "Save the SCORM package").click());
  await button(page, "Close").click();
  await expect(page.locator(".marks tbody tr")).toHaveText(/Ada\s*–\s*–\s*✓/);

  for (const bring of [
    (other) => drop(other, zip),
    (other) =>
      other
        .getByLabel("paste the assignment’s link")
        .fill(link)
        .then(() => other.keyboard.press("Enter")),
  ]) {
    const other = await (await browser.newContext()).newPage();
    await other.goto(`${site.home}teachers.html`);
    await drop(other, asPage(original));
    await drop(other, file);
    await bring(other);
    await expect(other.locator(".remarks")).toContainText("now the one that marks");
    await drop(other, asPage(original));
    await expect(other.locator(".remarks")).toContainText("earlier revision");
    expect(await marksOn(other, 1)).toEqual(["Ada – – ✓ – – 1"]);
    await other.context().close();
  }
});

test("a returning pupil gets their sheet back, and is asked about an ambiguous number", async ({
  page,
  site,
}) => {
  await page.goto(await linkTo(site, assignment));
  await page.getByLabel("Your name").fill("Ada Øster");
  const weight = page.getByLabel("w₁", { exact: true });
  await weight.fill("-13/100");
  await button(page, "I am someone else").click();
  await page.getByLabel("Your name").fill("øster, ada");
  await button(page.locator(".worksheet > .notice"), "Carry on as Ada Øster").click();
  await expect(await check(page)).toContainText("Right.");
  await page.reload();
  await expect(page.getByText("already has answers")).toHaveCount(0);

  await weight.fill("12,300");
  await button(page, "Hand in").click();
  await expect(page.locator(".handing-in")).toContainText("Not handed in yet");
  await button(page.getByRole("alert"), "12300").click();
  await expect(weight).toHaveValue("12300");
});

test("two devices make one row, which can be parted and joined, and remarks last", async ({ page, site }) => {
  const { weight, why, ...rest } = handIn.answers;
  const phone = { ...handIn, id: "phone", answers: { weight, why } };
  const laptop = { ...handIn, savedAt: handIn.savedAt + 1, answers: rest };
  const bo = { ...handIn, id: "bo", name: "Bo", answers: { why } };
  const deep = JSON.stringify(handIn).replace("{", `{"deep":${"[".repeat(9000)}${"]".repeat(9000)},`);
  await page.goto(`${site.home}teachers.html`);
  await drop(page, [
    asPage(assignment),
    asFile("deep.json", deep),
    ...Object.entries({ phone, laptop, bo }).map(([name, work]) => asFile(`${name}.json`, work)),
  ]);
  await marksOn(page, 2);
  await page.getByRole("button", { name: "Ada Øster, Question 7" }).click();
  await button(page.getByRole("group", { name: "Give points" }), "2").dblclick();
  await page.reload();
  const whole = ["Ada Øster ✓ ✓ ✓ ✓ ✓ ✕ 2 8", "Bo – – – – – – ✎ 0"];
  expect(await marksOn(page, 2)).toEqual(whole);
  await expect(page.locator(".remarks li")).toHaveText([/deep.json.*damaged/, /laptop.json.*Joined/]);

  await button(page, "Ada Øster").click();
  await button(page, "These are different pupils").click();
  await marksOn(page, 3);
  await page.reload();
  expect(await marksOn(page, 3)).toContain("Ada Øster ✓ – – – – – 2 3");
  await button(page, "Ada Øster").first().click();
  await page.getByLabel("Join with another row").selectOption("Ada Øster");
  expect(await marksOn(page, 2)).toEqual(whole);

  await button(page, "Delete the assignment").click();
  await expect(page.locator(".marks")).toHaveCount(0);
});

test("the hint on formulas is whole, and a figure that is too large gets a small one for its numbers", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}teachers.html`);
  await button(page, "Write your own").click();
  const editor = page.getByRole("dialog");
  await expect(editor).toContainText("\\frac{a}{b}");
  await editor.getByLabel("Title").fill("Moons");
  await editor.getByLabel("Add a figure").selectOption({ index: 4 });
  for (const type of ["A number", "A step by hand", "A goal"]) await button(editor, `+ ${type}`).click();
  await expect(editor.locator("[data-question]")).toHaveCount(3);
  const step = editor.locator("[data-question]").nth(1);
  await step.getByLabel("Figure", { exact: true }).selectOption("Figure 1");
  await expect(step).toContainText("cannot be worked by hand");
  await button(step, "Ask about a figure that can be worked by hand").click();
  await expect(step).toContainText("only the figure’s points");
  await editor.getByLabel("Instructions").fill(Array.from({ length: 900 }, (_, i) => i ** 2).join(" "));
  await button(editor, "Hand out").click();
  await expect(button(editor, "Save the file")).toBeVisible();
  await expect(editor).toContainText("mail may break");
});

for (const file of readdirSync("dist/assignments").filter((name) => name.endsWith("-en.json"))) {
  test(`${file} tells nothing before it is handed in, with feedback withheld`, async ({ page, site }) => {
    const own = { ...fromCourse(file.replace(".json", "")), feedback: "withheld" };
    const words = (text) => text.match(/[A-Za-z ]{20,}/g) ?? [];
    const pagesAfter = own.questions.slice(own.questions.findIndex(({ type }) => type === "choice"));
    const elsewhere = JSON.stringify(
      own.questions
        .filter((each) => each.type !== "read" || !pagesAfter.includes(each))
        .map(({ text, options }) => [text, options]),
    );
    const telling = pagesAfter.flatMap(({ type, text, explanation = "" }) =>
      words(type === "read" ? text : explanation),
    );
    await page.goto(await linkTo(site, own));
    await page.getByLabel("Your name").fill("Ada");
    for (const [index, question] of own.questions.entries()) {
      await page.locator(".pages button").nth(index).click();
      if (question.type === "choice") await page.getByRole("radio").first().check();
      await expect(page.locator(".task")).not.toContainText("Loading");
      if (question.follows) await expect(page.locator(".task neuron-lab")).toHaveCount(0);
      if ("model" in question)
        await expect(page.locator(".task :is(.chip, .equation, [type=range])")).toHaveCount(0);
      const shown = await page.locator(".worksheet").textContent();
      expect(telling.filter((text) => shown.includes(text) && !elsewhere.includes(text))).toEqual([]);
      expect(shown).not.toMatch(/Right\.|Not yet\.|Check/);
    }
    if (!own.questions.some(({ follows }) => follows)) return;
    await downloaded(page, () => button(page, "Hand in").click());
    await expect(page.locator(".task .prose").first()).toBeVisible();
    await turnTo(page, 1);
    await expect(page.getByRole("radio").last()).toBeDisabled();
  });
}

for (const [folder, lessonChoice, saveFile, close, handOut] of [
  ["", "Assign a lesson as it is", "Save the file", "Close", "Hand out"],
  ["ru/", "Задать урок как есть", "Сохранить файл", "Закрыть", "Раздать"],
]) {
  test(`every lesson and ready-made assignment in ${folder || "en/"} can be handed out`, async ({
    page,
    site,
  }) => {
    await page.goto(`${site.home}${folder}teachers.html`);
    for (let index = 1; index <= 20; index++) {
      if (index <= 17) await page.getByLabel(lessonChoice).selectOption({ index });
      else
        await button(page, handOut)
          .nth(index - 18)
          .click();
      await expect(button(page, saveFile)).toBeVisible();
      await expect(page.locator(".qr")).toBeVisible();
      expect((await page.locator(".copy textarea").inputValue()).length).toBeLessThan(100);
      await button(page, close).click();
    }
  });
}

test("300 files are marked, and the odd ones among them are named", async ({ page, site }) => {
  test.slow();
  const from = (name, changes = {}) => ({ ...handIn, id: `id-${name.replace(/\W/g, "")}`, name, ...changes });
  const withGoal = (experiment) => ({
    answers: {
      ...handIn.answers,
      goal: { ...handIn.answers.goal, experiment: { version: 1, ...experiment } },
    },
  });
  const forHours = {
    data: { generate: { pattern: "spiral", size: 20_000 } },
    models: [{ kind: "network", hidden: [64, 64, 64, 64, 64, 64], maxIterations: 1_000_000, tolerance: 0 }],
  };
  await page.goto(`${site.home}teachers.html`);
  await page.getByLabel("Choose the files").setInputFiles([
    asPage(assignment),
    ...Array.from({ length: 296 }, (_, i) => asFile(`${i}.json`, from(`Pupil ${i}`))),
    asFile("0 (1).json", from("Pupil 0")),
    asFile("early.json", from("pupil  1", { savedAt: 1, id: "id-Pupil1" })),
    asFile("cut.json", JSON.stringify(handIn).slice(0, 200)),
    asFile("new.json", { ...handIn, version: 3 }),
    asFile("other.json", from("Other", { assignment: { id: "other", title: "Week 9", edition: "" } })),
    asFile("hours.json", from("A slow one", withGoal(forHours))),
    asFile("broken.json", from("B broken", withGoal({ models: [{ kind: "oracle" }] }))),
    asFile("boast.json", {
      ...from("C boasts"),
      score: 99,
      answers: { weight: { value: "7", attempts: [], changedAt: 1, status: "right", points: 9 } },
    }),
    asFile("ada.json", handIn),
  ]);
  const rows = await marksOn(page, 300);
  expect(rows.slice(0, 4).map((row) => row.split(" ").slice(-8, -1)[4])).toEqual(["?", "✓", "?", "–"]);
  expect(rows[3]).toBe("C boasts ✕ – – – – – – 0");
  expect(rows.filter((row) => row.startsWith("Pupil") && row.split(" ")[6] === "✓")).toHaveLength(296);
  await button(page, "Pupil 1").click();
  await expect(page.locator(".answer li")).toHaveText([/^1.json/, /^early.json/]);
  await expect(page.locator(".remarks li")).toHaveText([
    /cut.json.*damaged/,
    /new.json.*newer/,
    /other.json.*Week 9/,
  ]);
});
