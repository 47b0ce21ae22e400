import * as z from "zod";
import { RULES } from "../../rules/index.ts";
import {
  broken,
  data,
  identifier,
  list,
  numeric,
  type SubjectOptions,
  text,
  whole,
} from "../../rules/options.ts";
import type { Rule } from "../../rules/rule.ts";
import { isMap, TimeValue, type Value, type ValueMap } from "../../values/value.ts";
import type { CheckBase, ConformanceCheck, Packs, TableCheck } from "../definitions.ts";
import { timeOf } from "../yaml/scalars.ts";
import { type Common, common, dataMap, optional } from "./common.ts";
import type { CheckEntry } from "./entry.ts";

function dayOf(value: Value): string | undefined {
  const time = typeof value === "string" ? timeOf(value) : value;
  return time instanceof TimeValue && time.type === "date" ? time.text : undefined;
}

/** An entry of `waive`. */
export const waiver = z.strictObject({
  key: dataMap.refine(
    (key) => Object.keys(key).length > 0 && Object.values(key).every((it) => it !== null),
    broken("must give a value for at least one property", "Write it like { number: O-17 }."),
  ).describe("Properties that identify the offender, as its `key` in the report shows them"),
  reason: text.describe("Why it is accepted"),
  until: optional(
    data.refine(dayOf, broken("must be a date", "Write it like 2030-06-30.")).transform(dayOf),
  ).describe("The last day (UTC) on which it applies"),
});

const tolerance = z.strictObject({
  max_count: optional(whole(0)).describe("Passes with up to this many violations"),
  max_pct: optional(numeric(z.number().min(0).max(100)))
    .describe("Passes with up to this percentage of the population"),
}).refine(
  ({ max_count, max_pct }) => max_count !== undefined || max_pct !== undefined,
  broken('needs "max_count" or "max_pct"', "Add one, or remove the tolerance."),
);

/** A conformance check, with `with` left for the rule's own schema. */
export const conformanceSchema = z.strictObject({
  ...common,
  check: z.string().describe("The rule"),
  with: dataMap.describe("The rule's options"),
  where: optional(text)
    .describe("Narrows the population: Cypher on `n` (`r` for relationships), or SQL on a table"),
  profile: optional(text).describe("The profile that has the table. By default, the run's own"),
  tolerance: optional(tolerance).describe("How many violations still pass"),
  show: optional(z.array(identifier)).describe("Properties that name an offender"),
  waive: list(z.array(waiver)).default([]).describe("Known offenders, left out of the count"),
});

/** Loads a conformance check, or reports why it cannot. */
export function loadConformance(
  entry: CheckEntry,
  base: (written: Common) => Omit<CheckBase, "pattern">,
  packs: Packs,
): ConformanceCheck | TableCheck | void {
  const written = entry.read(conformanceSchema);
  entry.bindConditions();
  const rule = entry.choose("check", "rule", RULES);
  const options = rule && entry.readMap("with", rule.options(), packs[rule.pack ?? ""]);
  if (!rule || !options) return;
  reportUnfitKeys(entry, rule, options);
  for (const { option, text } of rule.conditions?.(options) ?? []) {
    entry.checkComments(["with", option], text);
  }
  if (!written) return;
  const { where, tolerance, show, waive } = written;
  entry.checkComments(["where"], where);
  const { table, profile } = options as SubjectOptions;
  const place = table == null
    ? { kind: "conformance" as const }
    : { kind: "table" as const, table, profile: written.profile ?? profile ?? undefined };
  return {
    ...base(written),
    ...place,
    pattern: "conformance",
    rule,
    options,
    vars: entry.vars,
    where,
    tolerance: tolerance && { maxCount: tolerance.max_count, maxPct: tolerance.max_pct },
    show: show?.length ? show : undefined,
    waive,
  };
}

// A table's profile may stand beside `with`, as a query's does, or in it, beside `table`.
function reportUnfitProfile(entry: CheckEntry, { table, profile: inWith }: SubjectOptions): void {
  const { profile } = entry.written;
  if (table == null && (profile ?? inWith) != null) {
    const path = profile == null ? ["with", "profile"] : ["profile"];
    const fix = "Remove it. A rule on a graph runs on the profile of the run.";
    entry.report("invalid_value", path, '"profile" applies only to a table', fix);
  } else if (profile != null && inWith != null && profile !== inWith) {
    entry.report("contradiction", ["profile"], 'it has another "profile" in "with"', "Keep one.");
  }
}

function reportUnfitKeys(entry: CheckEntry, rule: Rule, options: Record<string, unknown>): void {
  const unfit = (key: string, why: string, fix = "Remove it."): void => {
    if (entry.written[key] == null) return;
    entry.report("invalid_value", [key], `"${key}" does not apply ${why}`, fix);
  };
  for (const key of rule.refuses ?? []) unfit(key, `to ${rule.name}`);
  reportUnfitProfile(entry, options);
  if (rule.samples?.(options)) {
    unfit("tolerance", "to a sampled check", "Remove it, or check every member.");
  }
  if (rule.holds && Number((entry.written.with as ValueMap).threshold) < 1) {
    unfit("tolerance", 'beside a "threshold"', "Keep one of the two.");
  }
  const population = rule.population(options);
  if (!population && !rule.refuses?.includes("where")) {
    unfit("where", "to the whole graph", 'Give the rule a "label" or "rel_type".');
  }
  const { waive } = entry.written;
  if (population?.kind !== "node" || !Array.isArray(waive)) return;
  waive.forEach((waiver, index) => {
    if (!isMap(waiver) || !isMap(waiver.key)) return;
    if (!Object.values(waiver.key).some(isMap)) return;
    const message = "the key of a node cannot hold a map";
    entry.report("invalid_value", ["waive", index, "key"], message, "Give each property's value.");
  });
}
