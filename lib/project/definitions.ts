import type { Pattern, Severity } from "../results/results.ts";
import type { DriftMetric } from "../rules/drift/metric.ts";
import type { Rule } from "../rules/rule.ts";
import type { Problem } from "../values/problem.ts";
import type { Value, ValueMap } from "../values/value.ts";
import type { WatchSettings, WrittenSchedule } from "./watch_settings.ts";

/** A loaded suite. Defaults and the `generated` marker are already applied to its checks. */
export interface Suite {
  id: string;
  /** Its path from the project root, with forward slashes, or the name given to `loadSuite`. */
  file: string;
  /** The SHA-256 of its text. */
  sha: string;
  /** How often a watch runs it, if not as often as the project. */
  every?: WrittenSchedule;
  /** Conformance, then competency, then drift, each as written. */
  checks: Check[];
}

/** Any check. */
export type Check =
  | ConformanceCheck
  | TableCheck
  | CompetencyCheck
  | DriftCheck
  | AnomaliesCheck
  | ForeignCheck;

/** What every check has. */
export interface CheckBase {
  id: string;
  suiteId: string;
  pattern: Pattern;
  severity: Severity;
  tags: string[];
  provenance: string | null;
  /** Who answers for a failure. */
  owner?: string;
  /** Why it matters, or what to do when it fails. */
  description?: string;
  /** The variables that it uses, as `$name` or as `{ var: name }`, with their values. */
  vars?: ValueMap;
  /** A draft that no person has approved. A run skips it. */
  generated: boolean;
  /** Judges the check even when it has nothing to examine. */
  allowEmpty: boolean;
  timeoutMs?: number;
  source: { file: string; line: number };
}

/** A known offender that is left out of the count. */
export interface Waiver {
  key: ValueMap;
  reason: string;
  /** The last day on which it applies, as `YYYY-MM-DD` in UTC. */
  until?: string;
  /** It was written for several checks at once, so one of them may well not need it. */
  passedDown?: boolean;
}

/** How many violations still pass. */
export interface Tolerance {
  maxCount?: number;
  maxPct?: number;
}

/** A built-in rule with its options. */
export interface RuleCheck extends CheckBase {
  rule: Rule;
  /** The `with` map as the rule's schema gave it back. */
  options: Record<string, unknown>;
  where?: string;
  tolerance?: Tolerance;
  show?: string[];
  waive: Waiver[];
}

/** A rule on the run's graph. */
export interface ConformanceCheck extends RuleCheck {
  kind: "conformance";
}

/** A rule on a SQL table or view. Its `where` is SQL. */
export interface TableCheck extends RuleCheck {
  kind: "table";
  table: string;
  /** The profile to run on, if not the run's own. */
  profile?: string;
}

/** Where `same_as` finds the rows that a query should return. */
export type SameAs =
  & { key?: string[]; within?: number }
  & (
    | { profile: string; query: string; params: ValueMap }
    | { file: string; nulls?: string[]; columns?: string[] }
  );

/** The assertions of a competency check. All that are given must hold. */
export interface Expectation {
  rows?: { min?: number; max?: number; exactly?: number };
  columns?: string[];
  unique?: boolean;
  empty?: boolean;
  contains?: Value[];
  equals?: Value[];
  sameAs?: SameAs;
}

/** A query and what its rows should be. */
export interface CompetencyCheck extends CheckBase {
  kind: "competency";
  question: string;
  query: string;
  params: ValueMap;
  expect: Expectation;
  /** The profile to run on, if not the run's own. */
  profile?: string;
  /** This, `show` and `waive` are only for a check that expects no rows. */
  tolerance?: Pick<Tolerance, "maxCount">;
  show?: string[];
  waive: Waiver[];
}

/** The limits of a drift check. */
export type DriftTolerance = Partial<
  Record<
    | "max_drop_pct"
    | "max_increase_pct"
    | "max_change_pct"
    | "max_delta"
    | "absolute"
    | "min"
    | "max",
    number
  >
>;

/** A measurement compared with a baseline. */
export interface DriftCheck extends CheckBase {
  kind: "drift";
  metric: DriftMetric;
  /** The `target` map as the metric's schema gave it back. */
  target: Record<string, string | undefined>;
  where?: string;
  baseline: string;
  tolerance: DriftTolerance;
}

/** A drift check with `metric: anomalies`, which compares many figures with their history. */
export interface AnomaliesCheck extends CheckBase, Pick<DriftCheck, "target" | "baseline"> {
  kind: "anomalies";
  ignore: string[];
  /** What every limit is divided by. */
  sensitivity: number;
}

/** A check from another tool's file, such as a config.hcl. Only its own kind knows the rest of it. */
export interface ForeignCheck extends CheckBase {
  kind: "foreign";
  /** Its `CheckKind`, a type of a higher layer. `checkKindOf` reads it. */
  ownKind: object;
}

/** The `engine` settings of graphcheck.yml, with `concurrency`. */
export interface EngineSettings {
  concurrency: number;
  evidenceCap: number;
  queryTimeoutMs: number;
  /** Whether the user chose `queryTimeoutMs`. The default gives way to a server's shorter limit. */
  queryTimeoutIsSet?: boolean;
  resultRowLimit: number;
  allowProcedures: string[];
}

/** By the name of a pack, the keys that its checks take where their `with` has none. */
export type Packs = Readonly<Record<string, ValueMap>>;

/** A project's graphcheck.yml. Paths are absolute. */
export interface Project {
  root: string;
  name: string;
  checksDir: string;
  artifactsDir: string;
  engine: EngineSettings;
  watch: WatchSettings;
  packs: Packs;
  /** The suites that its packs add to those in files. */
  packSuites: { suite: Suite; problems: Problem[] }[];
}
