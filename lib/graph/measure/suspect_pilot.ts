// A look at a few members before a census of suspects. It decides how they are read, and never what
// is found.

import { byCodePoint, valueKey } from "../../values/compare.ts";
import type { Value } from "../../values/value.ts";
import { cypher, raw } from "../cypher.ts";
import type { Census, Graph } from "../graph.ts";
import { member } from "../population.ts";
import { populationNames } from "./members.ts";
import { totalOf } from "./totals.ts";
import { pilotIds, SAMPLE_IDS, type Spread } from "./pilot_ids.ts";

/** The properties that many members have, and no others. */
export interface UsualMember {
  /** `type` is what `valueType()` gives. */
  properties: { key: string; type: string }[];
  /** The keys that the census picks. */
  picked: string[];
}

/** What a sample holds. It is empty if the population is too small to need one. */
export interface Sighting {
  /** The kind of each group that a census of the sample would have. */
  kinds: Value[];
  /** The commonest first. */
  usual: UsualMember[];
}

type Row = [
  types: [key: string, type: string][],
  picked: string[],
  kind: Value,
  populations: string[],
  count: bigint,
];

const SPREAD: Spread = { members: 500, maxSeeks: 2048 };

// Each usual member lengthens the query by a test for each property, and slows the other members.
const MAX_USUAL = 4;
const MAX_PROPERTIES = 24;
const MIN_SHARE = 0.05;

/** Tries a census on some members from all over. */
export async function pilotCensus(graph: Graph, census: Census): Promise<Sighting> {
  const { population, pick, kindOf, readsAll, costPerMember } = census;
  const x = member(population);
  const size = await graph.count(population);
  const types = readsAll ? cypher`[key IN keys(${x}) | [key, valueType(${x}[key])]]` : raw("[]");
  const query = cypher`${pilotIds(population, size, graph.catalog, SPREAD)}
${graph.members(population, cypher`id(${x}) IN ${SAMPLE_IDS}`)}
WITH ${x}, ${pick(x)} AS picked
RETURN ${types}, picked, ${kindOf(raw("picked"), x)}, ${populationNames(population)}, count(*)`;
  const rows = (await graph.pilot(query, size * costPerMember) ?? []) as Row[];
  const counted = rows.filter(([, picked]) => picked.length > 0);
  const kinds = new Map(counted.map(([, , kind, owners]) => [valueKey([kind, owners]), kind]));
  return { kinds: [...kinds.values()], usual: readsAll ? usualAmong(rows) : [] };
}

function usualAmong(rows: Row[]): UsualMember[] {
  const seen = new Map<string, UsualMember & { count: number }>();
  for (const [types, picked, , , count] of rows) {
    const usual = {
      properties: types.toSorted(([a], [b]) => byCodePoint(a, b))
        .map(([key, type]) => ({ key, type })),
      picked: picked.toSorted(byCodePoint),
    };
    seen.getOrInsert(JSON.stringify(usual), { ...usual, count: 0 }).count += Number(count);
  }
  const all = [...seen.values()];
  const enough = MIN_SHARE * totalOf(all);
  return all
    .filter(({ count, properties }) => count >= enough && properties.length <= MAX_PROPERTIES)
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_USUAL);
}
