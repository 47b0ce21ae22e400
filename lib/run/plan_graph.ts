// The part of a run's plan that rules and drift metrics ask of the graph.

import { type CheckContext, type StoredQuery, storedQueryOf } from "../checks/judgement.ts";
import { checkKindOf } from "../checks/kinds.ts";
import type { Session } from "../checks/session.ts";
import { showProblem } from "../evidence/errors.ts";
import type { ShowOptions } from "../evidence/show.ts";
import { showParameters, showQueryText } from "../evidence/written.ts";
import type { PlannerContext } from "../graph/plan/planner.ts";
import { readsOf } from "../graph/plan/reading.ts";
import { Rehearsal } from "../graph/plan/rehearsal.ts";
import { deservesPilot, type ScanRequest, type SlicedScan } from "../graph/plan/scan_plan.ts";
import type { Tuning } from "../graph/plan/tuning.ts";
import type { Check } from "../project/definitions.ts";
import type { PlannedQuery, PlannedScan, RunPlan } from "../report/plan/model.ts";
import { byCodePoint } from "../values/compare.ts";

/** A check that a run would not skip. */
export interface CheckToPlan {
  check: Check;
  /** What the plan calls it. */
  name: string;
  context: CheckContext;
}

/** What rules would read. */
export type PlannedReads = Pick<RunPlan, "scans" | "settled" | "rule_queries" | "errors">;

/** Rehearses the checks that measure the graph, and lists what they asked for. */
export async function planGraphReads(all: CheckToPlan[], session: Session): Promise<PlannedReads> {
  const measuring = all.filter(({ check }) => checkKindOf(check).rehearse);
  const reads: PlannedReads = { scans: [], settled: [], rule_queries: [], errors: [] };
  const noteError = ({ name, context }: CheckToPlan, error: unknown): void => {
    reads.errors.push({ check: name, error: showProblem(error, context.show) });
  };
  if (measuring.length === 0) return reads;
  let planning: PlannerContext;
  try {
    planning = await session.plannerContext();
  } catch (error) {
    // The run's profile is not a graph, which errors these checks and no others.
    for (const it of measuring) noteError(it, error);
    return reads;
  }

  const rehearsal = new Rehearsal(planning);
  const rehearsed = measuring
    .map(({ check, context }) => checkKindOf(check).rehearse!(check, rehearsal, context));
  const scans = await rehearsal.finish();
  reads.scans = scans.map((scan) => planScan(scan, measuring, planning.tuning));
  measuring.forEach((it, index) => {
    const { check, name, context } = it;
    const { requests, queries, error } = rehearsed[index];
    for (const { query } of queries) {
      reads.rule_queries.push({ check: name, ...showQuery(storedQueryOf(query), [context.show]) });
    }
    if (error !== undefined) {
      noteError(it, error);
    } else if (checkKindOf(check).isEnforced?.(check, planning.database.catalog)) {
      reads.settled.push({ check: name, by: "constraint" });
    } else if (requests.length === 0 && queries.length === 0) {
      reads.settled.push({ check: name, by: "count_store" });
    }
  });
  return reads;
}

/** `checks` are in the order in which they were rehearsed. */
function planScan(
  scan: SlicedScan<ScanRequest>,
  checks: CheckToPlan[],
  tuning: Tuning,
): PlannedScan {
  const { population, size, requests, passes, slices } = scan;
  const served = [...new Set(requests.map(({ order }) => checks[order]))];
  const shows = served.map(({ context }) => context.show);
  const { values, presences, filters } = readsOf(requests);
  return {
    kind: population.kind,
    name: population.name ?? null,
    size,
    properties: [...values.union(presences)].sort(byCodePoint),
    filtered: filters.length > 0,
    checks: served.map(({ name }) => name),
    pilot: deservesPilot(scan, tuning),
    queries: passes.map((pass, index) => ({
      ...showQuery(storedQueryOf(pass.query([])), shows),
      slices: slices[index].length,
    })),
  };
}

/** A query with the secrets of every check that it serves masked. */
export function showQuery(stored: StoredQuery, shows: ShowOptions[]): PlannedQuery {
  let { query, params } = stored;
  for (const show of shows) {
    query = showQueryText(query, show);
    params = showParameters(params, show, stored.secret);
  }
  return { query, params };
}
