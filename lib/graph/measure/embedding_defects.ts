// An embedding is a list of numbers, or a native `VECTOR`. The server lets no `VECTOR` be empty or
// hold a NaN or an infinity.

import { dimensionOfVector, isOfCypherType } from "../conditions/types.ts";
import { type Cypher, cypher } from "../cypher.ts";

// Cypher 5 can reach the numbers of a `VECTOR` only through its text: `vector([0.0, -0.0], 2, FLOAT32)`.
const ZERO_VECTOR = String.raw`vector\(\[[-0., ]*\].*`;

function isNumberList(value: Cypher): Cypher {
  return cypher`${value} IS :: LIST<FLOAT NOT NULL> NOT NULL | LIST<INTEGER NOT NULL> NOT NULL`;
}

/** How many numbers an embedding has, or null for a value that is none. */
export function dimensionOf(value: Cypher): Cypher {
  return cypher`CASE WHEN ${isNumberList(value)} THEN size(${value})
  WHEN ${isOfCypherType(value, "VECTOR")} THEN ${dimensionOfVector(value)} END`;
}

/** The first thing wrong with an embedding, or null. With no `dimension`, any size is right. */
export function defectOf(value: Cypher, dimension: bigint | null): Cypher {
  return cypher`CASE WHEN ${value} IS NULL THEN 'missing'
  WHEN NOT ${isNumberList(value)} THEN ${defectOfOther(value, dimension)}
  WHEN size(${value}) = 0 THEN 'empty'
  WHEN any(x IN ${value} WHERE x - x <> 0)
  THEN CASE WHEN any(x IN ${value} WHERE isNaN(x)) THEN 'nan' ELSE 'infinite' END
  WHEN all(x IN ${value} WHERE x = 0) THEN 'zero'
  WHEN size(${value}) <> ${dimension} THEN 'wrong_dimension' END`;
}

function defectOfOther(value: Cypher, dimension: bigint | null): Cypher {
  return cypher`CASE WHEN NOT ${isOfCypherType(value, "VECTOR")} THEN 'invalid_type'
    WHEN toStringOrNull(${value}) =~ ${ZERO_VECTOR} THEN 'zero'
    WHEN ${dimensionOfVector(value)} <> ${dimension} THEN 'wrong_dimension' END`;
}

/**
 * Whether an embedding has no defect, several times faster, since no Cypher runs for each number. It
 * raises an error on an infinity, and on a server too old to have the function.
 */
export function isSound(value: Cypher, dimension: bigint): Cypher {
  // A `VECTOR` that is plainly far from zero is spared being turned into text.
  const zeros = cypher`[x IN range(1, ${dimension}) | 0.0]`;
  return cypher`CASE WHEN NOT ${isNumberList(value)} THEN CASE
    WHEN NOT ${isOfCypherType(value, "VECTOR")} THEN false
    WHEN ${dimensionOfVector(value)} <> ${dimension} THEN false
    WHEN vector.similarity.euclidean(${value}, ${zeros}) < 1 THEN true
    ELSE (${defectOfOther(value, dimension)}) IS NULL END
  WHEN size(${value}) = ${dimension} AND ${value} = ${value} AND any(x IN ${value} WHERE x <> 0)
  THEN vector.similarity.euclidean(${value}, ${value}) IS NOT NULL END`;
}
