import { expect, expectClose, load, reference, state } from "./lab";

/** Runs all of tests/reference/single-neuron.json through a widget, in either browser. */
export async function expectReferenceCases(lab) {
  for (const { experiment, expected, weightsAt = {} } of Object.values(reference)) {
    await load(lab, experiment);
    const [model] = (await state(lab)).models;
    for (const [key, value] of Object.entries(expected)) {
      if (["outcome", "iterations", "misclassified"].includes(key)) expect(model[key]).toBe(value);
      else expectClose(model[key], value);
    }
    for (const [k, weights] of Object.entries(weightsAt)) {
      await lab.evaluate((own, iteration) => own.seek(iteration), Number(k));
      expectClose((await state(lab)).models[0].weights, weights);
    }
  }
}
