// Which labels the relationships of a type join, by the count store and a search for the misfits.
import { type Cypher, cypher, failsAsWritten, id, raw } from "../cypher.ts";
import type { Graph, RowTest } from "../graph.ts";
import type { RowCount } from "../offenders.ts";
import { nodes, rels } from "../population.ts";

// Beyond this many misfits, or this share of a type, it is as quick to test every member.
const FEW = 10_000;
const SMALL_SHARE = 0.25;

// In property reads: to test both ends of one relationship, and to expand one node.
const REL_COST = 2;
const NODE_COST = 1;

/** The labels that the relationships of a type should join. */
export interface Joining {
  type: string;
  from: string;
  to: string;
}

/** One end of a misfit. */
export interface MisfitEnd {
  /** The node's `id()`. */
  id: bigint;
  /** Whether it has the label that belongs at this end. */
  fits: boolean;
}

/** A relationship that lacks the right label at one end or both. */
export interface Misfit {
  id: bigint;
  start: MisfitEnd;
  end: MisfitEnd;
  /** Whether it would fit if it pointed the other way. */
  isReversed: boolean;
}

/** A way to find all the misfits of a type. */
export interface MisfitSearch {
  /** Roughly the property reads that it takes. */
  cost: number;
  /** Undefined if someone has written to the graph. Checks that ask for the same share the work. */
  run(): Promise<Misfit[] | undefined>;
}

type Row = [
  id: bigint,
  start: bigint,
  end: bigint,
  startFits: boolean,
  endFits: boolean,
  isReversed: boolean,
];

/** How many relationships of a type join two labels, if the count store can tell. */
export async function countJoining(graph: Graph, joining: Joining): Promise<number | undefined> {
  const [all, starting, ending] = await endCounts(graph, joining);
  if (!graph.unchanged()) return undefined;
  const fewer = Math.min(starting, ending);
  return fewer === 0 || Math.max(starting, ending) === all ? fewer : undefined;
}

/** The search for a type's misfits, if the count store shows that they are few. */
export async function misfitSearch(
  graph: Graph,
  joining: Joining,
): Promise<MisfitSearch | undefined> {
  const { type, from, to } = joining;
  const [[all, starting, ending], [, startingAtTo, endingAtFrom], toNodes] = await Promise.all([
    endCounts(graph, joining),
    endCounts(graph, { type, from: to, to: from }),
    graph.count(nodes(to)),
  ]);
  const badStarts = all - starting;
  const badEnds = all - ending;
  const isFew = Math.max(badStarts, badEnds) <= Math.min(all * SMALL_SHARE, FEW);
  if (!isFew || !graph.unchanged()) return undefined;
  if (badStarts + badEnds === 0) return { cost: 0, run: () => Promise.resolve([]) };

  // The count store says how many there are, so a list can be known to be whole.
  const isWhole = (misfits: Misfit[]): boolean =>
    misfits.filter(({ start }) => !start.fits).length === badStarts &&
    misfits.filter(({ end }) => !end.fits).length === badEnds;
  const listing = listMisfits(joining, badStarts + badEnds);
  const scanCost = all * REL_COST;
  const reversedCost = toNodes * NODE_COST;
  const mayAllBeReversed = from !== to && startingAtTo >= badStarts && endingAtFrom >= badEnds;
  const triesReversed = mayAllBeReversed && reversedCost < scanCost;

  const search = async (): Promise<Misfit[] | undefined> => {
    if (triesReversed) {
      const backwards = cypher`MATCH (a:${id(to)})-[r:${id(type)}]->(b:${id(from)})`;
      const rows = await graph.query(cypher`${backwards}\n${listing}`, reversedCost);
      const reversed = rows.map((row) => misfitOf(row as Row));
      if (!graph.unchanged()) return undefined;
      if (isWhole(reversed)) return reversed;
    }
    const slices = graph.slices(rels(type), scanCost).map(({ slice, cost }) =>
      graph.query(cypher`MATCH (a)-[r:${id(type)}]->(b) WHERE ${slice}\n${listing}`, cost)
    );
    const misfits = (await Promise.all(slices)).flat().map((row) => misfitOf(row as Row));
    return graph.unchanged() && isWhole(misfits) ? misfits : undefined;
  };
  return {
    cost: triesReversed ? reversedCost : scanCost,
    run: () => graph.once(JSON.stringify(["misfits", type, from, to]), search),
  };
}

/** The outcome of a test on `examined` relationships, whose offenders are these misfits. */
export function failedBy(
  graph: Graph,
  test: RowTest,
  examined: number,
  misfits: Misfit[],
): RowCount {
  const { offenders } = graph.settled(test, examined);
  const found = misfits.map(({ id }) => ({ id }));
  return { population: examined, offenders: { ...offenders, count: found.length, found } };
}

// Gives a `Row` for each misfit among `(a)-[r]->(b)`. The limit holds however much others write.
function listMisfits({ from, to }: Joining, limit: number): Cypher {
  const has = (node: string, label: string): Cypher => cypher`${raw(node)}:${id(label)}`;
  const fits = cypher`${has("a", from)} AND ${has("b", to)}`;
  return cypher`WITH a, r, b WHERE ${failsAsWritten(fits)}
RETURN id(r), id(a), id(b), ${has("a", from)} AS starts, ${has("b", to)} AS ends,
  ${has("a", to)} AND ${has("b", from)} AS reversed
LIMIT ${BigInt(limit)}`;
}

function misfitOf([id, start, end, startFits, endFits, isReversed]: Row): Misfit {
  return { id, start: { id: start, fits: startFits }, end: { id: end, fits: endFits }, isReversed };
}

function endCounts(graph: Graph, { type, from, to }: Joining): Promise<number[]> {
  return Promise.all([{ type }, { type, from }, { type, to }].map(graph.countRels));
}
