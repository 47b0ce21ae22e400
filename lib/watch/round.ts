// Runs the checks that are due together. Each reports as soon as it ends, whatever the others do.
import { erroredResult } from "../checks/check_result.ts";
import type { Session } from "../checks/session.ts";
import { showProblem } from "../evidence/errors.ts";
import { showResult } from "../evidence/result.ts";
import type { ShowOptions } from "../evidence/show.ts";
import type { CheckResult, ResultError } from "../results/results.ts";
import { type Access, withSession } from "../run/access.ts";
import { showOptionsOf } from "../run/execute.ts";
import { finishCheck, type FinishedCheck } from "../run/finish_check.ts";
import type { Link } from "../sources/link.ts";
import { graphVersion } from "../sources/neo4j/version.ts";
import { SourcePool } from "../sources/pool.ts";
import type { SourceProbe } from "../sources/source.ts";
import { type Problem, problemOf } from "../values/problem.ts";
import type { Slots } from "../work/slots.ts";
import type { Notifier } from "./alerts/notifier.ts";
import { databaseDown, databasesOf } from "./databases.ts";
import type { PlannedCheck, WatchPlan } from "./plan.ts";
import type { Reading } from "./reading.ts";
import { inputsOf } from "./reuse/inputs.ts";

/** A server that has just started is slow to plan. Without a version, the next round runs all again. */
const VERSION_TIMEOUT_MS = 30_000;

/** A reading, with what a later round and the report need of it. */
export interface RoundReading extends Reading<PlannedCheck> {
  /** What the result rests on, if it may be used again. */
  inputs?: string;
  /** Why it would make a run partial. */
  partialReason?: string;
  /** What the check's first database said of itself. */
  probe?: Pick<SourceProbe, "identity" | "target">;
}

/** What a round works with. */
export interface RoundSetting {
  plan: WatchPlan;
  now: Date;
  slots: Slots;
  signal: AbortSignal;
  notifier: Notifier;
  lastReading(name: string): RoundReading | undefined;
  /** Called once for each check, unless the signal fires first. */
  onReading(reading: RoundReading): void;
}

/**
 * Runs a round on connections of its own. Kept ones would hold on to a bookmark that a restored
 * database never reaches, and to a password that has been changed.
 */
export async function runRound(due: PlannedCheck[], setting: RoundSetting): Promise<void> {
  const { plan: { workspace, profile }, slots, signal } = setting;
  await using pool = new SourcePool();
  const access = { profile, pool, slots, signal, concurrency: slots.size };
  await withSession(workspace, access, async (session) => {
    const round = new Round(setting, session, access);
    // All checks start in one turn, so that they share their scans.
    const shows = await Promise.all(due.map(({ check }) => showOptionsOf(check, session, {})));
    await Promise.all(due.map(async (planned, at) => {
      const reading = await round.read(planned, shows[at]);
      if (!signal.aborted) setting.onReading(reading);
    }));
  });
}

class Round {
  #versions = new Map<Link, Promise<string | undefined>>();
  /** By database, while it is being asked whether it still answers. */
  #inquiries = new Map<string, Promise<Problem | undefined>>();

  constructor(
    private readonly setting: RoundSetting,
    private readonly session: Session,
    private readonly access: Access,
  ) {}

  async read(planned: PlannedCheck, show: ShowOptions): Promise<RoundReading> {
    const { plan, now, notifier } = this.setting;
    const databases = databasesOf(planned.check, plan.workspace, plan.profile);
    const links: Link[] = [];
    for (const name of databases) {
      try {
        links.push(await this.session.link(name));
      } catch (error) {
        const result = this.#errored(planned, showProblem(error, show), show);
        return { of: planned, databases, result, down: name };
      }
    }
    const { identity, target } = links[0].probe;
    const known = { of: planned, databases, probe: { identity, target } };
    const versions = await Promise.all(links.map((link) => this.#versionOf(link)));
    const inputs = inputsOf(planned, plan, versions, now);
    const last = this.setting.lastReading(planned.name);
    if (inputs !== undefined && inputs === last?.inputs) {
      return { ...last, ...known, isReused: true };
    }

    const { result, partialReason } = await this.#judge(planned, show);
    if (result.verdict === "skipped" || result.verdict === "errored") {
      return { ...known, partialReason, ...await this.#blame({ ...known, result }, show) };
    }
    const roster = await notifier.roster(planned, result, plan.workspace, this.access);
    return { ...known, result, partialReason, inputs, roster };
  }

  // A database that goes away under a query can look like a timeout, or like any error of the query.
  async #blame(
    { of: planned, databases, result }: RoundReading,
    show: ShowOptions,
  ): Promise<Pick<Reading, "result" | "down">> {
    const down = databaseDown(result, databases, this.setting.plan.workspace);
    if (down !== undefined) return { result, down };
    for (const name of databases) {
      const problem = await this.#whyNoAnswer(name);
      if (problem) return { result: this.#errored(planned, problem, show), down: name };
    }
    if (result.verdict === "errored") return { result };
    // Another check found the connection lost, so this one was not started.
    return { result: this.#errored(planned, LOST, show), down: databases[0] };
  }

  #whyNoAnswer(database: string): Promise<Problem | undefined> {
    const { plan: { workspace }, signal } = this.setting;
    return this.#inquiries.getOrInsertComputed(
      database,
      () =>
        withSession(workspace, { signal }, (session) => session.link(database))
          .then(() => undefined, problemOf)
          .finally(() => this.#inquiries.delete(database)),
    );
  }

  #versionOf(link: Link): Promise<string | undefined> {
    const limits = { signal: this.session.signal, timeoutMs: VERSION_TIMEOUT_MS };
    return this.#versions.getOrInsertComputed(link, () => graphVersion(link, limits));
  }

  async #judge({ check, suite }: PlannedCheck, show: ShowOptions): Promise<FinishedCheck> {
    const { plan: { workspace: { root, artifactsDir }, waiverFile }, now } = this.setting;
    const context = { session: this.session, suite, root, artifactsDir, waiverFile, now, show };
    const finished = await finishCheck(check, { ...context, learns: true });
    return { ...finished, result: showResult(finished.result, show, finished.secretParameters) };
  }

  #errored({ check }: PlannedCheck, error: ResultError, show: ShowOptions): CheckResult {
    const { code, message, fix } = error;
    return showResult(erroredResult(check, new Date(), { code, message, fix }), show);
  }
}

const LOST: Problem = {
  code: "run.interrupted",
  message: "The connection to the database was lost",
  fix: "Check that the server is running.",
};
