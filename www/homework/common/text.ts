// Markdown with $formulas$ as HTML. Any HTML in it stays text, and it can show no picture from elsewhere.
import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import temml from "temml";

/** A star between two letters or digits, outside a formula, is a product and not emphasis. */
function withTimes(text: string): string {
  return text.replace(/\$\$.*?\$\$|\$.*?\$|([\p{L}\d)])\*(?=[\p{L}\d(])/gu, (whole, before?: string) =>
    before ? `${before}\\*` : whole,
  );
}

/** With `isStrict`, a formula that cannot be read is an error. Otherwise it is shown as it was typed. */
export function textRenderer(isStrict: boolean): {
  block(text: string): string;
  inline(text: string): string;
} {
  const markdown = new MarkdownIt({ typographer: true, breaks: !isStrict }).disable([
    "replacements",
    "image",
  ]);
  const render = (formula: string, displayMode: boolean) => {
    try {
      const mathml = temml.renderToString(formula, { displayMode, throwOnError: true, wrap: "none" });
      return displayMode ? `<div class="display">${mathml}</div>` : mathml;
    } catch (thrown) {
      if (isStrict) throw thrown;
      return `<code>$${markdown.utils.escapeHtml(formula)}$</code>`;
    }
  };
  markdown.use(tex, { render });
  const finish = (html: string) =>
    html
      .replace(/<math(?:(?!<math).)*?<\/math>[.,;:?]/g, `<span class="unbroken">$&</span>`)
      .replaceAll("<table>", `<div class="scroll" tabindex="0"><table>`)
      .replaceAll("</table>", "</table></div>");
  return {
    block: (text) => finish(markdown.render(withTimes(text))),
    inline: (text) => finish(markdown.renderInline(withTimes(text))),
  };
}
