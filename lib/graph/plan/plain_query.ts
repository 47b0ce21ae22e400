import { type Cypher, cypher, isNotTrue, raw, whereAll } from "../cypher.ts";
import type { RowTest } from "../graph.ts";
import type { Offenders } from "../offenders.ts";
import { matchAll, matchIds, member, type Population, readFrom } from "../population.ts";
import { filterOf, type UserCondition } from "../filter.ts";
import { type Condition, present } from "../conditions/condition.ts";
import { leavesOf, valuesReadBy } from "../conditions/analysis.ts";
import { propertiesReadBy } from "../conditions/written.ts";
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

/**
 * A column that binds the member anew, so that its properties are read from the store. Otherwise a
 * server that sought `n.size = 1` in an index gives the 1 back as `n.size`, where 1.0 is stored.
 */
export function asStored(population: Population): Cypher {
  const x = member(population);
  return cypher`[${x}][0] AS ${x}`;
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
    const members = where && sharesProperty(test, where)
      ? cypher`${membersOf(population, where, narrowing)}
WITH ${asStored(population)}${whereAll([...scope, violation])}`
      : membersOf(population, where, [...narrowing, ...scope, violation]);
    return cypher`${members}\nWITH ${member(population)}, ${value} AS value`;
  };
  return {
    population,
    count,
    query: listing(),
    among: (ids) => listing(hasIdIn(population, ids)),
    // Raw Cypher may raise an error on a member that no longer offends.
    recall: shows?.kind === "raw" ? undefined : (ids) => recalled(test, ids),
    property: shows?.kind === "value" || shows?.kind === "type" ? shows.property : undefined,
    showsTypes: shows?.kind === "type",
  };
}

// A property's name is a parameter here, so that it is no part of the text.
function recalled({ population, shows }: RowTest, ids: bigint[]): Cypher {
  const x = member(population);
  const read = Object.assign((name: string) => cypher`${x}[${name}]`, readFrom(population));
  const value = shows ? renderDisplayed(shows, read) : raw("null");
  return cypher`${matchIds(population, ids)}\nWITH ${x}, ${value} AS value`;
}

// Whether a `where` may name a property whose value the test reads.
function sharesProperty({ population, ok, among }: RowTest, where: UserCondition): boolean {
  const conditions = [ok, among].filter((it) => it !== undefined);
  const written = conditions.flatMap(leavesOf)
    .flatMap((leaf) => leaf.kind === "raw" ? leaf.names ?? [] : []);
  const read = new Set([...conditions.flatMap(valuesReadBy), ...written]);
  return propertiesReadBy(where.text, population).some((property) => read.has(property));
}

// The server may reorder the conditions of a WHERE. Raw Cypher can raise an error on a member that
// `where` is there to leave out, as `n.a / n.b > 1` does without `n.b <> 0`, so a CASE guards it.
function violationOf({ population, ok }: RowTest, where: UserCondition | undefined): Cypher {
  if (!ok) return raw("false");
  const violation = isNotTrue(renderCondition(ok, readFrom(population)));
  if (where === undefined || ok.kind !== "raw") return violation;
  return cypher`CASE WHEN ${filterOf(where)} THEN ${violation} ELSE false END`;
}
