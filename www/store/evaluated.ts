// A model's evaluation, for those who ask for it and wait.
import type { TestResult } from "../bindings";
import { atThreshold } from "../engine/core";
import type { Store } from "./store";

/** Undefined if there is nothing to test on, if it is stopped, or if the model or the data changes meanwhile. */
export async function evaluated(store: Store, model: number): Promise<TestResult | undefined> {
  while (store.runner.busy) await store.runner.settled();
  if (!store.ready || !store.doc.models[model]) return undefined;
  const input = store.asking({ study: "evaluate" }, model);
  const study = store.studies.of(input) ?? store.studies.start(store.core.lab, input);
  await study.ended;
  const [result] = study.findings;
  return result && store.ready
    ? structuredClone(atThreshold(store.core, result, store.doc.models[model]?.threshold))
    : undefined;
}
