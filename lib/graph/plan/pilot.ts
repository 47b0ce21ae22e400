import type { Limits } from "../../work/limits.ts";
import type { Scheduler } from "../../work/scheduler.ts";
import { isUnreachable } from "../../work/unreachable.ts";
import type { GraphDatabase } from "../database.ts";
import { type Cypher, cypher, join, raw } from "../cypher.ts";
import type { Catalog } from "../catalog.ts";
import { firstIds, pilotIds, SAMPLE_IDS, type Spread } from "../measure/pilot_ids.ts";
import { member, type Population } from "../population.ts";
import type { Value } from "../../values/value.ts";
import { conditionsOf, type Flag } from "./flags.ts";
import { type PropertyLayout, readingFor } from "./reading.ts";

const SPREAD: Spread = { members: 96, maxSeeks: 2048 };

/** A text longer than this makes its property a large one, as a list does. */
const LARGE_TEXT = 100;

/** All other work waits for a pilot, so a slow one is given up. */
const TIMEOUT_MS = 2000;

/** Runs a pilot before any scan starts. Undefined if it failed. */
export async function tryPilot<T>(
  { database, scheduler }: { database: GraphDatabase; scheduler: Scheduler },
  limits: Limits,
  run: (fetch: (query: Cypher) => Promise<Value[][]>, limits: Limits) => Promise<T>,
): Promise<T | undefined> {
  const brief = { ...limits, timeoutMs: Math.min(limits.timeoutMs, TIMEOUT_MS) };
  try {
    return await scheduler.prepare(() => run((query) => database.rows(query, brief), brief));
  } catch (error) {
    // The scan will meet any other error itself, but does not start once the connection is lost.
    if (isUnreachable(error)) throw error;
    return undefined;
  }
}

/** What a sample suggests. It decides how a scan is done, and never what it finds. */
export interface Forecast {
  layout: PropertyLayout;
  /** For each flag, the share of the members that raise it, and whether one of the first does. */
  flags: { share: number; early: boolean }[];
}

type Row = [raising: bigint[][], first: bigint[], members: bigint, keys: number, large: string[][]];

/** Tries flags on a few members of a population that has `size`. */
export async function pilot(
  population: Population,
  flags: Flag[],
  size: number,
  catalog: Catalog,
  fetch: (query: Cypher) => Promise<Value[][]>,
): Promise<Forecast> {
  const x = member(population);
  const reading = readingFor(population, flags);
  const { conditions, places } = conditionsOf(flags, reading);
  const raising = conditions.map((it) => cypher`collect(CASE WHEN ${it} THEN id(${x}) END)`);
  const [row] = await fetch(cypher`${pilotIds(population, size, catalog, SPREAD)}
${reading.clauses([cypher`id(${x}) IN ${SAMPLE_IDS}`])}
WITH [${join(raising, ",\n  ")}] AS raising, count(*) AS members, avg(size(keys(${x}))) AS keys,
  collect(DISTINCT [key IN keys(${x})
    WHERE coalesce(size(toStringOrNull(${x}[key])) > ${raw(LARGE_TEXT)}, true)]) AS large
RETURN raising, ${firstIds(population)}, members, keys, large`);
  const [raisers, firsts, members, keys, large] = row as Row;
  return {
    layout: { keys, large: new Set(large.flat()) },
    flags: places.map((place) => ({
      share: raisers[place].length / Number(members),
      early: raisers[place].some((id) => firsts.includes(id)),
    })),
  };
}
