// A scan evaluates each `where` on every member, so that checks with different ones can share it.
// That hides the `where` from the server's indexes. One that an index narrows to few members, such
// as `n.loaded_on = $today`, is better put to the server as it is, in a scan of its own.

import type { Limits } from "../../work/limits.ts";
import { cypher } from "../cypher.ts";
import { filterQuery, type UserCondition } from "../filter.ts";
import type { Population } from "../population.ts";
import { tryPilot } from "./pilot.ts";
import { membersOf } from "./plain_query.ts";
import type { ScanContext } from "./scans.ts";

/** Finds out, once for each `where` and population, whether its members are best sought by index. */
export class Seeks {
  #counts = new Map<string, Promise<number | undefined>>();

  constructor(private readonly context: ScanContext) {}

  /**
   * How many members pass a `where`, in a population that has `size`, if an index finds them and
   * they are few. The number is exact, and from one read.
   */
  count(
    population: Population,
    where: UserCondition,
    size: number,
    limits: Limits,
  ): Promise<number | undefined> {
    if (size < this.context.tuning.minSeek) return Promise.resolve(undefined);
    const key = JSON.stringify([population.kind, population.name, where.key]);
    return this.#counts.getOrInsertComputed(key, () => this.#ask(population, where, size, limits));
  }

  // The server's estimate of a range's size can be far out, so the members are counted.
  #ask(
    population: Population,
    where: UserCondition,
    size: number,
    limits: Limits,
  ): Promise<number | undefined> {
    const { database, tuning } = this.context;
    const tooMany = Math.ceil(size * tuning.narrow);
    return tryPilot(this.context, limits, async (fetch, briefLimits) => {
      if (!await database.startsAtIndex(filterQuery(population, where), briefLimits)) return;
      const [[count]] = await fetch(cypher`${membersOf(population, where, [])}
WITH 1 AS found LIMIT ${BigInt(tooMany)}
RETURN count(*)`);
      return Number(count) < tooMany ? Number(count) : undefined;
    });
  }
}
