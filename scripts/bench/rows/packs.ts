import { GENERIC_LAYOUT } from "../../../lib/rules/graphrag/layouts.ts";
import type { Files } from "../../project.ts";
import { type Row, suiteOf } from "../row.ts";

const SHOP = { name: "shop", nodes: 1_000_000 };
const LABELS = { name: "labels", nodes: 500_000 };
const GRAPHRAG = { name: "graphrag", nodes: 100_000 };
const HIERARCHIES = { name: "hierarchies", nodes: 1_000_000 };

function checks(options: Record<string, object>): () => Files {
  const conformance = Object.entries(options).map(([check, it]) => ({
    id: check,
    check,
    with: it,
  }));
  return () => suiteOf({ conformance });
}

const pack = (): Files => ({
  "graphcheck.yml": `project: bench\nchecks: checks\nartifacts: .graphcheck
packs:
  graphrag:
    model: ${JSON.stringify(GENERIC_LAYOUT.model)}
    near_duplicate_entities: { sample_size: 1000 }\n`,
});

/** The PII and GraphRAG rules, and those that work on a whole label at once. */
export const packsRows: Row[] = [
  {
    name: "pii",
    graph: SHOP,
    files: checks({ pii_name_match: {}, pii_value_match: {} }),
    goal: 5,
    verdictsOnly: true,
  },
  {
    name: "pii-5000-labels",
    graph: LABELS,
    files: checks({ pii_value_match: {} }),
    offenders: () => 0,
  },
  {
    name: "hub-outlier",
    graph: SHOP,
    files: checks({ hub_outlier: { label: "Order" } }),
    goal: 1,
  },
  { name: "graphrag", graph: GRAPHRAG, files: pack, goal: 2, verdictsOnly: true },
  {
    name: "near-duplicates",
    graph: GRAPHRAG,
    files: checks({ near_duplicate_entities: { entity_label: "__Entity__" } }),
  },
  {
    name: "partial-names",
    graph: GRAPHRAG,
    files: checks({ partial_name_duplicates: { entity_label: "__Entity__" } }),
  },
  ...[["chain", "NEXT"], ["layers", "BEFORE"]].map(([shape, rel_type]) => ({
    name: `acyclic-${shape}`,
    graph: HIERARCHIES,
    files: checks({ acyclic: { rel_type } }),
    offenders: () => 0,
  })),
];
