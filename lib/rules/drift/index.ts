import { degreeDistribution } from "./degree_distribution.ts";
import type { DriftMetric } from "./metric.ts";
import { nodeCount } from "./node_count.ts";
import { propertyCoverage } from "./property_coverage.ts";
import { relationshipCount } from "./relationship_count.ts";
import { schemaInventory } from "./schema_inventory.ts";

/** Every drift metric. */
export const METRICS: readonly DriftMetric[] = [
  nodeCount,
  relationshipCount,
  propertyCoverage,
  degreeDistribution,
  schemaInventory,
];
