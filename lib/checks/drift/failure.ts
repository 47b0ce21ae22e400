import type { DriftCheck } from "../../project/definitions.ts";
import type { EvidenceElement } from "../../results/results.ts";
import type { MetricValue } from "../../rules/drift/metric.ts";
import type { Graph } from "../../graph/graph.ts";
import { escapeControls, formatCount, formatPercent } from "../../values/text.ts";
import { nameOffenders } from "../../evidence/offenders.ts";
import { selectOffenders } from "../../graph/offenders.ts";
import { namerFor } from "../conformance/namer.ts";
import { type CheckContext, type Failure, failureOfWhole } from "../judgement.ts";
import { targetParts } from "../../rules/drift/target.ts";

/** A drift check that does not hold. */
export interface Drifted {
  check: DriftCheck;
  reading: MetricValue;
  before: number;
  limits: string[];
  age?: string;
}

/** `node_count for Book`. */
export function measurementName({ metric, target: { label, type, property } }: DriftCheck): string {
  return `${metric.name} for ${label ?? type ?? "graph"}${property ? `.${property}` : ""}`;
}

/** Says how far the value moved, and names the members to look at. */
export async function explainDrift(
  drifted: Drifted,
  graph: Graph,
  { session: { settings: { evidenceCap } }, suite, show }: CheckContext,
): Promise<Failure> {
  const { offenders, elements = [] } = drifted.reading;
  const message = escapeControls(messageOf(drifted));
  if (elements.length > 0) {
    const listed = elements.slice(0, evidenceCap);
    const named = listed.map(({ id }) => ({
      id,
      key: { change: escapeControls(id) },
      value: null,
    }));
    return { message, elements: listed, offenders: named, total: elements.length };
  }
  const limit = Math.min(evidenceCap, offenders?.count ?? 0);
  const naming = { namer: namerFor(graph.catalog, suite), show };
  const named = offenders && limit > 0
    ? await nameOffenders(graph, offenders, selectOffenders(offenders, limit), limit, naming)
    : [];
  if (named.length === 0) return failureOfWhole(elementOf(drifted.check), message);
  return {
    message,
    elements: named.map((it) => it.element),
    offenders: named.map((it) => it.offender),
    total: offenders!.count,
  };
}

function messageOf({ check, reading, before, limits, age }: Drifted): string {
  // Rounding may have hidden the change that breaks a limit.
  const value = reading.value === before ? reading.exact ?? before : reading.value;
  const format = (it: number): string => {
    if (check.metric.percent) return formatPercent(it, 100);
    return Number.isInteger(it) ? formatCount(it) : String(it);
  };
  const share = before > 0 ? ` (${formatPercent(Math.abs(value - before), before)})` : "";
  const moved = value === before
    ? `is still ${format(value)}`
    : `${value < before ? "fell" : "rose"} from ${format(before)} to ${format(value)}${share}`;
  return `${subjectOf(check)} ${moved}, but ${limits.join(" and ")}` +
    (age ? `. The baseline is ${age} old` : "");
}

function subjectOf(check: DriftCheck): string {
  const { metric, target: { label, type } } = check;
  const counted = { node_count: "nodes", relationship_count: "relationships" }[metric.name];
  if (!counted) return measurementName(check);
  const name = label ?? type;
  return `The number of ${name === undefined ? "" : `${name} `}${counted}`;
}

function elementOf({ metric, target }: DriftCheck): EvidenceElement {
  const { label, type = null } = target;
  const id = `${metric.name}:${targetParts(target).join() || "graph"}`;
  return { kind: "aggregate", id, labels: label === undefined ? null : [label], type };
}
