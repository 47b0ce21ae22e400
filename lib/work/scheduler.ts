import { setImmediate } from "node:timers";
import { messageOf } from "../values/problem.ts";
import { NotRun } from "./not_run.ts";
import type { Slots } from "./slots.ts";

interface Job {
  cost: number;
  start(): void;
  drop(reason: unknown): void;
}

/**
 * Runs queries a few at a time, the longest first. Preparations, the quick lookups that decide what
 * must be scanned, go before everything, so that the whole plan is known when the work starts.
 */
export class Scheduler {
  #preparations: Job[] = [];
  #jobs: Job[] = [];
  #beforePreparing = new Set<() => void>();
  #beforeWorking = new Set<() => void>();
  #running = 0;
  #preparing = 0;
  #sorted = true;
  #waking = false;

  /** With `slots`, its work also keeps to a limit that it shares with other schedulers. */
  constructor(
    readonly workers: number,
    private readonly signal: AbortSignal,
    private readonly slots?: Slots,
  ) {
    signal.addEventListener("abort", () => this.#wake());
  }

  /** The known costs of the work that is waiting. */
  get waitingCosts(): number[] {
    return this.#jobs.map(({ cost }) => cost).filter(Number.isFinite);
  }

  /** Runs work when a worker is free. Work of unknown cost, and quick follow-ups, go first. */
  run<T>(work: () => Promise<T>, cost = Infinity): Promise<T> {
    this.#sorted = false;
    return this.#enqueue(this.#jobs, work, cost);
  }

  /** Runs a lookup that other work waits for. */
  prepare<T>(work: () => Promise<T>): Promise<T> {
    this.#preparing++;
    return this.#enqueue(this.#preparations, work, 0).finally(() => {
      this.#preparing--;
      this.#wake();
    });
  }

  /** Calls `flush` once every check has made its requests: for lookups, or for the work after them. */
  gather(stage: "lookups" | "work", flush: () => void): void {
    const flushes = stage === "lookups" ? this.#beforePreparing : this.#beforeWorking;
    flushes.add(flush);
    this.#wake();
  }

  #enqueue<T>(queue: Job[], work: () => Promise<T>, cost: number): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const start = (): void => {
      this.#running++;
      (this.slots?.use(work) ?? Promise.try(work)).then(resolve, reject).finally(() => {
        this.#running--;
        this.#wake();
      });
    };
    queue.push({ cost, start, drop: reject });
    this.#wake();
    return promise;
  }

  // A turn of the event loop lets every check that can go on make its next request first.
  #wake(): void {
    if (this.#waking) return;
    this.#waking = true;
    setImmediate(() => {
      this.#waking = false;
      this.#dispatch();
    });
  }

  #dispatch(): void {
    drain(this.#beforePreparing);
    if (this.#preparing === 0 && this.#beforeWorking.size > 0) {
      drain(this.#beforeWorking);
      // What that asks for must be in the queue before anything starts.
      return this.#wake();
    }
    if (this.signal.aborted) this.#dropAll();
    if (this.#preparing > 0) this.#fillWorkers(this.#preparations);
    else this.#startJobs();
  }

  #dropAll(): void {
    const reason = new NotRun(messageOf(this.signal.reason));
    for (const job of [...this.#preparations.splice(0), ...this.#jobs.splice(0)]) job.drop(reason);
  }

  #startJobs(): void {
    // Two unknown costs are equal, though Infinity - Infinity is NaN.
    if (!this.#sorted) this.#jobs.sort((a, b) => a.cost === b.cost ? 0 : b.cost - a.cost);
    this.#sorted = true;
    // The longest known job often ends last, so it does not wait for work that may be brief.
    if (this.#running === 0 && this.workers > 1) {
      const longest = this.#jobs.findIndex(({ cost }) => cost < Infinity);
      if (longest > 0) this.#jobs.splice(longest, 1)[0].start();
    }
    this.#fillWorkers(this.#jobs);
  }

  #fillWorkers(queue: Job[]): void {
    while (this.#running < this.workers && queue.length > 0) queue.shift()!.start();
  }
}

function drain(flushes: Set<() => void>): void {
  const due = [...flushes];
  flushes.clear();
  for (const flush of due) flush();
}
