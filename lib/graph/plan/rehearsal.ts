import { setImmediate } from "node:timers/promises";
import { compute } from "../../work/compute.ts";
import { allOf, type Cypher } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { censusCost, censusQuery, type CensusRequest, groupCensuses } from "./census_pass.ts";
import { Counter } from "./counter.ts";
import type { CheckView, PlannerContext } from "./planner.ts";
import {
  groupRequests,
  type ScanRequest,
  shareScan,
  type SlicedScan,
  sliceScans,
} from "./scan_plan.ts";
import { type GraphReader, graphView } from "./view.ts";

/** What one check asked of the graph before it needed an answer from a member. */
export interface Rehearsed {
  requests: ScanRequest[];
  /** Its queries outside the scans. One that several checks share is listed for each. */
  queries: { query: Cypher; cost?: number }[];
  /** What it threw, if it did. */
  error?: unknown;
}

/**
 * Finds out what checks would read, without reading it. Their measurements run as in a real run,
 * and the count store answers them. Any other read is noted and never answered, so each measurement
 * stops where it first depends on a member.
 */
export class Rehearsal {
  #counter: Counter;
  #counts = new Set<Promise<number>>();
  #checks: Rehearsed[] = [];
  #censuses: CensusRequest[] = [];
  #stopped: Promise<void>[] = [];

  constructor(private readonly context: PlannerContext) {
    const { database, scheduler, limits } = context;
    this.#counter = new Counter(scheduler, (query) => database.rows(query, limits()));
  }

  /** Starts one check's measurement. What this returns is complete once `finish` has ended. */
  add(
    { where, params, timeoutMs }: CheckView,
    measure: (graph: Graph) => Promise<unknown>,
  ): Rehearsed {
    const rehearsed: Rehearsed = { requests: [], queries: [] };
    const order = this.#checks.push(rehearsed) - 1;
    const limits = this.context.limits(timeoutMs);
    const stopped = Promise.withResolvers<void>();
    const note = <T>(list: T[], read: T): Promise<never> => {
      list.push(read);
      stopped.resolve();
      return new Promise(() => {});
    };
    const reader: GraphReader = {
      catalog: this.context.database.catalog,
      unchanged: () => true,
      count: (pattern) => this.#count(pattern),
      // To ask the server about a `where` would be to send it.
      countSought: () => Promise.resolve(undefined),
      raised: (flag, size) => note(rehearsed.requests, { ...flag, size, order, limits }),
      census: (census, where, size) => note(this.#censuses, { census, where, size, order, limits }),
      pilot: () => Promise.resolve(undefined),
      query: (query, cost) => note(rehearsed.queries, { query, cost }),
      stream: (query, _sink, cost) => note(rehearsed.queries, { query, cost }),
      once: (_key, work) => work(),
      compute: (work) => compute(work, limits),
      slices: (_population, cost) => [{ slice: allOf([]), cost }],
    };
    Promise.try(measure, graphView(reader, where, params))
      .catch((error) => {
        rehearsed.error = error;
      })
      .finally(stopped.resolve);
    this.#stopped.push(stopped.promise);
    return rehearsed;
  }

  /** The shared scans, once every measurement has stopped. It throws if a count failed. */
  async finish(): Promise<SlicedScan<ScanRequest>[]> {
    await Promise.all(this.#stopped);
    // A measurement that has stopped at one read may still be counting its way to another.
    let known: number;
    do {
      known = this.#counts.size;
      await Promise.all(this.#counts);
      await setImmediate();
    } while (this.#counts.size > known);

    for (const group of groupCensuses(this.#censuses)) {
      const query = censusQuery(group, allOf([]));
      const cost = censusCost(group) / group.length;
      for (const { order } of group) this.#checks[order].queries.push({ query, cost });
    }

    const { scheduler: { workers }, tuning } = this.context;
    const groups = groupRequests(this.#checks.flatMap(({ requests }) => requests));
    const scans = groups.map((group) => shareScan(group, this.context));
    const waitingCosts = this.#checks.flatMap(({ queries }) => queries)
      .flatMap(({ cost }) => cost ?? []);
    return sliceScans(scans, { workers, waitingCosts }, tuning);
  }

  #count(pattern: Cypher): Promise<number> {
    const count = this.#counter.count(pattern);
    this.#counts.add(count);
    return count;
  }
}
