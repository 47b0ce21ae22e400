import { GraphcheckError } from "../values/problem.ts";
import type { Value } from "../values/value.ts";
import type { Catalog } from "./catalog.ts";
import type { Condition, Displayed } from "./conditions/condition.ts";
import type { Cypher } from "./cypher.ts";
import type { RowCount } from "./offenders.ts";
import type { Population } from "./population.ts";

/** The code of a query that needed more memory than the server gives a transaction. */
export const OUT_OF_MEMORY = "neo4j.out_of_memory";

/** Whether a query failed for that reason. */
export function isOutOfMemory(error: unknown): boolean {
  return error instanceof GraphcheckError && error.code === OUT_OF_MEMORY;
}

/** Relationships that the count store can count at once. It knows one end's label, not both. */
export interface CountableRels {
  type?: string | null;
  from?: string | null;
  to?: string | null;
}

/** A test of each member of a population. All tests on one population share one scan. */
export interface RowTest {
  population: Population;
  /** Members that lack one of these properties are not examined. */
  needs?: string[];
  /** Narrows the members that are examined. */
  among?: Condition;
  /** True for a good member; false or unknown is a violation. Left out, the test only counts. */
  ok?: Condition;
  /** What to show for an offender. */
  shows?: Displayed;
}

/**
 * Sorts the members of a population into kinds by some of their properties. `stored[key]` is the
 * value of one, and `keys(stored)` lists them.
 */
export interface Census {
  population: Population;
  /** The list of a member's keys that matter. A member with none is not counted. */
  pick(stored: Cypher): Cypher;
  /** The kind of a member with those keys, which is never null. The server holds each in memory. */
  kindOf(keys: Cypher, stored: Cypher): Cypher;
  /** Whether it reads every value, which is cheapest if they are fetched all at once. */
  readsAll?: boolean;
  /** Whether to count each kind by bucket, which also yields more ids. */
  bucketed?: boolean;
  /** Roughly the property reads that each member takes. */
  costPerMember: number;
  /** Cheaper ways to the answer of `pick`, for a census that `readsAll`. */
  shortcuts?: Shortcut[];
  /** True only if it picks nothing of a member with just these keys, whatever their values. */
  overlooks?(keys: string[]): boolean;
}

/** What a census picks of the members that are as usual. */
export interface Shortcut {
  keys: string[];
  picked: string[];
  /** True only of a member that has just those `keys`, and of which just `picked` would be picked. */
  applies(stored: Cypher): Cypher;
}

/** The members that are of one kind, in the same populations and in one bucket. */
export interface CensusGroup {
  /** Their labels, or their type. */
  populations: string[];
  kind: Value;
  /** 0 unless the census is `bucketed`. */
  bucket: bigint;
  count: number;
  /** The lowest and the highest `id()`. */
  first: bigint;
  last: bigint;
}

/**
 * The graph, as one check sees it. Every call keeps to that check's timeout, to the run's
 * concurrency and to cancellation.
 */
export interface Graph {
  readonly catalog: Catalog;
  /**
   * Whether nobody has written to the database from the start of the run until the last answer.
   * Only then may numbers from two reads be compared or subtracted: ask after both have arrived.
   */
  unchanged(): boolean;
  /** How many members a population has, from the count store. It ignores `where`. */
  count(population: Population): Promise<number>;
  /** How many members a read goes through: all, unless an index finds the few that pass `where`. */
  countToRead(population: Population): Promise<number>;
  /** How many relationships fit a pattern, from the count store. */
  countRels(pattern: CountableRels): Promise<number>;
  /** The members that pass the check's `where` and these conditions: a `MATCH` and its `WHERE`. */
  members(population: Population, ...conditions: Cypher[]): Cypher;
  /** The same, among the members with these `id()`s. A deleted member's id goes to a new one. */
  membersAmong(population: Population, ids: bigint[], ...conditions: Cypher[]): Cypher;
  /** Whether the check has a `where`. */
  readonly filtered: boolean;
  /** A vetted condition of the check's own, in parentheses and with its variables bound. */
  condition(text: string): Cypher;
  /**
   * Applies a test within the check's `where`. Scans wait until no `count` is outstanding, so a rule
   * may count first and still share its scan.
   */
  scan(test: RowTest): Promise<RowCount>;
  /** Takes a census within the check's `where`. All on the same members share one pass. */
  census(census: Census): Promise<CensusGroup[]>;
  /**
   * The rows of a quick query that helps to choose how to do work of this `cost`, and for which all
   * scans wait. Undefined if the work is too short to gain from it, or if the query failed.
   */
  pilot(query: Cypher, cost: number): Promise<Value[][] | undefined>;
  /** Describes the offenders of a test that is known to have none, without running it. */
  settled(test: RowTest, population: number): RowCount;
  /** All rows of a query with a small answer. `cost` is roughly the property reads that it takes. */
  query(query: Cypher, cost?: number): Promise<Value[][]>;
  /** Does some work once for all checks that give the same key. The key holds any `where` it uses. */
  once<T>(key: string, work: () => Promise<T>): Promise<T>;
  /** Does long work on the client, which yields wherever it may be paused or stopped. */
  compute<T>(work: Generator<void, T>): Promise<T>;
  /** Streams a large answer. */
  stream(query: Cypher, sink: (row: Value[]) => void, cost?: number): Promise<void>;
  /** Cuts work that costs `cost` in all into one or more slices, each picked by a condition. */
  slices(population: Population, cost: number): { slice: Cypher; cost: number }[];
  /**
   * Runs a query once for each slice of a population and joins the rows. `build` gets a condition on
   * the member that picks the slice. Slices exist only to keep every worker busy, so one may do.
   * `cost` is for each member.
   */
  sliced(
    population: Population,
    build: (slice: Cypher) => Cypher,
    cost: number,
  ): Promise<Value[][]>;
}
