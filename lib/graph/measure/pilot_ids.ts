// Which members a pilot looks at. New ones may be unlike old ones, so it takes some from all over.
import type { Catalog } from "../catalog.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import { matchAll, member, type Population } from "../population.ts";

/** The fractions of its multiples are spread evenly, however many are taken. */
const GOLDEN_RATIO = 0.6180339887;

const FIRST = 32;

/** About how many members to take from all over, and under at most how many ids to look for them. */
export interface Spread {
  members: number;
  maxSeeks: number;
}

/** The list of ids to look at. A user's `where` can see it, so it has a name that none will use. */
export const SAMPLE_IDS: Cypher = raw("`the sample`");

/** Clauses that bind {@linkcode SAMPLE_IDS}: the first ids of `size` members, and some from all over. */
export function pilotIds(
  population: Population,
  size: number,
  catalog: Catalog,
  { members, maxSeeks }: Spread,
): Cypher {
  const enough = cypher`toInteger(${members / Math.max(1, size)} * span)`;
  const seeks = cypher`CASE WHEN ${enough} < ${raw(maxSeeks)} THEN ${enough} ELSE ${
    raw(maxSeeks)
  } END`;
  const spread =
    cypher`[i IN range(1, ${seeks}) | first[0] + toInteger(i * ${GOLDEN_RATIO} % 1 * span)]`;
  return cypher`WITH ${firstIds(population)} AS first
WITH first, ${highestId(population, catalog)} - first[0] AS span
WITH first + ${spread} AS ${SAMPLE_IDS}`;
}

/** The list of the ids of a population's first members. */
export function firstIds(population: Population): Cypher {
  const x = member(population);
  return cypher`COLLECT { ${matchAll(population)} RETURN id(${x}) LIMIT ${raw(FIRST)} }`;
}

// After deletions, ids reach far beyond the number of members. The index of a label or type can be
// read from its end, but that of all nodes or relationships cannot, so their number must do.
function highestId(population: Population, { nodes, relationships }: Catalog): Cypher {
  const { kind, name } = population;
  if (name === undefined) return cypher`${BigInt(kind === "node" ? nodes : relationships)}`;
  const x = member(population);
  const last = cypher`${matchAll(population)} WITH ${x} ORDER BY ${x} DESC LIMIT 1`;
  return cypher`COLLECT { ${last} RETURN id(${x}) }[0]`;
}
