// Checks the GitHub workflows.
import { ROOT, run, script } from "./programs.ts";
import { ACTIONLINT } from "./setup/prerequisites.ts";
import { provide } from "./setup/provide.ts";

await script(async () => {
  await run(await provide(ACTIONLINT), [], { cwd: ROOT });
  return 0;
});
