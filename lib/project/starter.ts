import { basename, join, relative } from "node:path";
import { writeWhole } from "../results/write_whole.ts";
import { fail, messageOf } from "../values/problem.ts";
import { CONFIG_FILE, DEFAULT_ARTIFACTS, DEFAULT_ENGINE, loadProject } from "./config.ts";
import type { Consent } from "./consent.ts";
import { PROFILES_FILE } from "./profiles.ts";
import { neo4jVariables, type Variables } from "./variables.ts";
import { exists } from "../results/paths.ts";

/** A file of a new project, and whether it had to be written. */
export interface StarterFile {
  path: string;
  outcome: "created" | "updated" | "kept";
}

const EXAMPLE = `suite: example

# Replace these with your own. "graphcheck scan --write checks/draft.yml" drafts some for you.
#
# model:
#   nodes:
#     Customer:
#       key: [id]
#       properties:
#         email: { type: string, unique: true }
#         phone: string? # may be absent
#   relationships:
#     PLACED: { from: Customer, to: Order, per_to: 1 }

competency:
  - id: graph-has-data
    question: Is there anything in the graph?
    query: MATCH (n) RETURN n LIMIT 1
    expect: { empty: false }
`;

/** What a new project is set up with. The consent goes into its profile. */
export interface Starter extends Consent {
  variables: Variables;
}

/** Writes whichever files a project in `root` lacks. */
export function writeStarter(root: string, starter: Starter): StarterFile[] {
  const create = (path: string, text: string, mode?: number): StarterFile => {
    const isThere = exists(path);
    if (!isThere) write(path, text, { createNew: true, mode });
    return { path: relative(root, path), outcome: isThere ? "kept" : "created" };
  };
  return [
    create(join(root, CONFIG_FILE), configText(root)),
    create(join(root, PROFILES_FILE), profilesText(starter), 0o600),
    create(join(loadProject(root).checksDir, "example.yml"), EXAMPLE),
    addToGitignore(root, [PROFILES_FILE, `${DEFAULT_ARTIFACTS}/`]),
  ];
}

/** Ends the graphcheck.yml that {@linkcode writeStarter} has just created with its `packs`. */
export function addPacks(root: string, packs: string): void {
  write(join(root, CONFIG_FILE), configText(root) + packs);
}

function configText(root: string): string {
  return `project: ${JSON.stringify(basename(root))}
checks: checks
artifacts: ${DEFAULT_ARTIFACTS}
concurrency: ${DEFAULT_ENGINE.concurrency}
engine:
  result_row_limit: ${DEFAULT_ENGINE.resultRowLimit}
`;
}

function profilesText({ variables, allowWriteAccess, allowHiddenData }: Starter): string {
  const { uri = "bolt://localhost:7687", user = "neo4j", database } = neo4jVariables(variables);
  const keys = [
    `uri: ${JSON.stringify(uri)}`,
    `user: ${JSON.stringify(user)}`,
    "password_env: NEO4J_PASSWORD",
    database ? `database: ${JSON.stringify(database)}` : '# database: "neo4j"',
  ];
  if (allowWriteAccess) keys.push("allow_write_access: true");
  if (allowHiddenData) keys.push("allow_hidden_data: true");
  return `default: local\nprofiles:\n  local:\n${keys.map((key) => `    ${key}\n`).join("")}`;
}

function addToGitignore(root: string, patterns: string[]): StarterFile {
  const path = join(root, ".gitignore");
  const before = exists(path) ? Deno.readTextFileSync(path) : undefined;
  const lines = before?.split("\n").map((line) => line.trim()) ?? [""];
  const missing = patterns.filter((pattern) => !lines.includes(pattern));
  if (missing.length === 0) return { path: ".gitignore", outcome: "kept" };
  const lineBreak = lines.at(-1) ? "\n" : "";
  write(path, `${before ?? ""}${lineBreak}${missing.join("\n")}\n`);
  return { path: ".gitignore", outcome: before === undefined ? "created" : "updated" };
}

function write(path: string, text: string, options?: { createNew: boolean; mode?: number }): void {
  try {
    writeWhole(path, text, options);
  } catch (error) {
    const message = `Cannot create the project: ${messageOf(error)}`;
    fail("init.write_failed", message, "Run it in a folder that you may write to.");
  }
}
