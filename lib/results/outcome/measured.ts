import { isJsonMap, type Json, type JsonMap, numberOf } from "../../values/json.ts";
import type { CheckResult } from "../results.ts";
import { anomaliesField, type AnomalyFacts } from "./anomalies.ts";
import { type CommonValue, commonValuesField } from "./common_values.ts";
import {
  type Field,
  type Fields,
  flagField,
  floatField,
  listField,
  numberField,
  orNull,
  readFields,
  textField,
  textsField,
  writeField,
} from "./fields.ts";

/** What a rule counted. */
export interface RuleCounts {
  population: number;
  /** Without the waived. */
  violations: number;
  /** The figure of the rule `count`. */
  count: number;
  /** The rule's own account of the offenders that are listed. */
  findings: Json[];
  /** The bad values that repeat most among all offenders. Absent if all are listed. */
  common_values: CommonValue[];
}

/** What a check's waivers excused. */
export interface WaiverCounts {
  waived: number;
  waivers: WaiverUse[];
}

/** The totals of a check's entries in the waiver file. What they excused is part of `waived`. */
export interface RecordedCounts {
  /** How many offenders the entries that are in force may excuse. */
  recorded: number;
  /** How many of those were not found. */
  recorded_unused: number;
  /** How many entries have expired. */
  recorded_expired: number;
}

/** One waiver, and how many offenders it matched. */
export interface WaiverUse {
  key: JsonMap;
  reason: string;
  /** The last day on which it applies. */
  until: string | null;
  matched: number;
  status: "used" | "unused" | "expired";
}

/** What a query returned, and whether each assertion on its values held. */
export interface RowFacts {
  columns: string[];
  empty: boolean;
  rows: number;
  /** In place of `rows`, if the verdict was known before the last row. */
  observed_rows_at_least: number;
  unique: boolean;
  contains: boolean;
  equals: boolean;
}

/** How many rows differ from those of a `same_as` source, in each way. */
export interface RowDifferences {
  missing: number;
  extra: number;
  different: number;
}

/** A drift metric, now and in the baseline. */
export interface DriftFigures {
  current: number;
  baseline: number;
  delta: number;
  /** Null if the baseline's value is 0. */
  change_pct: number | null;
  /** Such as `36h`. This and the time are null for a file that only states values. */
  baseline_age: string | null;
  baseline_taken_at: string | null;
}

/** What a check of a config.hcl says of itself. */
export interface HclFacts {
  /** The outcome in groundtruth's words. */
  detail: string;
  /** The tier that fired: `warn` or `fail`. */
  tier: string;
}

type KnownFacts =
  & RuleCounts
  & WaiverCounts
  & RecordedCounts
  & RowFacts
  & RowDifferences
  & DriftFigures
  & AnomalyFacts
  & HclFacts
  & {
    /** What the server hides from the account, so that the verdict rests on the rest. */
    hidden_data: string;
  };

/** What a check measured. Each kind of check gives the facts that apply to it. */
export interface Measured extends Partial<KnownFacts> {
  /** Keys that only one rule or tier has, such as `mean_degree`. They are stored beside the rest. */
  own?: JsonMap;
}

/** The keys of `measured` that we know. A rule's own keys are only stored and printed. */
export const MEASURED_FIELDS: Fields<KnownFacts> = {
  population: numberField,
  violations: numberField,
  count: { ...numberField, redaction: "alias" },
  findings: listField,
  common_values: commonValuesField,
  waived: numberField,
  waivers: {
    read: (json) => listField.read(json)?.filter(isJsonMap).map(readWaiver),
    redaction: "drop",
  },
  recorded: numberField,
  recorded_unused: numberField,
  recorded_expired: numberField,
  columns: textsField,
  empty: flagField,
  rows: numberField,
  observed_rows_at_least: numberField,
  unique: flagField,
  contains: flagField,
  equals: flagField,
  missing: numberField,
  extra: numberField,
  different: numberField,
  current: floatField,
  baseline: floatField,
  delta: floatField,
  change_pct: orNull(floatField),
  baseline_age: orNull(textField),
  baseline_taken_at: orNull(textField),
  anomalies: anomaliesField,
  figures: numberField,
  observations: numberField,
  compared_with: textField,
  not_compared: textField,
  detail: { ...textField, redaction: "alias" },
  tier: { ...textField, redaction: "alias" },
  hidden_data: textField,
};

/** What a result says was measured. It is empty for a check that errored or was skipped. */
export function measuredOf({ measured }: Pick<CheckResult, "measured">): Measured {
  return readFields(MEASURED_FIELDS, measured ?? {});
}

/** A result's `measured`. The keys keep their order, in which the page and the tools print them. */
export function storedMeasured(measured: Measured): JsonMap {
  const stored: JsonMap = {};
  for (const [key, value] of Object.entries(measured)) {
    if (value === undefined) continue;
    if (key === "own") Object.assign(stored, value);
    else {stored[key] = writeField(
        MEASURED_FIELDS[key as keyof KnownFacts] as Field<unknown>,
        value,
      );}
  }
  return stored;
}

function readWaiver({ key, reason, until, matched, status }: JsonMap): WaiverUse {
  return {
    key: isJsonMap(key) ? key : {},
    reason: textField.read(reason) ?? "",
    until: textField.read(until) ?? null,
    matched: numberOf(matched) ?? 0,
    status: status === "expired" || status === "unused" ? status : "used",
  };
}
