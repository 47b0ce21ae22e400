import type { JsonMap } from "../values/json.ts";

/** How much a check matters: a broken `error` check fails, a broken `warn` check warns. */
export type Severity = "error" | "warn";

/** What became of a check. */
export type Verdict = "pass" | "fail" | "warn" | "errored" | "skipped";

/** The kind of a check, as results name it. */
export type Pattern = "conformance" | "drift" | "competency-shape" | "competency-regression";

/** Why a run or a check could not be done, and what to do about it. */
export interface ResultError {
  code: string;
  message: string;
  fix: string;
}

/** An offending node or relationship by element id, or a measurement by its scope. */
export interface EvidenceElement {
  kind: "node" | "rel" | "aggregate";
  id: string;
  labels: string[] | null;
  type: string | null;
}

/** What shows that a check did not hold. `total_count` is whole; `elements` stop at `cap`. */
export interface Evidence {
  message: string;
  elements: EvidenceElement[];
  truncated: boolean;
  cap: number;
  total_count: number;
}

/** Says that a check read a sample. `ci` bounds the share of offenders in the population. */
export interface Estimate {
  sample_size: number;
  population: number;
  confidence: number;
  ci: [number, number] | null;
}

/** The result of one check. */
export interface CheckResult {
  id: string;
  suite_id: string;
  name: string;
  pattern: Pattern;
  provenance: string | null;
  severity: Severity;
  verdict: Verdict;
  /** `model_absent` occurs only in 2.0 files. */
  skip_reason: "generated" | "unsupported" | "not_run" | "model_absent" | null;
  started_at: string | null;
  duration_ms: number | null;
  compiled_query: string | null;
  params: JsonMap | null;
  measured: JsonMap | null;
  expected: JsonMap;
  estimate: Estimate | false;
  evidence: Evidence | null;
  error: ResultError | null;
}

/** Checks counted by verdict. */
export type Totals = Record<Verdict | "checks", number>;

/** The score and totals of one suite. */
export interface SuiteResult {
  id: string;
  source_sha: string;
  score: number | null;
  totals: Totals;
}

/** The database that a run checked. The lists are null in 1.0 and 1.1 files. */
export interface Target {
  database: string;
  server_version: string;
  edition: string;
  fingerprint: string;
  capabilities: { apoc: boolean; count_store: boolean };
  nodes: number | null;
  relationships: number | null;
  labels: string[] | null;
  relationship_types: string[] | null;
}

/** The run as a whole. */
export interface Run {
  id: string;
  started_at: string;
  finished_at: string;
  graphcheck_version: string;
  pack_version: string;
  /** A 2.0 file's `run_status` is read into this key. */
  status: "complete" | "partial" | "failed";
  partial_reason: string | null;
  exit_code: number;
  selection: { suites: string[]; tags: string[]; fail_fast: boolean };
  redaction: { policy: "none" | "mask" | "hash"; applied: boolean };
  target: Target | null;
  error: ResultError | null;
  /** Only in 2.0 files. */
  previous_run_id?: string | null;
  /** Only in 2.0 files. */
  baseline_ref?: string | null;
  /** Only in 2.0 files. */
  config_hash?: string | null;
}

/** A results.json, of any version, in the shape of 1.2. */
export interface Results {
  schema_version: "1.0" | "1.1" | "1.2" | "2.0";
  run: Run;
  score: { value: number; method: "weighted-by-severity"; weights: { error: 3; warn: 1 } } | null;
  totals: Totals;
  suites: SuiteResult[];
  checks: CheckResult[];
}

/** Tells one database from another. For SQLite, `database` is the file and `port` is null. */
export interface DatabaseIdentity {
  host: string;
  port: number | null;
  database: string;
}
