import { join } from "node:path";
import type { Results } from "../../lib/results/results.ts";
import { scratchProject } from "./cli.ts";

/** A folder with this config.hcl, an empty SQLite database named empty.db, and no graphcheck.yml. */
export async function hclProject(config: string) {
  const project = await scratchProject({ "config.hcl": config, "empty.db": "" });
  await Deno.remove(join(project.root, "graphcheck.yml"));
  return project;
}

/** Each check's verdict, or the code of its error. */
export function verdicts({ checks }: Results) {
  return Object.fromEntries(checks.map(({ id, verdict, error }) => [id, error?.code ?? verdict]));
}
