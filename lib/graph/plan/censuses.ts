import type { Value } from "../../values/value.ts";
import type { Limits } from "../../work/limits.ts";
import { isUnreachable } from "../../work/unreachable.ts";
import { allOf } from "../cypher.ts";
import type { CensusGroup } from "../graph.ts";
import {
  censusCost,
  censusGroups,
  censusQuery,
  type CensusRequest,
  groupCensuses,
} from "./census_pass.ts";
import type { ScanContext } from "./scans.ts";
import { sliceShares, slicesOf } from "./slices.ts";

/** A request, with what it takes to run it. */
export interface RunnableCensus extends CensusRequest {
  limits: Limits;
  onStart(): void;
}

type Waiting = RunnableCensus & PromiseWithResolvers<CensusGroup[]>;

/** Gathers the censuses of all checks, and runs them in shared passes. */
export class Censuses {
  #waiting: Waiting[] = [];

  constructor(private readonly context: ScanContext) {}

  /** The groups of a census, from a pass that it shares with all on the same members. */
  request(request: RunnableCensus): Promise<CensusGroup[]> {
    const waiting = { ...request, ...Promise.withResolvers<CensusGroup[]>() };
    this.#waiting.push(waiting);
    this.context.scheduler.gather("work", this.#flush);
    return waiting.promise;
  }

  #flush = (): void => this.#start(groupCensuses(this.#waiting.splice(0)));

  #start(groups: Waiting[][]): void {
    const { scheduler: { waitingCosts, workers }, tuning } = this.context;
    const shares = sliceShares(groups.map(censusCost), waitingCosts, workers, tuning);
    groups.forEach((group, index) => {
      this.#run(group, shares[index]).catch((error) => this.#isolate(group, error));
    });
  }

  async #run(group: Waiting[], shares: number[]): Promise<void> {
    const { database, scheduler, tuning } = this.context;
    const [{ census, limits }] = group;
    const reads = slicesOf(census.population, shares, tuning).map((conditions, index) => {
      const read = (): Promise<Value[][]> => {
        for (const { onStart } of group) onStart();
        return database.rows(censusQuery(group, allOf(conditions)), limits);
      };
      return scheduler.run(read, censusCost(group) * shares[index]);
    });
    const answers = censusGroups(group, (await Promise.all(reads)).flat());
    group.forEach(({ resolve }, index) => resolve(answers[index]));
  }

  /** Takes the censuses of a failed pass apart, so that only the one at fault errors. */
  #isolate(group: Waiting[], error: unknown): void {
    const isFinal = group.length === 1 || this.context.signal.aborted || isUnreachable(error);
    if (isFinal) group.forEach(({ reject }) => reject(error));
    else this.#start(group.map((it) => [it]));
  }
}
