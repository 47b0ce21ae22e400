// `expected` holds two things. Its terms are what the check asks of the data, in the words of its
// rule or its suite. Its notes say where the check is written and how it was stored.
import { isJsonMap, type Json, type JsonMap } from "../../values/json.ts";
import type { CheckResult } from "../results.ts";
import {
  type Field,
  type Fields,
  flagField,
  listField,
  mapField,
  numberField,
  readFields,
  textField,
  textsField,
} from "./fields.ts";

/** A line of a suite file. The path starts at the project's root. */
export interface SourceLine {
  file: string;
  line: number;
}

/** The keys of `expected` that ask nothing of the data. */
export interface CheckNotes {
  source: SourceLine;
  owner: string;
  description: string;
  /** The kind of database that the query is for. Without it, that is Neo4j. */
  provider: string;
  /** As Cypher, the parameters that JSON has no type for: `date('2031-03-04')`. */
  typed_params: JsonMap;
  /** Why GraphCheck skipped a check as `model_absent`. */
  not_evaluated_reason: string;
  allow_empty: boolean;
  /** Whether the run was of named checks only, so that those it lacks were not removed. */
  selected_by_name: boolean;
  /** Which of `compiled_query`, `params` and `expected` are no longer as they were written. */
  masked: string[];
  /** Whether the result lost something so that the run could be stored. */
  cut: boolean;
}

/** The bounds on one number. */
export interface NumberLimits {
  min?: number;
  max?: number;
  exactly?: number;
}

/** A drift check's tolerance has bounds. A rule's has the most violations that may pass. */
export interface ToleranceLimits extends NumberLimits {
  max_count?: number;
  max_pct?: number;
}

/** The terms that reports and comparisons understand. The bounds are a rule's, such as `count`. */
export interface KnownTerms extends Required<NumberLimits> {
  tolerance: ToleranceLimits;
  rows: NumberLimits;
  equals: Json[];
  /** The baseline of a drift check, as the suite names it. */
  baseline: string;
  /** What an anomalies check leaves out, and what it divides its limits by. */
  ignore: string[];
  sensitivity: number;
  /** The type that `property_type` asks for. */
  type: string;
  /** The conditions of a config.hcl's tiers. */
  warn: string;
  fail: string;
}

/** What is known of what a check asked for. */
export type Expected = Partial<CheckNotes & KnownTerms>;

const NOTE_FIELDS: Fields<CheckNotes> = {
  source: { read: readSource },
  owner: { ...textField, redaction: "drop" },
  description: { ...textField, redaction: "drop" },
  provider: textField,
  typed_params: mapField,
  not_evaluated_reason: textField,
  allow_empty: flagField,
  selected_by_name: flagField,
  masked: textsField,
  cut: flagField,
};

const BOUND_FIELDS: Fields<NumberLimits> = {
  min: numberField,
  max: numberField,
  exactly: numberField,
};

/** The keys of `expected` that we know. */
export const EXPECTED_FIELDS: Fields<Expected> = {
  ...NOTE_FIELDS,
  ...BOUND_FIELDS,
  tolerance: nested({ ...BOUND_FIELDS, max_count: numberField, max_pct: numberField }),
  rows: nested(BOUND_FIELDS),
  equals: listField,
  baseline: textField,
  ignore: textsField,
  sensitivity: numberField,
  type: textField,
  warn: { ...textField, redaction: "alias" },
  fail: { ...textField, redaction: "alias" },
};

/** What a result says was asked for. */
export function expectedOf({ expected }: Pick<CheckResult, "expected">): Expected {
  return readFields(EXPECTED_FIELDS, expected);
}

/** All the terms of a result, known or not, without its notes. */
export function expectedTerms({ expected }: Pick<CheckResult, "expected">): JsonMap {
  const terms = Object.entries(expected).filter(([key]) => !Object.hasOwn(NOTE_FIELDS, key));
  return Object.fromEntries(terms);
}

/** A result's `expected`: its terms, and then the notes that are given. */
export function storedExpected(terms: JsonMap, notes: Partial<CheckNotes>): JsonMap {
  const given = Object.entries(notes).filter(([, note]) => note !== undefined);
  return { ...terms, ...Object.fromEntries(given) as JsonMap };
}

function nested<T>(fields: Fields<T>): Field<Partial<T>> {
  return { read: (json) => isJsonMap(json) ? readFields(fields, json) : undefined };
}

function readSource(json: Json): SourceLine | undefined {
  if (!isJsonMap(json)) return undefined;
  const { file, line } = json;
  return typeof file === "string" && typeof line === "number" ? { file, line } : undefined;
}
