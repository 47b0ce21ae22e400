import type { Suite } from "../project/definitions.ts";
import type { Estimate, EvidenceElement, Severity } from "../results/results.ts";
import type { Cypher } from "../graph/cypher.ts";
import type { CommonValue } from "../results/outcome/common_values.ts";
import type { Measured } from "../results/outcome/measured.ts";
import type { ShownOffender } from "../results/outcome/offenders.ts";
import { type Json, type JsonMap, toJson } from "../values/json.ts";
import { isSensitiveName } from "../evidence/personal.ts";
import type { ShowOptions } from "../evidence/show.ts";
import type { RecordedWaivers } from "./listing.ts";
import type { Session } from "./session.ts";

/** What is known of a check before it runs. */
export interface Description {
  name: string;
  expected: JsonMap;
  /** The query, if the user wrote it. */
  statement?: StoredQuery;
}

/** A query and its parameters, as results store them. */
export interface StoredQuery {
  query: string;
  params: JsonMap;
  /** The parameters that are compared with a sensitive property. */
  secret?: string[];
}

/** Generated Cypher, as results store it. */
export function storedQueryOf(query: Cypher): StoredQuery {
  const { text, params } = query.compile();
  const properties = query.properties();
  const secret = Object.keys(params)
    .filter((name) => properties.get(params[name])!.some(isSensitiveName));
  return { query: text, params: toJson(params) as JsonMap, secret };
}

/** Why a check does not hold. `total` is the whole count, however few `elements` there are. */
export interface Failure {
  message: string;
  elements: EvidenceElement[];
  total: number;
  /** One for each element. */
  offenders: ShownOffender[];
  /** What the rule itself says of those offenders, for `measured.findings`. */
  findings?: Json[];
  /** The commonest bad values among all offenders, where only some are listed. */
  commonValues?: CommonValue[];
}

/** What running a check found. It passes unless there is a `failure`. */
export interface Judgement {
  /** The query that we wrote for it. */
  statement?: StoredQuery;
  measured: Measured;
  estimate?: Estimate;
  failure?: Failure;
  /** Overrides the check's own. */
  severity?: Severity;
  /** Makes the run partial. */
  partialReason?: string;
}

/** All that a check can draw on while it runs. */
export interface CheckContext {
  session: Session;
  suite: Suite;
  /** Where the paths in a suite start from. */
  root: string;
  artifactsDir: string;
  /** When the run began. */
  now: Date;
  show: ShowOptions;
  /** The check's entries in the waiver file. `judge` leaves the offenders that they excuse out. */
  recorded?: RecordedWaivers;
  /** True in a run that counts, which an anomalies check may learn from. A trial is none. */
  learns?: boolean;
  /** To call whenever one of its queries begins, so that waiting is not counted as its time. */
  onStart(): void;
}

/** An element that stands for a measurement, or for a row with no node or relationship. */
export function aggregate(id: string): EvidenceElement {
  return { kind: "aggregate", id, labels: null, type: null };
}

/** A failure that no single member or row is to blame for. */
export function failureOfWhole(element: EvidenceElement, message: string, total = 1): Failure {
  const offenders = [{ id: element.id, key: {}, value: null }];
  return { message, elements: [element], total, offenders };
}
