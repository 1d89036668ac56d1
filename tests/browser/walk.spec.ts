// A seeded random walk over whatever controls are on screen.
import { presets } from "./support/presets";
import { fragmentFor } from "../../www/share/link";
import { button, expect, experimentOf, ready, seeded, state, test } from "./support/lab";

const STEPS = 70;
const TYPED = ["0", "1", "2", "3", "12", "0.05", "0,3", "-1", "", "abc", "1,250"];
const KEYS = ["n", "ArrowUp", "Shift+ArrowLeft", "c", "Delete", "Enter", "Control+z"];
/** These leave the page or wait for a file, or would make a step slow rather than different. */
const LEFT_OUT = /^(Save |Copy|Play|Saved work|Leave the full screen|Make an assignment)/;

async function act(lab, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  await lab.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  const within = pick([".side", ".panel", ".panel", ".panel", ".layout"]);
  const controls = lab.locator(
    `${within} :is(button, select, input:not([type=file]), .surface):not(:disabled, [aria-disabled=true]):visible`,
  );
  const count = await controls.count();
  if (count === 0) return "nothing";
  const control = await controls.nth(Math.floor(random() * count)).elementHandle();
  const { kind, name, options } = await control.evaluate((own) => ({
    kind: own.type ?? "plot",
    name: (own.ariaLabel ?? own.closest("label, button").textContent).trim(),
    options: own.options?.length,
  }));
  if (LEFT_OUT.test(name)) return "nothing";
  if (kind === "text") await control.fill(pick(TYPED)).then(() => control.press("Enter"));
  else if (kind === "select-one") await control.selectOption({ index: Math.floor(random() * options) });
  else if (kind === "range") await control.press(pick(["Home", "End", "PageDown", "ArrowRight"]));
  else if (kind === "plot") await control.press(pick(KEYS));
  // The work may end by itself, and take its button with it.
  else if (name === "Stop") await control.evaluate((own) => own.click());
  else await control.click();
  return name;
}

for (const [seed, address, preset] of [
  [1, "lab.html"],
  [22, "lab.html"],
  [333, "index.html"],
  [4444, "index.html"],
  [55, "lab.html", "overfitting"],
  [66, "lab.html", "backpropagation"],
  [777, "lab.html", "iris-species"],
]) {
  test(`walk ${seed}: the state is always that of a fresh training, and a reload restores it`, async ({
    page,
    site,
  }) => {
    test.slow();
    const random = seeded(seed * 7919);
    await page.goto(
      site.home +
        address +
        (preset ? await fragmentFor({ ...presets[preset], view: { panel: "settings" } }) : ""),
    );
    const lab = page.locator("neuron-lab").first();
    const open = async () => {
      await ready(lab);
      if (address === "index.html") await button(lab, "More").click();
      return lab;
    };
    await open();
    const done = [];
    for (let step = 1; step <= STEPS; step++) {
      done.push(await act(lab, random));
      const fresh = await lab.evaluate(
        async (own, steps) => (await import(steps)).train(own.experiment),
        `${site.home}neuron-lab-steps.js`,
      );
      await expect.poll(() => state(lab), { message: done.join(" → ") }).toEqual(fresh);
      await expect(lab.locator(".lab")).not.toContainText(/NaN|Infinity|undefined|went wrong|models\[/);
      if (step % 14 > 0) continue;
      const before = await experimentOf(lab);
      await page.reload();
      expect(await experimentOf(await open()), done.join(" → ")).toEqual(before);
    }
    expect(new Set(done).size).toBeGreaterThan(15);
  });
}
