import { type Row, suiteOf } from "../row.ts";

/** A row whose one check every node fails. */
function allFail(name: string, nodes: number, check: string, options = {}): Row {
  const conformance = [{ id: name, check, with: { label: "Item", property: "code", ...options } }];
  return {
    name,
    graph: { name: "pairs", nodes },
    files: () => suiteOf({ conformance }),
    offenders: (count) => count,
  };
}

/** Work whose answer is as large as the graph: duplicates, offenders and rows. */
export const pairsRows: Row[] = [
  { ...allFail("unique-6k", 6_000, "uniqueness"), goal: 15 },
  allFail("unique-10k", 10_000, "uniqueness"),
  allFail("unique-100k", 100_000, "uniqueness"),
  allFail("unique-1m", 1_000_000, "uniqueness"),
  allFail("failing-1m", 1_000_000, "property_type", { type: "integer" }),
  {
    name: "rows-1m",
    graph: { name: "pairs", nodes: 1_000_000 },
    files: (nodes) =>
      suiteOf({
        competency: [{
          id: "all-items",
          question: "Can every item be listed?",
          query: "MATCH (i:Item) RETURN i.position AS position, i.code AS code",
          expect: { rows: { exactly: nodes } },
        }],
      }),
    offenders: () => 0,
  },
];
