import type { PopulationProfile } from "../graph/profile/profile.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import { type Cypher, cypher, raw, whereAll } from "../graph/cypher.ts";
import { type Condition, eachItem } from "../graph/conditions/condition.ts";
import type { Graph } from "../graph/graph.ts";
import type { Offenders } from "../graph/offenders.ts";
import { matchAll, matchIds, member, readFrom } from "../graph/population.ts";
import type { ValueTally } from "./values/tally.ts";

/** A property of a label or type. It has a tally if it holds text or floats. */
export interface Subject {
  population: PopulationProfile;
  property: PropertyProfile;
  tally?: ValueTally;
}

/** The property's value on a member. */
export function valueOf({ population, property }: Subject): Cypher {
  return readFrom(population)(property.name);
}

/** What a member meets if it has a value that is no placeholder. */
export function hasValue(subject: Subject): Cypher[] {
  const value = valueOf(subject);
  const placeholders = [...subject.tally?.placeholderCounts.keys() ?? []];
  const texts = placeholders.filter((it) => typeof it === "string");
  const conditions = [cypher`${value} IS NOT NULL`];
  if (texts.length > 0) conditions.push(cypher`NOT ${value} IN ${texts}`);
  // NaN differs from itself.
  if (placeholders.includes(NaN)) conditions.push(cypher`${value} = ${value}`);
  return conditions;
}

/** Offenders that were counted already, and that a test on the value finds again. */
export function offendersWhere(
  subject: Subject,
  count: number,
  isBad: (value: Cypher) => Cypher = () => raw("true"),
): Offenders {
  const conditions = [...hasValue(subject), isBad(valueOf(subject))];
  const query = cypher`${matchAll(subject.population)}${whereAll(conditions)}\n${shown(subject)}`;
  return { population: subject.population, count, query, property: subject.property.name };
}

/** Offenders of which these `id()`s are examples. */
export function offendersAmong(subject: Subject, count: number, ids: Iterable<bigint>): Offenders {
  return {
    population: subject.population,
    count,
    found: [...ids].map((id) => ({ id })),
    among: (ids) => cypher`${matchIds(subject.population, ids)} ${shown(subject)}`,
    property: subject.property.name,
  };
}

/** How many members have a value, or an item, that does not meet a condition. */
export async function countFailing(
  graph: Graph,
  { population, property: { name } }: Subject,
  ok: Condition,
): Promise<number> {
  const { offenders } = await graph.scan({ population, needs: [name], ok: eachItem(name, ok) });
  return offenders.count;
}

function shown(subject: Subject): Cypher {
  return cypher`WITH ${member(subject.population)}, ${valueOf(subject)} AS value`;
}
