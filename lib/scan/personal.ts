import { maxDegreesOf, personalNameId, SCALED_DEGREES } from "../evidence/personal.ts";
import { rawCondition } from "../graph/conditions/condition.ts";
import type { PopulationProfile } from "../graph/profile/profile.ts";
import { cypher } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import type { Offenders } from "../graph/offenders.ts";
import { member } from "../graph/population.ts";
import type { HolderGroup } from "../rules/pii/holders.ts";
import { isSuspect } from "../rules/pii/suspects.ts";
import { findHolders, type Learnt } from "./holders.ts";
import { namesContact } from "./names.ts";
import type { Defect, Observation } from "./observation.ts";
import { MIN_FOR_HABIT } from "./habit.ts";
import { offendersWhere, type Subject, valueOf } from "./subject.ts";

/** Under a name that says what they are, these surprise nobody, and are only doubtful findings. */
const EVERYDAY = ["address", "dob", "email", "geolocation", "phone"];
/** Nor does a property in which this share of the values are just email addresses, or phone numbers. */
const MOST = 0.9;

/** The properties of some labels, or some types, that hold personal data. Nothing is drafted. */
export async function observePersonal(
  graph: Graph,
  populations: PopulationProfile[],
  learnt: Learnt,
): Promise<Observation[]> {
  const holders = await findHolders(graph, populations, learnt);
  const found = populations.flatMap((population) => {
    const groups = holders.filter((it) => it.populations.includes(population.name));
    return learnt.labels.judgedUnder(population).map(async (property) => {
      const basis = await byName(graph, { population, property }) ??
        byValue(graph, { population, property, tally: learnt.tallies.get(property) }, groups);
      return basis ? [{ population, property: property.name, topic: "personal", basis }] : [];
    });
  });
  return (await Promise.all(found)).flat();
}

async function byName(graph: Graph, subject: Subject): Promise<Defect | undefined> {
  const { name, count } = subject.property;
  const pattern = personalNameId(name);
  if (!pattern) return undefined;
  const maxDegrees = maxDegreesOf(name);
  const offenders = maxDegrees === undefined
    ? offendersWhere(subject, count)
    : await withPlace(graph, subject, maxDegrees);
  if (offenders.count === 0) return undefined;
  const complaint = `have a property named like personal data (${pattern})`;
  return { ...defectOf(subject, offenders, complaint), doubtful: EVERYDAY.includes(pattern) };
}

// The members whose coordinate could be a place on Earth.
async function withPlace(
  graph: Graph,
  { population, property }: Subject,
  max: number,
): Promise<Offenders> {
  const { offenders } = await graph.scan({
    population,
    needs: [property.name],
    ok: rawCondition(
      [property.name],
      (value) => cypher`${max} < abs(toFloatOrNull(${value})) < ${SCALED_DEGREES}`,
    ),
  });
  return offenders;
}

function byValue(graph: Graph, subject: Subject, all: HolderGroup[]): Defect | undefined {
  const patternsOf = ({ matches }: HolderGroup): string[] =>
    matches.filter(({ property }) => property === subject.property.name).map((it) => it.pattern);
  const groups = all.filter((group) => patternsOf(group).length > 0);
  if (groups.length === 0) return undefined;
  const patterns = [...new Set(groups.flatMap(patternsOf))].sort();
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  const { population } = subject;
  const x = member(population);
  const stillSuspect = isSuspect(valueOf(subject), patterns);
  const offenders: Offenders = {
    population,
    count,
    found: groups.flatMap(({ ids }) => ids.map((id) => ({ id }))),
    among: (ids) =>
      cypher`${graph.membersAmong(population, ids, stillSuspect)}
WITH ${x}, null AS value`,
  };
  const complaint = `hold a value that looks like personal data (${patterns.join(", ")})`;
  const { name } = subject.property;
  const isWhatItHolds = count >= Math.max(MIN_FOR_HABIT, MOST * subject.property.count) &&
    ["email", "code"].includes(subject.tally?.look.kind ?? "");
  const isNoSurprise = (pattern: string): boolean => {
    if (pattern === "phone") return isWhatItHolds || namesContact(name);
    return pattern === "email" && (isWhatItHolds || /mail|contact/i.test(name));
  };
  return { ...defectOf(subject, offenders, complaint), doubtful: patterns.every(isNoSurprise) };
}

function defectOf(subject: Subject, offenders: Defect["offenders"], complaint: string): Defect {
  return {
    kind: "personal_data",
    offenders: { ...offenders, secret: [subject.property.name] },
    population: subject.population.count,
    complaint,
  };
}
