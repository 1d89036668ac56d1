import { readFileSync } from "node:fs";
import { presets } from "./support/presets";
import {
  button,
  downloaded,
  expect,
  expectClose,
  experimentOf,
  importFile,
  load,
  locator,
  openPanel,
  sevenPoints,
  state,
  test,
  type,
} from "./support/lab";

const expected = JSON.parse(readFileSync("tests/files/expected.json", "utf8"));

async function openData(lab) {
  await button(lab, "Set up").click();
  await button(lab, "Data").click();
}

test("every sample file reads as expected, and a refused one changes nothing", async ({ lab }) => {
  const refusals = {
    "word-in-number-column.csv": /Row 8.*Alder.*tolv/,
    "one-class.csv": /Køber.*only one class/,
  };
  for (const [name, { options, points, dropped, refused }] of Object.entries(expected)) {
    const before = await experimentOf(lab);
    const message = await importFile(lab, readFileSync(`tests/files/${name}`), options);
    if (refused)
      expect([message, await experimentOf(lab)]).toEqual([expect.stringMatching(refusals[name]), before]);
    else
      expect([message, (await experimentOf(lab)).data.points, (await state(lab)).dropped]).toEqual([
        undefined,
        points,
        dropped,
      ]);
  }
});

test("imported data trains with default settings, in its own units", async ({ lab }) => {
  await importFile(lab, "Mass;Big\n1000;no\n2000;no\n3000;yes\n4000;yes\n;yes");
  expect((await experimentOf(lab)).models).toEqual(["adaline", "sigmoid"].map((kind) => ({ kind })));
  // Least squares by hand: the slope is 4000 / 5,000,000, through (2500, 0).
  expectClose((await state(lab)).models[0].weights, [-2, 0.0008], 1e-6);
  await expect(lab.locator(".equation")).toContainText("0.0008·Mass");
  await expect(lab).toContainText("1 row was left out because a value is missing: row 6.");
});

test("the file picker previews a workbook, and the choices can be changed", async ({ page, lab }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await openData(lab);
  expect(fetched.join()).not.toContain("sheets");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    lab.getByText("Choose a spreadsheet").click(),
  ]);
  await chooser.setFiles("tests/files/target-first-two-sheets.xlsx");
  await expect(lab.getByLabel("Column to predict")).toHaveValue("Køber");
  await lab.getByLabel("Blue class").selectOption("Nej");
  expect((await experimentOf(lab)).data.points).toEqual(sevenPoints.data.points);
  await button(lab, "Use this data").click();
  const flipped = expected["clean.csv"].points.map(([a, b, sign]) => [a, b, -sign]);
  await expect.poll(async () => (await experimentOf(lab)).data.points).toEqual(flipped);
  await button(lab, "Undo").click();
  expect((await experimentOf(lab)).data.points).toEqual(sevenPoints.data.points);
});

test("pasted cells are read, and an ambiguous number is asked about", async ({ page, context, lab }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openData(lab);
  await page.evaluate(() =>
    navigator.clipboard.writeText("a\tb\tok\n1,250\t1\tyes\n2,500\t3\tno\n3,750\t2\tno\n"),
  );
  await lab.getByLabel("Or paste cells").press("Control+v");
  await button(lab, "Use this data").click();
  await expect(lab).toContainText("“1,250” can be read in two ways");
  await button(lab, "Decimal comma (1,5)").click();
  await expect
    .poll(async () => (await experimentOf(lab)).data.points)
    .toEqual([
      [1.25, 1, 1],
      [2.5, 3, -1],
      [3.75, 2, -1],
    ]);
});

test("a file dropped on the plot opens the preview", async ({ page, lab }) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], "clean.csv"));
      return dropped;
    },
    readFileSync("tests/files/clean.csv", "utf8"),
  );
  await lab.locator("canvas.data").dispatchEvent("drop", { dataTransfer });
  await expect(lab).toContainText("6 rows were found");
});

test("files past the limits are refused, saying which", async ({ lab }) => {
  const refuse = (own, [text, times]) =>
    own.importFile(new File([text.repeat(times)], "big.csv")).catch((error) => error.message);
  expect(await lab.evaluate(refuse, ["x", 27e6])).toContain("25 MB");
  expect(await lab.evaluate(refuse, ["1,2,1\n3,4,0\n", 60_000])).toContain("100,000");
  expect(await lab.evaluate(refuse, [`${"1,".repeat(1100)}0\n`, 3])).toContain("1,100");
});

test("the table is editable", async ({ lab }) => {
  await button(lab, "Numbers").click();
  await button(lab, "Edit the points").click();
  await type(lab, "Point 2, x₂", "−1,5");
  await button(lab, "Add a point").click();
  const { points } = (await experimentOf(lab)).data;
  expect([points[1], points.length]).toEqual([[-0.3, -1.5, 1], 8]);
});

test("the penguins are cross-validated beside their baseline", async ({ lab }) => {
  await load(lab, { ...presets.penguins, view: { panel: "evaluation" } });
  // 151 of the 342 penguins are Adélie.
  await expect(lab.locator(".tiles dd")).toHaveText([/^9[89]/, "55.8%", /^9[89]/]);
  const counts = (await lab.locator(".confusion td[class]").allTextContents()).map(Number);
  expect([counts[0] + counts[1], counts[2] + counts[3]]).toEqual([151, 191]);
  await expect(lab).toContainText("Body mass (g) = 4202");
  await expect(lab.locator("canvas.strip")).toBeVisible();
});

test("a test file is read into the training data's columns", async ({ lab }) => {
  await load(lab, { ...sevenPoints, evaluation: { method: "test" }, view: { panel: "evaluation" } });
  await importFile(lab, "a,ok\n1,no\n2,no\n8,yes\n9,yes");
  await lab.getByLabel("Test on").selectOption("A test file");
  await lab.getByLabel("Choose a test file").setInputFiles({
    name: "test.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("ok,a\nno,0\nno,7\nyes,10\nyes,6"),
  });
  await expect(lab.locator(".confusion td[class]")).toHaveText(["2", "0", "1", "1"]);
});

test("a test file's ambiguous numbers are asked about", async ({ lab }) => {
  await importFile(lab, "a,ok\n1,no\n2,no\n8,yes\n9,yes");
  await openPanel(lab, "Numbers", "Evaluate");
  await lab.getByLabel("Test on").selectOption("A test file");
  const buffer = Buffer.from("a\tok\n1,250\tno\n8,500\tyes");
  await lab
    .getByLabel("Choose a test file")
    .setInputFiles({ name: "test.tsv", mimeType: "text/plain", buffer });
  await button(lab, "Decimal comma (1,5)").click();
  await expect
    .poll(async () => (await experimentOf(lab)).data.test)
    .toEqual([
      [1.25, -1],
      [8.5, 1],
    ]);
  await expect(lab).not.toContainText("two ways");
});

test("a number column stays a number in Predict, whatever it is called", async ({ lab }) => {
  await importFile(lab, "Motivation (1 = low; 5 = high)\tPassed\n1\tno\n2\tno\n4\tyes\n5\tyes");
  await openPanel(lab, "Numbers", "Predict");
  await type(lab, "Motivation (1 = low; 5 = high)", "4.5");
  await expect(lab).toContainText("the prediction is: yes.");
});

test("a typed or clicked point gets its prediction with the arithmetic", async ({ page, lab }) => {
  await load(lab, { ...sevenPoints, view: { panel: "predict" } });
  const at = await locator(lab);
  await page.mouse.click(at(0.6, 0.4).x, at(0.6, 0.4).y);
  await expect(lab).toContainText("z < 0, so the prediction is: red.");
  await type(lab, "x₁", "-1");
  await type(lab, "x₂", "0,5");
  await expect(lab).toContainText("z = −0.1424445 + (−1.189299) · (−1) + 0.2347174 · 0.5 = 1.164213");
});

test("a text column is one choice in Predict, and bracketed in the equation", async ({ lab }) => {
  await importFile(lab, "Town,Age,Buys\nAarhus,1,yes\nOdense,2,no\nAarhus,3,yes\nOdense,1,no", {
    target: "Buys",
    features: ["Town", "Age"],
  });
  await expect(lab.locator(".equation")).toContainText("[Town = Aarhus] − [Town = Odense]");
  await button(lab, "Numbers").click();
  await button(lab, "Predict").click();
  await lab.getByRole("combobox", { name: "Town", exact: true }).selectOption("Odense");
  await expect(lab).toContainText("the prediction is: no.");
});

test("exported results read back whole, and plots are saved as SVG and PNG", async ({ page, lab }) => {
  await importFile(lab, "<b>a</b>,b,class\n0.435,1,=1+1\n2,3,other\n0,0,=1+1", { positive: "=1+1" });
  await button(lab, "Data plot: numbers and download").click();
  const svg = readFileSync(await downloaded(page, () => button(lab, "Save as SVG").click()), "utf8");
  const texts = await page.evaluate(
    (source) =>
      [...new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("text")].map((text) =>
        text.textContent.trim(),
      ),
    svg,
  );
  expect(texts).toContain("<b>a</b>");
  expect(
    readFileSync(await downloaded(page, () => button(lab, "Save as PNG").click())).readUInt32BE(16),
  ).toBe(2160);

  await openData(lab);
  const before = (await experimentOf(lab)).data;
  const workbook = readFileSync(
    await downloaded(page, () => button(lab, "Save the results for Excel").click()),
  );
  // Excel keeps the name "History" for itself.
  expect(await importFile(lab, workbook, { sheet: "History" })).toContain(
    "Predictions, Weights, Training history",
  );
  await importFile(lab, workbook, {
    sheet: "Predictions",
    target: "Predicted",
    features: ["<b>a</b>", "b"],
    positive: "=1+1",
  });
  expect((await experimentOf(lab)).data).toEqual({
    ...before,
    names: { ...before.names, target: "Predicted" },
  });
});
