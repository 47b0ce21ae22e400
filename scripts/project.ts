import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Results } from "../lib/results/results.ts";
import { ROOT } from "./programs.ts";
import type { Neo4jAccess } from "./servers/neo4j_client.ts";

/** The program and leading arguments that start graphcheck from this checkout's source. */
export const FROM_SOURCE: string[] = [
  Deno.execPath(),
  "run",
  "-A",
  "--quiet",
  `--config=${join(ROOT, "deno.json")}`,
  join(ROOT, "main.ts"),
];

/** Contents by path. */
export type Files = Record<string, string | Uint8Array>;

/** Writes `files` under `root`, with a graphcheck.yml and a profiles.yml for `db` if not given. */
export async function writeProject(root: string, files: Files, db?: Neo4jAccess): Promise<void> {
  await mkdir(join(root, "checks"), { recursive: true });
  await writeFiles(root, {
    "graphcheck.yml": "project: scratch\nchecks: checks\nartifacts: .graphcheck\n",
    ...db && { "profiles.yml": profilesYaml(db) },
    ...files,
  });
}

/** Writes `files` under `root`, making folders as needed. */
export async function writeFiles(root: string, files: Files): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
}

/** The latest results.json of the project at `root`, parsed but not validated. */
export async function latestResults(root: string): Promise<Results> {
  return JSON.parse(await Deno.readTextFile(join(root, ".graphcheck/runs/latest/results.json")));
}

/** A profiles.yml whose default profile, `local`, is this server. */
export function profilesYaml({ uri, user, password }: Neo4jAccess): string {
  return `default: local
profiles:
  local:
    uri: ${uri}
    user: ${user}
    password: ${password}
    database: neo4j
`;
}
