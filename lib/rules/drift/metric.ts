import type { ZodType } from "zod";
import type { Baseline, StoredPopulation } from "../../results/baseline/baseline.ts";
import type { EvidenceElement } from "../../results/results.ts";
import type { Cypher } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Offenders } from "../../graph/offenders.ts";
import { nodes, type Population, rels } from "../../graph/population.ts";

/** The `target` map of a drift check. */
export type DriftTarget = Record<string, string | undefined>;

/** Says that a value is 0 because the graph has nothing of what the target names. */
export interface Absence {
  message: string;
  /** True if an index or constraint has the name, which is then no misspelling. */
  declared?: boolean;
  /** True if the name is one slip from one that the graph has. */
  isMisspelt?: boolean;
}

/** What a metric found in the graph. */
export interface MetricValue {
  value: number;
  /** The same with every digit, if `value` was rounded to compare with a rounded baseline. */
  exact?: number;
  /** Says so, if the graph has nothing of what the target names. */
  absence?: Absence;
  /** A query that gives the same. */
  query: Cypher;
  /** The members to look at if the check fails. */
  offenders?: Offenders;
  /** The evidence if there are no `offenders`. By default, the measurement itself. */
  elements?: EvidenceElement[];
}

/** What a drift check's `metric` can name. */
export interface MetricChoice<Target = DriftTarget> {
  name: string;
  description: string;
  /** The `target` map. */
  target: ZodType<Target>;
}

/** A number about a graph that a drift check compares with a baseline's. */
export interface DriftMetric<Target = DriftTarget> extends MetricChoice<Target> {
  /** The members that a check's `where` is about. A metric without it takes no `where`. */
  filters?(target: Target): Population;
  /** True if its value is a percentage. */
  percent?: boolean;
  /** Labels and types without whose members a pass would mean nothing. */
  requires?(target: Target): Population[];
  /** Its value in a baseline, if that has one. */
  stored(target: Target, baseline: Baseline): number | undefined;
  /** Its value now. There is no baseline if the file states only the value. */
  measure(target: Target, graph: Graph, baseline?: Baseline): Promise<MetricValue>;
}

/** Types a metric by its own target, and gives it the common type that the index holds. */
export function defineMetric<Target>(
  metric: { target: ZodType<Target> } & DriftMetric<NoInfer<Target>>,
): DriftMetric {
  return metric as unknown as DriftMetric;
}

/** The label and the type that a target names. */
export function namedBy({ label, type }: { label?: string; type?: string }): Population[] {
  return [nodes(label), rels(type)].filter(({ name }) => name !== undefined);
}

/** What a baseline holds of a label or type. */
export function storedPopulation(
  { labels, relationship_types }: Baseline,
  { kind, name }: Population,
): StoredPopulation | undefined {
  return (kind === "node" ? labels : relationship_types).find((it) => it.name === name);
}
