// In a graph that a GraphRAG framework wrote, the pack's rules are observers too. They take over
// from those that would report the same defects, or take the unevenness of extraction for one.

import { cypher, join } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import type { Offenders } from "../graph/offenders.ts";
import { nodes } from "../graph/population.ts";
import { chunkCoverage } from "../rules/graphrag/chunk_coverage.ts";
import {
  embeddingConsistency,
  entityEmbeddingConsistency,
} from "../rules/graphrag/embedding_consistency.ts";
import { entityWithoutProvenance } from "../rules/graphrag/entity_without_provenance.ts";
import { missingPart } from "../rules/graphrag/index.ts";
import { labelExplosion } from "../rules/graphrag/label_explosion.ts";
import { type Layout, recogniseLayout } from "../rules/graphrag/layouts.ts";
import { DOCUMENT_LINK, ENTITY_LINK } from "../rules/graphrag/links.ts";
import { isFrameworkName, type Model } from "../rules/graphrag/model.ts";
import { nearDuplicateEntities } from "../rules/graphrag/near_duplicate_entities.ts";
import { orphanChunks } from "../rules/graphrag/orphan_chunks.ts";
import { partialNameDuplicates } from "../rules/graphrag/partial_name_duplicates.ts";
import type { Rule } from "../rules/rule.ts";
import { FLAW_FORMS } from "../rules/shared/text_forms.ts";
import type { ValueMap } from "../values/value.ts";
import type { FindingKind } from "./kinds.ts";
import type { LabelTree } from "./labels.ts";
import { squeezed } from "./names.ts";
import { type Assertion, EXAMPLES, type Observation } from "./observation.ts";

/** A rule as an observer. `keys` are those of the model that its drafted check needs. */
interface Observer {
  rule: Rule;
  kind: FindingKind;
  keys: (keyof Model)[];
}

// `dangling_extraction_relationships` finds only the relationships of entities without provenance.
const OBSERVERS: Observer[] = [
  { rule: orphanChunks, kind: "no_provenance", keys: DOCUMENT_LINK },
  { rule: entityWithoutProvenance, kind: "no_provenance", keys: ENTITY_LINK },
  { rule: chunkCoverage, kind: "no_provenance", keys: [...ENTITY_LINK, "chunk_source_rel"] },
  {
    rule: embeddingConsistency,
    kind: "bad_embedding",
    keys: ["chunk_label", "embedding_property", "chunk_source_rel"],
  },
  {
    rule: entityEmbeddingConsistency,
    kind: "bad_embedding",
    keys: ["entity_label", "entity_embedding_property"],
  },
  {
    rule: nearDuplicateEntities,
    kind: "same_thing",
    keys: ["entity_label", "name_property", "partition_property"],
  },
  { rule: partialNameDuplicates, kind: "same_thing", keys: ["entity_label", "name_property"] },
];

/** The rules by which other observers say how many relationships a node should have. */
const OF_DEGREES = ["cardinality", "no_orphans"];
/** The kinds by which they say that two names are alike. */
const OF_NAMESAKES: FindingKind[] = ["duplicates", "same_thing", "case_variants"];

/** What the pack makes of a graph. */
export interface PackSurvey {
  /** The name of the layout. */
  layout: string;
  observations: Observation[];
  /** Whether another observer's finding or habit is better left to the pack. */
  supersedes(observation: Observation): boolean;
}

/** Applies the pack, if the graph has one of its layouts. */
export async function observeGraphRag(
  graph: Graph,
  labels: LabelTree,
): Promise<PackSurvey | undefined> {
  const layout = await recogniseLayout(graph);
  if (!layout) return undefined;
  const { model } = layout;
  const observed = await Promise.all([
    ...OBSERVERS.filter(({ rule }) => applies(rule, layout)).map((it) => observe(graph, it, model)),
    observeRareNames(graph, model),
  ]);
  return {
    layout: layout.name,
    observations: observed.flat(),
    supersedes: concerns(model, labels),
  };
}

function applies(rule: Rule, { model, lacksRelationships }: Layout): boolean {
  return !missingPart(rule, model) && !(rule === partialNameDuplicates && lacksRelationships);
}

async function measure(graph: Graph, rule: Rule, model: Model) {
  const options = rule.options().parse(model, { jitless: true });
  const context = { seed: 0n, now: new Date(), evidenceCap: EXAMPLES, reveal: false };
  const found = await rule.measure!(options, graph, context);
  const offenders = found.offenders.filter(({ count }) => count > 0);
  return { ...found, offenders, options };
}

async function observe(graph: Graph, observer: Observer, model: Model): Promise<Observation[]> {
  const { rule, kind, keys } = observer;
  const { options, population, note, ...found } = await measure(graph, rule, model);
  // Its check would have nothing to examine.
  if (population === 0) return [];
  const given = keys.filter((key) => model[key] != null).map((key) => [key, model[key]]);
  const assertion: Assertion = { check: rule.name, with: Object.fromEntries(given) as ValueMap };
  if (rule === partialNameDuplicates) assertion.severity = "warn";
  const topic = rule.name;
  const offenders = together(found.offenders);
  const tally = { population, violations: offenders?.count ?? 0 };
  if (!offenders || rule.holds?.(tally, options)) {
    const label = rule.population(options)?.name ?? model.chunk_label;
    return [{ population: nodes(label), topic, assertion, basis: "holds today" }];
  }
  const complaint = [rule.complaint!(options), ...note ? [note] : []].join(". ");
  return [{
    population: offenders.population,
    property: rule.properties?.(options)[0],
    topic,
    assertion,
    basis: { kind, offenders, population, complaint },
  }];
}

// One check is one finding, though it may find both chunks and documents.
function together(all: Offenders[]): Offenders | undefined {
  if (all.length < 2) return all[0];
  const listings = all.map(({ query }) => cypher`${query!}\nRETURN n, value`);
  return {
    population: nodes(),
    count: all.reduce((sum, { count }) => sum + count, 0),
    query: cypher`CALL {\n${join(listings, "\nUNION ALL\n")}\n}\nWITH n, value`,
  };
}

// Most extraction leaves some kinds with one member, so this is never sure.
async function observeRareNames(graph: Graph, model: Model): Promise<Observation[]> {
  const { options, population, ...found } = await measure(graph, labelExplosion, model);
  const offenders = together(found.offenders);
  if (!offenders) return [];
  const complaint = labelExplosion.complaint!(options);
  return [{
    population: nodes(),
    topic: labelExplosion.name,
    assertion: { check: labelExplosion.name, with: {} },
    basis: { kind: "rare_names", offenders, population, complaint, doubtful: true },
  }];
}

function concerns(model: Model, labels: LabelTree): PackSurvey["supersedes"] {
  const sharingNodes = (label?: string | null): string[] =>
    labels.sets.filter((set) => label && set.labels.includes(label)).flatMap((set) => set.labels);
  const ofEntities = new Set(sharingNodes(model.entity_label));
  const ofChunks = new Set(sharingNodes(model.chunk_label));
  const all = new Set([...ofEntities, ...ofChunks, ...sharingNodes(model.document_label)]);
  const reserved = new Set([...all].filter(isFrameworkName).map(squeezed));
  const links = [model.chunk_entity_rel, model.document_chunk_rel];
  return ({ population, property, assertion, basis }) => {
    const name = population.name ?? "";
    const kind = typeof basis === "string" ? undefined : basis.kind;
    const { check = "", with: options = {} } = assertion && "check" in assertion ? assertion : {};
    if (population.kind === "rel") {
      if (kind === "reversed_rels") return links.includes(name);
      // The next document may relate any kinds of entity by any type.
      const ends = (options.allowed ?? []) as { from: string; to: string }[];
      return kind === undefined && !links.includes(name) &&
        ends.some(({ from, to }) => ofEntities.has(from) && ofEntities.has(to));
    }
    if (!all.has(name)) return false;
    // An extracted label such as `entity` is no misspelling of `__Entity__`.
    if (kind === "name_variants" && property === undefined) return reserved.has(squeezed(name));
    if (OF_DEGREES.includes(check)) return true;
    if (property === undefined) return false;
    if (ofChunks.has(name) && property === model.embedding_property) return true;
    // The nodes that stand for documents lack every property of a chunk.
    if (ofChunks.has(name) && model.chunk_source_rel && kind === "missing") return true;
    if (!ofEntities.has(name)) return false;
    if (property === model.entity_embedding_property) return true;
    if (property !== model.name_property || kind === undefined) return false;
    // An odd gap in a name does harm only by making a second entity, which the pack finds.
    return OF_NAMESAKES.includes(kind) || options.form === FLAW_FORMS.gappy;
  };
}
