import { AxeBuilder } from "@axe-core/playwright";

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

export async function violations(page) {
  // What is still fading in has not yet got its contrast.
  await page
    .locator("html, .lab")
    .evaluateAll((all) =>
      all.flatMap((own) => own.getAnimations({ subtree: true })).forEach((own) => own.finish()),
    );
  const found = (await new AxeBuilder({ page }).withTags(WCAG).analyze()).violations;
  return found.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}
