// A real table on the workbench, and what can be done with it afterwards.
import { readFileSync } from "node:fs";
import {
  button,
  downloaded,
  expect,
  expectClose,
  experimentOf,
  importFile,
  load,
  openPanel,
  ready,
  sevenPoints,
  state,
  test,
  type,
} from "./support/lab";

const SURVEY = `Name;Hours;Likes;Team;Grade;Passed
Ann;2;Agree;red;4;no
Bo;ca. 7;Disagree;blue;10;yes
Cy;999;Neutral;red;7;yes
Di;5;Agree;green;12;yes
Ed;dunno;Neutral;blue;2;no
Fi;3;Disagree;green;7;no
Gus;8;Agree;red;10;yes
Hal;1;Neutral;blue;4;no
`;

const dataOf = async (lab) => (await experimentOf(lab)).data;

async function choose(lab, buffer = Buffer.from(SURVEY)) {
  await openPanel(lab, "Set up", "Data");
  await lab.getByLabel("Choose a spreadsheet").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
}

test("every sample is guessed through the element", async ({ lab }) => {
  for (const [name, { target, features, rows }] of Object.entries(
    JSON.parse(readFileSync("tests/files/guesses/expected.json", "utf8")),
  )) {
    expect(await importFile(lab, readFileSync(`tests/files/guesses/${name}`)), name).toBeUndefined();
    const { names, points } = await dataOf(lab);
    expect([points.length, names.features], name).toEqual([rows, features ?? names.features]);
    expect(target ?? [names.target], name).toContain(names.target);
  }
});

test("odd cells are mended or left out, a code is declared, and answers are ordered", async ({ lab }) => {
  await choose(lab);
  await expect(lab).toContainText("It names the rows, and measures nothing.");
  await type(lab, "Row 3, Hours: “ca. 7”", "7");
  await lab.getByLabel("Leave out the rows that are not mended (1)").check();
  await button(lab, "Treat 999 as missing").click();
  await button(lab, "Change the column Likes").click();
  await lab.getByLabel("Read as", { exact: true }).selectOption("Ordered answers");
  await lab.getByRole("combobox", { name: "Agree", exact: true }).selectOption("1");
  await type(lab, "Name", "Dislike");
  await lab.getByLabel("Team (text").uncheck();
  await lab.getByRole("checkbox", { name: "Grade" }).uncheck();
  await expect(lab).toContainText("6 of 8 rows are used.");
  await button(lab, "Use this data").click();
  await expect
    .poll(() => dataOf(lab))
    .toMatchObject({
      names: { features: ["Hours", "Dislike"], target: "Passed" },
      points: [
        [2, 1, -1],
        [7, 2, 1],
        [5, 1, 1],
        [3, 2, -1],
        [8, 1, 1],
        [1, 3, -1],
      ],
      dropped: [4, 6],
    });
  expect(JSON.stringify(await experimentOf(lab))).not.toMatch(/Ann|dunno/);
});

test("the workbench stays after the import, keeps the model's settings, and follows Undo", async ({
  lab,
}) => {
  await importFile(lab, SURVEY, { features: ["Grade"] });
  await openPanel(lab, "Set up", "Model");
  await type(lab, "Learning rate η", "0.02");
  await openPanel(lab, "Set up", "Data");
  const grade = lab.getByRole("checkbox", { name: "Grade" });
  await grade.uncheck();
  await lab.getByLabel("Team (text").check();
  await button(lab, "Use these changes").click();
  await expect
    .poll(async () => (await dataOf(lab)).names.features)
    .toEqual(["Team = red", "Team = blue", "Team = green"]);
  expect((await experimentOf(lab)).models[0].learningRate).toBe(0.02);
  await button(lab, "Undo").click();
  expect((await dataOf(lab)).names.features).toEqual(["Grade"]);
  await expect(grade).toBeChecked();
});

test("a class is made from a threshold, on the rows that pass a filter", async ({ lab }) => {
  await choose(lab);
  await lab.getByRole("checkbox", { name: "Hours" }).uncheck();
  await lab.getByLabel("Column to predict").selectOption("Grade");
  await expect(lab.getByRole("checkbox", { name: "Hours" })).not.toBeChecked();
  await lab.getByLabel("It holds").selectOption("Two classes");
  await lab.getByLabel("The blue class is").selectOption("Large numbers");
  await type(lab, "Blue from this number up", "10");
  await lab.getByLabel("Keep only some rows").selectOption("Team");
  await lab.getByLabel("Condition").selectOption("≠");
  await expect(lab).toContainText("Filtered out: 3.");
  await button(lab, "Use this data").click();
  await expect
    .poll(async () => (await dataOf(lab)).points.map((point) => point.at(-1)))
    .toEqual([1, 1, -1, -1, -1]);
  expect((await dataOf(lab)).names.positive).toBe("≥ 10");
});

test("the encoding can be changed", async ({ lab }) => {
  await choose(lab, readFileSync("tests/files/short-russian-3.csv"));
  await lab.getByLabel("Encoding").selectOption("windows-1251");
  await expect(lab.getByLabel("Column to predict")).toHaveValue("Класс");
});

test("a table is typed from nothing, and outlasts a reload", async ({ page, lab }) => {
  await openPanel(lab, "Set up", "Data");
  await button(lab, "Type a table").click();
  await lab.getByLabel("Name of column 1").focus();
  for (const cell of "a b ok 1,5 2 yes 3 4 no 5 6 yes 7 8 no 9 1 no".split(" ")) {
    await page.keyboard.type(cell);
    await page.keyboard.press("Enter");
  }
  await page.reload();
  await load(lab, { ...sevenPoints, view: { panel: "data" } });
  await button(lab, "Type a table").click();
  await button(lab, "Check the table").click();
  await button(lab, "Use this data").click();
  await expect
    .poll(async () => (await dataOf(lab)).points)
    .toEqual([
      [1.5, 2, 1],
      [3, 4, -1],
      [5, 6, 1],
      [7, 8, -1],
      [9, 1, -1],
    ]);
});

test("the workbench and its draft outlast a reload, and a refusal leads to the odd cell", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}lab.html`);
  const lab = await ready(page.locator("neuron-lab"));
  await choose(lab);
  await button(lab, "Use this data").click();
  await expect(lab.getByLabel("Row 3, Hours")).toBeFocused();
  await type(lab, "Row 3, Hours: “ca. 7”", "7");
  await expect(lab).toContainText("is read as");
  await page.reload();
  await ready(lab);
  await openPanel(lab, "Set up", "Data");
  await lab.getByLabel("Leave out the rows that are not mended (1)").check();
  await button(lab, "Use this data").click();
  await expect.poll(async () => (await dataOf(lab)).points.length).toBe(7);
  await expect(lab).toContainText("Changed from the original");
  await page.reload();
  await ready(lab);
  await openPanel(lab, "Set up", "Data");
  await expect(lab.getByLabel("Name (text")).not.toBeChecked();
  await expect(lab).toContainText("7 of 8 rows are used.");
});

test("without its file, a table's own points go back on the workbench", async ({ page, lab }) => {
  await importFile(lab, SURVEY, { features: ["Team", "Grade"] });
  const before = await experimentOf(lab);
  await page.evaluate(() => sessionStorage.clear());
  await load(lab, { ...before, view: { panel: "data" } });
  await button(lab, "Change this table’s columns").click();
  await lab.getByLabel("Team (text").uncheck();
  await button(lab, "Use these changes").click();
  await expect
    .poll(async () => (await dataOf(lab)).points)
    .toEqual(before.data.points.map((point) => point.slice(3)));
});

test("a pasted list is predicted, and follows the model", async ({ lab }) => {
  const data = {
    task: "number",
    points: [
      [0, 0, 1],
      [1, 0, 3],
      [0, 1, 4],
      [1, 1, 6],
    ],
  };
  await load(lab, { version: 1, data, models: [{ kind: "linear" }], view: { panel: "predict" } });
  await lab.getByText("Many points at once").click();
  await lab.getByLabel("one point per line").fill("2 2\n0,5 10");
  const answers = lab.locator("details tbody td:nth-child(2)");
  await expect(answers).toHaveText(["11", "32"]);
  await lab.evaluate((own) => own.seek(0));
  await expect(answers).toHaveText(["0", "0"]);
  await lab.getByLabel("one point per line").fill("1 2 3");
  await expect(lab).toContainText("Each line needs these values: x1, x2.");
});

test("the slice goes through the picked or predicted point, and can be set", async ({ lab }) => {
  const points = [
    [1, 2, 0, 10, 1],
    [2, 1, 1, 20, -1],
    [3, 5, 1, 60, -1],
  ];
  const experiment = { version: 1, data: { points }, models: [{ kind: "adaline" }] };
  const slice = lab.locator(".slice summary");
  for (const [view, text] of [
    [{}, "x₃ = 1; x₄ = 30"],
    [{ point: 0 }, "x₃ = 0; x₄ = 10"],
    [{ point: 0, probe: [0, 0, 1, 7], panel: "predict" }, "x₃ = 1; x₄ = 7"],
  ]) {
    await load(lab, { ...experiment, view });
    await expect(slice).toContainText(text);
  }
  await slice.click();
  await type(lab.locator(".slice"), "x₄", "45");
  await expect(slice).toContainText("x₃ = 1; x₄ = 45");
});

test("the threshold moves the boundary, the matrix and both shares together", async ({ lab }) => {
  const data = {
    points: [
      [1, 0, -1],
      [2, 0, -1],
      [3, 0, 1],
      [4, 0, -1],
      [5, 0, 1],
    ],
  };
  const models = [{ kind: "sigmoid", startWeights: [-3.5, 1, 1], maxIterations: 0, scale: false }];
  await load(lab, {
    version: 1,
    data,
    models,
    evaluation: { method: "training" },
    view: { panel: "evaluation" },
  });
  await expect(lab.locator(".confusion td[class]")).toHaveText(["1", "1", "1", "2"]);
  // Five of the six pairs of a blue and a red point are in the right order.
  await expect(lab).toContainText("area 0.833");
  await lab.getByRole("slider", { name: "Threshold" }).fill("29");
  await expect(lab.locator(".confusion td[class]")).toHaveText(["2", "0", "1", "2"]);
  await expect(lab.locator(".shares dd")).toHaveText(["100%", "66.7%"]);
  const [result] = (await state(lab)).models;
  expectClose([result.misclassified, ...result.line], [1, -1, 3.5 + Math.log(0.3 / 0.7)], 1e-12);
  expect((await lab.evaluate((own) => own.evaluate())).classes.confusion).toEqual([
    [2, 0],
    [1, 2],
  ]);
  await button(lab, "Predict").click();
  await button(lab, "Move it back").click();
  await expect.poll(async () => (await state(lab)).models[0].misclassified).toBe(2);
});

test("cross-validation is repeated with a press", async ({ lab }) => {
  await importFile(lab, readFileSync("tests/reference/hard/noisy-table.csv"));
  await openPanel(lab, "Numbers", "Evaluate");
  await button(lab, "Repeat with 5 shuffles").click();
  await expect(lab.locator(".spread")).toContainText(/Accuracy over 5 shuffles: .* from .* to /);
});

test("the workbook has source rows, names, test outputs, the iteration and the evaluation", async ({
  page,
  lab,
}) => {
  await importFile(lab, SURVEY, { features: ["Hours"], leaveOutOdd: true });
  await lab.locator(".surface").press("n");
  await lab.locator(".surface").press("Delete");
  await lab.evaluate((own) => own.seek(3));
  const saved = async () => {
    await openPanel(lab, "Set up", "Data");
    return readFileSync(await downloaded(page, () => button(lab, "Save the results for Excel").click()));
  };
  const workbook = await saved();
  const experiment = await experimentOf(lab);
  await load(lab, {
    ...experiment,
    data: {
      ...experiment.data,
      test: [
        [0, -1],
        [2000, 1],
      ],
    },
    view: {},
  });
  const withTest = await saved();

  await importFile(lab, workbook, {
    sheet: "Predictions",
    features: ["Row in the file"],
    target: "Name",
    task: "classes",
  });
  expect((await dataOf(lab)).points.map(([row]) => row)).toEqual([4, 5, 7, 8, 9]);
  expect((await dataOf(lab)).names.classes).toEqual(["Cy", "Di", "Fi", "Gus", "Hal"]);
  await importFile(lab, withTest, { sheet: "Test", features: ["Hours"], target: "Predicted" });
  expect((await dataOf(lab)).points).toEqual([
    [0, -1],
    [2000, 1],
  ]);
  const sheets = await importFile(lab, workbook, { sheet: "none" });
  expect(sheets).toContain("Training history, About, Evaluate");
  await importFile(lab, workbook, { sheet: "About", headerRow: 1, target: "ADALINE", features: ["Model"] });
  expect((await dataOf(lab)).points[0].at(-1)).toBe(3);
});

test("advice for a stuck run is followed with a press", async ({ lab }) => {
  await load(lab, {
    ...sevenPoints,
    models: [{ ...sevenPoints.models[0], kind: "sigmoid", startWeights: 10 }],
  });
  await expect(lab).toContainText("It gets further from the usual start weights.");
  await button(lab, "Make that change").click();
  await expect.poll(async () => (await state(lab)).models[0].misclassified).toBe(0);
  await expect(lab).not.toContainText("plateau");
});

test("a typed number of iterations is run exactly, whatever tolerance the lesson had", async ({ lab }) => {
  await load(lab, { ...sevenPoints, view: { panel: "settings" } });
  const before = (await state(lab)).models[0].iterations;
  for (const count of [10_000, 50_000]) {
    await type(lab, "Iteration limit", String(count));
    await expect.poll(async () => (await state(lab)).models[0].iterations).toBe(count);
  }
  await type(lab, "Iteration limit", "");
  await expect.poll(async () => (await state(lab)).models[0].iterations).toBe(before);
});

test("a chosen penalty is an ordinary setting, and stays when the iterations are typed", async ({ lab }) => {
  await load(lab, { ...sevenPoints, models: [{ kind: "network" }], view: { panel: "settings" } });
  await importFile(lab, readFileSync("tests/reference/hard/noisy-table.csv"));
  const { l2 } = (await state(lab)).models[0];
  expect(l2).toBeGreaterThan(0);
  await expect(lab.getByLabel("L2 penalty")).toHaveAttribute("placeholder", String(l2));
  await type(lab, "Iteration limit", "300");
  await expect
    .poll(async () => (await experimentOf(lab)).models[0])
    .toEqual({ kind: "network", maxIterations: 300, l2 });
});
