// Nothing personal goes out unseen, and a survey's plot shows its rows to their owner.
import { readFileSync } from "node:fs";
import {
  button,
  downloaded,
  expect,
  experimentOf,
  hostPage,
  importFile,
  openPanel,
  openShare,
  ready,
  test,
} from "./support/lab";

const survey = [
  "Name,Sex,Job,Hours,Sleep,Passed",
  ...Array.from({ length: 50 }, (_, i) =>
    [
      `Pupil ${i}`,
      ["girl", "boy"][i % 2],
      i % 3 ? 1 : 0,
      i % 5,
      6 + (i % 4),
      i % 7 > 2 ? "yes" : "no",
    ].join(),
  ),
].join("\n");
const COLUMNS = ["Sex (girl, boy)", "Job", "Hours", "Sleep", "Passed (yes, no)"];
const listed = (within) => within.locator(".contents li");

test("every way out lists its columns and labels, and no name goes with it", async ({ page, lab }) => {
  await importFile(lab, survey);
  await openPanel(lab, "Numbers", "Export");
  await expect(listed(lab)).toHaveText(COLUMNS);
  await openPanel(lab, "Set up", "Data");
  await expect(lab.locator(".contents")).toContainText("each row’s name");
  await openShare(lab);
  await expect(listed(lab)).toHaveText(COLUMNS);
  const file = readFileSync(await downloaded(page, () => button(lab, "Save as JSON").click()), "utf8");
  expect(file).toContain("Sleep");
  expect(file).not.toContain("Pupil");
});

test("test rows go out only while the figure uses them, and can be removed", async ({ page, lab }) => {
  await importFile(lab, survey);
  const shared = async () => {
    await openShare(lab);
    return JSON.parse(readFileSync(await downloaded(page, () => button(lab, "Save as JSON").click()), "utf8"))
      .data;
  };
  const testOn = async (method) => {
    await openPanel(lab, "Numbers", "Evaluate");
    await lab.getByLabel("Test on").selectOption(method);
  };
  await testOn("A test file");
  await lab
    .getByLabel("Choose a test file")
    .setInputFiles({ name: "t.csv", mimeType: "text/csv", buffer: Buffer.from(survey) });
  await expect(button(lab, "Remove the test points")).toBeVisible();
  expect((await shared()).test).toHaveLength(50);
  await expect(lab.locator(".contents")).toContainText("every test row (50)");
  await testOn("Cross-validation");
  expect((await shared()).test).toBeUndefined();
  await testOn("A test file");
  await button(lab, "Remove the test points").click();
  expect((await experimentOf(lab)).data.test).toBeUndefined();
});

test("a table that waits in one widget is not shown in its twin", async ({ page, site }) => {
  await page.goto(site.add(hostPage(site.home, `<neuron-lab preset="xor"></neuron-lab>`.repeat(2))));
  const [first, second] = [0, 1].map((index) => page.locator("neuron-lab").nth(index));
  await openPanel(await ready(first), "Set up", "Data");
  await first.getByLabel("Or paste cells").fill(survey);
  await first.getByLabel("Or paste cells").blur();
  await expect(button(first, "Use this data")).toBeVisible();
  await page.reload();
  await openPanel(await ready(second), "Set up", "Data");
  await openPanel(await ready(first), "Set up", "Data");
  await expect(button(first, "Use this data")).toBeVisible();
  await expect(second).not.toContainText("Pupil");
});

test("a survey is plotted on telling axes, with counts, names and chosen colours", async ({ page, site }) => {
  await page.goto(`${site.home}lab.html`);
  const lab = await ready(page.locator("neuron-lab"));
  await importFile(lab, survey);
  const { data, view } = await experimentOf(lab);
  expect(view.axes.map((axis) => data.names.features[axis])).toEqual(["Hours", "Sleep"]);
  await lab.getByLabel("Colour of yes").selectOption("Green");
  await lab.getByRole("application").first().press("n");
  // These three have 0 hours and 6 of sleep.
  await expect(lab.locator(".name-tag")).toHaveText("Pupil 0, Pupil 20, Pupil 40");
  await page.reload();
  await expect((await ready(lab)).locator(".name-tag")).toHaveText("Pupil 0, Pupil 20, Pupil 40");

  await button(lab, "Numbers").click();
  await lab.locator(".stage > button").click();
  const svg = readFileSync(
    await downloaded(page, () => lab.getByRole("button", { name: /SVG/ }).click()),
    "utf8",
  );
  expect(svg).toMatch(/#009e73/i);
  expect(svg).not.toMatch(/#1c62cc|Pupil/i);
});
