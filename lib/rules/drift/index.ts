import { anomalies } from "./anomalies.ts";
import { degreeDistribution } from "./degree_distribution.ts";
import type { DriftMetric, MetricChoice } from "./metric.ts";
import { nodeCount } from "./node_count.ts";
import { propertyCoverage } from "./property_coverage.ts";
import { relationshipCount } from "./relationship_count.ts";
import { schemaInventory } from "./schema_inventory.ts";

/** Every drift metric that is one number. */
export const METRICS: readonly DriftMetric[] = [
  nodeCount,
  relationshipCount,
  propertyCoverage,
  degreeDistribution,
  schemaInventory,
];

/** All that a drift check may have as its `metric`. */
export const METRIC_CHOICES: readonly MetricChoice[] = [anomalies, ...METRICS];
