// The elements' attributes. Quarto's shortcodes take their options from these lists too.

/** Each holds a list, and sets this key of the view. */
export const VIEW_LISTS = {
  panels: "panels",
  layers: "layers",
  locked: "locked",
  hide: "hidden",
  controls: "controls",
} as const;

/** They say which experiment is shown. */
const SOURCE_ATTRIBUTES = ["preset", "src", "panel", "iteration", ...Object.keys(VIEW_LISTS)];
/** They count by being there, and are described in `Staging`. */
export const STAGING_ATTRIBUTES = ["autoplay", "compact", "concealed", "fill"] as const;

export const LAB_ATTRIBUTES: string[] = [
  ...SOURCE_ATTRIBUTES,
  ...STAGING_ATTRIBUTES,
  "lang",
  "link-page",
  "keep",
];
export const VALUE_ATTRIBUTES: string[] = ["for", "show", "model", "decimals", "adjustable", "lang"];
