import type { Cypher } from "../../rules/cypher.ts";
import type { Value } from "../../values/value.ts";
import { GraphcheckError } from "../../values/problem.ts";
import { isUnreachable } from "../link.ts";
import type { Scheduler } from "../scheduler.ts";
import { type FilteredTest, type ScanTally, SharedScan } from "./shared_scan.ts";
import { sliceCounts, slicesOf, type Slicing } from "./slices.ts";

// Planning time grows faster than a query's length.
const TESTS_PER_SCAN = 48;

/** One check's part in a scan. */
export interface ScanRequest extends FilteredTest {
  /** The members of the whole population. */
  size: number;
  timeoutMs: number;
  onStart(): void;
}

type Waiting = ScanRequest & PromiseWithResolvers<ScanTally>;

/** What scans need in order to run. */
export interface ScanRunner {
  scheduler: Scheduler;
  signal: AbortSignal;
  slicing: Slicing;
  evidenceCap: number;
  fetch(query: Cypher, timeoutMs: number): Promise<Value[][]>;
}

/** Folds the tests of all checks into as few scans as they can share. */
export class Scans {
  #waiting: Waiting[] = [];

  constructor(private readonly runner: ScanRunner) {}

  /** The tally of a test, from a scan that it shares with all others on its population. */
  request(request: ScanRequest): Promise<ScanTally> {
    const waiting = { ...request, ...Promise.withResolvers<ScanTally>() };
    this.#waiting.push(waiting);
    this.runner.scheduler.gather("work", this.#flush);
    return waiting.promise;
  }

  #flush = (): void => {
    const groups = Map.groupBy(
      this.#waiting.splice(0),
      ({ test: { population }, timeoutMs }) => `${population.kind} ${timeoutMs} ${population.name}`,
    );
    this.#start([...groups.values()].flatMap((group) => chunks(group, TESTS_PER_SCAN)));
  };

  #start(groups: Waiting[][]): void {
    const scans = groups.map((group) => {
      const scan = new SharedScan(group[0].test.population, group);
      return { group, scan, cost: group[0].size * scan.costPerMember };
    });
    const { scheduler: { waitingCosts, workers }, slicing } = this.runner;
    const counts = sliceCounts(scans.map(({ cost }) => cost), waitingCosts, workers, slicing);
    for (const [index, { group, scan, cost }] of scans.entries()) {
      this.#run(group, scan, cost, counts[index]).then(
        (rows) => scan.tallies(rows).forEach((tally, index) => group[index].resolve(tally)),
        (error) => this.#isolate(group, error),
      );
    }
  }

  async #run(group: Waiting[], scan: SharedScan, cost: number, count: number): Promise<Value[][]> {
    const { scheduler, slicing, evidenceCap } = this.runner;
    const [{ test, timeoutMs }] = group;
    const slices = slicesOf(test.population, count, slicing);
    const fetch = (slice: Cypher[]): Promise<Value[][]> => {
      for (const { onStart } of group) onStart();
      return this.runner.fetch(scan.query(slice, evidenceCap), timeoutMs);
    };
    const rows = slices.map((slice) => scheduler.run(() => fetch(slice), cost / slices.length));
    return (await Promise.all(rows)).flat();
  }

  // Runs the tests of a failed scan apart, so that only the one at fault errors.
  #isolate(group: Waiting[], error: unknown): void {
    const retry = error instanceof GraphcheckError && !isUnreachable(error) &&
      !this.runner.signal.aborted;
    const parts = !retry
      ? [group]
      : error.code === "engine.timeout"
      ? bySuspect(group)
      : chunks(group, Math.ceil(group.length / 2));
    if (parts.length > 1) this.#start(parts);
    else for (const { reject } of group) reject(error);
  }
}

// Each retry may take the whole timeout again, so only what can be slow by itself is set apart.
function bySuspect(group: Waiting[]): Waiting[][] {
  return [...Map.groupBy(group, (it) => (it.test.cost ?? 1) > 1 ? it : it.where).values()];
}

function chunks<T>(items: T[], size: number): T[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, i) => items.slice(i * size, (i + 1) * size));
}
