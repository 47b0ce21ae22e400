import { byCodePoint, valueKey } from "../../values/compare.ts";
import type { Value } from "../../values/value.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import type { Offenders } from "../offenders.ts";
import { type Population, readFrom } from "../population.ts";

/** Longer names match only if their keys are equal. */
export const MAX_NAME_LENGTH = 256;
/** No more of a name than this is read. */
const MAX_READ_LENGTH = 10_000;

type Entity = [id: bigint, elementId: string, name: string];

/** Entities whose names match, and the keys of those names. */
export interface EntityGroup {
  keys: string[];
  members: Entity[];
}

/** Which names to compare, and the Dice score above which two match. */
export interface NameSearch {
  population: Population;
  /** Clauses that bind the nodes to `n`. */
  members: Cypher;
  property: string;
  /** A property in which two nodes must be equal, or their names are not compared. */
  partition?: string | null;
  threshold: number;
}

/** The nodes whose names match, and the query that read the names. */
export interface NearDuplicates {
  examined: number;
  groups: EntityGroup[];
  offenders: Offenders;
  query: Cypher;
}

/** Finds the nodes that have nearly the same name as another. */
export async function findNearDuplicates(
  graph: Graph,
  { population, members, property, partition, threshold }: NameSearch,
): Promise<NearDuplicates> {
  const name = readFrom(population)(property);
  const part = partition ? cypher`, ${readFrom(population)(partition)} AS part` : raw("");
  const withNames = (members: Cypher): Cypher =>
    cypher`${members}
RETURN id(n) AS id, elementId(n) AS element_id, ${namesIn(name)} AS names${part}`;
  const query = withNames(members);
  const first = await findGroups(graph, query, threshold);
  const { examined } = first;
  let { groups } = first;
  // A read is no snapshot. An entity that is deleted and written anew during it is seen twice.
  if (groups.length > 0 && !graph.unchanged()) {
    const suspects = new Set(groups.flatMap(({ members }) => members).map(([id]) => id));
    const again = withNames(graph.membersAmong(population, [...suspects]));
    ({ groups } = await findGroups(graph, again, threshold));
  }
  const offending = Map.groupBy(groups.flatMap(({ members }) => members), ([id]) => id);
  const found = [...offending.keys()].map((id) => ({ id }));
  const stillNamed = (ids: bigint[]): Cypher => {
    const known = ids.flatMap((id) => offending.get(id)!).map(([, , name]) => name);
    const hasKnownName = cypher`any(name IN ${namesIn(name)} WHERE name IN ${known})`;
    return graph.membersAmong(population, ids, hasKnownName);
  };
  const among = (ids: bigint[]): Cypher => cypher`${stillNamed(ids)}\nWITH n, ${name} AS value`;
  const offenders = { population, count: found.length, found, among, property };
  return { examined, groups, offenders, query };
}

/** The names that a property holds, as a list of text. Adding to a list also unpacks a list. */
function namesIn(value: Cypher): Cypher {
  return cypher`[it IN [] + ${value} | left(toStringOrNull(it), ${raw(MAX_READ_LENGTH)})]`;
}

/** Compares the names in the rows of a query. The groups come in the order of their keys. */
async function findGroups(
  graph: Graph,
  query: Cypher,
  threshold: number,
): Promise<{ examined: number; groups: EntityGroup[] }> {
  const parts = new Map<string, Entity[]>();
  let examined = 0;
  await graph.stream(query, (row) => {
    // The names are null if the entity was deleted just now.
    const [id, elementId, names, part = null] = row as [bigint, string, string[] | null, Value?];
    const entities = parts.getOrInsertComputed(valueKey(part), () => []);
    for (const name of names ?? []) entities.push([id, elementId, name]);
    examined++;
  });
  const { similarNames } = await import("../algorithms/similar_names.ts");
  function* groupEachPart(): Generator<void, EntityGroup[]> {
    const all: EntityGroup[] = [];
    for (const entities of parts.values()) {
      const names = entities.map(([, , name]) => name);
      for (const { keys, members } of yield* similarNames(names, threshold, MAX_NAME_LENGTH)) {
        all.push({ keys: keys.sort(byCodePoint), members: members.map((it) => entities[it]) });
      }
    }
    return all;
  }
  const groups = (await graph.compute(groupEachPart()))
    // The names of one entity may well be alike.
    .filter(({ members }) => members.some(([id]) => id !== members[0][0]))
    .sort((a, b) => byCodePoint(a.keys[0], b.keys[0]));
  return { examined, groups };
}
