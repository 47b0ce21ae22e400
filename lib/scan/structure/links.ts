import type { DegreeProfile } from "../../graph/profile/degree_tally.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import { type Cypher, cypher, whereAll } from "../../graph/cypher.ts";
import { matchAll } from "../../graph/population.ts";
import { degree } from "../../graph/conditions/links.ts";
import type { Histogram } from "../../graph/measure/histogram.ts";
import { type Defect, type Observation, ruleOn } from "../observation.ts";
import { ALMOST_ALWAYS, MIN_FOR_HABIT } from "../presence.ts";

/** The nodes of a label that lack the relationships which almost all others have. */
export function observeLinks(label: PopulationProfile, degrees: DegreeProfile[]): Observation[] {
  const all = degrees.find(({ type }) => type === null)!.both;
  // Nodes may have come or gone between the count of the label and the reading of its degrees.
  const population = { ...label, count: all.values().reduce((sum, count) => sum + count, 0) };
  if (population.count < MIN_FOR_HABIT) return [];
  const isolated = zeros(all);
  const byType = degrees.filter(({ type }) => type !== null)
    .flatMap((it) => observeParent(population, it, isolated));
  if (isolated === 0 || 1 - isolated / population.count < ALMOST_ALWAYS) return byType;
  const complaint = "have no relationship at all, though almost all others do";
  const basis = orphans(
    population,
    isolated,
    [cypher`${degree({ direction: "any" })} = 0`],
    complaint,
  );
  const assertion = ruleOn(population, "no_orphans", {});
  return [{ population, topic: "connected", assertion, basis }, ...byType];
}

function zeros(histogram: Histogram): number {
  return histogram.get(0) ?? 0;
}

// Only "exactly one" is a rule. Where nodes have any number, some will have none.
function observeParent(
  population: PopulationProfile,
  links: DegreeProfile,
  isolated: number,
): Observation[] {
  const rel_type = links.type!;
  const having = (way: "out" | "in"): number => population.count - zeros(links[way]);
  const direction = having("out") > having("in") ? "out" : "in";
  const other = direction === "out" ? "in" : "out";
  const lacking = zeros(links.both);
  // The top of a hierarchy and the end of a chain have none, and rightly so.
  const recursive = having(direction) + having(other) > population.count - lacking;
  const ones = links[direction].get(1) ?? 0;
  if (recursive || ones / (population.count - having(other)) < ALMOST_ALWAYS) return [];
  const options = { from_label: population.name, rel_type, direction, exactly: 1n };
  const assertion = { check: "cardinality", with: options };
  const part = { population, topic: `${rel_type} ${direction}`, assertion };
  if (lacking === isolated) return [];
  const conditions = [
    cypher`${degree({ direction: "any", rel_type })} = 0`,
    cypher`${degree({ direction: "any" })} > 0`,
  ];
  const complaint = `have no ${rel_type} relationship, though almost all others have one`;
  return [{ ...part, basis: orphans(population, lacking - isolated, conditions, complaint) }];
}

function orphans(
  population: PopulationProfile,
  count: number,
  where: Cypher[],
  complaint: string,
): Defect {
  const query = cypher`${matchAll(population)}${whereAll(where)} WITH n, null AS value`;
  const offenders = { population, count, query };
  return { kind: "orphans", offenders, population: population.count, complaint };
}
