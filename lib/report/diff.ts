import { ageOf, type Baseline } from "../results/baseline/baseline.ts";
import type { Difference } from "../results/baseline/diff.ts";
import { formatDatabase } from "../results/database.ts";
import { formatCount, formatPercent, plural } from "../values/text.ts";
import { formatDuration } from "../values/time.ts";
import { type Paint, painter } from "./paint.ts";

type Named = { name: string; baseline: Baseline };

const HEADINGS: Record<Difference["subject"], string> = {
  total: "Totals",
  label: "Labels",
  relationship_type: "Relationship types",
  pattern: "Patterns",
  property: "Property coverage",
  property_types: "Property types",
  degree: "Degrees",
  constraint: "Constraints",
  index: "Indexes",
};

/** A baseline's name, database and age. */
export function describeBaseline({ name, baseline }: Named, now: Date): string {
  const age = formatDuration(ageOf(baseline, now));
  return `${name} (${formatDatabase(baseline.database)}, ${age} old)`;
}

/** What `baseline set` accepted for failing anomalies checks. */
export function describeAccepted(observations: Baseline[], now: Date): string {
  const age = formatDuration(Math.min(...observations.map((it) => ageOf(it, now))));
  const checks = plural(observations.length, "anomalies check");
  return `the graph as ${checks} saw it ${age} ago`;
}

/** How two baselines differ, for a terminal. */
export function renderDiff(
  { before, after, differences }: { before: Named; after: Named; differences: Difference[] },
  color: boolean,
  now: Date,
): string {
  const paint = painter(color);
  const sections = [...Map.groupBy(differences, ({ subject }) => subject)].map((
    [subject, changes],
  ) => [paint(HEADINGS[subject], "bold"), ...changes.map((it) => `  ${lineOf(it, paint)}`)]);
  const outcome = differences.length === 0
    ? paint("No differences.", "green", "bold")
    : paint(`${plural(differences.length, "difference")}.`, "yellow", "bold");
  return [
    [paint(`From ${describeBaseline(before, now)}`), paint(`To   ${describeBaseline(after, now)}`)],
    ...sections,
    [outcome],
  ].map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function lineOf({ subject, name, from, to }: Difference, paint: Paint): string {
  const format = (value: number | string): string => {
    if (typeof value === "string") return value;
    return subject === "property" ? formatPercent(value, 100) : formatCount(value);
  };
  if (from === null || to === null) {
    const facts = subject === "pattern" ? name : `${name}  ${format((from ?? to)!)}`;
    return from === null ? paint(`+ ${facts}`, "green") : paint(`- ${facts}`, "red");
  }
  const counted = typeof from === "number" && typeof to === "number" && subject !== "property";
  const change = counted && from > 0
    ? ` (${to < from ? "-" : "+"}${formatPercent(Math.abs(to - from), from)})`
    : "";
  return paint(`~ ${name}  ${format(from)} → ${format(to)}${change}`);
}
