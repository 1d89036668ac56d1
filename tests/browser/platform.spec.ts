// A platform's record is the truth, also in a browser that pupils share.
import { readFileSync } from "node:fs";
import { packageOf, saved, turnTo, unzipped } from "./support/homework";
import {
  button,
  downloaded,
  expect,
  experimentOf,
  inWholeLab,
  ready,
  seeded,
  test,
  type,
} from "./support/lab";
import { STRICT, launch, pupil, responseTo } from "./support/platform";
import { pack } from "../../www/share/link";

const assignment = { ...saved("v1.assignment.json"), ownNumbers: false };
const SCORE = "cmi.core.score.raw";
const random = seeded(3);
const letter = () => String.fromCharCode(0x430 + Math.floor(32 * random()));
const essay = `${"x".repeat(254)}😀${Array.from({ length: 5000 }, letter).join("")}`;
const pageOf = async (page, site) => (await packageOf(page, site, assignment))["index.html"];

test("a sheet belongs to one pupil and one attempt, and typing makes one commit", async ({ page, site }) => {
  const html = await pageOf(page, site);
  const ada = await launch(page, site, html, pupil("Øster, Ada"));
  await ada.frame.getByLabel("w₁", { exact: true }).fill("-1/10");
  await turnTo(ada.frame, 7);
  await ada.frame.getByLabel("Your answer").pressSequentially("The steps grow longer and longer.");
  await expect.poll(() => ada.value(SCORE)).toBe("14");
  expect(await page.evaluate(() => commits)).toBeLessThanOrEqual(2);
  await ada.frame.getByLabel("Your answer").fill("Just before leaving");
  const record = await ada.leave();

  for (const name of ["Berg, Bo", "Øster, Ada"]) {
    const fresh = await launch(page, site, html, pupil(name));
    await expect(fresh.frame.locator(".task h2")).toContainText("Question 1 ");
    await expect(fresh.frame.locator(".handing-in")).toContainText("Answered: 0 of 7");
    expect((await fresh.leave())[SCORE]).toBeUndefined();
  }
  const again = await launch(page, site, html, record);
  await expect(again.frame.getByLabel("Your answer")).toHaveValue("Just before leaving");
});

test("the report follows an edit after handing in, and review mode writes nothing", async ({
  page,
  site,
}) => {
  const html = await pageOf(page, site);
  const { frame, value, leave } = await launch(page, site, html, pupil("Øster, Ada"));
  await turnTo(frame, 6);
  await frame.getByLabel("The loss").check();
  await button(frame, "Hand in").click();
  await expect(frame.locator(".handing-in")).toContainText("Handed in.");
  const reported = () =>
    Promise.all([SCORE, "cmi.interactions.5.result", "cmi.interactions.5.student_response"].map(value));
  expect([await reported(), await value("cmi.interactions.0.result")]).toEqual([
    ["0", "wrong", "The loss"],
    "neutral",
  ]);
  await frame.getByLabel("The learning rate").check();
  await expect.poll(reported).toEqual(["14", "correct", "The learning rate"]);

  const review = await launch(page, site, html, { ...(await leave()), "cmi.core.lesson_mode": "review" });
  await expect(review.frame.getByLabel("The learning rate")).toBeChecked();
  await expect(review.frame.getByLabel("The loss")).toBeDisabled();
  await turnTo(review.frame, 5);
  await type(await ready(review.frame.locator("neuron-lab")), "Learning rate η", "2");
  await expect(review.frame.getByRole("button", { name: "Question 5: not answered" })).toBeVisible();
  await review.leave();
  expect(await page.evaluate(() => [writes, commits])).toEqual([0, 0]);
});

for (const [kind, limits, isWhole] of [
  ["a roomy", { kept: 64_000, response: 64_000 }, true],
  ["a strict", STRICT, false],
]) {
  test(`a long text reaches ${kind} platform whole, and its score does too`, async ({ page, site }) => {
    const html = await pageOf(page, site);
    const { frame, value, leave } = await launch(page, site, html, pupil("Ким, Борис"), limits);
    await turnTo(frame, 7);
    await frame.getByLabel("Your answer").fill(essay);
    await turnTo(frame, 1);
    await frame.getByLabel("w₁", { exact: true }).fill("-0.1");
    await expect.poll(() => value(SCORE)).toBe("14");
    await expect(frame.getByText("could not keep all")).toHaveCount(isWhole ? 0 : 1);
    if (isWhole) await button(frame, "Hand in").click();
    else {
      const file = await downloaded(page, () => button(frame, "Hand in").click());
      expect(JSON.parse(readFileSync(file, "utf8")).answers.why.value).toBe(essay);
    }
    await expect(frame.locator(".handing-in")).toContainText(
      isWhole ? "Handed in." : "could not take everything",
    );
    const record = await leave();
    expect(responseTo(record, 7)).toBe(essay);
    const again = await launch(page, site, html, { ...record, "cmi.core.lesson_location": "6" }, limits);
    await expect(again.frame.getByLabel("Your answer")).toHaveValue(essay);
    await again.frame.getByLabel("Your answer").fill("new ".repeat(80));
    await expect.poll(() => again.value("cmi.interactions.6.student_response")).toContain("new");
    expect(responseTo(await again.leave(), 7)).toBe("new ".repeat(80));
  });
}

test("a pupil is told beforehand where the platform has no place for texts", async ({ page, site }) => {
  const { frame } = await launch(page, site, await pageOf(page, site), pupil("Berg, Bo"), { kept: 4096 });
  await turnTo(frame, 7);
  await frame.getByLabel("Your answer").fill("Because.");
  await expect(frame.getByRole("alert")).toContainText("could not keep all");
});

test("what version 1 left on a platform is resumed", async ({ page, site }) => {
  const work = { ...saved("v1.hand-in.json"), id: "platform-1" };
  const record = {
    ...pupil("Øster, Ada"),
    "cmi.suspend_data": await pack(work),
    "cmi.core.lesson_location": "5",
  };
  const { frame } = await launch(page, site, await pageOf(page, site), record);
  await expect(frame.getByLabel("The loss")).toBeChecked();
  await expect(frame.locator(".handing-in")).toContainText("Answered: 7 of 7");

  const course = unzipped("dist/neuron-lab-scorm.zip")["index.html"];
  const ticked = await launch(page, site, course, {
    ...pupil("Øster, Ada"),
    "cmi.suspend_data": "solved+diverge=true",
    "cmi.core.lesson_location": "#/en/index/descent",
  });
  await expect(ticked.frame.locator("[data-challenge=diverge]")).toContainText("Solved");
});

test("the course's figures and ticks stay with their pupil, who cannot reach the answers", async ({
  page,
  site,
}) => {
  const course = unzipped("dist/neuron-lab-scorm.zip")["index.html"];
  expect(course).not.toMatch(/\/teachers"|id="assignments"/);
  const rateOn = async ({ frame }) =>
    (await experimentOf(await ready(frame.locator("#figure-rate")))).models[0].learningRate;
  const atLesson = (name) => ({ ...pupil(name), "cmi.core.lesson_location": "#/en/descent" });
  const ada = await launch(page, site, course, atLesson("Øster, Ada"));
  await ada.frame.locator("#descent .predict button").last().click();
  await inWholeLab(ada.frame.locator("#figure-rate"), (own) => type(own, "Learning rate η", "1"));
  await expect(ada.frame.locator("[data-challenge=diverge]")).toContainText("Solved");
  const record = await ada.leave();
  expect(Number(record[SCORE])).toBeGreaterThan(0);

  const bo = await launch(page, site, course, atLesson("Berg, Bo"));
  expect(await rateOn(bo)).toBe(0.1);
  expect((await bo.leave())[SCORE]).toBeUndefined();
  expect(await rateOn(await launch(page, site, course, record))).toBe(1);
});
