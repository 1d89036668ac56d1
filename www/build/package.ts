// Writes package/, the content of the npm package: the built scripts without the course, and their types.
import { copyFile, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { generateDtsBundle } from "dts-bundle-generator";

const PACKAGE = "package";
/** embed.html comes along because Share's iframe snippet points at it. */
const SHIPPED = /^((neuron-lab|part-).*\.m?js|(lab|sheets|digits)-\w+\.(wasm|csv)|embed\.(html|js))$/;
const TYPES = { "neuron-lab.d.ts": "www/neuron-lab.ts", "neuron-lab-steps.d.ts": "www/steps.ts" };

await rm(PACKAGE, { recursive: true, force: true });
await mkdir(PACKAGE);
for (const file of await readdir("dist"))
  if (SHIPPED.test(file)) await copyFile(join("dist", file), join(PACKAGE, file));
// Vite's dev server moves a package's .js entries away from their WebAssembly, but leaves a .jsx entry where it is.
for (const name of ["neuron-lab", "neuron-lab-steps"])
  await writeFile(join(PACKAGE, `${name}-development.jsx`), `export * from "./${name}.js";\n`);

const declarations = generateDtsBundle(
  Object.values(TYPES).map((filePath) => ({
    filePath,
    output: {
      noBanner: true,
      exportReferencedTypes: false,
      // The element's tag would bring the DOM into the types for Node.
      inlineDeclareGlobals: filePath === TYPES["neuron-lab.d.ts"],
    },
  })),
  { preferredConfigPath: "www/build/tsconfig.package.json" },
);
for (const [i, file] of Object.keys(TYPES).entries()) await writeFile(join(PACKAGE, file), declarations[i]!);
