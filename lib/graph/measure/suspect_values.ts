import type { Value } from "../../values/value.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import type { WaiverTest } from "../offenders.ts";
import { member, type Population } from "../population.ts";
import { populationNames } from "./members.ts";

/** A member with the values of it that the server could not rule out. */
export interface Suspect {
  kind: Population["kind"];
  id: bigint;
  /** Its labels, or its type. */
  populations: string[];
  values: [property: string, value: Value][];
  /** What a `WaiverTest` asks of it. It is the same for all members that no waiver can match. */
  waiverKeys?: Value;
  /** How many members it stands for, if others that are just like it were only counted. */
  count?: number;
}

/** What to look for, and where. */
export interface Search {
  /** A rough test by which the server drops the values that need no judging. */
  isSuspect(value: Cypher): Cypher;
  /** The only properties to read. */
  properties?: string[] | null;
  /** Properties that are not to be judged. */
  except?: string[];
  /** The check's waivers, for nodes and for relationships. */
  waivers?: Partial<Record<Population["kind"], WaiverTest>>;
}

type Row = [id: bigint, populations: string[], property: string, value: Value, waiverKeys?: Value];

const COST_OF_ALL_VALUES = { node: 12, rel: 2 };
const COST_OF_NAMED_VALUE = 2;

/** Roughly the property reads that testing a member's values takes. */
export function costOfMember({ kind }: Population, { properties }: Search): number {
  return properties ? COST_OF_NAMED_VALUE * properties.length : COST_OF_ALL_VALUES[kind];
}

/** The query that returns a row for each value that is suspect. It keeps none in memory. */
export function suspectsQuery(
  graph: Graph,
  population: Population,
  { isSuspect, properties, except }: Search,
  ...conditions: Cypher[]
): Cypher {
  const x = member(population);
  const wanted = [...new Set(properties)];
  // Fetching all of a member's properties at once is much cheaper than fetching each by its name.
  const values = properties
    ? cypher`UNWIND ${wanted} AS property\nWITH ${x}, property, ${x}[property] AS value`
    : cypher`WITH ${x}, properties(${x}) AS stored
UNWIND keys(stored) AS property
WITH ${x}, property, stored[property] AS value`;
  const suspect = isSuspect(raw("value"));
  const test = except?.length
    ? cypher`CASE WHEN ${suspect} THEN NOT property IN ${except} END`
    : suspect;
  return cypher`${graph.members(population, ...conditions)}\n${values}
WHERE ${test}
RETURN id(${x}) AS id, ${populationNames(population)} AS owners, property, value`;
}

/** Reads every value of a population, in one pass however many labels it has. */
export async function readSuspects(
  graph: Graph,
  population: Population,
  search: Search,
  sink: (suspect: Suspect) => void,
  ...conditions: Cypher[]
): Promise<void> {
  const { kind } = population;
  const keys = search.waivers?.[kind]?.keys;
  const size = await graph.count(population);
  const slices = graph.slices(population, size * costOfMember(population, search));
  await Promise.all(slices.map(async ({ slice, cost }) => {
    const suspects = suspectsQuery(graph, population, search, slice, ...conditions);
    // The rows of one member come one after another, so it is whole when the id changes.
    let current: Suspect | undefined;
    const take = (row: Value[]): void => {
      const [id, populations, property, value, waiverKeys] = row as Row;
      if (current?.id !== id) {
        if (current) sink(current);
        current = { kind, id, populations, values: [], waiverKeys };
      }
      current.values.push([property, value]);
    };
    await graph.stream(keys ? cypher`${suspects}, ${keys}` : suspects, take, cost);
    if (current) sink(current);
  }));
}
