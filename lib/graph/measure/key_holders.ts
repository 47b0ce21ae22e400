import type { Value } from "../../values/value.ts";
import { anyOf, type Cypher, cypher, id, raw } from "../cypher.ts";
import type { Census, CensusGroup, Graph } from "../graph.ts";
import type { Offenders, WaiverTest } from "../offenders.ts";
import { member, type Population } from "../population.ts";
import { totalOf } from "./totals.ts";

/** Members that are in the same populations, and have the same ones of the wanted keys. */
export interface KeyGroup {
  /** Their labels, or their type. */
  populations: string[];
  keys: string[];
  count: number;
  /** The `id()` of the first and the last. */
  ids: bigint[];
}

/** The members that have some property keys. Waived ones are left out. */
export interface KeyHolders {
  /** How many members were examined. */
  size: number;
  offenders: Offenders;
  groups: KeyGroup[];
}

type Kind = [keys: string[], waiverKeys: Value];

/** Listing a member's keys costs about as much as testing this many, however many are wanted. */
const MAX_TESTED_KEYS = 3;

/** Finds the members that have one of `keys`, and at least `cap` of their ids. It reads no value. */
export async function findKeyHolders(
  graph: Graph,
  population: Population,
  keys: string[],
  cap: number,
  waiverTest?: WaiverTest,
): Promise<KeyHolders> {
  const x = member(population);
  const holdsIn = (stored: Cypher): Cypher =>
    keys.length > MAX_TESTED_KEYS
      ? cypher`any(key IN keys(${stored}) WHERE key IN ${keys})`
      : anyOf(keys.map((key) => cypher`${stored}.${id(key)} IS NOT NULL`));
  const heldIn = (stored: Cypher): Cypher =>
    cypher`[key IN ${keys} WHERE ${stored}[key] IS NOT NULL]`;
  const census: Census = {
    population,
    costPerMember: Math.min(keys.length, MAX_TESTED_KEYS),
    pick: (stored) => cypher`CASE WHEN ${holdsIn(stored)} THEN ${heldIn(stored)} ELSE [] END`,
    overlooks: (others) => !others.some((key) => keys.includes(key)),
    kindOf: (held) => cypher`[${held}, ${waiverTest?.keys ?? raw("null")}]`,
  };
  const [{ population: size }, counted] = await Promise.all([
    graph.scan({ population }),
    keys.length > 0 ? graph.census(census) : [],
  ]);
  const holds = holdsIn(x);
  const held = heldIn(x);
  const groups = unwaivedGroups(counted, waiverTest);
  const count = totalOf(groups);
  const withKeys = (members: Cypher): Cypher => cypher`${members}\nWITH ${x}, ${held} AS value`;
  const query = withKeys(graph.members(population, holds));
  const ids = new Set(groups.flatMap((group) => group.ids));
  // More ids could be those of waived members, so with waivers the offenders are listed by `query`.
  if (!waiverTest && ids.size < Math.min(count, cap)) {
    const more = await graph.query(cypher`${query} RETURN id(${x}) LIMIT ${BigInt(cap)}`);
    for (const [id] of more) ids.add(id as bigint);
  }
  const offenders: Offenders = {
    population,
    count,
    waiversApplied: true,
    query,
    found: [...ids].map((id) => ({ id })),
    among: (ids) => withKeys(graph.membersAmong(population, ids, holds)),
  };
  return { size: Math.max(size, count), offenders, groups };
}

// The rarest come first, so that a common key does not crowd them out of the evidence.
function unwaivedGroups(counted: CensusGroup[], waiverTest?: WaiverTest): KeyGroup[] {
  const groups: KeyGroup[] = [];
  for (const { populations, kind, count, first, last } of counted) {
    const [keys, waiverKeys] = kind as Kind;
    const ids = [first, last];
    if (!waiverTest?.excuses(waiverKeys, count)) groups.push({ populations, keys, count, ids });
  }
  return groups.sort((a, b) => a.count - b.count);
}
