// A node stores its degree for each type, but to count only the relationships that lead to some
// label, the server must follow each. That is several times slower, and is avoided where it can be.
import type { Condition, LinkCondition } from "../conditions/condition.ts";
import type { DegreeOptions } from "../conditions/links.ts";
import { renderCondition, renderOperands } from "../conditions/render.ts";
import { cheaperEquivalent } from "../conditions/rewrite.ts";
import { type Cypher, cypher, isNotTrue } from "../cypher.ts";
import type { Graph, RowTest } from "../graph.ts";
import type { RowCount } from "../offenders.ts";
import { nodes, readFrom } from "../population.ts";
import { misfitSearch } from "./endpoints.ts";

/** What following a node's relationships costs beyond its stored degree, in property reads. */
const FOLLOW_COST = 5;

/** A test of the degrees of the nodes with one label. */
interface DegreeTest extends RowTest {
  ok: LinkCondition;
}

/** A node with a misfit, and whether it offends by its stored degree and by its true one. */
type Retested = [id: bigint, seemsToOffend: boolean, offends: boolean];

/** Tests the relationships of each node with a label, or of those `among` them. */
export async function scanDegrees(
  graph: Graph,
  label: string,
  ok: LinkCondition,
  among?: Condition,
): Promise<RowCount> {
  const { links } = ok;
  const test: DegreeTest = {
    population: nodes(label),
    among,
    ok,
    shows: { kind: "degree", links },
  };
  if (links.to_label == null) return await graph.scan(test);
  if (await farLabelIsImplied(graph, links)) {
    const scanned = await graph.scan(byStoredDegree(test));
    // A misfit that was written since the count store answered would have passed for a good one.
    if (graph.unchanged()) return scanned;
  }
  return await correctedForMisfits(graph, label, test) ?? await graph.scan(test);
}

function byStoredDegree(test: DegreeTest): DegreeTest {
  return { ...test, ok: { ...test.ok, scansStoredDegree: true } };
}

// Whether the count store shows that every relationship of the type leads to the far label.
async function farLabelIsImplied(graph: Graph, links: DegreeOptions): Promise<boolean> {
  const { direction, rel_type: type, to_label: label } = links;
  const [all, ...labelled] = await Promise.all([
    graph.countRels({ type }),
    ...direction === "in" ? [] : [graph.countRels({ type, to: label })],
    ...direction === "out" ? [] : [graph.countRels({ type, from: label })],
  ]);
  return graph.unchanged() && labelled.every((count) => count === all);
}

/**
 * Scans the stored degrees, and puts the answer right for the few nodes with a relationship that
 * leads to another label. That mixes several reads, so it is undefined if someone has written. It is
 * also undefined if it would be no quicker.
 */
async function correctedForMisfits(
  graph: Graph,
  label: string,
  test: DegreeTest,
): Promise<RowCount | undefined> {
  const { direction, rel_type: type, to_label: farLabel } = test.ok.links;
  if (direction === "any" || type == null || farLabel == null) return undefined;
  const isOutgoing = direction === "out";
  const [from, to] = isOutgoing ? [label, farLabel] : [farLabel, label];
  const [search, size] = await Promise.all([
    misfitSearch(graph, { type, from, to }),
    graph.countToRead(test.population),
  ]);
  if (!search || search.cost > size * FOLLOW_COST) return undefined;

  const retestNearEnds = async (): Promise<Retested[] | undefined> => {
    const misfits = await search.run();
    if (!misfits) return undefined;
    // A misfit whose near end has the label must lack the far one.
    const nearEnds = misfits.map(({ start, end }) => isOutgoing ? start : end);
    return await retest(graph, test, nearEnds.filter(({ fits }) => fits).map(({ id }) => id));
  };
  const [scanned, retested] = await Promise.all([
    graph.scan(byStoredDegree(test)),
    retestNearEnds(),
  ]);
  return retested && graph.unchanged() ? corrected(scanned, retested) : undefined;
}

async function retest(graph: Graph, test: DegreeTest, ids: bigint[]): Promise<Retested[]> {
  if (ids.length === 0) return [];
  const { population, among } = test;
  const read = readFrom(population);
  const offends = ({ ok }: DegreeTest): Cypher =>
    isNotTrue(renderCondition(cheaperEquivalent(ok), read));
  const scope = renderOperands(among ? [among] : [], read);
  const query = cypher`${graph.membersAmong(population, [...new Set(ids)], ...scope)}
RETURN id(n), ${offends(byStoredDegree(test))} AS seems, ${offends(test)} AS offends`;
  return await graph.query(query) as Retested[];
}

function corrected({ population, offenders }: RowCount, retested: Retested[]): RowCount {
  const seeming = new Set(retested.filter(([, seems]) => seems).map(([id]) => id));
  const offending = retested.filter(([, , offends]) => offends).map(([id]) => ({ id }));
  const others = (offenders.found ?? []).filter(({ id }) => !seeming.has(id));
  const count = offenders.count - seeming.size + offending.length;
  return { population, offenders: { ...offenders, count, found: [...others, ...offending] } };
}
