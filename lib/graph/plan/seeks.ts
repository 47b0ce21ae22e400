// A scan evaluates each `where` on every member, so that checks with different ones can share it.
// That hides the `where` from the server's indexes. One that an index narrows to few members, such
// as `n.loaded_on = $today`, is better put to the server as it is, in a scan of its own.

import { is, type Token } from "../../values/terms.ts";
import type { Value } from "../../values/value.ts";
import type { Limits } from "../../work/limits.ts";
import { cypher } from "../cypher.ts";
import { filterQuery, type UserCondition } from "../filter.ts";
import type { Population } from "../population.ts";
import { tokenizeCypher } from "../syntax/tokens.ts";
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
    const isScanned = size < this.context.tuning.minSeek || maySeekZero(where);
    if (isScanned) return Promise.resolve(undefined);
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

// -0.0 equals 0, but an index that is asked for one does not give the other. Ranges are not affected.
function maySeekZero({ text, params }: UserCondition): boolean {
  const tokens = tokenizeCypher(text);
  return tokens.some(({ kind, text }, at) => {
    if (isBound(tokens, at)) return false;
    if (kind === "parameter") return holdsZero(params[text]);
    return kind === "number" && Number(text) === 0;
  });
}

// Whether a token stands beside `<`, `<=`, `>`, `>=` or `<>`.
function isBound(tokens: Token[], at: number): boolean {
  const before = is(tokens[at - 1], "=") ? tokens[at - 2] : tokens[at - 1];
  return is(before, "<", ">") || is(tokens[at + 1], "<", ">");
}

function holdsZero(value: Value): boolean {
  return Array.isArray(value) ? value.some(holdsZero) : value === 0 || value === 0n;
}
