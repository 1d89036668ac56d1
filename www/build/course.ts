// The path through the course. Each name is a Markdown file in every language's folder.
export const PAGES = {
  index: {
    opening: "opening",
    lessons: ["perceptron", "parabola", "descent", "adaline", "far-point", "sigmoid"],
  },
  networks: { lessons: ["hidden-layers", "neighbourhoods", "rare"] },
  data: { lessons: ["own-data"] },
  tasks: { lessons: ["many-classes", "line", "overfitting"] },
  digits: { lessons: ["digits"] },
  formulas: { lessons: ["own-loss", "momentum", "relus"] },
  lab: { opening: "lab", lessons: [] },
  teachers: { opening: "teachers", lessons: [] },
  saved: { opening: "saved", lessons: [] },
} as const;

export type Page = keyof typeof PAGES;
