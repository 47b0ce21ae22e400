// Observations of graphs that exist only in memory, for judging without a server.
import { compareWithPast } from "../../lib/checks/anomalies/compare.ts";
import { Observation } from "../../lib/checks/anomalies/observation.ts";
import { Scope } from "../../lib/checks/anomalies/scope.ts";
import { summarizeSample } from "../../lib/checks/drift/sample/summarize.ts";
import { baselineOf } from "../../lib/checks/drift/take_baseline.ts";
import type { SampledValue } from "../../lib/graph/profile/samples.ts";
import { identity } from "./results.ts";

export type Row = Record<string, string | number | boolean | Date | undefined>;

export const DAY = 86_400_000;
/** A Monday. */
export const START = Date.parse("2026-01-05T00:00:00Z");

function sampled(value: Row[string]): SampledValue {
  if (value instanceof Date) return { kind: "time", epochSeconds: value.getTime() / 1000 };
  if (typeof value === "string") return { kind: "text", excerpt: value, length: value.length };
  if (typeof value === "boolean") return { kind: "boolean", value };
  return { kind: "number", value: value! };
}

/** A graph of unlinked nodes, by label, on a day after {@linkcode START}. */
export function observed(graph: Record<string, Row[]>, day = 0): Observation {
  const parts = Object.entries(graph).map(([name, rows]) => {
    const whole = rows.map((row, at) => {
      const keys = Object.keys(row).filter((key) => row[key] !== undefined);
      return { id: BigInt(at), names: [name], keys, values: keys.map((key) => sampled(row[key])) };
    });
    const sample = summarizeSample("node", { name, whole });
    const typeOf = (name: string) =>
      rows.some((row) => typeof row[name] === "boolean") ? "BOOLEAN" : "ANY";
    const properties = sample.whole.properties
      .map(({ name, count }) => ({ name, count, types: { [typeOf(name)]: count } }));
    return { sample, label: { kind: "node" as const, name, count: rows.length, properties } };
  });
  const empty = { types: [], patterns: [], degrees: [], constraints: [], indexes: [] };
  const nodes = Object.values(graph).flat().length;
  const profile = { ...empty, nodes, relationships: 0, labels: parts.map((it) => it.label) };
  return new Observation({
    ...baselineOf(profile, identity),
    generated_at: new Date(START + day * DAY).toISOString(),
    samples: parts.map((it) => it.sample),
    rounded: false,
    partialReason: null,
  });
}

/** What the last observation shows, if all before it were accepted. */
export function anomaliesIn(all: Observation[], { ignore = [] as string[], sensitivity = 1 } = {}) {
  const accepted = all.slice(0, -1);
  const past = { last: accepted.at(-1)!, anchor: () => accepted[0], all: () => accepted };
  return compareWithPast(all.at(-1)!, past, new Scope(undefined, ignore), sensitivity).anomalies;
}
