import { plural, quote } from "../../values/text.ts";
import { type Cypher, cypher, id, join } from "../../graph/cypher.ts";
import type { Offenders } from "../../graph/offenders.ts";
import { nodes, type Population } from "../../graph/population.ts";
import { whole } from "../options.ts";
import { defineRule, MAX_FINDINGS, type Rule } from "../rule.ts";
import { unbreakable } from "../shared/needs.ts";
import { isFrameworkName, type Model, modelOptions, PACK } from "./model.ts";
import { type Sized, sizesOf } from "../../graph/measure/sizes.ts";
import type { Graph } from "../../graph/graph.ts";

// The planner slows down on longer lists of names than this, so they are found by one scan instead.
const NAMES_IN_A_PATTERN = 64;
const NAMES_IN_A_MESSAGE = 10;
/** What Graphiti groups its entities and episodes by. In another graph they may be invented. */
const GRAPHITI_NAMES = ["Community", "HAS_MEMBER", "Saga", "HAS_EPISODE"];

/** A node for each name: one that has the label, or that starts a relationship of the type. */
function examplesOf(kind: Population["kind"], names: string[]): Offenders {
  const any = names.length > NAMES_IN_A_PATTERN ? cypher`` : cypher`:${join(names.map(id), "|")}`;
  const each = kind === "node"
    ? cypher`MATCH (n${any}) UNWIND labels(n) AS value`
    : cypher`MATCH (n)-[r${any}]->() WITH n, type(r) AS value`;
  const query = cypher`${each}
WITH n, value WHERE value IN ${names}
WITH value, min(id(n)) AS first MATCH (n) WHERE id(n) = first
WITH n, value`;
  return { population: nodes(), count: names.length, query };
}

// A graph may well have one document.
function namesOfModel(model: Partial<Model>): unknown[] {
  const labels = [model.document_label, model.chunk_label, model.entity_label];
  const types = [model.document_chunk_rel, model.chunk_entity_rel, model.chunk_source_rel];
  return [...labels, ...types, ...model.chunk_label === "Episodic" ? GRAPHITI_NAMES : []];
}

function listing(threshold: number, exempt: string[]): Cypher {
  const rare = cypher`WITH name, count(*) AS count WHERE count <= ${BigInt(threshold)}
  AND NOT name IN ${exempt}`;
  return cypher`MATCH (n) UNWIND labels(n) AS name ${rare}
RETURN 'label' AS item_kind, name, count
UNION ALL
MATCH ()-[r]->() WITH type(r) AS name ${rare}
RETURN 'relationship_type' AS item_kind, name, count`;
}

async function populationsInUse(graph: Graph): Promise<(Population & Sized)[]> {
  const ofKind = async (kind: Population["kind"]): Promise<(Population & Sized)[]> => {
    const sizes = await sizesOf(graph, kind);
    return sizes.map((size) => ({ kind, ...size }));
  };
  return (await Promise.all([ofKind("node"), ofKind("rel")])).flat();
}

export const labelExplosion: Rule = defineRule({
  name: "label_explosion",
  pack: PACK,
  description: "No label or relationship type anywhere in the graph has only a handful of " +
    "members, as when a model invents one for each thing it finds. Each such name counts once. " +
    "The names in the pack's model, and a framework's own such as `__Community__`, never count.",
  options: () =>
    modelOptions([], {
      threshold: whole(1, 1000).default(1).describe(
        "A name with this many members or fewer is rare",
      ),
      min_population: whole(1, 1_000_000).default(50).describe("A graph with fewer nodes passes"),
    }),
  example: "{ threshold: 1, min_population: 10 }",
  title: () => "Labels and relationship types are not near-singletons",
  expected: () => ({ singletons: 0 }),
  complaint: ({ threshold }) => `labels and types have at most ${plural(threshold, "member")}`,
  population: () => undefined,
  passesOnNothing: true,
  async measure({ threshold, min_population, ...model }, graph) {
    const size = graph.catalog.nodes;
    const used = size < min_population ? [] : await populationsInUse(graph);
    const exempt = used.map(({ name }) => name)
      .filter((name) => isFrameworkName(name) || namesOfModel(model).includes(name));
    const rare = used.filter(({ name, count }) => count <= threshold && !exempt.includes(name));
    const findings = rare.slice(0, MAX_FINDINGS).map(({ kind, name, count }) => (
      { item_kind: kind === "node" ? "label" : "relationship_type", name, count }
    ));
    return {
      population: used.length,
      offenders: [...Map.groupBy(rare, ({ kind }) => kind)]
        .map(([kind, group]) => examplesOf(kind, group.map(({ name }) => name))),
      needs: size > 0
        ? []
        : [unbreakable("the graph is empty", "Load it, or check the database's name.")],
      query: listing(threshold, exempt),
      measured: rare.length > 0 ? { findings } : undefined,
      note: `They include ${
        rare.slice(0, NAMES_IN_A_MESSAGE).map(({ name }) => quote(name)).join(", ")
      }`,
    };
  },
});
