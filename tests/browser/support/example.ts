import { expect, ready, reference } from "./lab";

export const shown = (value) => value.locator(".live");

/** The page in docs/example, however it was made. Its live numbers and its fallbacks must be the reference's. */
export async function expectExample(page) {
  const [six, seven, sigmoid] = ["adaline, six", "adaline, seven", "sigmoid, seven"].map(
    (name) => reference[`${name} points`].expected,
  );
  const [w0, w1, w2] = seven.weights.map((weight) => Math.abs(weight).toFixed(2));
  const wrong = ({ outputs }, middle) => outputs.filter((output, row) => output > middle !== row < 3).length;
  const expected = [
    six.iterations,
    six.loss.toFixed(2),
    0.1,
    `−${w0} − ${w1}x₁ + ${w2}x₂ = 0`,
    wrong(seven, 0),
    wrong(sigmoid, 0.5),
    sigmoid.contributions[6].toFixed(3),
  ].map(String);
  await expect(page.locator("neuron-lab")).toHaveCount(3);
  for (const lab of await page.locator("neuron-lab").all()) await ready(lab);
  const texts = (read) =>
    page
      .locator("neuron-value")
      .evaluateAll(read)
      .then((all) => all.map((text) => text.replace(/\s+/g, " ").trim()));
  expect(await texts((all) => all.map((own) => own.textContent))).toEqual(expected);
  const live = (all) =>
    all.map(({ shadowRoot }) => shadowRoot.querySelector("input")?.value ?? shadowRoot.textContent);
  await expect.poll(() => texts(live)).toEqual(expected);
  await expect(page.locator("#far").locator("button, input, select")).toHaveCount(0);
}
