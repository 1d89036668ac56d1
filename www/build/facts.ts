// Fills in the numbers that lessons quote, so that text and figure cannot drift apart.
//
// {{figure.model.path:format}} reads the state of a figure, and {{figure@k.…}} its state at iteration k.
// The format is a number of decimals, "4s" for significant digits, "n" for a whole number, or "p" for a percentage.
import type { Experiment } from "../bindings";
import type { State } from "../engine/core";
import type { Words } from "../i18n/words";

const FACT = /\{\{(\w+)(?:@(\d+))?\.([\w.]+):(\d+s?|n|p)\}\}/g;

export class Facts {
  private readonly known = new Map<string, unknown>();

  constructor(
    private readonly experiments: Map<string, Experiment>,
    private readonly train: (experiment: Experiment) => State,
  ) {}

  fill(text: string, words: Words, wrap: (number: string) => string = (number) => number): string {
    return text.replace(
      FACT,
      (fact, name: string, iteration: string | undefined, path: string, format: string) => {
        const value = path
          .split(".")
          .reduce(
            (inner, key) => (inner as Record<string, unknown> | undefined)?.[key],
            this.models(name, iteration),
          );
        if (typeof value !== "number" || !Number.isFinite(value)) throw new Error(`${fact} is not a number`);
        if (format === "p") return wrap(words.percent(value));
        const digits = parseInt(format);
        return wrap(
          format === "n"
            ? words.count(value)
            : format.endsWith("s")
              ? words.digits(value, digits)
              : words.fixed(value, digits),
        );
      },
    );
  }

  private models(name: string, iteration: string | undefined): unknown {
    const key = `${name}@${iteration}`;
    if (!this.known.has(key)) {
      const experiment = this.experiments.get(name);
      if (!experiment) throw new Error(`There is no figure ${name}`);
      const { models } = this.train({
        ...experiment,
        view: iteration ? { iteration: Number(iteration) } : {},
      });
      const withDistances = (model: State["models"][number]) => ({
        ...model,
        distances: model.scores.map((z) => Math.abs(z) / model.steepness!),
      });
      this.known.set(key, models.map(withDistances));
    }
    return this.known.get(key);
  }
}
