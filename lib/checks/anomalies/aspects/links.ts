// How the relationships of a type are spread over nodes, and which labels they join.
import type { Spread } from "../../../results/baseline/baseline.ts";
import { formatCount } from "../../../values/text.ts";
import {
  type Aspect,
  chanceOfGap,
  chanceOfShare,
  type Move,
  type Share,
  shareLevels,
  shareOf,
} from "../aspect.ts";
import { moved, percent } from "../words.ts";
import { MANY_ADDED } from "./counts.ts";
import { shareRisen, shareWhere, shiftInWords } from "./curves.ts";

/** The relationships of one type and direction at the nodes of one label. */
export interface DegreesView {
  /** How many there are, and how many nodes the label has. */
  relationships: number;
  nodes: number;
  max: number;
  /** Whether nodes at the far end often have several of them too, as authors have books. */
  isManyToMany: boolean;
  /** Of the nodes that have any. An older baseline lacks it. */
  linked?: { count: number; spread: Spread };
}

/** The relationships of a type, by the labels at their ends. */
export interface EndsView {
  count: number;
  /** By `(:From)-[:TYPE]->(:To)`. */
  patterns: Map<string, { ends: (string | null)[]; count: number }>;
  /** Whether the graph had a label. */
  knows(label: string): boolean;
}

/** The busiest node may gain this many, and this many times the root of what it had. */
const FEW_MORE = { relationships: 5, roots: 2 };
/** A degree that moves by this part, as from 36 to 37, has not moved. */
const DEGREE_SLACK = 0.05;
/** A few strays are for a rule to find. */
const FEW_STRAYS = 2.5;
/** Among new nodes, this many must be expected to have several relationships, and this share. */
const EXPECTED_SEVERAL = { count: 20, share: 0.1 };
/** New nodes have had little time to gather more, so this part of the usual is still ordinary. */
const ORDINARY_PART = 0.25;
/** New customers may well have one order each, until history shows that loads are not like that. */
const ONE_TO_MANY_DOUBT = 0.5;

/** How degrees move, beyond what the growth of the graph explains. */
export const DEGREE_ASPECTS: Aspect<DegreesView>[] = [
  { name: "hub", limit: { first: Math.log(2), least: Math.log(2) }, move: hubMove },
  { name: "hub's share", limit: { first: 0.1, least: 0.05 }, move: hubShareMove },
  { name: "degrees", limit: { first: 0.15, least: 0.1 }, move: degreesMove },
  {
    name: "degrees of the added",
    limit: { first: 0.8, least: 0.8 },
    move: addedDegreesMove,
  },
];

/** Relationships between labels that their type never joined, as when they are reversed. */
export const NEW_ENDS: Aspect<EndsView> = {
  name: "ends",
  limit: { first: 0.015, least: 0.01 },
  move(before, now) {
    const isOld = (label: string | null): boolean => label === null || before.knows(label);
    const [name, { count }] = [...now.patterns]
      .filter(([name, { ends }]) => !before.patterns.has(name) && ends.every(isOld))
      .reduce((most, it) => it[1].count > most[1].count ? it : most, ["", { ends: [], count: 0 }]);
    const share = count / now.count;
    return {
      size: share,
      chance: FEW_STRAYS / now.count,
      words: () => `${formatCount(count)} (${percent(share)}) are ${name}, which none was`,
      chart: () => shareLevels(0, share, 1),
    };
  },
};

function hubMove(before: DegreesView, now: DegreesView): Move {
  const growth = Math.max(1, now.relationships / before.relationships);
  const slack = FEW_MORE.relationships + FEW_MORE.roots * Math.sqrt(before.max);
  return {
    size: Math.log(now.max / before.max / growth),
    chance: Math.log(1 + slack / before.max),
    words: () => `the most at one node ${moved(before.max, now.max, formatCount)}`,
    chart: () => ({
      kind: "series",
      unit: "count",
      before: before.max,
      now: now.max,
      after: (size) => Math.round(before.max * growth * Math.exp(size)),
    }),
  };
}

// Among a few nodes that each have many, a pile need not double the largest degree.
function hubShareMove(before: DegreesView, now: DegreesView, turnover: number): Move {
  const busiest = ({ max, relationships }: DegreesView): Share => (
    { members: relationships, having: Math.min(max, relationships) }
  );
  const old = shareOf(busiest(before));
  const current = shareOf(busiest(now));
  return {
    size: now.max > before.max ? current - old : 0,
    chance: chanceOfShare(busiest(before), busiest(now), turnover),
    words: () => `the share at the busiest node ${moved(old, current)}`,
    chart: () => shareLevels(old, current, 1),
  };
}

function degreesMove(before: DegreesView, now: DegreesView, turnover: number): Move | undefined {
  if (!before.linked || !now.linked) return undefined;
  const old = before.linked.spread;
  const { spread } = now.linked;
  // If there are more for each node, every degree may rise in step. The counts judge that.
  const ratio = (now.relationships / now.nodes) / (before.relationships / before.nodes);
  const scaled = (by: number) => (degree: number): number =>
    (by > 1 ? Math.ceil(degree * by) : degree) * (1 + DEGREE_SLACK);
  return {
    size: Math.max(
      shareRisen(old, spread, scaled(ratio)),
      shareRisen(spread, old, scaled(1 / ratio)),
    ),
    chance: chanceOfGap(before.linked.count, now.linked.count, turnover),
    words: () => shiftInWords(old, spread, "number at a node", formatCount),
    chart: () => ({ kind: "spread", unit: "degree", before: old, now: spread }),
  };
}

// A loader that keeps only the first of each book's authors adds as many relationships as books.
// Sound new nodes may have one each too, but then old nodes gain some, as old authors gain books.
function addedDegreesMove(before: DegreesView, now: DegreesView): Move | undefined {
  if (!before.linked || !now.linked) return undefined;
  const newlyLinked = now.linked.count - before.linked.count;
  // An old node that gains its first fills a gap.
  const added = Math.min(newlyLinked, now.nodes - before.nodes);
  const several = shareWhere(before.linked.spread, (degree) => degree > 1);
  const expected = added * several;
  if (added < MANY_ADDED || several < EXPECTED_SEVERAL.share) return undefined;
  if (expected < EXPECTED_SEVERAL.count) return undefined;
  const gained = now.relationships - before.relationships;
  // Relationships that were removed hide what was added, so only a close match counts.
  const further = Math.abs(gained - newlyLinked);
  return {
    size: Math.max(0, 1 - further / (ORDINARY_PART * expected)),
    chance: 0,
    doubt: before.isManyToMany ? 0 : ONE_TO_MANY_DOUBT,
    words: () =>
      `the ${formatCount(added)} nodes that were added seem to have one each, ` +
      `though about ${percent(several)} of the others have several`,
    chart: () => ({
      ...shareLevels(several, further / added, -1),
      after: (size) => Math.max(0, 1 - size) * ORDINARY_PART * several,
    }),
  };
}
