/**
 * Checks whether the data in a Neo4j graph is right: load a suite, plan, run or watch a project's suites,
 * and read stored results. Only the functions that connect load a driver.
 *
 * @module
 */

import { resolve } from "node:path";
import { parseSuite, validSuite } from "./lib/project/suite/load.ts";
import { varsOfProgram, type VarValue } from "./lib/project/vars/given.ts";
import type { RunPlan } from "./lib/report/plan/model.ts";
import { readResults } from "./lib/results/read.ts";
import type { Results } from "./lib/results/results.ts";
import { type SuiteSummary, summarize } from "./lib/run/list.ts";
import type { ShownOffender } from "./lib/results/outcome/offenders.ts";
import type { WaiverOutcome, WaiverTerms } from "./lib/run/waive.ts";
import { knowingVars } from "./lib/run/vars.ts";
import type { Place } from "./lib/run/workspace.ts";
import type { Clock } from "./lib/watch/clock.ts";
import type { Watch } from "./lib/watch/watch.ts";
import type { Scan } from "./lib/scan/scan.ts";
import { toPlain } from "./lib/values/json.ts";
import type { Problem } from "./lib/values/problem.ts";

export type {
  CheckResult,
  Estimate,
  Evidence,
  EvidenceElement,
  Pattern,
  ResultError,
  Results,
  Run,
  Severity,
  SuiteResult,
  Target,
  Totals,
  Verdict,
} from "./lib/results/results.ts";
export type {
  PlannedDatabase,
  PlannedQuery,
  PlannedScan,
  PlannedUserQuery,
  RunPlan,
} from "./lib/report/plan/model.ts";
export type { CheckSummary, SuiteSummary } from "./lib/run/list.ts";
export type { ShownOffender } from "./lib/results/outcome/offenders.ts";
export type { WaiverChange } from "./lib/project/waivers/edit.ts";
export type { WaiverOutcome, WaiverTerms } from "./lib/run/waive.ts";
export type { VarValue } from "./lib/project/vars/given.ts";
export type { Clock, Watch };
export type { DraftedSuite } from "./lib/scan/draft/draft.ts";
export type { Finding } from "./lib/scan/findings.ts";
export type { Scan, Written } from "./lib/scan/scan.ts";
export type { ErrorCode } from "./lib/values/codes.ts";
export { GraphcheckError, type Location, type Problem } from "./lib/values/problem.ts";

/**
 * Validates the text of a suite, without a database.
 *
 * @param options.source The name of its file, for messages and as its default id.
 * @param options.vars Values for its variables. One that is declared needs none here.
 * @throws {GraphcheckError} With every mistake in `problems`, each with its line, column and fix.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 *
 * const text = `
 * generated: true
 * conformance:
 *   - { id: named, check: completeness, with: { label: Customer, property: name } }`;
 * const { suite, checks } = loadSuite(text, { source: "customers.yml" });
 * assert.deepEqual([suite, checks[0].generated], ["customers", true]);
 * ```
 */
export function loadSuite(
  text: string,
  options: { source?: string; vars?: Record<string, VarValue> } = {},
): SuiteSummary {
  const given = varsOfProgram(options.vars);
  const loaded = parseSuite(text, options.source ?? "suite.yml", {}, { given, purpose: "list" });
  knowingVars([loaded], given);
  return summarize(validSuite(loaded), loaded.waiting);
}

/**
 * Reads and verifies a results.json of any version from 1.0 to 2.0, or the one in a run's folder.
 * An integer past 2^53 is a `bigint`.
 *
 * @throws {GraphcheckError} If the file is missing, malformed or contradicts itself.
 *
 * @example
 * ```ts ignore
 * const { run, totals } = await loadResults(".graphcheck/runs/latest");
 * console.log(run.exit_code, totals.fail);
 * ```
 */
export async function loadResults(path: string): Promise<Results> {
  return toPlain(await readResults(path));
}

/** What {@linkcode runSuites} runs, and how. */
export interface RunSuitesOptions {
  /** The project is the nearest one from this folder upward. By default, the working directory. */
  cwd?: string;
  /** One file of checks, in place of the project's suites. */
  file?: string;
  /** Suite ids. By default, all. */
  suites?: string[];
  /** Runs only these checks, each named as `suite/id`. */
  checks?: string[];
  /** Runs only checks with one of these tags. */
  tags?: string[];
  /** By default, the project's default profile. */
  profile?: string;
  /** Values for the suites' variables, which win over the profile's and the suites' own. */
  vars?: Record<string, VarValue>;
  /** A file of `NAME=value` lines, such as Aura's credentials. The environment is not changed. */
  envFile?: string;
  /** Lets a `query` or `where` run on an account that can write. They still run in read mode. */
  allowWriteAccess?: boolean;
  /** Accepts an account from which the server hides some data. */
  allowHiddenData?: boolean;
  /** Stops at the first failure. */
  failFast?: boolean;
  /** How many queries may run at once. By default, the project's setting. */
  concurrency?: number;
  /** A limit on the whole run. */
  timeoutMs?: number;
  /** Shows values that look personal or secret. */
  reveal?: boolean;
  /** Hides every name and value. */
  redact?: boolean;
  /** Sends an alert for what has changed since the last such run, as `run --notify` does. */
  notify?: boolean;
  /** Stops the run, which is then published as partial. */
  signal?: AbortSignal;
  /** Called as each check ends. */
  onProgress?: (done: number, total: number) => void;
  /** Told of a wait for another process's lock, and of an alert that was not delivered. */
  onNotice?: (notice: Problem) => void;
}

/**
 * Runs a project's suites and stores the result, as `graphcheck run` does. A run that could not be
 * done is a result too, with exit code 3. It is not stored if it named an unknown suite, tag
 * or check.
 *
 * @throws {GraphcheckError} If there is no project, or the result cannot be stored.
 *
 * @example
 * ```ts ignore
 * const results = await runSuites({ suites: ["orders"] });
 * Deno.exit(results.run.exit_code);
 * ```
 */
export async function runSuites(options: RunSuitesOptions = {}): Promise<Results> {
  const { openForRun } = await import("./lib/run/run.ts");
  const { runAndTell } = await import("./lib/watch/run_once.ts");
  const select = selectorsOf(options.tags);
  const place = placeOf(options);
  const workspace = await openForRun(place);
  const { results, storeError } = await runAndTell(workspace, place, { ...options, select });
  if (storeError) throw storeError;
  return toPlain(results);
}

/** What {@linkcode planSuites} plans, and how. `timeoutMs` and `signal` stop the planning. */
export type PlanSuitesOptions = Omit<
  RunSuitesOptions,
  "failFast" | "redact" | "notify" | "onProgress" | "onNotice"
>;

/**
 * Says what {@linkcode runSuites} would read and by which queries, as `graphcheck run --plan` does.
 * It connects, but reads only catalogs and the count store, and stores nothing.
 *
 * @throws {GraphcheckError} If the suites cannot be loaded, or the database cannot be opened.
 *
 * @example
 * ```ts ignore
 * const { scans } = await planSuites({ profile: "production" });
 * for (const { name, size } of scans) console.log(name, size);
 * ```
 */
export async function planSuites(options: PlanSuitesOptions = {}): Promise<RunPlan> {
  const { openWorkspace } = await import("./lib/run/workspace.ts");
  const { planRun } = await import("./lib/run/plan.ts");
  const select = selectorsOf(options.tags);
  const workspace = await openWorkspace(placeOf(options));
  const { plan } = await planRun(workspace, { ...options, select });
  return toPlain(plan);
}

/** Where {@linkcode listOffenders} finds a check, and how it connects. */
export type ListOffendersOptions = Omit<PlanSuitesOptions, "suites" | "tags" | "checks">;

/**
 * Gives `take` every offender of a check that is not waived, as `graphcheck offenders` does, and
 * returns how many they were. The database waits while `take` runs, but not for a promise that it
 * returns. To stop early, throw from it.
 *
 * @param check Its name, as `suite/id`.
 * @throws {GraphcheckError} If the offenders cannot all be listed.
 *
 * @example
 * ```ts ignore
 * await listOffenders("shop/Customer.email.format", ({ key, value }) => console.log(key, value));
 * ```
 */
export async function listOffenders(
  check: string,
  take: (offender: ShownOffender) => void,
  options: ListOffendersOptions = {},
): Promise<number> {
  const { openWorkspace } = await import("./lib/run/workspace.ts");
  const { exportOffenders } = await import("./lib/run/offenders.ts");
  const workspace = await openWorkspace(placeOf(options));
  return await exportOffenders(workspace, check, options, (offender) => take(toPlain(offender)));
}

/**
 * Records today's offenders in graphcheck.waivers, as `graphcheck waive` does. The checks that
 * could not be waived are in `refused`.
 *
 * @param check Its name, as `suite/id`, or `{ all: true }` for every check that fails or warns.
 * @throws {GraphcheckError} If the suites or the file cannot be loaded, or the file not written.
 *
 * @example
 * ```ts ignore
 * const { changes, refused } = await waiveOffenders({ all: true }, { reason: "Before 2030" });
 * ```
 */
export async function waiveOffenders(
  check: string | { all: true },
  options: WaiverTerms & Omit<ListOffendersOptions, "reveal">,
): Promise<WaiverOutcome> {
  const { openWorkspace } = await import("./lib/run/workspace.ts");
  const { waive } = await import("./lib/run/waive.ts");
  const name = typeof check === "string" ? check : undefined;
  return await waive(await openWorkspace(placeOf(options)), name, options, options);
}

/** What {@linkcode watchSuites} watches, and how. */
export interface WatchSuitesOptions
  extends Omit<ListOffendersOptions, "reveal" | "timeoutMs" | "signal"> {
  /** `HOST:PORT` to serve the report, `/checks` and `/metrics` on. By default, nothing is served. */
  addr?: string;
  /** Serves an address other than loopback with no `GRAPHCHECK_TOKEN`. */
  allowUnauthenticated?: boolean;
  /** Takes each line of the log. */
  onLog?: (line: string) => void;
  /** By default, the system's. */
  clock?: Clock;
}

/**
 * Runs a project or a config.hcl on its schedule and sends its alerts, as `graphcheck watch` does,
 * until it is stopped or disposed of.
 *
 * @throws {GraphcheckError} If the files, the state or the address cannot be used.
 *
 * @example
 * ```ts ignore
 * await using watch = await watchSuites({ addr: "127.0.0.1:0", onLog: console.error });
 * await watch.idle();
 * console.log(await (await fetch(`${watch.url}/checks`)).json());
 * ```
 */
export async function watchSuites(options: WatchSuitesOptions = {}): Promise<Watch> {
  const { startWatch } = await import("./lib/watch/watch.ts");
  return await startWatch({ ...options, vars: varsOfProgram(options.vars) });
}

/** How {@linkcode scanGraph} connects, and what it gives besides findings. */
export type ScanGraphOptions = Omit<ListOffendersOptions, "file"> & {
  /** Also gives the doubtful findings. */
  all?: boolean;
  /** Also gives the text of a drafted suite, and stores nothing. */
  draft?: boolean;
  /** Writes that draft to a new file, whose path starts from `cwd`, and stores a first baseline. */
  write?: string;
};

/**
 * Finds what looks wrong in a graph, as `graphcheck scan` does. It needs no project. In one, it
 * leaves out what approved checks cover, and drafts only what is new.
 *
 * @throws {GraphcheckError} If the database cannot be read, or a draft cannot be written.
 *
 * @example
 * ```ts ignore
 * const { findings, drafts } = await scanGraph({ draft: true });
 * console.log(findings.length, drafts?.[0]?.text);
 * ```
 */
export async function scanGraph(options: ScanGraphOptions = {}): Promise<Scan> {
  const { openWorkspace } = await import("./lib/run/workspace.ts");
  const scanning = await import("./lib/run/scan.ts");
  const workspace = await openWorkspace({ ...placeOf(options), projectOptional: true });
  const write = options.write && resolve(options.cwd ?? ".", options.write);
  return toPlain(await scanning.scanGraph(workspace, { ...options, write }));
}

function placeOf(options: RunSuitesOptions): Place {
  return { ...options, vars: varsOfProgram(options.vars) };
}

function selectorsOf(tags: string[] | undefined): string[] | undefined {
  return tags?.map((tag) => `tag:${tag}`);
}
