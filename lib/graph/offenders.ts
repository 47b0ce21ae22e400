import type { Value } from "../values/value.ts";
import { type Cypher, cypher, raw } from "./cypher.ts";
import { matchIds, member, type Population } from "./population.ts";

/**
 * A query spreads offenders over this many buckets by id, and keeps the first and last of each. That
 * bounds the server's memory however many there are, which collecting them would not.
 */
export const BUCKETS = 1021;

/** The bucket that a member is in. */
export function bucketOf(population: Population): Cypher {
  return cypher`id(${member(population)}) % ${raw(BUCKETS)}`;
}

/** Offenders of one population, for the engine to name, waive and cap. */
export interface Offenders {
  population: Population;
  count: number;
  /** Clauses that bind the member (`n` or `r`) and `value` once for each offender, with no `RETURN`. */
  query?: Cypher;
  /** The `id()` and bad value of offenders already found: all of them if there is no `query`. */
  found?: { id: bigint; value?: Value }[];
  /** A cheaper `query` that tests only the members with these `id()`s. */
  among?: (ids: bigint[]) => Cypher;
  /**
   * Binds members in `found` with no second test, so it is right only while the graph is unchanged.
   * Its text is the same for most checks, so the server plans it once for all of them.
   */
  recall?: (ids: bigint[]) => Cypher;
  /** Set by a rule that has itself left the waived members out of `count` and `found`. */
  waiversApplied?: boolean;
  /** The property that the values come from, which decides masking. */
  property?: string;
  /** Whether each value is listed with the name of its type. */
  showsTypes?: boolean;
  /** Properties that must not be shown even with `--reveal`. */
  secret?: string[];
  /** A map on the member and `value`, listed unmasked in `measured.findings` for each one named. */
  finding?: Cypher;
}

/** Tells which offenders a check's waivers excuse. */
export interface WaiverTest {
  /** An expression on the member, for a query to return. */
  keys: Cypher;
  /** Whether `count` offenders with those keys are excused. If so, they are tallied as waived. */
  excuses(keys: Value, count: number): boolean;
}

/** The exact outcome of a row test. */
export interface RowCount {
  population: number;
  offenders: Offenders;
}

/** As {@linkcode selectOffenders}, by `recall`. Undefined if that cannot give as many. */
export function recallOffenders(offenders: Offenders, wanted: number): Cypher | undefined {
  const { found = [], recall } = offenders;
  return found.length < wanted ? undefined : recall?.(found.slice(0, wanted).map(({ id }) => id));
}

/** Clauses that bind at least `wanted` offenders, without a scan if that many were already found. */
export function selectOffenders(offenders: Offenders, wanted: number): Cypher {
  const { population, query, found = [], among } = offenders;
  if (query && found.length < wanted) return query;
  const ids = found.slice(0, wanted).map(({ id }) => id);
  if (among) return among(ids);
  return cypher`${matchIds(population, ids)} WITH ${member(population)}, null AS value`;
}
