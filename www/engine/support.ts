/**
 * Whether this browser has the newest things that the widget needs. Together they mean Chrome 111,
 * Firefox 121 or Safari 16.4, which the README and the teachers' page name.
 */
export function isSupported(): boolean {
  try {
    return (
      typeof new CSSStyleSheet().replaceSync === "function" &&
      [[].with, [].toSpliced, DecompressionStream, OffscreenCanvas].every(
        (has) => typeof has === "function",
      ) &&
      CSS.supports("color", "color-mix(in srgb, red, blue)") &&
      CSS.supports("selector(:has(p))")
    );
  } catch {
    return false;
  }
}
