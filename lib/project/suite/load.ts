import { createHash } from "node:crypto";
import { parse } from "node:path";
import * as z from "zod";
import { data, flag, list } from "../../rules/options.ts";
import { errorOfAll, type GraphcheckError, type Problem } from "../../values/problem.ts";
import { isMap } from "../../values/value.ts";
import type { Check, CheckBase, Packs, Suite } from "../definitions.ts";
import { loadModel } from "../model/load.ts";
import { varsSchema } from "../vars/given.ts";
import { outlineOf } from "../vars/outline.ts";
import { withoutReferences } from "../vars/references.ts";
import { SuiteVars, type VarScope } from "../vars/suite_vars.ts";
import { everySchema, writtenSchedule } from "../watch_settings.ts";
import { YamlFile, type YamlKind } from "../yaml/file.ts";
import { type Common, inherited } from "./common.ts";
import { loadCompetency } from "./competency.ts";
import { loadConformance } from "./conformance.ts";
import { loadDrift } from "./drift.ts";
import { CheckEntry } from "./entry.ts";

const SUITE: YamlKind = {
  code: (kind) => `suite.${kind}`,
  dataKeys: new Set(["values", "params", "equals", "contains", "key", "vars", "in", "not_in"]),
  nameKeys: new Set(["nodes", "relationships", "tables", "properties", "assert"]),
  listKeys: new Set(["equals", "contains", "columns", "show", "properties"]),
  // The first two keys change no verdict, and the others are read as empty.
  mayBeBlank: [
    "suite",
    "provenance",
    "conformance",
    "competency",
    "drift",
    "tags",
    "waive",
    "model",
    "nodes",
    "relationships",
    "tables",
    "assert",
  ],
};

const LOADERS = { conformance: loadConformance, competency: loadCompetency, drift: loadDrift };

/** The top level of a suite, with its checks left for their own schemas. */
export const suiteSchema = z.strictObject({
  suite: z.string().nullish().describe("The suite's id. By default, the file's name"),
  generated: flag.optional().describe("Makes every check a draft, whatever the check says"),
  every: everySchema.optional().describe(
    "How often `watch` runs it: a time such as 10m, or a cron expression in UTC",
  ),
  vars: varsSchema.optional().describe(
    "Values for `$name` and `{ var: name }`. A profile's `vars` and `--var` override them. " +
      "One that is null must be given by those",
  ),
  defaults: z.strictObject(inherited).optional().describe("Applied to every check"),
  model: data.optional(),
  conformance: list(z.array(data)).optional().describe("Built-in rules"),
  competency: list(z.array(data)).optional().describe("Queries and what they should return"),
  drift: list(z.array(data)).optional().describe("Comparisons with a baseline"),
});

/** A suite and all that is wrong with it. It may be run only if there is no problem. */
export interface LoadedSuite {
  suite: Suite;
  problems: Problem[];
  /** False if the text could not be read at all, so that its id is only a guess. */
  parsed: boolean;
  /** The variables that it declares or uses. */
  varNames?: string[];
  /** Those that it uses and that have no value. Never any if it was loaded to be run. */
  unsetVars?: string[];
  /** The checks that could not be loaded without those. They can only be listed. */
  waiting?: CheckBase[];
}

/** Loads a suite from its text. `file` names it in problems and results. */
export function parseSuite(
  text: string,
  file: string,
  packs: Packs = {},
  scope: VarScope = {},
): LoadedSuite {
  const yaml = new YamlFile(text, file, SUITE);
  const root = isMap(yaml.value) ? yaml.value : {};
  const vars = new SuiteVars(yaml, scope);
  // Defaults that wait for a variable are left out, so that the others still apply.
  if (vars.unset.size > 0 && isMap(root.defaults)) root.defaults = withoutReferences(root.defaults);
  const head = yaml.read(suiteSchema, yaml.value ?? {}, [], "the suite") ?? {};
  const id = (typeof root.suite === "string" && root.suite) || parse(file).name;
  const lines = new Map<unknown, number>();
  const checks: Check[] = [];
  const waiting: CheckBase[] = [];
  const add = (entry: CheckEntry, collection: keyof typeof LOADERS): Check | void => {
    reportRepeatedId(entry, lines);
    const source = { file, line: entry.line };
    const base = (it: Common): Omit<CheckBase, "pattern"> => ({
      ...inherit(it, head),
      suiteId: id,
      source,
    });
    const check = LOADERS[collection](entry, base, packs);
    if (check) checks.push(check);
    else if (vars.unset.size > 0) waiting.push(...outlineOf(entry.written, collection, base));
    return check;
  };
  if (root.model !== undefined) {
    loadModel({ yaml, vars }, root.model, (entry) => add(entry, "conformance"));
  }
  for (const collection of Object.keys(LOADERS) as (keyof typeof LOADERS)[]) {
    const entries = root[collection];
    if (!Array.isArray(entries)) continue;
    entries.forEach((value, index) => {
      if (!yaml.isFull) add(new CheckEntry(yaml, [collection, index], value, vars), collection);
    });
  }
  yaml.reportBlankKeys();
  const sha = createHash("sha256").update(yaml.text).digest("hex");
  const every = writtenSchedule(yaml, ["every"], head.every);
  return {
    suite: { id, file, sha, checks, ...every && { every } },
    problems: yaml.problems,
    parsed: yaml.value !== undefined,
    varNames: [...vars.names],
    unsetVars: [...vars.unset],
    waiting,
  };
}

/** The suite, or an error that lists all its problems. */
export function validSuite({ suite, problems }: LoadedSuite): Suite {
  if (problems.length > 0) throw invalidSuites(problems);
  return suite;
}

/** One error for all the problems of some suites. */
export function invalidSuites(problems: Problem[]): GraphcheckError {
  const onlyTwins = problems.every(({ code }) => code === "engine.duplicate_suite");
  return errorOfAll(onlyTwins ? "engine.duplicate_suite" : "run.suite_invalid", problems);
}

function inherit(
  written: Common,
  { defaults, generated }: z.output<typeof suiteSchema>,
): Omit<CheckBase, "pattern" | "suiteId" | "source"> {
  return {
    id: written.id,
    severity: written.severity ?? defaults?.severity ?? "error",
    tags: [...new Set([...defaults?.tags ?? [], ...written.tags ?? []])],
    owner: (written.owner ?? defaults?.owner)?.trim(),
    description: (written.description ?? defaults?.description)?.trim(),
    provenance: written.provenance ?? null,
    generated: !!(generated || written.generated),
    allowEmpty: !!written.allow_empty,
    timeoutMs: written.timeout ?? undefined,
  };
}

function reportRepeatedId(entry: CheckEntry, lines: Map<unknown, number>): void {
  const { id } = entry.written;
  if (typeof id !== "string") return;
  if (!lines.has(id)) {
    lines.set(id, entry.line);
    return;
  }
  const message = `the check on line ${lines.get(id)} has the same id`;
  entry.report("duplicate_id", ["id"], message, "Give each check its own id.");
}
