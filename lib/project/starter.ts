import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fail, messageOf } from "../values/problem.ts";
import { CONFIG_FILE, DEFAULT_ARTIFACTS, DEFAULT_ENGINE, loadProject } from "./config.ts";
import { PROFILES_FILE } from "./profiles.ts";

/** A file of a new project, and whether it had to be written. */
export interface StarterFile {
  path: string;
  outcome: "created" | "updated" | "kept";
}

const EXAMPLE = `suite: example

# Replace these with your own. "graphcheck scan --write checks/draft.yml" drafts some for you.
#
# conformance:
#   - id: customers-have-an-email
#     check: completeness
#     with: { label: Customer, property: email }

competency:
  - id: graph-has-data
    question: Is there anything in the graph?
    query: MATCH (n) RETURN n LIMIT 1
    expect: { empty: false }
`;

/** Writes whichever files a project in `root` lacks, with `packs` in a new graphcheck.yml. */
export function writeStarter(root: string, packs = ""): StarterFile[] {
  const create = (path: string, text: string, mode?: number): StarterFile => {
    const exists = existsSync(path);
    if (!exists) write(path, text, { createNew: true, mode });
    return { path: relative(root, path), outcome: exists ? "kept" : "created" };
  };
  return [
    create(join(root, CONFIG_FILE), configText(root) + packs),
    create(join(root, PROFILES_FILE), profilesText(), 0o600),
    create(join(loadProject(root).checksDir, "example.yml"), EXAMPLE),
    ignore(root, [PROFILES_FILE, `${DEFAULT_ARTIFACTS}/`]),
  ];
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

function profilesText(): string {
  const variable = (name: string, otherwise: string): string =>
    JSON.stringify(Deno.env.get(`NEO4J_${name}`) || otherwise);
  return `default: local
profiles:
  local:
    uri: ${variable("URI", "bolt://localhost:7687")}
    user: ${variable("USERNAME", "neo4j")}
    password_env: NEO4J_PASSWORD
    ${Deno.env.get("NEO4J_DATABASE") ? "" : "# "}database: ${variable("DATABASE", "neo4j")}
`;
}

function ignore(root: string, patterns: string[]): StarterFile {
  const path = join(root, ".gitignore");
  const before = existsSync(path) ? Deno.readTextFileSync(path) : undefined;
  const lines = before?.split("\n").map((line) => line.trim()) ?? [""];
  const missing = patterns.filter((pattern) => !lines.includes(pattern));
  if (missing.length === 0) return { path: ".gitignore", outcome: "kept" };
  write(path, `${lines.at(-1) ? "\n" : ""}${missing.join("\n")}\n`, { append: true });
  return { path: ".gitignore", outcome: before === undefined ? "created" : "updated" };
}

function write(path: string, text: string, options: Deno.WriteFileOptions): void {
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text, options);
  } catch (error) {
    const message = `Cannot create the project: ${messageOf(error)}`;
    fail("init.write_failed", message, "Run it in a folder that you may write to.");
  }
}
