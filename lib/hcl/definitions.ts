import type { Provider } from "../values/codes.ts";
import type { ForeignCheck } from "../project/definitions.ts";
import type { Schedule } from "../project/schedule.ts";
import type { Address } from "../project/watch_settings.ts";
import type { Problem } from "../values/problem.ts";
import type { Document } from "./syntax/document.ts";
import type { Numeric } from "./evaluation/operators.ts";
import type { ColumnReference } from "./loading/references.ts";
import type { HclExpression } from "./syntax/syntax.ts";

/** A `check` block. Its severity is `warn` if that is its only tier. */
export interface HclCheck extends ForeignCheck {
  /** The connection that the check or `defaults` names. It need not exist. */
  on?: string;
  /** The one that it runs on: `on`, else the first in the file. */
  connection?: string;
  /** That of its connection, if the connection can be used. */
  provider?: Provider;
  /** With templates resolved. As written, if there is a `problem`. */
  query: string;
  /** Why the query cannot be resolved, which errors the check. */
  problem?: Problem;
  /** Those present, `warn` before `fail`. */
  tiers: Tier[];
  validate?: ColumnRules[];
  /** How often a watch runs it, if the file says. */
  schedule?: Schedule;
  /** The one notifier that is told of it. By default, all are. */
  onFail?: string;
  /** The file, in which the faults of a condition are placed. */
  document: Document;
}

/** A condition that is true of bad data. */
export interface Tier {
  name: "warn" | "fail";
  when: HclExpression;
  /** How many of the first rows to keep if it fires. */
  sample: number;
  /** How long the check must keep failing before an alert goes out. */
  sustainedMs?: number;
  columns: ColumnReference[];
  /** Why the condition can never be evaluated, which errors the check when it is reached. */
  problem?: Problem;
}

/** What a file's `notify`, `heartbeat` and `state` blocks say. */
export interface Alerting {
  notifiers: Map<string, Address>;
  heartbeat?: Heartbeat;
  hasStateBlock: boolean;
}

/** A `heartbeat` block. Each function throws if a variable that it reads is unset. */
export interface Heartbeat {
  url(): string;
  failUrl(): string;
  /** A text with placeholders. */
  failBody?(): string;
  contentType: "text/plain" | "application/json";
}

/** A placeholder in `fail_body`, such as `{{status}}`. JSON's own `{{"a"` is none. */
export const PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}/g;

/** The names that a placeholder may have. */
export const PLACEHOLDERS = [
  "status",
  "total",
  "failed",
  "passed",
  "warned",
  "errored",
  "config",
  "summary",
  "failures",
  "json",
  "summary_json",
  "failures_json",
] as const;

/** The words of the `type` rule. */
export const COLUMN_TYPES = ["int", "float", "bool", "string", "timestamp"] as const;

/** A compiled `matches` pattern. */
export interface CompiledPattern {
  text: string;
  /** Whether it matches anywhere, in linear time. */
  test(text: string): boolean;
}

/** A `column` block. */
export interface ColumnRules {
  name: string;
  at: number;
  type?: (typeof COLUMN_TYPES)[number];
  notNull?: boolean;
  nullRate?: number;
  allowed?: string[];
  matches?: CompiledPattern;
  range?: { min: Numeric; max: Numeric };
  unique?: boolean;
  outliers?: "iqr" | "zscore";
  distribution?: "normal";
}
