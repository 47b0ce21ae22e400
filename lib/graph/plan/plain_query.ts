import { type Cypher, cypher, isNotTrue, raw, whereAll } from "../cypher.ts";
import type { RowTest } from "../graph.ts";
import type { Offenders } from "../offenders.ts";
import { matchAll, member, type Population, readFrom } from "../population.ts";
import { filterOf, type UserCondition } from "../filter.ts";
import { type Condition, present } from "../conditions/condition.ts";
import { renderCondition, renderDisplayed, renderOperands } from "../conditions/render.ts";

/** The members of a population that pass a `where` and some conditions. */
export function membersOf(
  population: Population,
  where: UserCondition | undefined,
  conditions: Cypher[],
): Cypher {
  const all = where === undefined ? conditions : [filterOf(where), ...conditions];
  return cypher`${matchAll(population)}${whereAll(all)}`;
}

/** True for the members with these `id()`s. */
export function hasIdIn(population: Population, ids: bigint[]): Cypher {
  return cypher`id(${member(population)}) IN ${ids}`;
}

/** What a member must meet to be examined by a test, apart from a `where`. */
export function scopeOfTest({ needs = [], among }: RowTest): Condition[] {
  const presences = needs.map(present);
  return among ? [...presences, among] : presences;
}

/** The offenders of a test, with the plain query that lists them all. */
export function offendersOfTest(
  test: RowTest,
  where: UserCondition | undefined,
  count: number,
): Offenders {
  const { population, shows } = test;
  const read = readFrom(population);
  const scope = renderOperands(scopeOfTest(test), read);
  const violation = violationOf(test, where);
  const value = shows ? renderDisplayed(shows, read) : raw("null");
  const listing = (...narrowing: Cypher[]): Cypher => {
    const members = membersOf(population, where, [...narrowing, ...scope, violation]);
    return cypher`${members}\nWITH ${member(population)}, ${value} AS value`;
  };
  return {
    population,
    count,
    query: listing(),
    among: (ids) => listing(hasIdIn(population, ids)),
    property: shows?.kind === "value" || shows?.kind === "type" ? shows.property : undefined,
    showsTypes: shows?.kind === "type",
  };
}

// The server may reorder the conditions of a WHERE. Raw Cypher can raise an error on a member that
// `where` is there to leave out, as `n.a / n.b > 1` does without `n.b <> 0`, so a CASE guards it.
function violationOf({ population, ok }: RowTest, where: UserCondition | undefined): Cypher {
  if (!ok) return raw("false");
  const violation = isNotTrue(renderCondition(ok, readFrom(population)));
  if (where === undefined || ok.kind !== "raw") return violation;
  return cypher`CASE WHEN ${filterOf(where)} THEN ${violation} ELSE false END`;
}
