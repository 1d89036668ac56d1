// The path through the course. Each lesson is a Markdown file in every language's folder, and a page of its own.
export const PARTS = {
  index: ["perceptron", "parabola", "descent", "adaline", "far-point", "sigmoid"],
  networks: ["hidden-layers", "neighbourhoods", "rare"],
  data: ["own-data"],
  tasks: ["many-classes", "line", "overfitting"],
  digits: ["digits"],
  formulas: ["own-loss", "momentum", "relus"],
};

export type Part = keyof typeof PARTS;

export const LESSONS: string[] = Object.values(PARTS).flat();
/** A part's page lists its lessons, unless it has only one, of the same name. */
export const PAGES: string[] = [...new Set([...Object.keys(PARTS), ...LESSONS, "lab", "teachers", "saved"])];
