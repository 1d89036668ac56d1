// A learning platform that is strict about lengths, slow to commit, and knows several pupils.
import { expect } from "./lab";

/** Runs in the page. A commit is what makes a value last. */
function runTime({ record, limits }) {
  const values = { ...record };
  const count = () =>
    new Set(Object.keys(values).flatMap((name) => /^cmi.interactions.(\d+)/.exec(name)?.[1] ?? [])).size;
  Object.assign(window, { committed: record, commits: 0, writes: 0, isFinished: false });
  window.API = {
    LMSInitialize: () => "true",
    LMSGetValue: (name) =>
      name === "cmi.interactions._count" ? (limits.response ? String(count()) : "") : (values[name] ?? ""),
    LMSSetValue(name, value) {
      window.writes++;
      const index = /^cmi.interactions.(\d+)/.exec(name)?.[1];
      if (!value.isWellFormed() || (index && (Number(index) > count() || value.length > limits.response)))
        return "false";
      // This one is cut without a word, as a database column does it.
      values[name] = name === "cmi.suspend_data" ? value.slice(0, limits.kept) : value;
      return "true";
    },
    LMSCommit() {
      for (const until = performance.now() + 200; performance.now() < until;);
      Object.assign(window, { committed: { ...values }, commits: window.commits + 1 });
      return "true";
    },
    LMSFinish: () => String((window.isFinished = true)),
  };
}

export const STRICT = { kept: 4096, response: 255 };
export const pupil = (name) => ({ "cmi.core.student_name": name, "cmi.core.lesson_status": "not attempted" });

/** Opens a package's page. All launches in one `page` share a browser. */
export async function launch(page, site, html, record, limits = STRICT) {
  const script = `(${runTime})(${JSON.stringify({ record, limits })})`;
  await page.goto(
    site.add(
      `<!doctype html><meta charset="utf-8"><script>${script}</script><iframe src="${site.add(html)}" width="1200" height="700"></iframe>`,
    ),
  );
  const leave = async () => {
    await page.evaluate(() => (document.querySelector("iframe").src = "about:blank"));
    await expect.poll(() => page.evaluate(() => isFinished)).toBe(true);
    return page.evaluate(() => committed);
  };
  return {
    frame: page.frameLocator("iframe"),
    value: (name) => page.evaluate((own) => committed[own], name),
    leave,
  };
}

/** A question's response, with its further parts. */
export function responseTo(record, number) {
  const parts = Object.keys(record).filter((name) =>
    new RegExp(`^question-${number}(-|$)`).test(record[name]),
  );
  return parts.map((name) => record[name.replace(/id$/, "student_response")]).join("");
}
