import { GraphcheckError } from "../../values/problem.ts";
import {
  type Condition,
  type Displayed,
  rawCondition,
  type RawHints,
} from "../conditions/condition.ts";
import { type Cypher, cypher, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import type { RowCount } from "../offenders.ts";
import { nodes, readFrom } from "../population.ts";
import { defectOf, dimensionOf, isSound } from "./embedding_defects.ts";
import { ifPermitted } from "../definitions.ts";

/** What testing an embedding costs, where a comparison is 1. */
const EMBEDDING_COST = 60;

/** How many embeddings are read in order to guess the commonest dimension. */
const GLANCE = 100;

/** Where embeddings are stored. */
export interface Embeddings {
  label: string;
  property: string;
  /** The nodes that should have one, if not all. */
  among?: Condition;
}

/** The nodes with a bad embedding, and the dimension that was demanded: null if none is sound. */
export interface EmbeddingScan extends RowCount {
  dimension: bigint | null;
}

/** Finds the nodes whose embedding has a defect. With no `dimension`, any size is right. */
export async function scanEmbeddings(
  graph: Graph,
  it: Embeddings,
  dimension: bigint | null,
): Promise<EmbeddingScan> {
  const reads = [it.property];
  const hasNoDefect = (value: Cypher): Cypher => cypher`(${defectOf(value, dimension)}) IS NULL`;
  const shows: Displayed = {
    kind: "raw",
    reads,
    write: (value) =>
      cypher`{defect: ${defectOf(value, dimension)},
  dimension: ${dimensionOf(value)}}`,
  };
  const scan = async (faster?: RawHints["faster"]): Promise<EmbeddingScan> => {
    const ok = rawCondition(reads, hasNoDefect, { cost: EMBEDDING_COST, faster });
    const test = { population: nodes(it.label), among: it.among, ok, shows };
    return { ...await graph.scan(test), dimension };
  };
  if (dimension === null) return await scan();
  try {
    return await scan((value) => isSound(value, dimension));
  } catch (error) {
    // The fast test raises an error on an infinity, and on an old server.
    if (error instanceof GraphcheckError && error.code === "neo4j.query_failed") {
      return await scan();
    }
    throw error;
  }
}

/** The dimension of the vector index, if there is one and the account may list it. */
export async function indexedDimension(graph: Graph, it: Embeddings): Promise<bigint | null> {
  const rows = await ifPermitted(graph.query(
    cypher`SHOW INDEXES YIELD name, type, entityType, labelsOrTypes, properties, options
WHERE type = 'VECTOR' AND entityType = 'NODE' AND ${it.label} IN labelsOrTypes
  AND properties[0] = ${it.property}
RETURN options.indexConfig['vector.dimensions'] AS dimension ORDER BY dimension LIMIT 1`,
  ));
  return rows[0]?.[0] as bigint ?? null;
}

async function commonestDimension(
  graph: Graph,
  it: Embeddings,
  limit: Cypher,
): Promise<bigint | null> {
  const chunks = nodes(it.label);
  const rows = await graph.query(cypher`${graph.members(chunks)}
WITH ${readFrom(chunks)(it.property)} AS v ${limit}
WHERE (${defectOf(cypher`v`, null)}) IS NULL
RETURN ${dimensionOf(cypher`v`)} AS dimension, count(*) AS chunks
ORDER BY chunks DESC, dimension LIMIT 1`);
  return rows[0]?.[0] as bigint ?? null;
}

/** The same as {@linkcode scanEmbeddings}, for the dimension that most sound embeddings have. */
export async function scanByCommonest(graph: Graph, it: Embeddings): Promise<EmbeddingScan> {
  // Embeddings are slow to read. A guess from the first few is proved right if most nodes fit it.
  const guess = await commonestDimension(graph, it, cypher`LIMIT ${raw(GLANCE)}`);
  const found = guess === null ? undefined : await scanEmbeddings(graph, it, guess);
  if (found && found.offenders.count * 2 < found.population) return found;
  const commonest = await commonestDimension(graph, it, raw(""));
  if (found && commonest === guess) return found;
  return await scanEmbeddings(graph, it, commonest);
}
