// Finds the same suspects as `readSuspects`, and sends fewer. Most personal data is of one plain
// sort, such as `ann@example.com`, which the server can recognise and count by itself.

import { valueKey } from "../../values/compare.ts";
import type { Value } from "../../values/value.ts";
import { allOf, type Cypher, cypher, id, raw } from "../cypher.ts";
import {
  type Census,
  type CensusGroup,
  type Graph,
  isOutOfMemory,
  type Shortcut,
} from "../graph.ts";
import { bucketOf, BUCKETS } from "../offenders.ts";
import type { Population } from "../population.ts";
import { pilotCensus, type UsualMember } from "./suspect_pilot.ts";
import { costOfMember, readSuspects, type Search, type Suspect } from "./suspect_values.ts";
import { totalOf } from "./totals.ts";

/** The tests that spare a census work. None may raise an error on any type. */
export interface QuickTests {
  /** True only of values that are all judged just as `plainExample` is. */
  isPlain(value: Cypher): Cypher;
  plainExample: Value;
  /** True only of a value that is there and is not suspect. It is cheap if it has this `type`. */
  isInnocent(value: Cypher, type: string): Cypher;
}

/** A member's suspect properties if each holds a plain value, or else null; and its waiver keys. */
type Kind = [properties: string[] | null, waiverKeys: Value];

/** With more kinds of member than this in the pilot, counting them would send no fewer rows. */
const MAX_KINDS = 32;

/**
 * Gives `sink` the suspects of a population, many of them as counts. Of each kind of suspect it
 * names `idsWanted`, or all.
 *
 * A census counts the members whose suspect values are all plain, by bucket. A bucket that has any
 * other suspect is read again, value by value, and its counts are dropped. So each member is judged
 * from exactly one read, whatever is written between the two.
 */
export async function countSuspects(
  graph: Graph,
  population: Population,
  search: Search,
  tests: QuickTests,
  idsWanted: number,
  sink: (suspect: Suspect) => void,
): Promise<void> {
  const groups = idsWanted <= BUCKETS
    ? await takeIfItPays(graph, population, search, tests)
    : undefined;
  if (!groups) return await readSuspects(graph, population, search, sink);
  const unsettled = unsettledBuckets(groups, idsWanted);
  for (const group of groups) {
    if (unsettled.has(group.bucket)) continue;
    suspectsOf(population, group, tests.plainExample).forEach((it) => sink(it));
  }
  if (unsettled.size === 0) return;
  const buckets = [...unsettled].sort((a, b) => Number(a - b));
  await readSuspects(
    graph,
    population,
    search,
    sink,
    cypher`${bucketOf(population)} IN ${buckets}`,
  );
}

function censusOf(population: Population, search: Search, tests: QuickTests): Census {
  const { isSuspect, properties, except, waivers } = search;
  const waiverKeys = waivers?.[population.kind]?.keys ?? raw("null");
  return {
    population,
    readsAll: !properties,
    bucketed: true,
    costPerMember: costOfMember(population, search),
    pick(stored) {
      const keys = properties ? cypher`${[...new Set(properties)]}` : cypher`keys(${stored})`;
      const suspect = cypher`[key IN ${keys} WHERE ${passes(stored, isSuspect)}]`;
      return except?.length ? cypher`[key IN ${suspect} WHERE NOT key IN ${except}]` : suspect;
    },
    kindOf(keys, stored) {
      const allPlain = cypher`all(key IN ${keys} WHERE ${passes(stored, tests.isPlain)})`;
      return cypher`[CASE WHEN ${allPlain} THEN ${keys} END, ${waiverKeys}]`;
    },
  };
}

// A test of the value under `key`. The list of one gives it a name, so that it is fetched only once.
function passes(stored: Cypher, test: (value: Cypher) => Cypher): Cypher {
  return cypher`any(value IN [${stored}[key]] WHERE ${test(raw("value"))})`;
}

// Undefined if a pilot shows that most buckets would be read again, or the kinds are too many.
async function takeIfItPays(
  graph: Graph,
  population: Population,
  search: Search,
  tests: QuickTests,
): Promise<CensusGroup[] | undefined> {
  const census = censusOf(population, search, tests);
  const { kinds, usual } = await pilotCensus(graph, census);
  if (kinds.length > MAX_KINDS || !kinds.every(isPlain)) return undefined;
  try {
    return await graph.census({
      ...census,
      shortcuts: usual.map((it) => shortcutOf(it, search, tests)),
    });
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    return undefined;
  }
}

// A member that has each usual property, and no more properties than that, has no other. Testing each
// by its name and usual type is much cheaper than going through a list of values of any type.
function shortcutOf(
  { properties, picked }: UsualMember,
  search: Search,
  tests: QuickTests,
): Shortcut {
  return {
    keys: properties.map(({ key }) => key),
    picked,
    applies(stored) {
      const asUsual = properties.map(({ key, type }) => {
        const value = cypher`${stored}.${id(key)}`;
        return picked.includes(key) ? search.isSuspect(value) : tests.isInnocent(value, type);
      });
      return allOf([cypher`size(keys(${stored})) = ${raw(properties.length)}`, ...asUsual]);
    },
  };
}

function isPlain(kind: Value): boolean {
  const [properties] = kind as Kind;
  return properties !== null;
}

// The buckets with a value to judge, and those that hide an id which is wanted.
function unsettledBuckets(all: CensusGroup[], idsWanted: number): Set<bigint> {
  const byKind = Map.groupBy(all, ({ populations, kind }) => valueKey([populations, kind]));
  const unsettled = [...byKind.values()].flatMap((groups) => {
    if (!isPlain(groups[0].kind)) return groups;
    const idsKnown = totalOf(groups.map(({ count }) => ({ count: Math.min(count, 2) })));
    return idsKnown < idsWanted ? groups.filter(({ count }) => count > 2) : [];
  });
  return new Set(unsettled.map(({ bucket }) => bucket));
}

// The first member of a group, and its last, which stands for the rest.
function suspectsOf(
  { kind }: Population,
  group: CensusGroup,
  example: Value,
): Suspect[] {
  const { populations, count, first, last } = group;
  const [properties, waiverKeys] = group.kind as Kind;
  const values = properties!.map((property): [string, Value] => [property, example]);
  const suspect = { kind, id: first, populations, values, waiverKeys: waiverKeys ?? undefined };
  return count === 1 ? [suspect] : [suspect, { ...suspect, id: last, count: count - 1 }];
}
