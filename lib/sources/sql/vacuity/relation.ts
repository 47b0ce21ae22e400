/** Where the rows of a query come from, as far as that decides whether it examines any. */
export type Relation = Named | Select | Combined | { kind: "unknown" };

/** A table or view. */
export interface Named {
  kind: "named";
  /** As the query writes it, quote marks and schema included. */
  written: string;
  /** The schema, if it is given, and the table. */
  path: string[];
}

/** One SELECT. */
export interface Select {
  kind: "select";
  from: Relation;
  /** Whether it gives a row even of no rows, as `SELECT count(*)` does. */
  summarises: boolean;
  /** What it filters or tests. */
  tested: Tested[];
}

/** A relation whose rows a condition tests. */
export interface Tested {
  relation: Relation;
  /** In a join, the bare names in the conditions. It is tested only if it has such a column. */
  ifColumnIn?: Set<string>;
}

/** A join is empty if any of its parts is, and a union if all are. */
export interface Combined {
  kind: "join" | "union";
  parts: Relation[];
}

/** A function, a list of values, or anything else that is never taken for an empty table. */
export const UNKNOWN: Relation = { kind: "unknown" };

/** The tables and views that a relation names. */
export function namedIn(relation: Relation): Named[] {
  // A set visits what is added to it, and each part once, however many ways lead there.
  const parts = new Set([relation]);
  for (const part of parts) partsOf(part).forEach((inner) => parts.add(inner));
  return [...parts].filter((part) => part.kind === "named");
}

function partsOf(relation: Relation): Relation[] {
  if (relation.kind === "named" || relation.kind === "unknown") return [];
  if (relation.kind !== "select") return relation.parts;
  return [relation.from, ...relation.tested.map((it) => it.relation)];
}
