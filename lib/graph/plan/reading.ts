import { colon, type Cypher, cypher, id, join, raw, whereAll } from "../cypher.ts";
import { matchAll, member, type Population, readFrom } from "../population.ts";
import { filterOf, type UserCondition } from "../filter.ts";
import { type Flag, scannedOk, type Terms } from "./flags.ts";
import { leavesOf, presencesReadBy, valuesReadBy } from "../conditions/analysis.ts";
import { asStored, scopeOfTest } from "./plain_query.ts";

/** What a sample of the members holds. */
export interface PropertyLayout {
  /** How many properties each has, on average. */
  keys: number;
  /** The properties that hold a list or a long text, such as an embedding. */
  large: Set<string>;
}

/** The start of a scan, which reads each member once, and the terms for what it has read. */
export interface MemberRead extends Terms {
  clauses(slice: Cypher[]): Cypher;
  /** Roughly the property reads that each member takes. */
  cost: number;
}

// A `where` can see these, so their names are ones that it will not use.
const ENDS = [raw("`the start`"), raw("`the end`")] as const;

// Fetching a property by name costs this much more than fetching it along with all the others.
const BY_NAME = 1.25;

// What a member costs, in property reads: to find it, to look through its properties once, and to
// fetch one value.
const FIND_COST = 0.35;
const VISIT_COST = 1.2;
const FETCH_COST = 0.8;

/** The cheapest way to read what some flags need. They all have the same `sought`. */
export function readingFor(
  population: Population,
  flags: Flag[],
  layout?: PropertyLayout,
): MemberRead {
  const direct = readFrom(population);
  const { values, presences, filters } = readsOf(flags);
  // Each test of presence looks through the member again, but fetches no value.
  const small = [...presences].filter((property) => layout && !layout.large.has(property));
  const together = values.union(new Set(small));
  const fetched = together.size > 1 ? together : values;
  const own = ownNames(flags);
  const value = (property: string): Cypher =>
    fetched.size === 1 ? own("v") : cypher`${own("v")}.${id(property)}`;
  const has = (property: string): Cypher =>
    fetched.has(property) ? cypher`${value(property)} IS NOT NULL` : direct.has(property);
  const passes = (where: UserCondition): Cypher =>
    own(`w${filters.findIndex(({ key }) => key === where.key)}`);

  const ends = population.kind === "rel" ? ENDS : [];
  const columns = [member(population), ...ends];
  if (fetched.size > 0) {
    columns.push(cypher`${fetchOf(member(population), fetched, layout)} AS ${own("v")}`);
  }
  for (const where of filters) {
    columns.push(cypher`CASE WHEN ${filterOf(where)} THEN true ELSE false END AS ${passes(where)}`);
  }
  const match = population.kind === "node"
    ? matchAll(population)
    : cypher`MATCH (${ENDS[0]})-[r${colon(population.name)}]->(${ENDS[1]})`;
  const [{ sought }] = flags;
  const find = (slice: Cypher[]): Cypher =>
    sought
      ? cypher`${match}${whereAll([filterOf(sought), ...slice])}
WITH ${join([asStored(population), ...ends], ", ")}`
      : cypher`${match}${whereAll(slice)}`;
  const visits = Math.min(1, fetched.size) + presences.difference(fetched).size + filters.length;
  return {
    read: Object.assign(value, { has, ends: ENDS }),
    passes,
    clauses: (slice) => cypher`${find(slice)}\nWITH ${join(columns, ", ")}`,
    cost: FIND_COST + VISIT_COST * visits + FETCH_COST * fetched.size,
  };
}

// A user's condition in a test sees the scan's variables, so one that it names too is renamed.
function ownNames(flags: Flag[]): (name: string) => Cypher {
  const leaves = flags.flatMap(({ test }) => test.ok ? leavesOf(test.ok) : []);
  const taken = new Set(leaves.flatMap((leaf) => leaf.kind === "raw" ? leaf.names ?? [] : []));
  return (name) => taken.has(name) ? id(`the scan's ${name}`) : raw(name);
}

// One property is its value; more are a map. If they are most of what a member has, and no other
// is large, all are fetched.
function fetchOf(variable: Cypher, properties: Set<string>, layout?: PropertyLayout): Cypher {
  const fields = [...properties].map((property) => cypher`.${id(property)}`);
  if (fields.length === 1) return cypher`${variable}${fields[0]}`;
  const all = layout?.large.isSubsetOf(properties) && layout.keys <= BY_NAME * fields.length;
  return all ? cypher`properties(${variable})` : cypher`${variable}{${join(fields, ", ")}}`;
}

/** The properties whose values or presence some flags test, and their distinct `where`s. */
export function readsOf(
  flags: Flag[],
): { values: Set<string>; presences: Set<string>; filters: UserCondition[] } {
  const conditions = flags.flatMap(({ kind, test }) =>
    kind === "violation" ? [...scopeOfTest(test), scannedOk(test)] : scopeOfTest(test)
  );
  const filters = flags.flatMap(({ where }) => where ?? []);
  return {
    values: new Set(conditions.flatMap(valuesReadBy)),
    presences: new Set(conditions.flatMap(presencesReadBy)),
    filters: [...new Map(filters.map((it) => [it.key, it])).values()],
  };
}
