// A census sorts the members of a population into kinds and counts each, on the server. Several on
// one population share a pass, which fetches each member's properties once.

import { valueKey } from "../../values/compare.ts";
import type { Value } from "../../values/value.ts";
import type { Limits } from "../../work/limits.ts";
import { anyOf, type Cypher, cypher, join, raw, whereAll } from "../cypher.ts";
import type { UserCondition } from "../filter.ts";
import type { Census, CensusGroup, Shortcut } from "../graph.ts";
import { populationNames } from "../measure/members.ts";
import { bucketOf } from "../offenders.ts";
import { member } from "../population.ts";
import { membersOf } from "./plain_query.ts";

/** A census that one check wants taken. */
export interface CensusRequest {
  census: Census;
  where?: UserCondition;
  /** How many members its pass goes through. */
  size: number;
  limits: Pick<Limits, "timeoutMs" | "overridesServer">;
  /** The place of its check in the run. */
  order: number;
}

type Row = [
  populations: string[],
  bucket: bigint,
  count: bigint,
  first: bigint,
  last: bigint,
  ...kinds: Value[],
];

/** The requests that share each pass, in the order of their checks. */
export function groupCensuses<Request extends CensusRequest>(requests: Request[]): Request[][] {
  const keyOf = ({ census: { population }, where, limits }: Request): string =>
    JSON.stringify([
      population.kind,
      population.name,
      where?.key,
      limits.timeoutMs,
      limits.overridesServer,
    ]);
  return [...Map.groupBy(requests.toSorted((a, b) => a.order - b.order), keyOf).values()];
}

/** Roughly the property reads that a shared pass takes. The dearest census reads for the others. */
export function censusCost(group: CensusRequest[]): number {
  return Math.max(...group.map(({ census, size }) => size * census.costPerMember));
}

/** The query of one slice of a shared pass. */
export function censusQuery(group: CensusRequest[], slice: Cypher): Cypher {
  const [{ census: { population }, where }] = group;
  const censuses = group.map(({ census }) => census);
  const x = member(population);
  const readsAll = censuses.some((it) => it.readsAll);
  const stored = readsAll ? raw("stored") : x;
  const skipping = skippingShortcuts(censuses);
  const screen = skipping.length > 0
    ? [firstOf(skipping.map((it) => [it.applies(stored), raw("false")]), raw("true"))]
    : [];
  const fetch = readsAll
    ? cypher`\nWITH ${x}, properties(${x}) AS stored${whereAll(screen)}`
    : raw("");
  const keys = censuses.map((_, index) => raw(`keys${index}`));
  const picked = censuses.map((it, index) =>
    cypher`${pickOf(it, stored, skipping)} AS ${keys[index]}`
  );
  const isPicked = keys.map((it) => cypher`NOT isEmpty(${it})`);
  const kinds = censuses.map((it, index) =>
    cypher`CASE WHEN ${isPicked[index]} THEN ${it.kindOf(keys[index], stored)} END`
  );
  const bucket = censuses.some((it) => it.bucketed) ? bucketOf(population) : raw("0");
  return cypher`${membersOf(population, where, [slice])}${fetch}
WITH ${join(readsAll ? [x, stored, ...picked] : [x, ...picked], ",\n  ")}
WHERE ${anyOf(isPicked)}
RETURN ${populationNames(population)} AS owners, ${bucket} AS bucket,
  count(*), min(id(${x})), max(id(${x})),
  ${join(kinds.map((it, index) => cypher`${it} AS kind${raw(index)}`), ",\n  ")}`;
}

// The shortcuts whose members no census counts, so that the pass drops them at once.
function skippingShortcuts(censuses: Census[]): Shortcut[] {
  return censuses.flatMap((census) =>
    (census.shortcuts ?? []).filter(({ keys, picked }) =>
      picked.length === 0 && censuses.every((other) => other === census || other.overlooks?.(keys))
    )
  );
}

function pickOf({ pick, shortcuts = [] }: Census, stored: Cypher, skipping: Shortcut[]): Cypher {
  const left = shortcuts.filter((it) => !skipping.includes(it));
  return firstOf(left.map((it) => [it.applies(stored), cypher`${it.picked}`]), pick(stored));
}

function firstOf(cases: [condition: Cypher, answer: Cypher][], otherwise: Cypher): Cypher {
  if (cases.length === 0) return otherwise;
  const whens = cases.map(([condition, answer]) => cypher`WHEN ${condition} THEN ${answer}`);
  return cypher`CASE ${join(whens, "\n  ")}\n  ELSE ${otherwise} END`;
}

/**
 * The groups of each census, from the rows of all slices. They are the same however the pass was
 * sliced, and whatever shared it.
 */
export function censusGroups(group: CensusRequest[], rows: Value[][]): CensusGroup[][] {
  return group.map(({ census }, index) => {
    const groups = new Map<string, CensusGroup>();
    for (const [populations, inBucket, count, first, last, ...kinds] of rows as Row[]) {
      const kind = kinds[index];
      if (kind === null) continue;
      const bucket = census.bucketed ? inBucket : 0n;
      const merged = groups.getOrInsert(
        valueKey([populations, kind, bucket]),
        { populations, kind, bucket, count: 0, first, last },
      );
      merged.count += Number(count);
      if (first < merged.first) merged.first = first;
      if (last > merged.last) merged.last = last;
    }
    return [...groups.values()].sort((a, b) => Number(a.first - b.first));
  });
}
