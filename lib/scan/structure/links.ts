import { degree, type DegreeOptions } from "../../graph/conditions/links.ts";
import { cypher } from "../../graph/cypher.ts";
import { type Histogram, quantilesOf } from "../../graph/measure/histogram.ts";
import { matchAll } from "../../graph/population.ts";
import type { DegreeProfile } from "../../graph/profile/degree_tally.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { formatCount } from "../../values/text.ts";
import type { LabelTree } from "../labels.ts";
import { type Defect, type Observation, ruleOn } from "../observation.ts";
import { ALMOST_ALWAYS, MIN_FOR_HABIT } from "../habit.ts";

/** The degrees of a label, over each type and over all. */
export type DegreesOf = (label: string) => DegreeProfile[];

/** Where at least this share of nodes is linked, the others are a doubtful finding. */
const MOSTLY = 0.7;
/** Up to this share may have a second relationship, and up to that share more than a few. */
const MAX_WITH_SECOND = 0.025;
const MAX_WITH_MANY = 0.005;
const A_FEW = 3;

/** The nodes of a label that have fewer relationships, or more, than almost all others. */
export function observeLinks(
  label: PopulationProfile,
  degreesOf: DegreesOf,
  labels: LabelTree,
): Observation[] {
  const degrees = degreesOf(label.name);
  const all = degrees.find(({ type }) => type === null)!.both;
  // Nodes may have come or gone between the count of the label and the reading of its degrees.
  const population = { ...label, count: countAbove(all, -1) };
  if (population.count < MIN_FOR_HABIT) return [];
  const isolated = zeros(all);
  const isRight = (type: string | null, lacking: number): boolean =>
    labels.explainsGap(
      label,
      lacking,
      ({ name }) => !degreesOf(name).some((it) => it.type === type && countAbove(it.both, 0) > 0),
    );
  const byType = degrees.filter(({ type }) => type !== null).flatMap((links) => {
    const direction = singleDirection(population, links);
    if (!direction) return [];
    const lacking = zeros(links[direction]);
    const isGap = zeros(links.both) > isolated && !isRight(links.type, lacking);
    return [
      ...isGap ? [withNone(population, links, direction, isolated)] : [],
      ...withMore(population, links, direction),
    ];
  });
  // Those that lack one type include those that have no relationship at all.
  const isCovered = byType.some(({ basis }) => (basis as Defect).kind === "orphans");
  const linked = 1 - isolated / population.count;
  if (isolated === 0 || isCovered || linked < MOSTLY || isRight(null, isolated)) return byType;
  const isHabit = linked >= ALMOST_ALWAYS;
  const doubtful = !isHabit && !isContainer(degrees);
  const complaint = `have no relationship at all, though ${
    isHabit ? "almost all" : "most"
  } others do`;
  const basis = { ...orphans(population, isolated, { direction: "any" }, complaint), doubtful };
  const assertion = ruleOn(population, "no_orphans", {});
  return [{ population, topic: "connected", assertion, basis }, ...byType];
}

// A category that nothing uses is common, but a basket that holds nothing serves no purpose.
function isContainer(degrees: DegreeProfile[]): boolean {
  return degrees.every((it) =>
    it.type === null || (/^(contains|includes)/i.test(it.type) && countAbove(it.in, 0) === 0)
  );
}

function zeros(histogram: Histogram): number {
  return histogram.get(0) ?? 0;
}

function countAbove(histogram: Histogram, limit: number): number {
  return histogram.entries().reduce(
    (sum, [degree, count]) => degree > limit ? sum + count : sum,
    0,
  );
}

// Only "exactly one" is a rule. Where nodes have any number, some will have none.
function singleDirection(
  { count }: PopulationProfile,
  links: DegreeProfile,
): "out" | "in" | undefined {
  const isSingle = (way: "out" | "in"): boolean =>
    (links[way].get(1) ?? 0) >= ALMOST_ALWAYS * count;
  return (["out", "in"] as const).find(isSingle);
}

function withNone(
  population: PopulationProfile,
  links: DegreeProfile,
  way: "out" | "in",
  isolated: number,
): Observation {
  const rel_type = links.type!;
  // The top of a hierarchy has none in that direction, and a reversed one is reported as such.
  const direction = zeros(links.both) < zeros(links[way]) ? "any" : way;
  const some = isolated > 0 ? ` (${formatCount(isolated)} have none of any type)` : "";
  const complaint = `have no ${rel_type} relationship, though almost all others have one${some}`;
  const options = { from_label: population.name, rel_type, direction, min: 1n };
  return {
    population,
    topic: `${rel_type} ${way}`,
    assertion: { check: "cardinality", with: options },
    basis: orphans(population, zeros(links.both), { direction, rel_type }, complaint),
  };
}

function withMore(
  population: PopulationProfile,
  links: DegreeProfile,
  direction: "out" | "in",
): Observation[] {
  const rel_type = links.type!;
  const count = countAbove(links[direction], 1);
  if (count === 0) return [];
  const own = degree({ direction, rel_type });
  const query = cypher`${matchAll(population)} WHERE ${own} > 1 WITH n, ${own} AS value`;
  // A long tail is the mark of a relationship that may rightly repeat.
  const limit = quantilesOf(links[direction]).max > A_FEW ? MAX_WITH_MANY : MAX_WITH_SECOND;
  return [{
    population,
    topic: `one ${rel_type} ${direction}`,
    assertion: {
      check: "cardinality",
      with: { from_label: population.name, rel_type, direction, max: 1n },
    },
    basis: {
      kind: "extra_rels",
      offenders: { population, count, query },
      population: population.count,
      complaint: `have several ${rel_type} relationships, though almost all others have one`,
      doubtful: count > Math.max(1, limit * population.count),
    },
  }];
}

function orphans(
  population: PopulationProfile,
  count: number,
  links: DegreeOptions,
  complaint: string,
): Defect {
  const query = cypher`${matchAll(population)} WHERE ${degree(links)} = 0 WITH n, null AS value`;
  return {
    kind: "orphans",
    offenders: { population, count, query },
    population: population.count,
    complaint,
  };
}
