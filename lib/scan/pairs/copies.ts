// Properties that hold the same value as another of the same member. One that always does is a copy,
// and one that nearly always does disagrees.

import type { Graph } from "../../graph/graph.ts";
import type { Population } from "../../graph/population.ts";
import { quote } from "../../values/text.ts";
import { breachesOf, propertyText, whereKnown } from "../claim.ts";
import { namesId } from "../names.ts";
import type { Observation } from "../observation.ts";
import type { Sample } from "../sample.ts";
import { differingFirst, matchesAmong } from "./matches.ts";

/** A property of any of some labels, or of a type. */
export interface Place {
  kind: Population["kind"];
  names: string[];
  property: string;
}

/** A property that always holds the value of another, and so repeats its defects. */
export interface Copy {
  copy: Place;
  source: Place;
}

/** What comparing properties shows. */
export interface Comparison {
  observations: Observation[];
  copies: Copy[];
}

/** The share of members that may differ, for it to be surely a defect, and to be one at all. */
export const MAX_DIFFERING = { ofIds: 0.1, ofText: 0.02, doubtful: 0.1 };
/** Two properties of one member are often alike by default, as a name and a display name are. */
const MAX_DIFFERING_WITHIN = 0.005;
export const MAX_COMPARISONS = 12;

/** Several comparisons as one. */
export function joinComparisons(all: Comparison[]): Comparison {
  return {
    observations: all.flatMap(({ observations }) => observations),
    copies: all.flatMap(({ copies }) => copies),
  };
}

/** Compares the properties of a label or type with each other. */
export async function compareProperties(graph: Graph, sample: Sample): Promise<Comparison> {
  const { population, whole } = sample;
  const matches = matchesAmong(sample.columns).sort(differingFirst)
    .filter(({ differing }, index) => index < MAX_COMPARISONS || (whole && differing === 0));
  const all = matches.map(async (match): Promise<Comparison> => {
    const [source, copy] = [match.first, match.second].sort((a, b) => b.count - a.count);
    const placeOf = (property: string): Place => ({
      kind: population.kind,
      names: [population.name],
      property,
    });
    const alike = {
      observations: [],
      copies: [{ copy: placeOf(copy.name), source: placeOf(source.name) }],
    };
    if (whole && match.differing === 0) return alike;
    const names = [copy.name, source.name];
    const claim = whereKnown(names.map((name) => propertyText(population, name)).join(" = "));
    const { offenders, assertion } = await breachesOf(graph, population, claim, names);
    if (offenders.count === 0) return alike;
    const share = offenders.count / copy.count;
    if (share > MAX_DIFFERING.doubtful) return joinComparisons([]);
    const isSure = names.every(namesId)
      ? share <= MAX_DIFFERING.ofText
      : match.isText && share <= MAX_DIFFERING_WITHIN;
    const complaint = `differ from their ${quote(source.name)}, which nearly all others match`;
    const observation: Observation = {
      population,
      property: copy.name,
      topic: `${copy.name}-matches-${source.name}`,
      assertion,
      basis: {
        kind: "disagreement",
        offenders,
        population: copy.count,
        complaint,
        doubtful: !isSure,
      },
    };
    return { observations: [observation], copies: [] };
  });
  return joinComparisons(await Promise.all(all));
}
