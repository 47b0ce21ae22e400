// A watch's own runs. They lie in its own folder, so `latest` and `changes` are about people's runs.
import { withinSize } from "../evidence/size.ts";
import { renderHtml, TREND_RUNS } from "../report/html.ts";
import { assembleResults } from "../results/assemble.ts";
import { recentRuns } from "../results/recent.ts";
import type { Results } from "../results/results.ts";
import { type Publication, publishRun } from "../results/store.ts";
import { DATABASE_UNREACHABLE } from "../run/finish_check.ts";
import { pruneRuns } from "../run/history.ts";
import { plural } from "../values/text.ts";
import type { Standing } from "./board.ts";
import type { WatchPlan } from "./plan.ts";

/** How many of its runs a watch keeps. */
export const RUNS_KEPT = 50;

/** Stores the latest results of all checks as one run, whenever they say something new. */
export class History {
  #storedFindings = "";
  #storing: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  /** The report of how things stand. There is none before the first result. */
  async report(plan: WatchPlan, standings: Standing[]): Promise<string | undefined> {
    if (!standings.some(({ reading }) => reading)) return undefined;
    return (await this.#publication(plan, standings)).html;
  }

  /** Stores a run and gives it, unless it would say the same as the last. */
  async storeIfNew(plan: WatchPlan, standings: Standing[]): Promise<Results | undefined> {
    const stored = this.#storing.then(() => this.#store(plan, standings));
    this.#storing = stored.catch(() => {});
    return await stored;
  }

  async #store(plan: WatchPlan, standings: Standing[]): Promise<Results | undefined> {
    const findings = findingsOf(standings);
    if (findings === this.#storedFindings) return undefined;
    const publication = await this.#publication(plan, standings);
    // Set first, so that a full disk is reported once and not in every round.
    this.#storedFindings = findings;
    await publishRun(this.folder, publication);
    await pruneRuns(this.folder, RUNS_KEPT);
    return publication.results;
  }

  async #publication(
    plan: WatchPlan,
    standings: Standing[],
  ): Promise<Publication & { html: string }> {
    const readings = standings.flatMap(({ reading }) => reading ?? []);
    const probes = readings.flatMap(({ probe }) => probe ?? []);
    const probe = probes.find(({ target }) => target.nodes !== null) ?? probes.at(0);
    const awaited = standings.filter((it) => !it.reading || it.overdueMs !== undefined).length;
    const partialReasons = readings.flatMap(({ partialReason }) => partialReason ?? []);
    if (readings.some(({ down }) => down !== undefined)) partialReasons.push(DATABASE_UNREACHABLE);
    if (awaited > 0) partialReasons.push(`A result is awaited for ${plural(awaited, "check")}`);
    const results = assembleResults({
      startedAt: new Date(),
      selection: { suites: plan.suites.map(({ id }) => id), tags: [], fail_fast: false },
      suites: plan.suites,
      target: probe?.target ?? null,
      checks: withinSize(readings.map(({ result }) => result)),
      partialReasons,
      error: probe ? undefined : readings[0].result.error!,
    });
    const identity = probe?.identity ?? null;
    const stored = await recentRuns(this.folder, identity, TREND_RUNS + 1);
    const history = findingsOf(standings) === this.#storedFindings ? stored.slice(1) : stored;
    return { results, identity, html: renderHtml(results, { identity, history }) };
  }
}

function findingsOf(standings: Standing[]): string {
  return JSON.stringify(standings.map(({ planned, reading }) => {
    const { verdict, evidence, error } = reading?.result ?? {};
    const offenders = evidence?.elements.map(({ id }) => id);
    return [planned.name, verdict, evidence?.total_count, offenders, error?.code];
  }));
}
