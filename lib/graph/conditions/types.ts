import { anyOf, type Cypher, cypher, raw } from "../cypher.ts";
import { SCALAR_TYPES, type ScalarType } from "./condition.ts";

const SCALARS: Record<ScalarType, string> = {
  string: "STRING",
  integer: "INTEGER",
  float: "FLOAT",
  number: "INTEGER | FLOAT",
  boolean: "BOOLEAN",
  date: "DATE",
  datetime: "ZONED DATETIME | LOCAL DATETIME",
  time: "ZONED TIME | LOCAL TIME",
  duration: "DURATION",
  point: "POINT",
};

// The server takes no stored list of integers for a `LIST<INTEGER | FLOAT>`, so each side is a list.
function listOf(union: string): string {
  return union.split(" | ").map((side) => `LIST<${side}>`).join(" | ");
}

/** The Cypher type that each stored type stands for. */
export const CYPHER_TYPES: Readonly<Record<string, string>> = {
  ...SCALARS,
  uuid: "UUID",
  vector: "VECTOR",
  list: "LIST<ANY>",
  ...Object.fromEntries(SCALAR_TYPES.map((it) => [`list<${it}>`, listOf(SCALARS[it])])),
};

// Cypher 5 can read values of these types, but cannot name the types after `IS ::`.
const NEWER_TYPE = /UUID|VECTOR/;

/** Whether every server takes a type, such as `LIST<STRING>`, after `IS ::`. */
export function isNameable(type: string): boolean {
  return !NEWER_TYPE.test(type);
}

/** Whether a value has a Cypher type. Null has every type unless it is ruled out, as it is here. */
export function isOfCypherType(value: Cypher, type: string): Cypher {
  if (!isNameable(type)) return cypher`(valueType(${value}) STARTS WITH '${raw(type)}')`;
  // A union is slower to test than each of its sides.
  const sides = type.split(" | ");
  return anyOf(sides.map((side) => cypher`${value} IS :: ${raw(side)} NOT NULL`));
}

/** How many numbers a `VECTOR` has. Its type tells, as in `VECTOR<FLOAT32 NOT NULL>(384) NOT NULL`. */
export function dimensionOfVector(value: Cypher): Cypher {
  return cypher`toInteger(split(split(valueType(${value}), '(')[1], ')')[0])`;
}

/** The name of a value's Cypher type, such as `LIST<STRING>`. */
export function cypherTypeOf(value: Cypher): Cypher {
  return cypher`replace(valueType(${value}), ' NOT NULL', '')`;
}
