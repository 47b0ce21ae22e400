// What `run --plan --format json` prints and `planSuites` returns. A check is named `suite/id`.

import type { JsonMap } from "../../values/json.ts";
import type { Problem } from "../../values/problem.ts";

/** What a run would read, and by which queries. Secrets in it are masked as they are in results. */
export interface RunPlan {
  /** How many checks were selected, the skipped ones too. */
  checks: number;
  databases: PlannedDatabase[];
  /** Why the run would be refused before any check began, if it would. */
  refusal: Problem | null;
  scans: PlannedScan[];
  /** Checks that test no member. A constraint's still has its members counted in a scan. */
  settled: { check: string; by: "count_store" | "constraint" }[];
  /** What rules ask outside the shared scans, up to where an answer decides the next query. */
  rule_queries: (PlannedQuery & { check: string })[];
  user_queries: PlannedUserQuery[];
  /** The files that `same_as` compares with. */
  files: { check: string; file: string }[];
  skipped: { check: string; reason: string }[];
  /** Checks that are already known to error. */
  errors: { check: string; error: Problem }[];
  /** What was read to make the plan, and what a plan cannot list. */
  notes: string[];
}

/** A database that a run would read. Of one that cannot be opened, only the `error` is known. */
export type PlannedDatabase = { profile: string; error: Problem } | {
  profile: string;
  provider: string;
  host: string;
  port: number | null;
  database: string;
  server_version: string;
  /** Null for a SQL database, as `relationships` is. */
  nodes: number | null;
  relationships: number | null;
  /** What the server hides from the account. */
  hidden_data: string | null;
};

/** A query and its parameters. */
export interface PlannedQuery {
  query: string;
  params: JsonMap;
}

/** The reading of one label, type or table that several checks share. */
export interface PlannedScan {
  kind: "node" | "rel" | "table";
  /** The label, type or table. Null stands for all nodes, or all relationships. */
  name: string | null;
  /** Null for a table, whose rows cannot be counted without reading them. */
  size: number | null;
  /** Those that rules read. A `where` may read others. */
  properties: string[];
  /** Whether it applies a check's `where`. */
  filtered: boolean;
  checks: string[];
  /** Whether a pilot goes first, whose answer may rearrange the queries. */
  pilot: boolean;
  /** One that has several `slices` is sent once for each, with a condition on `id()` added. */
  queries: (PlannedQuery & { slices: number })[];
}

/** A query that is written in a check, and is sent as written. */
export interface PlannedUserQuery extends PlannedQuery {
  check: string;
  profile: string;
  /** Null if the profile is missing or misconfigured. */
  language: "cypher" | "sql" | null;
  /** Whether it is the query of the check's `same_as`. */
  same_as: boolean;
}
