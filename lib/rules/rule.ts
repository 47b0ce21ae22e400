import type { ZodType } from "zod";
import type { UnshownMap } from "../evidence/derived.ts";
import type { ShowOptions } from "../evidence/show.ts";
import type { Estimate, EvidenceElement } from "../results/results.ts";
import type { JsonMap } from "../values/json.ts";
import type { Value } from "../values/value.ts";
import type { DegreeOptions } from "../graph/conditions/links.ts";
import type { Catalog } from "../graph/catalog.ts";
import type { Cypher } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import type { Offenders, RowCount, WaiverTest } from "../graph/offenders.ts";
import type { Population } from "../graph/population.ts";
import type { TableOffenders } from "../tables/offenders.ts";
import type { Sql } from "../tables/sql.ts";
import type { Table } from "../tables/table.ts";

/** The most entries that a rule lists in `measured.findings`. */
export const MAX_FINDINGS = 100;

/** Why a check could not have failed. */
export interface UnmetNeed {
  /** What the graph or the options lack, and what does occur. It starts in lower case. */
  reason: string;
  /** A whole sentence. */
  fix: string;
}

/** Something without which a check cannot fail. See `shared/needs.ts`. Met, it gives undefined. */
export type Need = (graph: Graph) => Promise<UnmetNeed | undefined>;

/** What a rule found. The engine then applies waivers and the tolerance, and names offenders. */
export interface Measurement {
  /** How many members were examined, or stood to be when `estimate` is set. */
  population: number;
  /** The violations are the sum of these counts. */
  offenders: Offenders[];
  /** A failure that no single member is to blame for, such as a low count. */
  breach?: { element: EvidenceElement; message: string };
  /** The query to show, if not that of the first offenders. */
  query?: Cypher;
  /** What `query` returns, if the rule finds the offenders among its rows: `every name`. */
  queryReturns?: string;
  estimate?: Estimate;
  /** More keys for `measured`. Text that was made from stored values goes in a `DerivedText`. */
  measured?: UnshownMap;
  /** A sentence to add to the message of a failure. */
  note?: string;
  /** Adds to the rule's `needs` those that only measuring shows. */
  needs?: Need[];
}

/** What a rule found in a table. */
export interface TableMeasurement
  extends Pick<Measurement, "population" | "breach" | "measured" | "note"> {
  offenders: TableOffenders[];
  /** The query to show, if not that of the offenders. */
  query?: Sql;
}

/** Cypher that a user wrote in one of a rule's options. It gets all the care that a `where` gets. */
export interface RuleCondition {
  /** The key in `with` that holds it: `condition`, or one that ends in `where`. */
  option: string;
  text: string;
  /** What its `n` or `r` stands for. */
  population: Population;
  /** A filter must be able to match, and an assertion to be false. */
  role: "filter" | "assertion";
}

/** What a rule knows of the run besides the graph. */
export interface RuleContext {
  /** Repeats from run to run and differs between checks: the seed of any sample. */
  seed: bigint;
  now: Date;
  evidenceCap: number;
  reveal: boolean;
  /** For a rule that applies the check's waivers itself. Undefined if none is in force. */
  waivers?(population: Population): WaiverTest | undefined;
}

/** What a rule knows of the run besides the table. */
export interface TableContext extends Pick<RuleContext, "now" | "evidenceCap" | "reveal"> {
  /** Where each column of a view comes from, for `show`. */
  origins(): Promise<ShowOptions["origins"]>;
  /** Whether the check has waivers, which are applied after the rule has measured. */
  hasWaivers: boolean;
}

/** The totals of a check after waivers. */
export interface Tally {
  population: number;
  violations: number;
}

/** A conformance rule. Validation, the editor schema and the reference page all derive from it. */
export interface Rule<Options = Record<string, unknown>> {
  name: string;
  /** One sentence on what holds when it passes; more on what a user must know. */
  description: string;
  /** The pack in graphcheck.yml whose model fills in the keys that `with` leaves out. */
  pack?: string;
  /** The `with` map. A key with no description is accepted, but has no effect and is not listed. */
  options(): ZodType<Options>;
  /** A `with` map in YAML's flow style. Tests run it on `tests/rules/examples.cypher`. */
  example: string;
  /** The check's `name` in results. */
  title(options: Options): string;
  /** The check's `expected` in results. */
  expected(options: Options): JsonMap;
  /** What offenders do, after "3 of 40 nodes": `have no "email"`. Not needed for a `breach`. */
  complaint?(options: Options): string;
  /** What `where`, `show` and `waive` apply to. Undefined if the rule spans the graph. */
  population(options: Options): Population | undefined;
  /** Labels and types that must have members, or the check errors. By default, its population. */
  requires?(options: Options): Population[];
  /** Properties that it reads. One that the server has never seen makes a pass an error. */
  properties?(options: Options): string[];
  /** Those of them that no member need have. If that is all of them, it may examine nothing. */
  optionalProperties?(options: Options): string[];
  /** What else a member must do to be examined, for the error that none is: `holds a date there`. */
  examines?(options: Options): string | undefined;
  /** The user's own Cypher among its options. `measure` splices it with `graph.condition`. */
  conditions?(options: Options): RuleCondition[];
  /** Properties that it asserts to be unique. The other checks of a suite name offenders by them. */
  key?(options: Options): string[];
  /** Labels and types whose absence explains a failure, and makes a pass an error. */
  mentions?(options: Options, graph: Pick<Graph, "filtered" | "catalog">): Population[];
  /** What else the data must have for it to be able to fail. Asked only if it would pass. */
  needs?(options: Options, tally: Tally): Need[];
  /** Whether a constraint rules out violations, so that `measure` only counts the members. */
  isEnforced?(options: Options, catalog: Catalog): boolean;
  /** Whether its answer can change with no write to the graph, as by the clock. `watch` then reruns it. */
  isVolatile?(options: Options): boolean;
  /** True if an empty population is no error in itself. `needs` still apply. */
  passesOnNothing?: boolean;
  /** Whether it may judge from a sample, which rules out `tolerance`. */
  samples?(options: Options): boolean;
  /** Keys beside `with` that make no sense for this rule, and are load errors. */
  refuses?: ("where" | "tolerance" | "show" | "waive")[];
  /** True if its offenders hold personal data, in any property, so that no hint may read them. */
  findsPersonalData?: boolean;
  /** The relationships that it counts. A hint looks for others that offenders have instead. */
  links?(options: Options): DegreeOptions;
  /** The values that it allows. A hint names one that a bad value is close to. */
  allowedValues?(options: Options): Value[];
  /** Left out for a rule that no server can run, which is skipped as `unsupported`. */
  measure?(options: Options, graph: Graph, context: RuleContext): Promise<Measurement>;
  /** The same on a SQL table, for a rule whose options take one. */
  measureTable?(options: Options, table: Table, context: TableContext): Promise<TableMeasurement>;
  /** What `needs` are to a graph: why it could not have failed. Asked only if it would pass. */
  unmetOnTable?(options: Options, table: Table, tally: Tally): Promise<UnmetNeed | undefined>;
  /** Whether it passes. By default, when there is no violation. */
  holds?(tally: Tally, options: Options): boolean;
  /** `measured` keys that follow from the totals. By default, `violation_count`. */
  derived?(tally: Tally): JsonMap;
}

/** Types a rule by its own options, and gives it the common type that the index holds. */
export function defineRule<Options>(
  rule: { options(): ZodType<Options> } & Rule<NoInfer<Options>>,
): Rule {
  // Building every rule's schema would slow each start, so it waits until it is needed.
  let schema: ZodType<Options>;
  return { ...rule, options: () => schema ??= rule.options() } as unknown as Rule;
}

/** What some scans found, added up. */
export function measureRows(...scans: (RowCount | Promise<RowCount>)[]): Promise<Measurement> {
  return Promise.all(scans).then(addedUp);
}

function addedUp(counts: RowCount[]): Measurement {
  return {
    population: counts.reduce((sum, { population }) => sum + population, 0),
    offenders: counts.map(({ offenders }) => offenders),
  };
}

/** The share of members that are fine. Of nothing, it is 1. */
export function conformingShare({ population, violations }: Tally): number {
  return population === 0 ? 1 : (population - violations) / population;
}
