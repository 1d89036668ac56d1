import { chmodSync, cpSync, existsSync } from "node:fs";
import { pathToFileURL } from "node:url";

/**
 * Commits the working tree to a new repository, and gives its URL and an environment to clone it in.
 * There a clone's files get the dates of their originals, so cargo reuses just what is valid in the checkout.
 */
export async function snapshot(project) {
  const checkout = process.cwd();
  const cwd = project.path("repository");
  const listed = await project.run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: checkout,
  });
  for (const file of listed.split("\0").filter(existsSync))
    cpSync(file, project.path("repository", file), { preserveTimestamps: true });
  const settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"];
  await project.run(["git", "init"], { cwd });
  await project.run(["git", "add", "."], { cwd });
  await project.run(["git", ...settings.flatMap((each) => ["-c", each]), "commit", "-m", "Snapshot"], {
    cwd,
  });

  project.write({
    "hooks/post-checkout": `#!/bin/sh\ngit ls-files -z | xargs -0 -I % touch -r "$ORIGINALS/%" %\n`,
  });
  chmodSync(project.path("hooks/post-checkout"), 0o755);
  return {
    url: `git+${pathToFileURL(cwd)}`,
    env: {
      ORIGINALS: cwd,
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "core.hooksPath",
      GIT_CONFIG_VALUE_0: project.path("hooks"),
    },
  };
}
