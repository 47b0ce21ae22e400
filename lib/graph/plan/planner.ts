import type { ValueMap } from "../../values/value.ts";
import { compute } from "../../work/compute.ts";
import type { Limits } from "../../work/limits.ts";
import { allOf } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { Censuses } from "./censuses.ts";
import { Counter } from "./counter.ts";
import { tryPilot } from "./pilot.ts";
import { type ScanContext, Scans } from "./scans.ts";
import { Seeks } from "./seeks.ts";
import { sliceShares, slicesOf } from "./slices.ts";
import { type GraphReader, graphView } from "./view.ts";

/** What one check brings to its view of the graph. */
export interface CheckView {
  /** It goes into queries as written, so it must have passed the source's guard. */
  where?: string;
  /** The values of the `$name`s in its conditions. */
  params?: ValueMap;
  timeoutMs?: number;
  /** Called whenever a query of the check begins. */
  onStart?: () => void;
}

/** What a planner works with. */
export interface PlannerContext extends ScanContext {
  /** What bounds one query. `timeoutMs` is the check's own, if it has one. */
  limits(timeoutMs?: number): Limits;
}

/** Turns the requests of all checks on one graph into few queries. */
export class Planner {
  #counter: Counter;
  #seeks: Seeks;
  #scans: Scans;
  #censuses: Censuses;
  #shared = new Map<string, Promise<unknown>>();
  #writesAtStart: number;
  #views = 0;

  constructor(private readonly context: PlannerContext) {
    const { database, scheduler, limits } = context;
    this.#writesAtStart = database.writesSeen();
    this.#counter = new Counter(scheduler, (query) => database.rows(query, limits()));
    this.#seeks = new Seeks(context);
    this.#scans = new Scans(context);
    this.#censuses = new Censuses(context);
  }

  /** The graph as one check sees it. */
  graph({ where, params, timeoutMs, onStart = () => {} }: CheckView = {}): Graph {
    const { database, scheduler, tuning } = this.context;
    const limits = this.context.limits(timeoutMs);
    const order = this.#views++;
    const run = <T>(work: () => Promise<T>, cost?: number): Promise<T> =>
      scheduler.run(() => {
        onStart();
        return work();
      }, cost);
    const reader: GraphReader = {
      catalog: database.catalog,
      unchanged: () => database.writesSeen() === this.#writesAtStart,
      count: (pattern) => this.#counter.count(pattern),
      countSought: (population, where, size) => this.#seeks.count(population, where, size, limits),
      raised: (flag, size) => this.#scans.request({ ...flag, size, order, limits, onStart }),
      census: (census, where, size) =>
        this.#censuses.request({ census, where, size, order, limits, onStart }),
      pilot: (query, cost) =>
        cost > tuning.minPilot
          ? tryPilot(this.context, limits, (fetch) => fetch(query))
          : Promise.resolve(undefined),
      query: (query, cost) => run(() => database.rows(query, limits), cost),
      stream: (query, sink, cost) => run(() => database.stream(query, limits, sink), cost),
      once: <T>(key: string, work: () => Promise<T>) => {
        // No check must fail by the time limit of another.
        const within = JSON.stringify([key, limits.timeoutMs, limits.overridesServer]);
        return this.#shared.getOrInsertComputed(within, work) as Promise<T>;
      },
      compute: (work) => compute(work, limits),
      slices(population, cost) {
        const [shares] = sliceShares([cost], scheduler.waitingCosts, scheduler.workers, tuning);
        return slicesOf(population, shares, tuning)
          .map((conditions, index) => ({ slice: allOf(conditions), cost: cost * shares[index] }));
      },
    };
    return graphView(reader, where, params);
  }
}
