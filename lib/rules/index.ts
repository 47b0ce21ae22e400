import { acyclic } from "./core/acyclic.ts";
import { assertion } from "./core/assert.ts";
import { cardinality } from "./core/cardinality.ts";
import { closed } from "./core/closed.ts";
import { closedGraph } from "./core/closed_graph.ts";
import { completeness } from "./core/completeness.ts";
import { connected } from "./core/connected.ts";
import { count } from "./core/count.ts";
import { danglingRels } from "./core/dangling_rels.ts";
import { freshness } from "./core/freshness.ts";
import { hubOutlier } from "./core/hub_outlier.ts";
import { indexed } from "./core/indexed.ts";
import { key } from "./core/key.ts";
import { labelCooccurrence } from "./core/label_cooccurrence.ts";
import { noDuplicateRels } from "./core/no_duplicate_rels.ts";
import { noOrphans } from "./core/no_orphans.ts";
import { propertyFormat } from "./core/property_format.ts";
import { propertyType } from "./core/property_type.ts";
import { reachable } from "./core/reachable.ts";
import { reference } from "./core/reference.ts";
import { relDirection } from "./core/rel_direction.ts";
import { relEndpoints } from "./core/rel_endpoints.ts";
import { temporalSanity } from "./core/temporal_sanity.ts";
import { textForm } from "./core/text_form.ts";
import { uniqueness } from "./core/uniqueness.ts";
import { valueInSet } from "./core/value_in_set.ts";
import { valueNotInSet } from "./core/value_not_in_set.ts";
import { valueRange } from "./core/value_range.ts";
import { GRAPHRAG_RULES } from "./graphrag/index.ts";
import { piiNameMatch } from "./pii/pii_name_match.ts";
import { piiValueMatch } from "./pii/pii_value_match.ts";
import type { Rule } from "./rule.ts";

/** Every conformance rule, in the order of the reference page. */
export const RULES: readonly Rule[] = [
  completeness,
  propertyType,
  propertyFormat,
  textForm,
  valueInSet,
  valueNotInSet,
  valueRange,
  uniqueness,
  key,
  assertion,
  closed,
  closedGraph,
  temporalSanity,
  freshness,
  count,
  cardinality,
  noOrphans,
  hubOutlier,
  labelCooccurrence,
  relDirection,
  relEndpoints,
  noDuplicateRels,
  acyclic,
  reference,
  reachable,
  connected,
  indexed,
  danglingRels,
  piiNameMatch,
  piiValueMatch,
  ...GRAPHRAG_RULES,
];
