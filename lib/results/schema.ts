import * as z from "zod";
import { isJsonMap, isRawNumber, type JsonMap, numberOf } from "../values/json.ts";
import type { Results } from "./results.ts";

/** The versions of results.json that can be read. */
export const VERSIONS: readonly Results["schema_version"][] = ["1.0", "1.1", "1.2", "2.0"];

const unraw = (value: unknown): unknown => isRawNumber(value) ? numberOf(value) : value;
const optional = <T>(schema: z.ZodType<T>): z.ZodType<T | null> => schema.nullable().default(null);

const text = z.string();
const texts = z.array(text);
const int = z.preprocess(unraw, z.int());
const size = z.preprocess(unraw, z.int().min(0));
const real = z.preprocess(unraw, z.number());
const map = z.custom<JsonMap>(isJsonMap, "expected an object");
const time = z.iso.datetime({ offset: true }).regex(/(Z|\+00:00)$/, "expected a time in UTC");
const status = z.enum(["complete", "partial", "failed"]);
const error = z.strictObject({ code: text, message: text, fix: text });
const totals = z.strictObject({
  checks: int,
  pass: int,
  fail: int,
  warn: int,
  errored: int,
  skipped: int,
});

function target(version: string): z.ZodType {
  const unrecorded = { nodes: null, relationships: null, labels: null, relationship_types: null };
  return z.strictObject({
    database: text,
    server_version: text,
    edition: text,
    fingerprint: text,
    capabilities: z.strictObject({ apoc: z.boolean(), count_store: z.boolean() }),
    ...version >= "1.1" && { nodes: optional(size), relationships: optional(size) },
    ...version >= "1.2" && { labels: texts, relationship_types: texts },
  }).transform((recorded) => ({ ...unrecorded, ...recorded }));
}

function run(version: string): z.ZodType {
  const common = z.strictObject({
    id: text,
    started_at: time,
    finished_at: time,
    graphcheck_version: text,
    pack_version: text,
    partial_reason: text.nullable(),
    exit_code: int,
    selection: z.strictObject({ suites: texts, tags: texts, fail_fast: z.boolean() }),
    redaction: z.strictObject({ policy: z.enum(["none", "mask", "hash"]), applied: z.boolean() }),
    target: target(version).nullable(),
    error: error.nullable(),
  });
  if (version < "2.0") return common.extend({ status });
  return common.extend({
    run_status: status,
    previous_run_id: optional(text),
    baseline_ref: optional(text),
    config_hash: optional(text),
  }).transform(({ run_status, ...rest }) => ({ ...rest, status: run_status }));
}

function evidence(version: string): z.ZodType {
  return z.strictObject({
    message: text,
    elements: z.array(z.strictObject({
      kind: z.enum(["node", "rel", ...version >= "1.1" ? ["aggregate"] : []]),
      id: text,
      labels: optional(texts),
      type: optional(text),
    })),
    truncated: z.boolean(),
    cap: int,
    total_count: int,
  });
}

function check(version: string): z.ZodType {
  const skips = [
    "generated",
    "unsupported",
    "not_run",
    ...version >= "2.0" ? ["model_absent"] : [],
  ];
  const estimate = z.strictObject({
    sample_size: int,
    population: int,
    confidence: real,
    ci: optional(z.tuple([real, real])),
  });
  return z.strictObject({
    id: text,
    suite_id: text,
    name: text,
    pattern: z.enum(["conformance", "drift", "competency-shape", "competency-regression"]),
    provenance: text.nullable(),
    severity: z.enum(["error", "warn"]),
    verdict: z.enum(["pass", "fail", "warn", "errored", "skipped"]),
    skip_reason: z.enum(skips).nullable(),
    started_at: text.nullable(),
    duration_ms: int.nullable(),
    compiled_query: text.nullable(),
    params: map.nullable(),
    measured: map.nullable(),
    expected: map,
    estimate: z.union([z.literal(false), estimate]),
    evidence: evidence(version).nullable(),
    error: error.nullable(),
  });
}

/** The exact shape of one version of results.json, read into the shape of 1.2. */
export function resultsSchema(version: Results["schema_version"]): z.ZodType<Results> {
  const weight = (value: number): z.ZodType => z.preprocess(unraw, z.literal(value));
  return z.strictObject({
    schema_version: z.literal(version),
    run: run(version),
    score: z.strictObject({
      value: int,
      method: z.literal("weighted-by-severity"),
      weights: z.strictObject({ error: weight(3), warn: weight(1) }),
    }).nullable(),
    totals,
    suites: z.array(z.strictObject({ id: text, source_sha: text, score: int.nullable(), totals })),
    checks: z.array(check(version)),
  }) as z.ZodType as z.ZodType<Results>;
}
