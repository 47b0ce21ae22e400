import type { Value } from "../../values/value.ts";
import { type Cypher, cypher, join, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { member, type Population } from "../population.ts";
import { type Draw, drawn, drawnTogether, MANY_POPULATIONS } from "./sampling.ts";
import type { Search, Suspect } from "./suspect_values.ts";
import { populationNames } from "./members.ts";

type Row = [id: bigint, populations: string[], values: Suspect["values"], waiverKeys?: Value];

// For each member that a draw is taken from, and for each that it takes.
const COST_OF_DRAWING = 1 / 3;
const COST_OF_JUDGING = 10;

/** The query that fetches, from the members of some draws, the values that might match. */
export function sampleQuery(graph: Graph, draws: Draw[], search: Search, seed: bigint): Cypher {
  const byKind = Map.groupBy(draws, ({ population }) => population.kind);
  const queries = [...byKind].map(([kind, draws]) => {
    const members = batchesOf(draws).map((batch) =>
      batch.length > 1 ? drawnTogether(graph, batch, seed) : drawn(graph, batch[0], seed)
    );
    const branches = members.map((it) => cypher`${it}\nRETURN ${member({ kind })}`);
    const all = members.length > 1 ? cypher`CALL {\n${join(branches, "\nUNION\n")}\n}` : members[0];
    return cypher`${all}\n${suspectValues({ kind }, search)}`;
  });
  return join(queries, "\nUNION ALL\n");
}

// The draws that each query serves: one, or those from all of many labels or types.
function batchesOf(draws: Draw[]): Draw[][] {
  const alike = Map.groupBy(
    draws,
    ({ population }) => population.name === undefined || population.kind,
  );
  return [...alike.values()].flatMap((all) =>
    all.length > MANY_POPULATIONS ? [all] : all.map((it) => [it])
  );
}

function suspectValues(population: Population, { isSuspect, properties }: Search): Cypher {
  const x = member(population);
  const keys = properties ? cypher`${[...new Set(properties)]}` : cypher`keys(${x})`;
  return cypher`RETURN id(${x}) AS id, ${populationNames(population)} AS owners, [
  pair IN [key IN ${keys} | [key, ${x}[key]]] WHERE ${isSuspect(raw("pair[1]"))}] AS suspects`;
}

/** Reads every draw, and returns how many members that was. One that is in several counts once. */
export async function readSample(
  graph: Graph,
  draws: Draw[],
  search: Search,
  seed: bigint,
  sink: (suspect: Suspect) => void,
): Promise<number> {
  const seen = { node: new Set<bigint>(), rel: new Set<bigint>() };
  await Promise.all(
    batchesOf(draws).map((batch) => {
      const { kind } = batch[0].population;
      const sample = sampleQuery(graph, batch, search, seed);
      const cost = batch.reduce(
        (sum, { total, size }) => sum + total * COST_OF_DRAWING + size * COST_OF_JUDGING,
        0,
      );
      const keys = search.waivers?.[kind]?.keys;
      return graph.stream(keys ? cypher`${sample}, ${keys}` : sample, (row) => {
        const [id, populations, values, waiverKeys] = row as Row;
        if (seen[kind].has(id)) return;
        seen[kind].add(id);
        sink({ kind, id, populations, values, waiverKeys });
      }, cost);
    }),
  );
  return seen.node.size + seen.rel.size;
}

/** The draw that answers for some members: that of their smallest label. `draws` are smallest first. */
export function drawOf(
  { kind, populations }: Pick<Suspect, "kind" | "populations">,
  draws: Draw[],
): Draw {
  const own = draws.find(({ population }) =>
    population.kind === kind &&
    (population.name === undefined
      ? populations.length === 0
      : populations.includes(population.name))
  );
  // A member may have been given other labels since it was drawn.
  return own ?? draws[0];
}
