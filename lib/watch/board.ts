// For each check: when it is due, whether it is running, and what it last gave.
import { answerOf, type CheckAnswer, problemText, SAMPLE_SIZE } from "../explain/answer.ts";
import type { Problem } from "../values/problem.ts";
import { formatDuration } from "../values/time.ts";
import type { PlannedCheck } from "./plan.ts";
import type { RoundReading } from "./round.ts";

/** A result is overdue this long after its run was due, or after twice the check's longest run. */
const LEAST_PATIENCE_MS = 120_000;

/** A check that took this long, or timed out, is expected to be slow the next time too. */
const SLOW_MS = 10_000;

/** A check that could not reach its database is tried again this soon, whatever its schedule. */
const RETRY_MS = 60_000;

interface Entry {
  planned: PlannedCheck;
  dueAt: number;
  /** When its latest run began. */
  startedAt?: number;
  longestMs: number;
  /** Whether it was slow when it last had its databases. */
  isSlow?: boolean;
  reading?: RoundReading;
}

/** How a check stands now. */
export interface Standing {
  planned: PlannedCheck;
  /** Absent before its first result. */
  reading?: RoundReading;
  /** How long a newer result has been awaited, if that is too long. */
  overdueMs?: number;
}

/** The timetable and the latest results of a watch. */
export class Board {
  #entries = new Map<string, Entry>();
  // Kept apart, so that a check which is removed and put back does not overlap itself.
  #running = new Set<string>();

  /** Takes the checks of a plan. One that is new or edited is due at once. */
  adopt(checks: PlannedCheck[], now: number): void {
    this.#entries = new Map(checks.map((planned) => {
      const old = this.#entries.get(planned.name);
      const isSame = old?.planned.definition === planned.definition &&
        old.planned.schedule.text === planned.schedule.text;
      return [planned.name, { longestMs: 0, ...old, planned, dueAt: isSame ? old.dueAt : now }];
    }));
  }

  /** The checks that are due and not running, which count as running from now on. */
  takeDue(now: number): PlannedCheck[] {
    const due = [...this.#entries.values()].filter(({ planned, dueAt, startedAt = now }) => {
      const clockWasSetBack = now < startedAt;
      return !this.#running.has(planned.name) && (now >= dueAt || clockWasSetBack);
    });
    const nextTimes = new Map<unknown, number>();
    for (const entry of due) {
      const { name, schedule } = entry.planned;
      this.#running.add(name);
      entry.startedAt = now;
      entry.dueAt = nextTimes.getOrInsertComputed(schedule, () => schedule.next(now));
    }
    return due.map(({ planned }) => planned);
  }

  /** Takes the outcome of a check's run. Gives false if the check has been removed meanwhile. */
  record(reading: RoundReading, now: number): boolean {
    this.#running.delete(reading.of.name);
    const entry = this.#entries.get(reading.of.name);
    if (!entry) return false;
    // The roster is large, and only the notifier has a use for it.
    entry.reading = { ...reading, roster: undefined };
    const tookMs = now - (entry.startedAt ?? now);
    const { verdict, error, duration_ms } = reading.result;
    if (verdict !== "errored") entry.longestMs = Math.max(entry.longestMs, tookMs);
    if (reading.down === undefined) {
      // Unlike `tookMs`, its duration leaves out the wait for its first slot.
      entry.isSlow = error?.code === "engine.timeout" || (duration_ms ?? 0) >= SLOW_MS;
    } else if (!error!.code.endsWith(".auth_failed")) {
      // A wrong password that is tried often can lock an account.
      entry.dueAt = Math.min(entry.dueAt, now + RETRY_MS);
    }
    return true;
  }

  /** The names of the checks that others must not be left waiting for. None, if all are slow. */
  slowChecks(): Set<string> {
    const slow = [...this.#entries].filter(([, { isSlow }]) => isSlow).map(([name]) => name);
    return new Set(slow.length < this.#entries.size ? slow : []);
  }

  /** Lets checks run again whose round ended with no outcome for them. */
  release(names: Iterable<string>): void {
    for (const name of names) this.#running.delete(name);
  }

  /** What a check last gave. */
  lastReading(name: string): RoundReading | undefined {
    return this.#entries.get(name)?.reading;
  }

  /** Every check, in the order of its files. */
  standings(now: number): Standing[] {
    return [...this.#entries.values()].map(({ planned, reading, dueAt, startedAt, longestMs }) => {
      const awaitedMs = now - (this.#running.has(planned.name) ? startedAt ?? now : dueAt);
      const isOverdue = awaitedMs > Math.max(LEAST_PATIENCE_MS, 2 * longestMs);
      return { planned, reading, overdueMs: isOverdue ? awaitedMs : undefined };
    });
  }
}

/** A check's standing in groundtruth's shape. One with no result, or an overdue one, is an error. */
export function answerOfStanding({ planned, reading, overdueMs }: Standing): CheckAnswer {
  const { name } = planned;
  if (reading && overdueMs === undefined) {
    return { ...answerOf(reading.of.check, reading.result, SAMPLE_SIZE), name };
  }
  const problem: Problem = overdueMs === undefined
    ? { code: "watch.no_result", message: "Its first run has not finished", fix: "Wait for it." }
    : {
      code: "watch.no_result",
      message: `It has been due for ${formatDuration(overdueMs)}, and has not finished`,
      fix: "Look for a slow query, or a database that does not answer.",
    };
  return { name, status: "error", detail: problemText(problem), sample: [] };
}
