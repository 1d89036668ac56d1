// The built CSS and JS against the oldest browsers that the README names, by MDN's compatibility data.
import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { parse as parseScript } from "acorn";
import { simple } from "acorn-walk";
import { parse as parseStyles, walk } from "css-tree";

const { css, javascript, api } = JSON.parse(
  readFileSync("node_modules/@mdn/browser-compat-data/data.json", "utf8"),
);
const [, chrome, firefox, safari] = /Edge (\d+), Firefox (\d+), Safari ([\d.]+\d)/.exec(
  readFileSync("README.md", "utf8"),
);
const OLDEST = { chrome, firefox, safari };
const SUPPORT = "__compat";

/** Without these the page is a little plainer, and works the same. */
const OPTIONAL = [
  ..."accent-color field-sizing forced-color-adjust overscroll-behavior print-color-adjust reading-flow".split(
    " ",
  ),
  ..."scrollbar-width text-wrap -webkit-tap-highlight-color -webkit-touch-callout".split(" "),
  "@page",
  "break-after: avoid",
  "display: math",
  "font-family: math",
  "font-family: ui-monospace",
];
/** The code asks for these before it uses them. */
const GUARDED = ["round()", "Symbol.dispose", "Error.captureStackTrace", "captureStackTrace"];
/** Methods of our own, or of a library, that a newer built-in has the name of. */
const OWN = ["adopt", "dispose", "escape", "take", "use"];

function isTooNew(feature) {
  const lacks = ([browser, version]) =>
    ![feature[SUPPORT].support[browser]]
      .flat()
      .some(
        (own) =>
          !own.flags &&
          !own.prefix &&
          !own.version_removed &&
          parseFloat(String(own.version_added).replace("≤", "")) <= version,
      );
  return feature?.[SUPPORT] !== undefined && Object.entries(OLDEST).some(lacks);
}

function tooNewInStyles(text) {
  const found = [];
  const check = (name, feature) => isTooNew(feature) && found.push(name);
  walk(parseStyles(text), function (node) {
    const { type, name, property, unit } = node;
    if (
      type === "NestingSelector" ||
      (type === "Raw" && /\{/.test(node.value)) ||
      (type === "Rule" && this.rule)
    )
      found.push("nesting");
    if (type === "Declaration" && !text.includes(`-webkit-${property}:`))
      check(property, css.properties[property]);
    if (type === "Identifier" && this.declaration)
      check(`${this.declaration.property}: ${name}`, css.properties[this.declaration.property]?.[name]);
    if (type === "Atrule") check(`@${name}`, css["at-rules"][name]);
    if (type.startsWith("Pseudo")) check(`:${name}`, css.selectors[name]);
    if (type === "Function") check(`${name}()`, css.types[name] ?? css.types.color[name]);
    if (type === "Dimension") check(unit, css.types.length[unit]);
  });
  return found;
}

/** A method is known by its name alone, so it only counts if nothing older has that name. */
function tooNewInScript(text, ecmaVersion) {
  const owners = [...Object.values(javascript.builtins), ...Object.values(api)];
  const found = [];
  const called = new Set();
  simple(parseScript(text, { ecmaVersion, sourceType: "module" }), {
    MemberExpression({ object, property }) {
      const feature =
        javascript.builtins[object.name]?.[property.name] ?? api[object.name]?.[`${property.name}_static`];
      if (isTooNew(feature)) found.push(`${object.name}.${property.name}`);
    },
    CallExpression: ({ callee, optional }) => optional || called.add(callee.property?.name),
    NewExpression: ({ callee }) =>
      isTooNew(api[callee.name] ?? javascript.builtins[callee.name]) && found.push(callee.name),
  });
  const isOnlyNew = (name) => {
    const known = owners.flatMap((owner) => owner[name] ?? []);
    return (
      Object.values(javascript.builtins).some((owner) => owner[name]?.[SUPPORT]) && known.every(isTooNew)
    );
  };
  return [...found, ...[...called].filter(isOnlyNew)];
}

/** The widget's style sheets are strings in its script. */
function stylesIn(script) {
  const sheets = [];
  const take = (text) =>
    typeof text === "string" && /^[^\s].*\{display:.*\}\s*$/s.test(text) && sheets.push(text);
  simple(parseScript(script, { ecmaVersion: 2020, sourceType: "module" }), {
    Literal: ({ value }) => take(value),
    TemplateLiteral: ({ quasis }) => take(quasis[0].value.cooked),
  });
  return sheets;
}

const read = (file) => readFileSync(`dist/${file}`, "utf8");
const scripts = () =>
  readdirSync("dist")
    .filter((file) => /(?<!steps|standalone)\.js$/.test(file))
    .map(read);
const needed = (found) =>
  [...new Set(found)].filter(
    (name) => ![...OPTIONAL, ...GUARDED, ...OWN].some((own) => name === own || name.startsWith(`${own}: `)),
  );

test("the check knows what is too new", () => {
  expect(tooNewInStyles("a{b{color:light-dark(red,blue)}}")).toContain("nesting");
  expect(tooNewInStyles("a{color:light-dark(red,blue)}")).toEqual(["light-dark()"]);
  expect(tooNewInScript("Object.groupBy(a); b.isSubsetOf(c)", 2020)).toEqual(
    expect.arrayContaining(["Object.groupBy", "isSubsetOf"]),
  );
});

test("the oldest browsers read the built styles", () => {
  const sheets = [read("course.css"), ...scripts().flatMap(stylesIn)];
  // The course's, the widget's, a value's and an assignment's.
  expect(sheets).toHaveLength(4);
  expect(needed(sheets.flatMap(tooNewInStyles))).toEqual([]);
});

test("the oldest browsers run the built scripts", () => {
  const found = [
    ...scripts().flatMap((script) => tooNewInScript(script, 2020)),
    ...tooNewInScript(read("neuron-lab-steps.js"), 2022),
  ];
  expect(needed(found)).toEqual([]);
});
