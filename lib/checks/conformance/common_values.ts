// Counts the bad values of a check that has already failed, over all of its offenders.
import { nameRows, type Naming } from "../../evidence/offenders.ts";
import { cypher, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { type Offenders, selectOffenders } from "../../graph/offenders.ts";
import { matchAll, member } from "../../graph/population.ts";
import {
  COMMON_VALUES,
  type CommonValue,
  commonValuesOf,
} from "../../results/outcome/common_values.ts";
import { numberOf } from "../../values/json.ts";
import type { Waivers } from "./waivers.ts";

/** Some groups will be masked, so more are fetched than are kept. */
const GROUPS = 4 * COMMON_VALUES;

/** What the values are counted with. */
export interface Counting {
  graph: Graph;
  waivers: Waivers;
  naming: Naming;
  /** How many offenders the waivers have left. */
  total: number;
}

/** The commonest stored values of some offenders. Undefined if they have none, or if that fails. */
export async function countCommonValues(
  offenders: Offenders,
  { graph, waivers, naming, total }: Counting,
): Promise<CommonValue[] | undefined> {
  const { population, property, query, secret } = offenders;
  if (!query || property === undefined || secret) return undefined;
  const x = member(population);
  const all = selectOffenders(offenders, Math.max(total, offenders.count));
  // One member stands for each value, since its labels and other properties decide on masking.
  const groups = cypher`${waivers.exclude(population, all)}
WITH value, count(*) AS times, min(id(${x})) AS first WHERE times > 1
WITH value, times, first ORDER BY times DESC, first LIMIT ${raw(GROUPS)}
${matchAll({ kind: population.kind })} WHERE id(${x}) = first`;
  const counted = { ...offenders, found: undefined, finding: raw("times") };
  try {
    const named = await nameRows(graph, counted, groups, naming);
    return commonValuesOf(named.map((it) => ({ ...it, count: numberOf(it.finding) ?? 0 })));
  } catch {
    // The verdict is settled. Without these counts, a report gives those of the listed offenders.
    return undefined;
  }
}
