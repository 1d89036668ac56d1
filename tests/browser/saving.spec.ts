// Work is never lost.
import { pathToFileURL } from "node:url";
import { fragmentFor } from "../../www/share/link";
import { UndoHistory } from "../../www/widget/state/undo";
import { newWork } from "../../www/widget/state/work";
import {
  button,
  downloaded,
  expect,
  experimentOf,
  hostPage,
  importFile,
  load,
  openPanel,
  openShare,
  ready,
  sevenPoints,
  state,
  test,
  type,
} from "./support/lab";

const TABLE = "Sleep,Travel,Breakfast\n7,10,yes\n8,25,yes\n6,40,no\n5,15,no";
const targetOf = async (lab) => (await experimentOf(await ready(lab))).data.names?.target;
const rateOf = async (lab) => (await experimentOf(await ready(lab))).models[0].learningRate;

async function freeLab(page, site, fragment = "") {
  await page.goto(`${site.home}lab.html${fragment}`);
  return ready(page.locator("neuron-lab"));
}

async function setRate(lab, rate) {
  await openPanel(lab, "Set up", "Model");
  await type(lab, "Learning rate η", rate);
}

async function savedWork(lab) {
  await button(lab, "Saved work").click();
  return lab.locator(".saved-list li");
}

test("looking in a second tab leaves the first tab's import alone", async ({ page, context, site }) => {
  const other = await context.newPage();
  const first = await freeLab(page, site);
  const second = await freeLab(other, site);
  await importFile(first, TABLE);
  await button(second, "Numbers").click();
  await page.reload();
  expect(await targetOf(first)).toBe("Breakfast");
  await other.reload();
  expect([await targetOf(second), (await experimentOf(second)).view.panel]).toEqual([undefined, "table"]);
  expect(await targetOf(await freeLab(await context.newPage(), site))).toBe("Breakfast");
});

test("two tabs that edit the same work each keep their own, and both are listed", async ({
  page,
  context,
  site,
}) => {
  const first = await freeLab(page, site);
  await importFile(first, TABLE);
  const other = await context.newPage();
  const second = await freeLab(other, site);
  await setRate(second, "0.02");
  await setRate(first, "0.01");
  await Promise.all([page.reload(), other.reload()]);
  expect([await rateOf(first), await rateOf(second), await targetOf(second)]).toEqual([
    0.01,
    0.02,
    "Breakfast",
  ]);
  await setRate(first, "0.03");
  await expect(await savedWork(first)).toHaveCount(2);
});

test("Back from a link returns to the lab's own work, and work on the link stays with the link", async ({
  page,
  site,
}) => {
  const lab = await freeLab(page, site);
  await importFile(lab, TABLE);
  const fragment = await fragmentFor({ ...sevenPoints, title: "Homework" });
  await page.goto(`${site.home}lab.html${fragment}`);
  await expect(lab).toContainText("Homework");
  await expect(lab).not.toContainText("Changed from the original");
  await setRate(lab, "0.05");
  await page.goBack();
  await expect(lab).not.toContainText("Homework");
  await setRate(await ready(lab), "0.01");
  await page.reload();
  expect([await targetOf(lab), await rateOf(lab)]).toEqual(["Breakfast", 0.01]);
  await page.goForward();
  await expect(lab).toContainText("Changed from the original");
  expect(await rateOf(lab)).toBe(0.05);
});

test("a locked file replaces nothing for good, and Undo after a reload takes nothing away", async ({
  page,
  site,
}) => {
  const lab = await freeLab(page, site);
  await importFile(lab, TABLE);
  await openShare(lab);
  const locked = { ...sevenPoints, view: { locked: ["points", "settings"], panels: [] } };
  const file = {
    name: "locked.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(locked)),
  };
  await lab.getByLabel("Open a JSON file").setInputFiles(file);
  await expect(lab).toContainText("E = 2.00");
  await page.reload();
  await expect(button(await ready(lab), "Undo")).toBeDisabled();
  await button((await savedWork(lab)).filter({ hasText: "4 points" }), "Open").click();
  await expect.poll(() => targetOf(lab)).toBe("Breakfast");
  await button(lab, "Reset to the original").click();
  await page.reload();
  expect((await experimentOf(await ready(lab))).data.points).toHaveLength(100);
  await expect(await savedWork(lab)).toHaveCount(2);
});

test("work can be named, opened from the list of all figures, deleted and cleared", async ({
  page,
  site,
}) => {
  await page.goto(`${site.home}descent.html`);
  await page.locator("#descent .predict button").first().click();
  const lab = await ready(page.locator("#figure-rate"));
  await button(lab, "More").click();
  await type(lab, "Learning rate η", "1");
  await (await savedWork(lab)).getByLabel("Name of this work").fill("<b>Too fast</b>");
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-challenge=diverge]")).toContainText("Solved");
  await type(lab, "Learning rate η", "0.2");
  await expect(page.locator("[data-challenge=diverge]")).toContainText("Solved");

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Saved work" }).click();
  const items = page.locator(".saved-list li");
  await expect(items.last().getByLabel("Name of this work")).toHaveValue("<b>Too fast</b>");
  await button(items.first(), "Delete").click();
  await button(items.first(), "Delete for good").click();
  await expect(items).toHaveCount(1);
  await expect(items).toContainText("Gradient descent and the learning rate");
  await button(items, "Open").click();
  await expect(lab).toBeInViewport();
  expect(await rateOf(lab)).toBe(1);
  await expect(page.locator("#descent .answer")).toContainText("Not quite.");

  await page.getByRole("link", { name: "Saved work" }).click();
  await button(page, "Clear ticks and predictions").click();
  await button(page, "Delete for good").click();
  await expect(page.locator("main")).toContainText("Cleared.");
  await expect(items).toHaveCount(1);
  await button(page, "Clear everything").click();
  await button(page, "Delete for good").click();
  await expect(page.locator("main")).toContainText("Nothing is saved here.");
  await page.goto(`${site.home}descent.html`);
  expect(await rateOf(lab)).toBe(0.1);
  await expect(page.locator(".solved, .answered")).toHaveCount(0);
});

test("a reload keeps the choices for pupils, and an edit made in the same instant", async ({
  page,
  site,
}) => {
  const lab = await freeLab(page, site);
  await openShare(lab);
  await lab.getByText("What pupils get").click();
  await lab.getByLabel("Title").fill("Monday");
  await lab.getByLabel("Changing the points").selectOption("Locked");
  await Promise.all([
    page.waitForEvent("load"),
    lab.getByRole("application").evaluate((plot) => {
      plot.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      location.reload();
    }),
  ]);
  expect((await experimentOf(await ready(lab))).data.points).toHaveLength(101);
  await expect(lab.getByLabel("Link", { exact: true })).toHaveValue(/#v1=/);
  await page.goto(await lab.getByLabel("Link", { exact: true }).inputValue());
  await expect(lab.locator(".title")).toHaveText("Monday");
  expect((await experimentOf(lab)).view.locked).toEqual(["points"]);
});

test("a figure that reopens rewound says so", async ({ page, site }) => {
  const lab = await freeLab(page, site);
  await lab.getByRole("slider", { name: "Iteration" }).press("Home");
  await expect(lab).not.toContainText("Changed from the original");
  await page.reload();
  await button(await ready(lab), "Show the original").click();
  await expect.poll(async () => (await state(lab)).iteration).toBe(1000);
});

test("an edit made during playback is saved", async ({ page, site }) => {
  const lab = await freeLab(page, site);
  await button(lab, "Play").click();
  await setRate(lab, "0.01");
  await button(lab, "Reset to the original").click();
  await expect(await savedWork(lab)).toHaveCount(1);
});

test("what is set aside outlasts a reload", async ({ page, site }) => {
  const lab = await freeLab(page, site);
  await openPanel(lab, "Set up", "Model");
  await lab.getByLabel("Kind").selectOption("ADALINE");
  await page.reload();
  await (await ready(lab)).getByLabel("Kind").selectOption("Network");
  expect((await experimentOf(lab)).models[0].hidden).toEqual([4, 3]);
});

test("a page's own first load is not saved as the user's work", async ({ page, site }) => {
  const script = `<script type="module">document.querySelector("neuron-lab").load(${JSON.stringify(sevenPoints)})</script>`;
  await page.goto(site.add(hostPage(site.home, `<neuron-lab keep="notes"></neuron-lab>${script}`)));
  const lab = await ready(page.locator("neuron-lab"));
  await setRate(lab, "0.05");
  await page.reload();
  await page.reload();
  await expect(await savedWork(await ready(lab))).toHaveCount(1);
});

test("a saved web page keeps its work", async ({ page, lab }) => {
  await openShare(lab);
  await page.goto(
    pathToFileURL(await downloaded(page, () => button(lab, "Save as a web page").click())).href,
  );
  await setRate(await ready(lab), "0.05");
  await page.reload();
  expect(await rateOf(lab)).toBe(0.05);
});

test("a browser that stores nothing is said to", async ({ page, site }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  const lab = await freeLab(page, site);
  await setRate(lab, "0.01");
  await expect(lab).toContainText("does not let the page save");
});

test("a draft opens once, and a later preset takes its place", async ({ page, site }) => {
  await page.goto(site.add(hostPage(site.home, "")));
  await page.evaluate(
    (draft) => {
      document.body.append(
        Object.assign(document.createElement("neuron-lab"), { draft: Promise.resolve(draft) }),
      );
    },
    { ...sevenPoints, title: "Draft" },
  );
  const lab = await ready(page.locator("neuron-lab"));
  await expect(lab).toContainText("Draft");
  await lab.evaluate((own) => own.setAttribute("preset", "xor"));
  await expect.poll(async () => (await experimentOf(lab)).data.points).toHaveLength(4);
});

test("a link made after Stop opens on the same weights, and the run can be finished", async ({
  page,
  site,
}) => {
  const lab = await freeLab(page, site);
  await openPanel(lab, "Set up", "Model");
  await type(lab, "Iteration limit", "10000000");
  await button(lab, "Stop").click();
  await expect(lab).toContainText("You stopped training early");
  const stopped = await state(lab);
  await openShare(lab);
  await expect(lab.getByLabel("Link", { exact: true })).toHaveValue(/#v1=/);
  await page.goto(await lab.getByLabel("Link", { exact: true }).inputValue());
  await expect.poll(() => state(lab)).toEqual(stopped);
  await button(lab, "Train to the end").click();
  await expect(lab.getByRole("progressbar")).toBeVisible();
});

test.describe("no control erases another's value", () => {
  const modelOf = async (lab, index = 0) => (await experimentOf(lab)).models[index];

  test("start weights outlast the activation, and come back with their shape", async ({ lab }) => {
    const startWeights = [1, 2, 3, 4, 5];
    await load(lab, {
      ...sevenPoints,
      models: [{ kind: "network", hidden: [1], startWeights }],
      view: { panel: "network" },
    });
    await lab.getByText("Activation and extra inputs").click();
    await lab.getByLabel("Activation", { exact: true }).selectOption("ReLU");
    expect(await modelOf(lab)).toMatchObject({ activation: "relu", startWeights });
    await button(lab, "Add a neuron to layer 1").click();
    await expect(lab).toContainText("Set aside until it fits the model again: Start weights.");
    await button(lab, "Remove a neuron from layer 1").click();
    expect(await modelOf(lab)).toMatchObject({ hidden: [1], startWeights });
  });

  test("ε and semi-axes outlast the shape, the kind and other data", async ({ lab }) => {
    const neighbourhood = { shape: "ellipsoid", semiAxes: [2, 1], epsilon: 0.03 };
    const models = [
      { kind: "network", seed: 3, neighbourhood },
      { kind: "adaline", learningRate: 0.01, pinned: true },
    ];
    await load(lab, { ...sevenPoints, models, view: { panel: "neighbourhoods" } });
    for (const shape of ["Ball", "None", "Scatter ellipsoid", "Ellipsoid"])
      await lab.getByLabel("Shape", { exact: true }).selectOption(shape);
    await openPanel(lab, "Set up", "Model");
    for (const kind of ["ADALINE", "Sigmoid", "Network"]) await lab.getByLabel("Kind").selectOption(kind);
    await button(lab, "Data").click();
    await lab.getByRole("combobox", { name: "Ready-made data" }).selectOption("Moons");
    expect((await experimentOf(lab)).models).toEqual(models);
  });

  test("a typed rate outlasts an import, and a figure's own is said to go", async ({ lab }) => {
    await importFile(lab, TABLE);
    await expect(lab).toContainText("Made for the old data, and now left out: Learning rate η");
    await setRate(lab, "0.1");
    await importFile(lab, TABLE, { features: ["Sleep"] });
    expect((await modelOf(lab)).learningRate).toBe(0.1);
  });
});

test("Undo holds a bounded amount of data, and many small steps", () => {
  const table = () => ({
    version: 1,
    models: [],
    data: { points: Array.from({ length: 50_000 }, () => Array(21).fill(1)) },
  });
  const stepsKept = (next) => {
    const history = new UndoHistory();
    let work = newWork(table());
    for (let i = 0; i < 12; i++) history.record(work, (work = newWork(next(work.experiment))));
    let steps = 0;
    while ((work = history.undo(work))) steps++;
    return steps;
  };
  expect(stepsKept(table)).toBe(3);
  expect(stepsKept((last) => ({ ...last, data: { points: last.data.points.with(0, [0]) } }))).toBe(12);
});
