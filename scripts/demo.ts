// Runs checks/ on a small bookshop with planted defects, in a throwaway Neo4j, and again after a bad
// load that breaks no written rule.
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { ROOT, run, script } from "./programs.ts";
import { FROM_SOURCE, latestResults, writeProject } from "./project.ts";
import { startNeo4j } from "./servers/neo4j.ts";
import { loadCypher, type Neo4jAccess } from "./servers/neo4j_client.ts";
import { scratchFolder } from "./servers/process.ts";

/** The verdict and the number of offenders of each check that a planted defect breaks. */
const PLANTED = {
  "Book.price.type": ["fail", 2],
  "WROTE.ends": ["fail", 1],
  "Customer.email.unique": ["warn", 2],
  "PLACED.per_to": ["fail", 1],
  "Order.shipped_at.present": ["fail", 2],
};

/** The check that must catch the bad load, with one finding. */
const CAUGHT = { "nothing-moves-oddly": ["fail", 1] };

await script(async () => {
  console.log("Starting a throwaway Neo4j and loading a bookshop with five planted defects.");
  await using server = await startNeo4j();
  await loadCypher(server, new URL("demo/bookshop.cypher", import.meta.url));

  // The run happens in a copy, so that a profiles.yml in this checkout is neither used nor replaced.
  using project = scratchFolder("demo");
  await writeProject(project.path, {}, server);
  for (const name of ["graphcheck.yml", "checks"]) {
    await cp(join(ROOT, name), join(project.path, name), { recursive: true });
  }
  await Deno.mkdir(join(ROOT, ".graphcheck"), { recursive: true });
  await Deno.symlink(join(ROOT, ".graphcheck"), join(project.path, ".graphcheck"));

  // The baseline that the anomalies check starts from.
  const [program, ...args] = [...FROM_SOURCE, "profile"];
  await run(program, args, { cwd: project.path });

  const asPlanned = await findPlanted(project.path) && await catchBadLoad(project.path, server);
  console.log(`Open ${pathToFileURL(join(ROOT, ".graphcheck/runs/latest/report.html"))}`);
  return asPlanned ? 0 : 1;
});

async function findPlanted(cwd: string): Promise<boolean> {
  console.log("\n$ graphcheck run");
  const code = await graphcheck(["run"], { cwd });
  const asPlanted = code === 1 && isDeepStrictEqual(await findings(), PLANTED);
  console.log(
    `\ngraphcheck exited with ${code}. ` +
      (asPlanted
        ? "It found the five planted defects and nothing else."
        : `Its findings differ from the planted defects in: ${Object.keys(PLANTED).join(", ")}`),
  );
  return asPlanted;
}

async function catchBadLoad(cwd: string, server: Neo4jAccess): Promise<boolean> {
  console.log("\nNow a bad load stores the prices in cents. No rule forbids that.");
  await loadCypher(server, new URL("demo/bad_load.cypher", import.meta.url));
  console.log("\n$ graphcheck run --suite anomalies");
  await graphcheck(["run", "--suite", "anomalies"], { cwd });

  // A whole run proves that no other check noticed, and leaves a report of everything.
  await graphcheck(["run"], { cwd, stdout: "null" });
  const isCaught = isDeepStrictEqual(await findings(), { ...PLANTED, ...CAUGHT });
  console.log(
    isCaught
      ? "\nEvery written rule gives the same result as before. The anomalies check caught the load."
      : "\nThe anomalies check, and no other, should have found one thing wrong with this load.",
  );
  return isCaught;
}

/** Runs a command, and returns its exit code. */
async function graphcheck(command: string[], options: Deno.CommandOptions): Promise<number> {
  const [program, ...args] = [...FROM_SOURCE, ...command];
  return (await new Deno.Command(program, { args, ...options }).spawn().status).code;
}

async function findings(): Promise<Record<string, unknown>> {
  const { checks } = await latestResults(ROOT);
  return Object.fromEntries(
    checks.filter(({ verdict }) => verdict !== "pass")
      .map(({ id, verdict, evidence }) => [id, [verdict, evidence?.total_count]]),
  );
}
