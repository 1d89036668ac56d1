import { readFileSync, readdirSync } from "node:fs";
import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { expect, expectClose, load, ready, reference, sevenPoints, state } from "./support/lab";
import { test } from "./support/project";
import { recipe } from "./support/recipes";
import { snapshot } from "./support/repository";

// One at a time, since they share cargo's cache. From cold, they compile the whole core.
test.describe.configure({ mode: "default", timeout: 30 * 60_000 });

const checkout = process.cwd();
const CARGO_TARGET_DIR = resolve(process.env.CARGO_TARGET_DIR ?? "target");
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const example = recipe("steps");
const printed = [...example.matchAll(/; \/\/ (.*)/g)].map(([, line]) => line);

const TYPED_PAGE = `
import { NeuronLab, type Experiment, type State } from "neuron-lab";
const lab: NeuronLab = document.createElement("neuron-lab");
const experiment: Experiment | undefined = lab.experiment;
const state: State = lab.state;
// @ts-expect-error
await lab.load({ version: 1, data: {}, models: [{ kind: "adeline" }] });
`;
const TYPED_STEPS = `
import { adalineStep, type Step } from "neuron-lab/steps";
const step: Step = adalineStep([[0, 1]], [0, 0], 0.1);
// @ts-expect-error
step.next satisfies string[];
`;

/** Installs the package in an empty folder, and uses it there from Node, a page and TypeScript. */
async function expectToWork({ project, page }, source, env = {}) {
  const cwd = project.path("app");
  const run = (...command) => project.run(command, { cwd, env });
  project.write({ "app/package.json": `{ "type": "module" }` });
  await run("npm", "install", "--no-audit", "--no-fund", source);
  const inside = (folder) => readdirSync(project.path("app/node_modules", folder));
  expect(inside(".").filter((name) => !name.startsWith("."))).toEqual(["neuron-lab"]);
  expect(inside("neuron-lab/package").filter((name) => /html|course/.test(name))).toEqual(["embed.html"]);

  project.write({ "app/example.js": example, "app/page.ts": TYPED_PAGE, "app/steps.ts": TYPED_STEPS });
  expect(printed).toHaveLength(2);
  expect((await run("node", "example.js")).trim().split("\n")).toEqual(printed);

  const tsc = [
    "node",
    resolve("node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--target",
    "es2022",
  ];
  await run(...tsc, "--module", "preserve", "page.ts", "steps.ts");
  await run(...tsc, "--module", "nodenext", "--lib", "es2022", "steps.ts");

  // The addresses come from the package's own exports, as a bundler would find them.
  const addressOf = async (name) => {
    const script = `console.log(import.meta.resolve("${name}"))`;
    const url = await run("node", "--conditions=browser", "--input-type=module", "--eval", script);
    return url.trim().replace(/.*(?=\/node_modules\/)/, ".");
  };
  const imports = {};
  for (const name of ["neuron-lab", "neuron-lab/steps"]) imports[name] = await addressOf(name);
  project.write({
    "app/index.html": `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
      <script type="module">import "neuron-lab"; import "./example.js";</script><neuron-lab></neuron-lab>`,
    "app/classic.html": `<!doctype html><meta charset="utf-8">
      <script src="${await addressOf("neuron-lab/standalone")}"></script><neuron-lab></neuron-lab>`,
  });
  const logged = [];
  page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
  const home = await project.serve("app");
  await page.goto(home);
  await expect.poll(() => logged).toEqual(printed);
  for (const file of ["index.html", "classic.html"]) {
    await page.goto(home + file);
    const lab = await ready(page.locator("neuron-lab"));
    await load(lab, sevenPoints);
    expectClose((await state(lab)).models[0].weights, reference["adaline, seven points"].expected.weights);
  }
}

/** With no configuration, under the dev server and once it is built. */
async function expectToWorkInVite({ project, page }, release) {
  const cwd = project.path("app");
  await project.run(["npm", "install", "--no-audit", "--no-fund", `vite@${release}`], { cwd });
  project.write({
    "app/index.html": `<!doctype html><script type="module" src="./main.js"></script><neuron-lab></neuron-lab>`,
    "app/main.js": `import "neuron-lab"; import "./example.js";`,
  });
  const expectToRun = async (address) => {
    const logged = [];
    page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
    await page.goto(address);
    await expect(await ready(page.locator("neuron-lab"))).toContainText("E = 2.00");
    await expect.poll(() => logged.slice(-2)).toEqual(printed);
    await page.goto("about:blank");
  };
  const vite = "node_modules/vite/bin/vite.js";
  const server = spawn("node", [vite, "--host", "127.0.0.1"], {
    cwd,
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: "1" },
  });
  try {
    let said = "";
    server.stdout.on("data", (text) => (said += text));
    await expect.poll(() => said).toMatch(/http:\S+\//);
    await expectToRun(/http:\S+\//.exec(said)[0]);
  } finally {
    server.kill();
  }
  // The step functions wait for the core when they are imported, which Vite 6 only builds for a newer target.
  await project.run(["node", vite, "build", "--base=./", ...(release === 6 ? ["--target=es2022"] : [])], {
    cwd,
  });
  await expectToRun(await project.serve("app/dist"));
}

test("the file from npm pack runs ADALINE in Node, in a page and under Vite, with types", async ({
  project,
  page,
}) => {
  await project.run(["npm", "pack", "--pack-destination", project.path()], { cwd: checkout });
  await expectToWork({ project, page }, project.path(`neuron-lab-${version}.tgz`));
  for (const release of [6, 7]) await expectToWorkInVite({ project, page }, release);
});

test("a git URL builds a package that does the same", async ({ project, page }) => {
  const { url, env } = await snapshot(project);
  await expectToWork({ project, page }, url, { ...env, CARGO_TARGET_DIR });
});

test("the packaged crate trains natively", async ({ project }) => {
  const cargo = (cwd, ...args) =>
    project.run(["cargo", ...args, "--locked", "--offline"], { cwd, env: { CARGO_TARGET_DIR } });
  await cargo(checkout, "package", "--allow-dirty", "--no-verify");
  // New dates make cargo compile these files. A profile of their own keeps them apart from the checkout's.
  await project.run(["tar", "-xmf", `${CARGO_TARGET_DIR}/package/neuron-lab-${version}.crate`]);
  const apart = "--config=profile.dev.package.neuron-lab.opt-level=0";
  const output = await cargo(project.path(`neuron-lab-${version}`), "run", apart, "--example", "adaline");
  expect(output).toContain("Adaline: w = [-0.1424, -1.1893, 0.2347] after 226 iterations, E = 2.00, 1 wrong");
  expect(output).toContain(
    "Sigmoid: w = [-6.0457, -16.6916, 10.9351] after 22316 iterations, E = 0.01, 0 wrong",
  );
});
