// Decides which flags share a scan, in which passes, and in which slices. Everything here is a pure
// function of requests and forecasts: scans.ts runs the plan, and `run --plan` prints it.

import type { Limits } from "../../work/limits.ts";
import type { Cypher } from "../cypher.ts";
import type { Population } from "../population.ts";
import { countingPass } from "./counting_pass.ts";
import type { Flag, Pass } from "./flags.ts";
import { listingPass } from "./listing_pass.ts";
import type { Forecast } from "./pilot.ts";
import { sliceShares, slicesOf } from "./slices.ts";
import type { Tuning } from "./tuning.ts";

/** The time that the server takes to plan a query grows faster than the query's length. */
const FLAGS_PER_SCAN = 96;

/**
 * What a member that raises a flag adds to a listing pass, in property reads. It is tested again
 * for each flag and then grouped, so a flag that most members raise makes a scan three times as slow.
 */
const LISTING_COST = 40;

/** A flag whose members one check wants counted. */
export interface ScanRequest extends Flag {
  /** How many members its scan meets: the whole population, or those that are `sought`. */
  size: number;
  /** Only requests with the same time limit share a scan. */
  limits: Pick<Limits, "timeoutMs" | "overridesServer">;
  /** The place of its check in the run. */
  order: number;
}

/** Requests on one population, and the passes that answer them all. */
export interface SharedScan<Request extends ScanRequest> {
  population: Population;
  size: number;
  requests: Request[];
  passes: Pass[];
}

/** One query of a pass. */
export interface Slice {
  /** What picks its members, for {@linkcode Pass.query}. */
  conditions: Cypher[];
  /** Roughly the property reads that it takes. */
  cost: number;
}

/** A scan that is ready to run. */
export interface SlicedScan<Request extends ScanRequest> extends SharedScan<Request> {
  /** The slices of each of `passes`. */
  slices: Slice[][];
}

/** What a plan depends on besides its requests. */
export interface PlanSettings {
  tuning: Tuning;
  /** How many offenders' ids a scan keeps for each test. */
  evidenceCap: number;
}

/** The workers, and the costs of the other work that is waiting for them. */
export interface Workload {
  workers: number;
  waitingCosts: number[];
}

/**
 * The requests that share each scan. They are put in the order of their checks, so that the same
 * suite sends the same queries however its lookups race.
 */
export function groupRequests<Request extends ScanRequest>(requests: Request[]): Request[][] {
  const inOrder = requests.toSorted((a, b) => a.order - b.order);
  const groups = Map.groupBy(
    inOrder,
    ({ test: { population }, sought, limits }) =>
      JSON.stringify([
        population.kind,
        population.name,
        sought?.key,
        limits.timeoutMs,
        limits.overridesServer,
      ]),
  );
  return [...groups.values()].flatMap((group) => chunks(group, FLAGS_PER_SCAN));
}

/** A group's scan: one pass lists the members that raise rare flags, and one counts the others. */
export function shareScan<Request extends ScanRequest>(
  requests: Request[],
  { tuning, evidenceCap }: PlanSettings,
  forecast?: Forecast,
): SharedScan<Request> {
  const [{ test: { population }, size }] = requests;
  const { listed, counted } = Object.groupBy(
    requests,
    (flag, index) => isOnlyCounted(flag, forecast?.flags[index], tuning) ? "counted" : "listed",
  );
  const passes: Pass[] = [];
  if (listed) passes.push(listingPass(population, listed, evidenceCap, forecast?.layout));
  if (counted) passes.push(countingPass(population, counted, forecast?.layout));
  return { population, size, requests, passes };
}

function isOnlyCounted(
  { kind }: Flag,
  forecast: Forecast["flags"][number] | undefined,
  tuning: Tuning,
): boolean {
  if (kind === "examined") return true;
  if (!forecast) return false;
  // Offenders that are only counted must be found again. Unless some come early, that may take
  // another pass, so twice as many must gain from it.
  const passes = kind === "excluded" || forecast.early ? 1 : 2;
  return forecast.share >= passes * tuning.common;
}

/** Whether a scan is long enough to gain from a pilot's forecast. */
export function deservesPilot(scan: SharedScan<ScanRequest>, tuning: Tuning): boolean {
  const { size, passes, requests } = scan;
  // A pilot draws from the whole population, which says little about the members that are sought.
  if (requests[0].sought) return false;
  return size * (passes[0].costPerMember + LISTING_COST) > tuning.minPilot;
}

/** Cuts the passes of some scans into slices, so that they and the other work end soonest. */
export function sliceScans<Request extends ScanRequest>(
  scans: SharedScan<Request>[],
  { workers, waitingCosts }: Workload,
  tuning: Tuning,
): SlicedScan<Request>[] {
  const costs = scans.flatMap(({ size, passes }) => passes.map((it) => size * it.costPerMember));
  const shares = sliceShares(costs, waitingCosts, workers, tuning);
  let passIndex = 0;
  return scans.map((scan) => {
    const slices = scan.passes.map(() => {
      const at = passIndex++;
      return slicesOf(scan.population, shares[at], tuning)
        .map((conditions, index) => ({ conditions, cost: costs[at] * shares[at][index] }));
    });
    return { ...scan, slices };
  });
}

/** Some items in lists of at most `size`. */
export function chunks<T>(items: T[], size: number): T[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, i) => items.slice(i * size, (i + 1) * size));
}
