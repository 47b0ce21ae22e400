import { Counter, Gauge, Registry } from "prom-client";
import { measuredOf } from "../../results/outcome/measured.ts";
import type { Standing } from "../board.ts";
import type { WatchFigures } from "../watcher.ts";
import type { Reply } from "./reply.ts";

const STATUS_NUMBERS = { pass: 0, warn: 1, fail: 2, errored: 3, skipped: 3 };

/** `/metrics`. The registry is made anew each time, so a removed check leaves no series behind. */
export async function metricsReply(standings: Standing[], figures: WatchFigures): Promise<Reply> {
  const registry = new Registry();
  addChecks(registry, standings);
  addFigures(registry, figures);
  return { status: 200, contentType: registry.contentType, body: await registry.metrics() };
}

function addChecks(registry: Registry, standings: Standing[]): void {
  const gauge = (name: string, help: string): Gauge<"check"> =>
    new Gauge({ name, help, labelNames: ["check"], registers: [registry] });
  const status = gauge("groundtruth_check_status", "0 pass, 1 warn, 2 fail, 3 error or overdue");
  const up = gauge("groundtruth_check_up", "1 if the check passes or warns, else 0");
  const violations = gauge("graphcheck_check_violations", "Violations found, tolerated ones too");
  for (const { planned: { name: check }, reading, overdueMs } of standings) {
    const verdict = overdueMs === undefined ? reading?.result.verdict : "errored";
    // A check on its first run has no series yet, so that a restart sets off no alerting rule.
    if (verdict === undefined) continue;
    status.set({ check }, STATUS_NUMBERS[verdict]);
    up.set({ check }, Number(verdict === "pass" || verdict === "warn"));
    if (verdict === "errored") continue;
    const { result } = reading!;
    violations.set({ check }, result.evidence?.total_count ?? measuredOf(result).violations ?? 0);
  }
}

function addFigures(registry: Registry, figures: WatchFigures): void {
  const registers = [registry];
  const gauge = (name: string, help: string, value: number): void =>
    new Gauge({ name, help, registers }).set(value);
  const counter = (name: string, help: string, value: number): void =>
    new Counter({ name, help, registers }).inc(value);
  gauge(
    "graphcheck_last_good_round_timestamp_seconds",
    "When a round last ended with every database answering, or 0",
    (figures.lastGoodRoundAt ?? 0) / 1000,
  );
  gauge("graphcheck_files_valid", "0 while an edit does not load", Number(figures.filesAreValid));
  gauge("graphcheck_alerts_waiting", "Messages not delivered yet", figures.alertsWaiting);
  counter("graphcheck_rounds_total", "Rounds finished", figures.rounds);
  counter("graphcheck_results_reused_total", "Checks that needed no query", figures.reused);
}
