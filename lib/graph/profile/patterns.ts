import { colon, type Cypher, cypher, failsAsWritten, id, join, raw } from "../cypher.ts";
import type { Graph } from "../graph.ts";
import { rels } from "../population.ts";
import { confirmed } from "../measure/confirm.ts";
import { byCodePoint } from "../../values/compare.ts";
import { inPasses, matchAny } from "./batches.ts";
import { addTo, totalOf } from "../measure/totals.ts";
import type { Sized } from "../measure/sizes.ts";
import { type Ends, ENDS_COST, endsAmong } from "../measure/ends.ts";

/** The relationships of a type between two labels. Null stands for a node with no label. */
export interface RelPatternCount {
  from: string | null;
  type: string;
  to: string | null;
  count: number;
}

// Planning one question to the count store takes as long as reading this many relationships.
const RELS_PER_COUNT = 1000;
/** Up to this share of a type, relationships with unusual labels at one end are read by themselves. */
const MAX_STRAYS = 0.1;

/** How many relationships of a type there are, and how many have each label at each end. */
interface EndCounts {
  type: string;
  all: number;
  starts: Sized[];
  ends: Sized[];
}

/** Every pattern that occurs, with its exact count. An end with two labels is in two patterns. */
export async function profilePatterns(graph: Graph, types: Sized[]): Promise<RelPatternCount[]> {
  const batches = await Promise.all(
    inPasses("rel", types, graph.catalog).map(async (batch) => {
      const known = batch.length === 1 && await patternsBesideStrays(graph, batch[0]);
      if (known) return known;
      const size = totalOf(batch);
      const slices = graph.slices(rels(), size * ENDS_COST).map(({ slice }) =>
        cypher`${matchAny("rel", batch)} WHERE ${slice}`
      );
      return await patternsAmong(graph, slices, size);
    }),
  );
  const patterns = await Promise.all(batches.flat().map((it) => confirmUnlabelled(graph, it)));
  const order = ({ type, from, to }: RelPatternCount): string => [type, from, to].join("\0");
  return patterns.filter(({ count }) => count > 0).sort((a, b) => byCodePoint(order(a), order(b)));
}

// A node that is being deleted seems to have no label.
async function confirmUnlabelled(graph: Graph, pattern: RelPatternCount): Promise<RelPatternCount> {
  const { from, type, to } = pattern;
  if (from !== null && to !== null) return pattern;
  const end = (label: string | null): Cypher => label === null ? raw(":!%") : colon(label);
  const { count } = await confirmed(graph, {
    population: rels(type),
    count: pattern.count,
    query: cypher`MATCH (${end(from)})-[r${colon(type)}]->(${end(to)}) WITH r, null AS value`,
  });
  return { ...pattern, count };
}

/** The patterns of about `size` relationships, which each of `parts` binds some of: any sample. */
export async function patternsAmong(
  graph: Graph,
  parts: Cypher[],
  size: number,
): Promise<RelPatternCount[]> {
  return patternsOf(await endsAmong(graph, parts, size));
}

function patternsOf(all: Ends[]): RelPatternCount[] {
  const counts = new Map<string, number>();
  const orUnlabelled = (labels: string[]): (string | null)[] => labels.length > 0 ? labels : [null];
  for (const { starts, type, ends, count } of all) {
    for (const from of orUnlabelled(starts)) {
      for (const to of orUnlabelled(ends)) addTo(counts, JSON.stringify({ from, type, to }), count);
    }
  }
  return [...counts].map(([pattern, count]) => ({ ...JSON.parse(pattern), count }));
}

/** The exact patterns of a type, if the count store can tell them sooner than a scan. */
export async function patternsFromCounts(
  graph: Graph,
  type: Sized,
): Promise<RelPatternCount[] | undefined> {
  const counts = await countEnds(graph, type);
  return counts && settledPatterns(counts);
}

// The same, also where a few strays keep the count store from telling. Those are read, at the cost
// of one test of a label for each of the rest, and then taken from its counts.
async function patternsBesideStrays(
  graph: Graph,
  type: Sized,
): Promise<RelPatternCount[] | undefined> {
  const counts = await countEnds(graph, type);
  if (!counts) return undefined;
  const settled = settledPatterns(counts);
  const isStray = strayTest(counts);
  if (settled || !isStray) return settled;
  const parts = graph.slices(rels(), type.count).map(({ slice }) =>
    cypher`MATCH (a)-[r${colon(type.name)}]->(b) WHERE ${slice} AND ${isStray}`
  );
  const strays = await endsAmong(graph, parts, type.count / ENDS_COST);
  const usual = graph.unchanged() ? settledPatterns(without(counts, strays)) : undefined;
  if (!usual) return undefined;
  const alone = usual.map(({ from, to, count }) => (
    { starts: [from!], type: type.name, ends: [to!], count }
  ));
  return patternsOf([...alone, ...strays]);
}

async function countEnds(
  graph: Graph,
  { name: type, count: all }: Sized,
): Promise<EndCounts | undefined> {
  const { labels } = graph.catalog;
  if (all < 2 * labels.length * RELS_PER_COUNT) return undefined;
  const at = async (end: "from" | "to"): Promise<Sized[]> => {
    const counts = await Promise.all(labels.map((it) => graph.countRels({ type, [end]: it })));
    return labels.map((name, i) => ({ name, count: counts[i] })).filter(({ count }) => count > 0);
  };
  const [starts, ends] = await Promise.all([at("from"), at("to")]);
  return graph.unchanged() ? { type, all, starts, ends } : undefined;
}

// The count store knows one end at a time. If every PLACED starts at a Customer and at no other
// label, then the count that ends at an Order is that of the pattern (Customer)-[PLACED]->(Order).
function settledPatterns({ type, all, starts, ends }: EndCounts): RelPatternCount[] | undefined {
  const onAll = ({ count }: Sized): boolean => count === all;
  const allLabelled = [starts, ends].every((end) => end.some(onAll));
  const oneEndIsUniform = [starts, ends].some((end) => end.every(onAll));
  if (!allLabelled || !oneEndIsUniform) return undefined;
  return starts.flatMap((from) =>
    ends.map((to) => ({
      from: from.name,
      type,
      to: to.name,
      count: Math.min(from.count, to.count),
    }))
  );
}

// A test of the start `a` or the end `b` for what seems to be all that keeps one end from being uniform.
function strayTest({ all, starts, ends }: EndCounts): Cypher | undefined {
  return strayTestAt(raw("a"), starts, all) ?? strayTestAt(raw("b"), ends, all);
}

// If each label at an end is on nearly all or on few: the lack of a usual one, or else any rare one.
function strayTestAt(end: Cypher, labels: Sized[], all: number): Cypher | undefined {
  const { rare = [], usual = [] } = Object.groupBy(
    labels.toSorted((a, b) => a.count - b.count),
    ({ count }) => count <= MAX_STRAYS * all ? "rare" : "usual",
  );
  const [least] = usual;
  if (!least || least.count < (1 - MAX_STRAYS) * all) return undefined;
  // With a plain NOT, the server would start from every node that lacks the label.
  if (least.count < all) return failsAsWritten(cypher`${end}:${id(least.name)}`);
  if (rare.length === 0) return undefined;
  return cypher`${end}:${join(rare.map(({ name }) => id(name)), "|")}`;
}

function without(counts: EndCounts, strays: Ends[]): EndCounts {
  const left = (end: "starts" | "ends"): Sized[] =>
    counts[end].map(({ name, count }) => {
      const own = strays.filter((it) => it[end].includes(name));
      return { name, count: count - totalOf(own) };
    }).filter(({ count }) => count > 0);
  const all = counts.all - totalOf(strays);
  return { type: counts.type, all, starts: left("starts"), ends: left("ends") };
}
