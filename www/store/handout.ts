// The experiment that Share gives out: the widget's own, with the teacher's choices laid over it.
import type { Data, Experiment, Language, Panel } from "../bindings";
import type { Handout } from "./work";

export const PANEL_GROUPS = {
  overview: ["overview"],
  explore: [
    "curves",
    "neuron",
    "landscape",
    "space",
    "sigmoid",
    "network",
    "warp",
    "pictures",
    "draw",
    "fool",
    "sweep",
    "neighbourhoods",
    "follow",
    "fewest",
    "rare",
  ],
  numbers: ["table", "arithmetic", "exercise", "predict", "evaluation", "export"],
  setUp: ["settings", "data", "layers"],
  share: ["share"],
} satisfies Record<string, Panel[]>;

export const PANELS: Panel[] = Object.values(PANEL_GROUPS).flat();

const withoutTest = new WeakMap<Data, Data>();

/** A handout can only add to the locks that the experiment has. `panel` is the one to open by default. */
export function handedOut(
  own: Experiment,
  handout: Handout,
  panel: Panel | undefined,
  lang: Language,
): Experiment {
  const view = {
    ...own.view,
    panel: handout.panel === "none" ? undefined : (handout.panel ?? panel),
    lang,
    ...handout.view,
  };
  let addsLocks = (own.view?.panels ?? PANELS).some((each) => view.panels?.includes(each) === false);
  for (const list of ["locked", "hidden"] as const) {
    const given = own.view?.[list];
    const added = handout.view?.[list]?.filter((control) => !given?.includes(control)) ?? [];
    view[list] = added.length > 0 ? [...(given ?? []), ...added] : given;
    addsLocks ||= added.length > 0;
  }
  // Through Share, pupils could save the figure as a file and take the locks out.
  if (!(handout.offersShare ?? !addsLocks))
    view.panels = (view.panels ?? PANELS).filter((each) => each !== "share");
  return withoutUnusedTest({ ...own, title: (handout.title ?? own.title) || undefined, view });
}

/** Test points stay behind unless the figure shows something of them. */
export function withoutUnusedTest(experiment: Experiment): Experiment {
  const { data, evaluation, models, view } = experiment;
  const isUsed =
    evaluation?.method === "test" ||
    data.image ||
    view?.panel === "rare" ||
    models.some((model) => model.neighbourhood);
  if (isUsed || !data.test) return experiment;
  // Views know data by its identity, so it must be the same object each time.
  if (!withoutTest.has(data)) withoutTest.set(data, { ...data, test: undefined });
  return { ...experiment, data: withoutTest.get(data)! };
}
