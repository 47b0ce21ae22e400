import * as z from "zod";
import { broken, data, flag, list, numeric, text, whole } from "../../rules/options.ts";
import { isMap, type Value, type ValueMap } from "../../values/value.ts";
import type { CheckBase, CompetencyCheck, Expectation, SameAs } from "../definitions.ts";
import { type Common, common, dataMap, optional } from "./common.ts";
import { waiver } from "./conformance.ts";
import { contradictionsIn } from "./contradictions.ts";
import type { CheckEntry } from "./entry.ts";

const someKey = (map: object): boolean => Object.values(map).some((it) => it !== undefined);

const rows = z.lazy(() =>
  z.strictObject({
    min: optional(whole(0)),
    max: optional(whole(0)),
    exactly: optional(whole(0)),
  }).refine(someKey, broken("needs a bound", 'Add "min", "max" or "exactly".'))
);

// YAML reads an unquoted NULL as no value, which has lost the spelling that the file uses.
const nullText = z.string().nullable().refine(
  (cell) => cell !== null,
  broken("must be text", "Put it in quotes, as in 'NULL'."),
).transform(String);

const sameAs = z.lazy(() =>
  z.strictObject({
    profile: optional(text).describe("The source to compare with"),
    query: optional(text).describe("Its query"),
    params: dataMap.optional().describe("That query's parameters, if not the check's own"),
    file: optional(text).describe("A CSV file to compare with, from the project root"),
    key: optional(z.array(text).min(1)).describe("Columns that identify a row"),
    within: optional(numeric(z.number().min(0)))
      .describe("How far apart two numbers may be. Those of the key must be equal"),
    nulls: optional(z.array(nullText)).describe("With `file`: the cell texts that mean null"),
    columns: optional(z.array(text).min(1))
      .describe("With `file`: the names of its columns in order, if it has no header"),
  }).refine(
    ({ file, nulls, columns }) => file || (!nulls && !columns),
    broken(
      'takes "nulls" and "columns" only with "file"',
      "Remove them, and use NULLIF or AS in the query.",
    ),
  ).refine(
    ({ file, profile, query, params }) => file ? !profile && !query && !params : profile && query,
    broken('needs either "file", or "profile" and "query"', "Name one other side to compare with."),
  )
);

const expect = z.lazy(() =>
  z.strictObject({
    rows: optional(rows).describe("Bounds on the number of rows, inclusive"),
    columns: optional(z.array(z.string())).describe("The column names, in order"),
    unique: optional(flag).describe("true: no two rows are equal. false: some are"),
    empty: optional(flag).describe("true: there is no row. false: there is one"),
    contains: optional(z.array(data).min(1)).describe("Rows that must be among the result"),
    equals: optional(z.array(data)).describe("All the rows, in any order"),
    same_as: optional(sameAs).describe("Another source that must hold the same rows"),
  }).refine(someKey, broken("needs an assertion", "Add one, such as rows: { min: 1 }."))
);

// A row may hold a null, so its key may too.
const rowWaiver = z.lazy(() =>
  waiver.extend({
    key: dataMap.refine(
      (key) => Object.values(key).some((it) => it !== null),
      broken("must give a value for at least one column", "Write it like { number: O-17 }."),
    ).describe("Columns that identify the row, or properties of the node that it holds"),
  })
);

const tolerance = z.lazy(() =>
  z.strictObject({
    max_count: optional(whole(0)).describe("Passes with up to this many rows"),
    max_pct: optional(data).describe("Not for a query, which has no population"),
  }).refine(someKey, broken('needs "max_count"', "Add it, or remove the tolerance."))
);

/** The keys that treat each row as an offender. */
const OFFENDER_KEYS = ["show", "waive", "tolerance"];

/** The assertions that may stand beside those keys. */
const OFFENDER_ASSERTIONS = ["empty", "columns"];

/** A competency check. */
export const competencySchema = z.strictObject({
  ...common,
  question: text.describe("What the query answers, in plain words"),
  query: text.describe("One read-only statement"),
  params: dataMap.default({}).describe("Values for the query's `$name` placeholders"),
  profile: optional(text).describe("The profile to run on, if not the run's own"),
  expect,
  tolerance: optional(tolerance).describe("With `empty: true`: how many rows still pass"),
  show: optional(z.array(text)).describe("With `empty: true`: the columns that identify a row"),
  waive: list(z.array(rowWaiver)).default([])
    .describe("With `empty: true`: known rows, left out of the count"),
});

/** Loads a competency check, or reports why it cannot. */
export function loadCompetency(
  entry: CheckEntry,
  base: (written: Common) => Omit<CheckBase, "pattern">,
): CompetencyCheck | void {
  const written = entry.read(competencySchema);
  reportUnfitKeys(entry);
  const bound = bindQueries(entry);
  if (!written) return;
  const { question, query, params, profile, expect: { same_as, ...assertions } } = written;
  const expect: Expectation = {
    ...assertions,
    sameAs: same_as && otherSide(same_as, bound.sameAs),
  };
  for (const [key, why] of contradictionsIn(expect)) {
    entry.report("contradiction", ["expect", key], why, "Change or remove one of the two.");
  }
  entry.checkComments(["query"], query);
  entry.checkComments(["expect", "same_as", "query"], same_as?.query);
  entry.checkParams(["params"]);
  entry.checkParams(["expect", "same_as", "params"]);
  for (const name in params) {
    if (params[name] !== "$first-active-customer") continue;
    const fix = "Look the customer up in the query, as in MATCH (c:Customer) WHERE c.active.";
    entry.report("invalid_value", ["params", name], "parameters are not looked up", fix);
  }
  return {
    ...base(written),
    kind: "competency",
    pattern: expect.contains || expect.equals ? "competency-regression" : "competency-shape",
    question,
    query: query.trim(),
    params: bound.query,
    vars: entry.vars,
    profile,
    expect,
    tolerance: written.tolerance && { maxCount: written.tolerance.max_count },
    show: written.show?.length ? written.show : undefined,
    waive: written.waive,
  };
}

function reportUnfitKeys(entry: CheckEntry): void {
  const { expect, tolerance } = entry.written;
  if (isMap(tolerance) && tolerance.max_pct != null) {
    const message = '"max_pct" does not apply to a query, which has no population';
    entry.report("invalid_value", ["tolerance", "max_pct"], message, 'Use "max_count".');
  }
  if (!isMap(expect)) return;
  const other = Object.keys(expect)
    .find((key) => expect[key] !== null && !OFFENDER_ASSERTIONS.includes(key));
  const expectsNone = flag.safeParse(expect.empty).data === true;
  if (expectsNone && !other) return;
  for (const key of OFFENDER_KEYS) {
    if (entry.written[key] == null) continue;
    const message = expectsNone
      ? `"${key}" does not apply beside "expect.${other}"`
      : `"${key}" applies only to a query that expects "empty: true"`;
    const fix = 'Remove it, or let the query return the offenders and expect only "empty: true".';
    entry.report("invalid_value", [key], message, fix);
  }
}

// From what is written, so that an unknown `$name` is reported along with any other mistake.
function bindQueries(entry: CheckEntry): { query: ValueMap; sameAs: ValueMap } {
  const mapIn = (value: Value | undefined): ValueMap | undefined =>
    value !== undefined && isMap(value) ? value : undefined;
  const own = mapIn(entry.written.params);
  const other = mapIn(mapIn(entry.written.expect)?.same_as);
  return {
    query: entry.bind(["query"], entry.written.query, own),
    sameAs: entry.bind(["expect", "same_as", "query"], other?.query, mapIn(other?.params) ?? own),
  };
}

function otherSide(
  { file, profile, query, key, within, nulls, columns }: z.output<typeof sameAs>,
  params: ValueMap,
): SameAs {
  if (file) return { file, key, within, nulls, columns };
  return { profile: profile!, query: query!.trim(), params, key, within };
}
