import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { runPath, runsPath } from "../../results/layout.ts";
import type { Results } from "../../results/results.ts";
import { fail } from "../../values/problem.ts";
import { openRun } from "../history.ts";

/** The result that an agent asks for by id. A link does not lead it out of the stored runs. */
export async function storedResults(artifactsDir: string, id: string): Promise<Results> {
  const path = runPath(artifactsDir, id);
  if (
    existsSync(path) &&
    dirname(Deno.realPathSync(path)) !== Deno.realPathSync(runsPath(artifactsDir))
  ) {
    fail(
      "run.invalid_id",
      "That run is a link to another folder",
      "Copy it among the stored runs.",
    );
  }
  return (await openRun(artifactsDir, id)).results;
}
