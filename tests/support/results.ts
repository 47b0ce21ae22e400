import { assembleResults, type RunFacts } from "../../lib/results/assemble.ts";
import type { CheckResult, Results } from "../../lib/results/results.ts";
import { publishRun } from "../../lib/results/store.ts";
import type { JsonMap } from "../../lib/values/json.ts";

export const identity = { host: "db.example.com", port: 7687, database: "shop" };

export const target = {
  database: "shop",
  server_version: "5.26.30",
  edition: "community",
  fingerprint: `sha256:${"ab".repeat(32)}`,
  capabilities: { apoc: false, count_store: true },
  nodes: 1200,
  relationships: 3400,
  labels: ["Customer", "Order"],
  relationship_types: ["PLACED"],
};

type Overrides = Partial<CheckResult>;

export function passed(id: string, overrides: Overrides = {}): CheckResult {
  return {
    id,
    suite_id: "orders",
    name: id,
    pattern: "conformance",
    provenance: null,
    severity: "error",
    verdict: "pass",
    skip_reason: null,
    started_at: "2026-03-04T05:06:07.000000Z",
    duration_ms: 12,
    compiled_query: "MATCH (n:Order)\nWHERE NOT n.status IN $values\nRETURN n",
    params: { values: ["new", "paid"] },
    measured: { violations: 0, population: 800 },
    expected: { source: { file: "checks/orders.yml", line: 4 } },
    estimate: false,
    evidence: null,
    error: null,
    ...overrides,
  };
}

/** A failure of `count` orders, of which up to 50 are listed unless `offenders` are given. */
export function failed(
  id: string,
  count = 2,
  { offenders, ...overrides }: Overrides & { offenders?: JsonMap[] } = {},
): CheckResult {
  offenders ??= Array.from({ length: Math.min(count, 50) }, (_, i) => ({
    id: `4:db:${i}`,
    key: { number: `O-${i + 1}` },
    value: i % 3 === 2 ? "N/A" : "Shipped",
  }));
  return passed(id, {
    verdict: overrides.severity === "warn" ? "warn" : "fail",
    evidence: {
      message: `${count} of 800 Order nodes have a "status" outside the allowed values`,
      elements: offenders.map(({ id }) => ({
        kind: "node",
        id: String(id),
        labels: ["Order"],
        type: null,
      })),
      truncated: count > offenders.length,
      cap: 50,
      total_count: count,
    },
    ...overrides,
    measured: { violations: count, population: 800, offenders, ...overrides.measured },
  });
}

export function warned(id: string, count = 1): CheckResult {
  return failed(id, count, { severity: "warn" });
}

export function errored(id: string, overrides: Overrides = {}): CheckResult {
  const error = {
    code: "engine.schema_reference_missing",
    message: 'No node has the label "Ordr"',
    fix: 'Replace it with "Order"',
  };
  return passed(id, { verdict: "errored", measured: null, error, ...overrides });
}

export function skipped(id: string, reason: CheckResult["skip_reason"] = "generated"): CheckResult {
  return passed(id, {
    verdict: "skipped",
    skip_reason: reason,
    started_at: null,
    duration_ms: null,
    compiled_query: null,
    params: null,
    measured: null,
  });
}

let lastFinish = 0;

/** A run of these checks that finishes after every run made before it. */
export function resultsOf(checks: CheckResult[], facts: Partial<RunFacts> = {}): Results {
  const ids = [...new Set(checks.map((check) => check.suite_id))];
  const results = assembleResults({
    startedAt: new Date(Math.max(Date.now(), lastFinish + 1)),
    selection: { suites: ids, tags: [], fail_fast: false },
    target,
    suites: ids.map((id) => ({ id, sha: "cd".repeat(32) })),
    checks,
    partialReasons: checks.some((check) => check.skip_reason === "not_run") ? ["Interrupted"] : [],
    ...facts,
  });
  lastFinish = Date.parse(results.run.finished_at);
  return results;
}

export function failedRun(): Results {
  const error = {
    code: "neo4j.unreachable",
    message: "Cannot reach db.example.com:7687",
    fix: "Start the server",
  };
  return resultsOf([], { target: null, error });
}

/** One check of each verdict. */
export function mixedRun(): Results {
  return resultsOf([
    passed("has-total"),
    warned("has-note"),
    failed("known-status", 120),
    errored("has-number"),
    skipped("drafted"),
  ]);
}

/** Text that would act in a terminal, a page, XML, Markdown or a CI log if it were not escaped. */
export const ACTIVE_TEXT =
  "x\n::error::boom\r\x1b[31m\x07</script></pre><img src=x onerror=alert(1)>" +
  "\"'&amp;]]>`|[a](https://example.com) @team #1 **b** %0A ##[error]\u202e\uffff\ud800";

/** A run with `text` in every place that holds free text. */
export function runSaying(text: string): Results {
  const common = {
    suite_id: text,
    name: `${text}?`,
    provenance: text,
    compiled_query: text,
    params: { [text]: text },
    expected: { source: { file: text, line: 1 }, where: text },
  };
  const failure = failed(text, 2, {
    ...common,
    offenders: ["1", "2"].map((id) => ({ id, key: { [text]: text }, value: text })),
    measured: {
      waivers: [{ key: { [text]: text }, reason: text, until: text, status: "expired" }],
    },
  });
  failure.evidence!.message = text;
  const error = { code: text, message: text, fix: text };
  return resultsOf([failure, errored(`${text}2`, { ...common, error })], {
    partialReasons: [text],
    target: { ...target, database: text, edition: text, server_version: text },
    selection: { suites: [text], tags: [text], fail_fast: false },
  });
}

/** A temporary folder, removed on disposal. */
export function scratchDirectory(): { path: string } & Disposable {
  const path = Deno.makeTempDirSync({ prefix: "graphcheck-results-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** Stores a run and returns its id. */
export async function publish(directory: string, results: Results, on = identity): Promise<string> {
  await publishRun(directory, { results, html: "<!doctype html>", identity: on });
  return results.run.id;
}
