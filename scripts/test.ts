// Installs and starts what the selected tests need, runs `deno test` and stops the servers.
import { existsSync } from "node:fs";
import { script } from "./programs.ts";
import { denoTest } from "./test/process.ts";
import { runInLanes } from "./test/lanes.ts";
import { testFiles } from "./test/modules.ts";
import { needsNothing, prepare } from "./test/prepare.ts";
import { tallyLine } from "./test/tally.ts";

/** Up to this many files do not repay the start of a second Neo4j. */
const FEW_FILES = 20;

await script(async () => {
  const args = Deno.args.flatMap((arg) =>
    arg === "--quick" ? testFiles(["tests"]).filter(needsNothing) : arg
  );
  // Otherwise a filter such as "schema" would be taken for the folder of that name.
  const filterAt = args.indexOf("--filter");
  if (filterAt >= 0) args.splice(filterAt, 2, `--filter=${args[filterAt + 1]}`);
  const at = args.indexOf("--neo4j");
  const version = at < 0 ? undefined : args.splice(at, 2)[1];
  if (!args.some(existsSync)) args.push("--doc", "tests", "mod.ts");
  const files = testFiles(args.filter(existsSync));
  const flags = args.filter((arg) => !existsSync(arg));

  await using servers = new AsyncDisposableStack();
  const outcomes = files.length > FEW_FILES
    ? await runInLanes(files, flags, version, servers)
    : [await denoTest(args, await prepare(files, version, servers), "inherit")];
  console.log(tallyLine(outcomes));
  const hasFailed = outcomes.some(({ failed }) => failed > 0);
  const hasPassed = outcomes.some(({ passed }) => passed > 0);
  return hasPassed && !hasFailed ? 0 : 1;
});
