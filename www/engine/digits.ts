// The handwritten digits. They are too many to come with the script, and are fetched by the presets that use them.
import { assetBytes } from "#assets";
import type { Data, Experiment } from "../bindings";
import { Failure, fetched } from "../i18n/failure";

/** Every fifth digit is kept for testing. */
const TEST_EVERY = 5;

/** The presets name the digits by their credit. */
function isOfDigits({ data }: Experiment): boolean {
  return String(data?.credit).startsWith("E. Alpaydin and C. Kaynak");
}

function needsDigits(experiment: Experiment): boolean {
  return isOfDigits(experiment) && !experiment.data.points;
}

type Digits = Pick<Data, "points" | "test">;

export async function fetchDigits(): Promise<Digits> {
  const lines = new TextDecoder()
    .decode(await fetched(assetBytes("digits")))
    .trim()
    .split("\n");
  const rows = lines.map((line) => line.split(",").map(Number));
  // A school's network may answer with its login page in place of the file.
  if (rows.flat().some(Number.isNaN)) throw new Failure({ code: "network" });
  const isTest = (row: number) => row % TEST_EVERY === TEST_EVERY - 1;
  return { points: rows.filter((_, row) => !isTest(row)), test: rows.filter((_, row) => isTest(row)) };
}

/** Any other experiment is returned as it is. */
export function filledIn(experiment: Experiment, digits: Digits): Experiment {
  return needsDigits(experiment) ? { ...experiment, data: { ...experiment.data, ...digits } } : experiment;
}

export async function withDigits(experiment: Experiment): Promise<Experiment> {
  return needsDigits(experiment) ? filledIn(experiment, await fetchDigits()) : experiment;
}

/**
 * Leaves the digits out again, so that they are fetched when needed. Only where the points are hidden, and so
 * cannot have been changed.
 */
export function withoutDigits(experiment: Experiment): Experiment {
  const isWhole = isOfDigits(experiment) && experiment.view?.hidden?.includes("points");
  return isWhole
    ? { ...experiment, data: { ...experiment.data, points: undefined, test: undefined } }
    : experiment;
}
