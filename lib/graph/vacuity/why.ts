import type { Value, ValueMap } from "../../values/value.ts";
import type { Cypher } from "../cypher.ts";
import { tokenizeCypher } from "../syntax/tokens.ts";
import { is } from "../../values/terms.ts";
import type { Asserted, Vacuity } from "./vacuity.ts";
import { analyze } from "./analyze.ts";
import type { DataNeed } from "./needs.ts";
import { firstUnmet } from "./unmet.ts";
import { type CheckedMembers, Witnesses } from "./witnesses.ts";

/** A query that has run, and whose check would pass. */
export interface PassedCypher extends Asserted {
  query: { text: string; params: ValueMap };
  gaveRows: boolean;
  /** Properties that nothing need have. */
  optional?: string[];
  /** For a condition in a check with a `where`, the members that pass that. */
  checked?: CheckedMembers;
}

/** Why a query could not have failed, if so. `lookUp` runs one of our own queries. */
export function whyVacuous(
  { query, gaveRows, limitsRows, comparesValues, optional = [], checked }: PassedCypher,
  lookUp: (query: Cypher) => Promise<Value[][]>,
): Promise<Vacuity[]> {
  const tokens = tokenizeCypher(query.text);
  const { toFindRows, toVaryValues, toDropRow } = analyze(tokens, query.params);
  // A row shows that every condition can hold, unless it came by another branch.
  const hasBranches = tokens.some((token) => is(token, "OR", "NOT", "UNION", "CASE"));
  const needs: DataNeed[] = [];
  if (limitsRows && (!gaveRows || hasBranches)) needs.push(...toFindRows);
  if (gaveRows && comparesValues) needs.push(...toVaryValues);
  if (gaveRows) needs.push(...toDropRow);
  const strict = needs.filter((it) => it.is !== "property" || !optional.includes(it.property.key));
  return firstUnmet(strict, new Witnesses(lookUp, checked));
}
