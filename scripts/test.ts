// Installs and starts what the selected tests need, runs `deno test` and stops the servers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT, script } from "./programs.ts";
import { atExit, scratchFolder } from "./servers/process.ts";
import { prepare, quickTests } from "./test/prepare.ts";

await script(async () => {
  const args = Deno.args.flatMap((arg) =>
    arg === "--quick" ? ["--parallel", ...quickTests()] : arg
  );
  const at = args.indexOf("--neo4j");
  const version = at < 0 ? undefined : args.splice(at, 2)[1];
  if (!args.some(existsSync)) args.push("--doc", "tests", "mod.ts");

  await using servers = new AsyncDisposableStack();
  const variables = await prepare(args.filter(existsSync), version, servers);
  return await runTests(args, variables);
});

async function runTests(args: string[], variables: Record<string, string>): Promise<number> {
  using scratch = scratchFolder("test");
  const report = join(scratch.path, "junit.xml");
  const tests = spawn(Deno.execPath(), [
    "test",
    "-A",
    "--no-check",
    `--junit-path=${report}`,
    ...args,
  ], {
    cwd: ROOT,
    env: { ...Deno.env.toObject(), ...variables },
    stdio: "inherit",
  });
  const forget = atExit(() => tests.kill());
  const [code] = await once(tests, "exit");
  forget();
  console.log(tally(existsSync(report) ? await Deno.readTextFile(report) : "", code === 0));
  return code ?? 1;
}

/** The closing line. A run that broke outside any test, as on a syntax error, counts one failure. */
function tally(junit: string, succeeded: boolean): string {
  const count = (tag: RegExp) => junit.match(tag)?.length ?? 0;
  const failed = count(/<(failure|error)\b/g);
  const skipped = count(/<skipped\b/g);
  const passed = count(/<testcase\b/g) - failed - skipped;
  const line = `${passed} passed, ${succeeded ? failed : Math.max(failed, 1)} failed`;
  return skipped ? `${line}, ${skipped} skipped` : line;
}
