import { GraphcheckError } from "../../values/problem.ts";
import type { Value } from "../../values/value.ts";
import type { Limits } from "../../work/limits.ts";
import type { Scheduler } from "../../work/scheduler.ts";
import { isUnreachable } from "../../work/unreachable.ts";
import type { GraphDatabase } from "../database.ts";
import { type Flag, isCostly, type Pass, type Raised } from "./flags.ts";
import { type Forecast, pilot, tryPilot } from "./pilot.ts";
import {
  chunks,
  deservesPilot,
  groupRequests,
  type PlanSettings,
  type ScanRequest,
  type SharedScan,
  shareScan,
  type Slice,
  type SlicedScan,
  sliceScans,
} from "./scan_plan.ts";

/** A request, with what it takes to run it. */
export interface RunnableRequest extends ScanRequest {
  limits: Limits;
  onStart(): void;
}

type Waiting = RunnableRequest & PromiseWithResolvers<Raised>;

/** What scans need in order to run. */
export interface ScanContext extends PlanSettings {
  database: GraphDatabase;
  scheduler: Scheduler;
  signal: AbortSignal;
}

/** Gathers the requests of all checks, has them planned as shared scans, and runs that plan. */
export class Scans {
  #waiting: Waiting[] = [];

  constructor(private readonly context: ScanContext) {}

  /** The members that raise a flag, from a scan that it shares with all on its population. */
  request(request: RunnableRequest): Promise<Raised> {
    const waiting = { ...request, ...Promise.withResolvers<Raised>() };
    this.#waiting.push(waiting);
    this.context.scheduler.gather("work", this.#flush);
    return waiting.promise;
  }

  #flush = async (): Promise<void> => {
    const groups = groupRequests(this.#waiting.splice(0));
    const scans = await Promise.all(groups.map((group) => this.#plan(group)));
    this.#start(scans.filter((scan) => scan !== undefined));
  };

  /** Undefined if planning failed, in which case the requests have been dealt with. */
  async #plan(group: Waiting[]): Promise<SharedScan<Waiting> | undefined> {
    try {
      const plain = shareScan(group, this.context);
      if (!deservesPilot(plain, this.context.tuning)) return plain;
      const forecast = await this.#forecast(plain);
      return forecast ? shareScan(group, this.context, forecast) : plain;
    } catch (error) {
      this.#isolate(group, error);
      return undefined;
    }
  }

  #forecast({ population, requests, size }: SharedScan<Waiting>): Promise<Forecast | undefined> {
    const { catalog } = this.context.database;
    return tryPilot(
      this.context,
      requests[0].limits,
      (fetch) => pilot(population, requests, size, catalog, fetch),
    );
  }

  #start(scans: SharedScan<Waiting>[]): void {
    const { scheduler, tuning } = this.context;
    for (const scan of sliceScans(scans, scheduler, tuning)) {
      this.#run(scan).catch((error) => this.#isolate(scan.requests, error));
    }
  }

  async #run({ requests, passes, slices }: SlicedScan<Waiting>): Promise<void> {
    const found = new Map<Flag, Raised>();
    await Promise.all(passes.map(async (pass, index) => {
      const rows = await Promise.all(slices[index].map((it) => this.#read(requests, pass, it)));
      pass.raised(rows.flat()).forEach((raised, place) => found.set(pass.flags[place], raised));
    }));
    for (const request of requests) request.resolve(found.get(request)!);
  }

  #read(requests: Waiting[], pass: Pass, { conditions, cost }: Slice): Promise<Value[][]> {
    const { database, scheduler } = this.context;
    return scheduler.run(() => {
      for (const { onStart } of requests) onStart();
      return database.rows(pass.query(conditions), requests[0].limits);
    }, cost);
  }

  /** Runs the tests of a failed scan apart, so that only the one at fault errors. */
  #isolate(group: Waiting[], error: unknown): void {
    const parts = this.context.signal.aborted ? [group] : partsToRetry(group, error);
    if (parts.length > 1) this.#start(parts.map((part) => shareScan(part, this.context)));
    else for (const { reject } of group) reject(error);
  }
}

/** The parts in which to run a failed scan again. With only one part, it is not run again. */
function partsToRetry(group: Waiting[], error: unknown): Waiting[][] {
  // No test is to blame for a server that is away or busy.
  if (!(error instanceof GraphcheckError) || isUnreachable(error)) return [group];
  if (error.code === "neo4j.unavailable") return [group];
  const suspects = [...Map.groupBy(group, suspectOf).values()];
  // Each retry may take the whole timeout again, so after a timeout only suspects are set apart.
  if (error.code === "engine.timeout" || suspects.length > 1) return suspects;
  return chunks(group, Math.ceil(group.length / 2));
}

/** What can be slow by itself: a test that costs more than a comparison, or else a `where`. */
function suspectOf({ test, where }: Flag): unknown {
  return isCostly(test) ? test : where?.key;
}
