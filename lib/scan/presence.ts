import { cypher } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import { totalOf } from "../graph/measure/totals.ts";
import { matchAll, member } from "../graph/population.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import { propertyText } from "./claim.ts";
import { ALMOST_ALWAYS } from "./habit.ts";
import type { LabelTree } from "./labels.ts";
import { namesOptional, squeezed } from "./names.ts";
import { type Defect, type Observation, ruleOn } from "./observation.ts";
import { bySpelling, faultOfName } from "./spelling.ts";
import { faultOfStray, isStray } from "./strays.ts";
import { offendersWhere, type Subject, valueOf } from "./subject.ts";

/** A gap above this count and this share is more likely an optional property. */
const ROUTINE_GAP = { count: 10, share: 0.035 };

/** Where more properties than this have small gaps, gaps are a habit, unless they are this small. */
const RAGGED = { properties: 4, share: 0.01 };

/** The properties of a label or type that have gaps, are misspelt, or are on only a stray few. */
export async function observePresence(
  graph: Graph,
  population: PopulationProfile,
  labels: LabelTree,
): Promise<Observation[]> {
  const spellings = bySpelling(population.properties);
  const judged = new Set(labels.judgedUnder(population));
  const found = population.properties.map(async (property) => {
    const subject = { population, property };
    const variants = spellings.get(squeezed(property.name))!;
    const fault = faultOfName(property.name, variants[0].name);
    if (fault) {
      return [unwanted(subject, { ...fault, complaint: `have it, named ${fault.complaint}` })];
    }
    if (isStray(population, property)) {
      if (!judged.has(property)) return [];
      return [unwanted(subject, await faultOfStray(graph, subject, labels))];
    }
    return totalOf(variants) < population.count ? gap(subject, labels) : [];
  });
  return (await Promise.all(found)).flat();
}

// Properties that are missing together have the same count, so each count is one gap.
function isRagged({ count, properties }: PopulationProfile): boolean {
  const gapped = properties.filter((it) => it.count < count && it.count >= ALMOST_ALWAYS * count);
  return new Set(gapped.map((it) => it.count)).size > RAGGED.properties;
}

function gap(subject: Subject, labels: LabelTree): Observation[] {
  const { population, property: { name: property, count } } = subject;
  if (count / population.count < ALMOST_ALWAYS) return [];
  const lacking = population.count - count;
  const lacksIt = ({ properties }: PopulationProfile): boolean =>
    properties.every(({ name }) => name !== property);
  if (labels.explainsGap(population, lacking, lacksIt)) return [];
  const query = cypher`${matchAll(population)} WHERE ${valueOf(subject)} IS NULL
WITH ${member(population)}, null AS value`;
  return [{
    population,
    property,
    topic: "present",
    assertion: ruleOn(population, "completeness", { property }),
    basis: {
      kind: "missing",
      offenders: { population, count: lacking, query },
      population: population.count,
      complaint: "lack it, though almost all others have it",
      doubtful: mayBeOptional(subject, lacking),
    },
  }];
}

function mayBeOptional({ population, property: { name } }: Subject, lacking: number): boolean {
  if (squeezed(name) === "name") return false;
  // Those without a `colour` may be just those with `colours`.
  const hasStandIn = population.properties.some((it) =>
    it.count === lacking && lacking > 1 && squeezed(it.name).startsWith(squeezed(name))
  );
  return hasStandIn || namesOptional(name) ||
    (lacking > RAGGED.share * population.count && isRagged(population)) ||
    lacking > Math.max(ROUTINE_GAP.count, ROUTINE_GAP.share * population.count);
}

function unwanted(
  subject: Subject,
  fault: Pick<Defect, "kind" | "complaint" | "doubtful">,
): Observation {
  const { population, property: { name, count } } = subject;
  const condition = `${propertyText(population, name)} IS NULL`;
  return {
    population,
    property: name,
    topic: `no-${name}`,
    assertion: ruleOn(population, "assert", { condition, optional: [name] }),
    basis: { ...fault, offenders: offendersWhere(subject, count), population: population.count },
  };
}
