// Work that may outlast the call that asked for it, and answers that wait to be collected.
import { once } from "node:events";

/** So many jobs may run on with nobody waiting. One more stops the oldest. */
const MAX_UNATTENDED = 4;
/** So many answers are kept. One more drops the oldest. */
const MAX_KEPT = 16;
/** A job that nobody has asked about for this long is stopped and forgotten. */
const KEEP_MS = 30 * 60_000;
/** For this long after a job has ended, a repeated call still gets its answer. */
const FRESH_MS = 2 * 60_000;

/** Told that `done` of `total` steps have ended. */
export type OnProgress = (done: number, total: number) => void;

/** What a job does. It must end soon after the signal fires. */
export type JobWork = (signal: AbortSignal, onProgress: OnProgress) => Promise<unknown>;

/** One piece of work, under way or ended. */
export class Job {
  readonly id: string = crypto.randomUUID().slice(0, 8);
  readonly startedAt: Date = new Date();
  readonly answer: Promise<unknown>;
  /** Resolves when the work has ended, in any way. */
  readonly ended: Promise<void>;
  endedAt?: Date;
  progress?: { done: number; total: number };
  /** Whether its answer, or its error, has reached a caller. */
  isDelivered = false;
  /** Whether a caller has left before it ended. */
  wasLeft = false;
  #stop = new AbortController();
  #waiters = new Set<{ onProgress?: OnProgress }>();

  /** Calls that ask for the same work have the same `request`. */
  constructor(readonly request: string, work: JobWork, signal: AbortSignal) {
    this.answer = work(AbortSignal.any([signal, this.#stop.signal]), (done, total) => {
      this.progress = { done, total };
      for (const { onProgress } of this.#waiters) onProgress?.(done, total);
    });
    this.ended = Promise.allSettled([this.answer]).then(() => {
      this.endedAt = new Date();
    });
  }

  /** Whether it is running, and nobody waits for it. */
  get isUnattended(): boolean {
    return !this.endedAt && !this.isStopped && this.#waiters.size === 0;
  }

  get isStopped(): boolean {
    return this.#stop.signal.aborted;
  }

  /** Waits until it ends or `leave` fires, which does not stop it. */
  async wait(leave: AbortSignal, onProgress?: OnProgress): Promise<void> {
    if (leave.aborted) return;
    const waiter = { onProgress };
    const over = new AbortController();
    this.#waiters.add(waiter);
    await Promise.race([this.ended, once(leave, "abort", { signal: over.signal })]);
    over.abort();
    this.#waiters.delete(waiter);
  }

  stop(): void {
    this.#stop.abort();
  }
}

/** The jobs of one server. Disposal stops them, and waits until they have ended. */
export class Jobs implements AsyncDisposable {
  #running = new Set<Job>();
  /** Each with the timer that forgets it, and the one that was asked about last at the end. */
  #kept = new Map<Job, ReturnType<typeof setTimeout>>();
  #stop = new AbortController();

  start(request: string, work: JobWork): Job {
    const job = new Job(request, work, this.#stop.signal);
    this.#running.add(job);
    job.ended.then(() => this.#running.delete(job));
    return job;
  }

  /**
   * The job that a repeated call should join: one whose answer nobody has had, and whose caller has
   * left, or has waited `longMs` and so may have given up without saying so.
   */
  joinable(request: string, longMs: number): Job | undefined {
    const now = Date.now();
    const newestFirst = [...this.#running, ...this.#kept.keys()]
      .sort((a, b) => b.startedAt.getTime() - a.startedAt.getTime());
    return newestFirst.find((job) => {
      if (job.request !== request || job.isDelivered || job.isStopped) return false;
      if (job.endedAt) return now - job.endedAt.getTime() < FRESH_MS;
      return job.wasLeft || now - job.startedAt.getTime() >= longMs;
    });
  }

  /** A job that was kept. */
  find(id: string): Job | undefined {
    return this.#kept.keys().find((job) => job.id === id);
  }

  /** Lets a job be found later, within the limits. */
  keep(job: Job): void {
    if (this.#stop.signal.aborted) return;
    clearTimeout(this.#kept.get(job));
    this.#kept.delete(job);
    this.#kept.set(job, setTimeout(() => this.drop(job), KEEP_MS));
    const kept = [...this.#kept.keys()];
    const spare = [
      ...kept.filter((it) => it.isUnattended).slice(0, -MAX_UNATTENDED),
      ...kept.filter((it) => it.endedAt).slice(0, -MAX_KEPT),
    ];
    for (const it of spare) this.drop(it);
  }

  /** Stops a job and forgets it. */
  drop(job: Job): void {
    job.stop();
    clearTimeout(this.#kept.get(job));
    this.#kept.delete(job);
  }

  /** Stops every job, and any that is started later. */
  stopAll(): void {
    this.#stop.abort();
    for (const job of this.#kept.keys()) this.drop(job);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.stopAll();
    await Promise.all([...this.#running].map(({ ended }) => ended));
  }
}
