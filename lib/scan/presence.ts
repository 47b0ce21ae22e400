import { nameWords } from "../evidence/personal.ts";
import { cypher } from "../graph/cypher.ts";
import { totalOf } from "../graph/measure/totals.ts";
import { matchAll, member } from "../graph/population.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import type { PropertyProfile } from "../graph/profile/layout.ts";
import { nearest, quote } from "../values/text.ts";
import { propertyText } from "./claim.ts";
import type { LabelTree } from "./labels.ts";
import { namesOptional, squeezed, words } from "./names.ts";
import { type Defect, type Observation, ruleOn } from "./observation.ts";
import { bySpelling, faultOfName } from "./spelling.ts";
import { offendersWhere, type Subject, valueOf } from "./subject.ts";

/** The share of members from which something is "almost always" so. */
export const ALMOST_ALWAYS = 0.95;

/** With fewer members than this, what they all have in common may be chance. */
export const MIN_FOR_HABIT = 10;

/** A gap above this count and this share is more likely an optional property. */
const ROUTINE_GAP = { count: 10, share: 0.035 };

/** A stray property is on at most this share of members, and on at most this many. */
const STRAY = { share: 0.02, count: 20 };
/** It surely is one on this share, if hardly any other property of its label is optional. */
const SURELY_STRAY = 0.01;
const MAX_STRAYS = 3;
const MAX_OPTIONAL_SHARE = 0.25;
const SCRATCH = words("tmp temp test debug old copy backup bak foo todo dummy unnamed");

/** The properties of a label or type that have gaps, are misspelt, or are on only a stray few. */
export function observePresence(population: PopulationProfile, labels: LabelTree): Observation[] {
  const spellings = bySpelling(population.properties);
  const judged = new Set(labels.judgedUnder(population));
  return population.properties.flatMap((property) => {
    const subject = { population, property };
    const variants = spellings.get(squeezed(property.name))!;
    const fault = faultOfName(property.name, variants[0].name);
    if (fault) {
      return [unwanted(subject, { ...fault, complaint: `have it, named ${fault.complaint}` })];
    }
    if (isStray(population, property)) return judged.has(property) ? stray(subject, labels) : [];
    return totalOf(variants) < population.count ? gap(subject, labels) : [];
  });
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
      doubtful: namesOptional(property) ||
        lacking > Math.max(ROUTINE_GAP.count, ROUTINE_GAP.share * population.count),
    },
  }];
}

function isStray(population: PopulationProfile, { count }: PropertyProfile): boolean {
  return count <= Math.min(STRAY.count, STRAY.share * population.count);
}

function stray(subject: Subject, labels: LabelTree): Observation[] {
  const { population, property } = subject;
  const others = population.properties.filter((it) => !isStray(population, it));
  const optional = others.filter(({ count }) => count < ALMOST_ALWAYS * population.count);
  const isRegular = others.length > 0 &&
    population.properties.length - others.length <= MAX_STRAYS &&
    optional.length <= MAX_OPTIONAL_SHARE * others.length && labels.inside(population).length === 0;
  // A misspelling leaves a gap in the property that was meant, and `phone2` is no misspelling.
  const gapped = others.filter(({ count }) => count < population.count).map(({ name }) => name);
  const meant = /\d/.test(property.name) ? undefined : nearest(property.name, gapped);
  const isSure = meant !== undefined ||
    nameWords(property.name).some((word) => SCRATCH.has(word)) ||
    (isRegular && property.count <= SURELY_STRAY * population.count &&
      !namesOptional(property.name));
  const complaint = `have it, and no other does${meant ? `; ${quote(meant)} may be meant` : ""}`;
  return [unwanted(subject, { kind: "stray_property", complaint, doubtful: !isSure })];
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
