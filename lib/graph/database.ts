import type { Value, ValueMap } from "../values/value.ts";
import type { Limits } from "../work/limits.ts";
import type { Catalog } from "./catalog.ts";
import type { Cypher } from "./cypher.ts";

/** What the planner needs of a database. It is sent only queries that graphcheck wrote. */
export interface GraphDatabase {
  /** What the database held when the run began. */
  readonly catalog: Catalog;
  /** A number that grows when an answer shows that somebody has written to the database. */
  writesSeen(): number;
  /** All rows of a query. */
  rows(query: Cypher, limits: Limits): Promise<Value[][]>;
  /** Whether the server would find a query's rows by an index of properties. It is not run. */
  startsAtIndex(query: { text: string; params: ValueMap }, limits: Limits): Promise<boolean>;
  /** Hands each row of a query to `sink` as it arrives, and never twice. */
  stream(query: Cypher, limits: Limits, sink: (row: Value[]) => void): Promise<void>;
}
