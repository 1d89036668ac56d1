// The presets' column names, class names and models' labels in the other languages. The translations are model-
// written.
import type { Experiment, Language } from "../bindings";

const COLUMNS: Record<string, Record<Exclude<Language, "en">, string>> = {
  "Petal length (cm)": { da: "Kronbladslængde (cm)", ru: "Длина лепестка (см)" },
  "Petal width (cm)": { da: "Kronbladsbredde (cm)", ru: "Ширина лепестка (см)" },
  "Sepal length (cm)": { da: "Bægerbladslængde (cm)", ru: "Длина чашелистика (см)" },
  "Sepal width (cm)": { da: "Bægerbladsbredde (cm)", ru: "Ширина чашелистика (см)" },
  "Bill length (mm)": { da: "Næblængde (mm)", ru: "Длина клюва (мм)" },
  "Bill depth (mm)": { da: "Næbhøjde (mm)", ru: "Высота клюва (мм)" },
  "Flipper length (mm)": { da: "Luffelængde (mm)", ru: "Длина ласта (мм)" },
  "Body mass (g)": { da: "Kropsvægt (g)", ru: "Масса тела (г)" },
  Digit: { da: "Ciffer", ru: "Цифра" },
  "Plain network": { da: "Almindeligt netværk", ru: "Обычная сеть" },
  "With neighbourhoods": { da: "Med omegne", ru: "С окрестностями" },
  "Old line": { da: "Gammel linje", ru: "Старая прямая" },
  Species: { da: "Art", ru: "Вид" },
  Adélie: { da: "adéliepingvin", ru: "пингвин Адели" },
  Gentoo: { da: "æselpingvin", ru: "папуанский пингвин" },
  Chinstrap: { da: "rempingvin", ru: "антарктический пингвин" },
};

export function inLanguage(experiment: Experiment, language: Language): Experiment {
  const { names } = experiment.data;
  if (language === "en") return experiment;
  const translate = (name: string) => COLUMNS[name]?.[language] ?? name;
  const own = names && {
    features: names.features?.map(translate),
    target: names.target && translate(names.target),
    positive: names.positive && translate(names.positive),
    classes: names.classes?.map(translate),
  };
  const models = experiment.models.map((model) =>
    model.label ? { ...model, label: translate(model.label) } : model,
  );
  return { ...experiment, data: { ...experiment.data, ...(own && { names: own }) }, models };
}
