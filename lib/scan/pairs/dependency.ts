// An identifier that comes with its name, as `team_id` does with `team_name`, should always come
// with the same one. So should any two properties that nearly always go together, one for one.

import { nameWords } from "../../evidence/personal.ts";
import { cypher, mapOf, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { addTo } from "../../graph/measure/totals.ts";
import { matchAll, member, readFrom } from "../../graph/population.ts";
import type { PropertyProfile } from "../../graph/profile/layout.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";
import { quote } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
import { propertyText } from "../claim.ts";
import { namesId, namesTitle, namesUniqueId } from "../names.ts";
import type { Observation } from "../observation.ts";
import { countsOf, distinctShare, identityOf, type Sample } from "../sample.ts";
import { MAX_COMPARISONS, MAX_DIFFERING } from "./copies.ts";

/** An identifier must repeat: at most this share of its sampled values are distinct. */
const MAX_DISTINCT = 0.7;
const MIN_MEMBERS = 20;
/** Two properties may go together if each has this many values, used this often, and about as many. */
const PAIRED = { values: 8, uses: 8, alike: 0.8 };
/** Two that agree both ways are seldom chance, so this share of the members may differ. */
const MAX_UNPAIRED = 0.05;
const COST_OF_MEMBER = 6;

/** The members that give an identifier another name than most do. */
export async function observeDependencies(graph: Graph, sample: Sample): Promise<Observation[]> {
  const { properties, columns, whole } = sample;
  const codes = properties.filter((it) =>
    namesId(it.name) && it.count >= MIN_MEMBERS && distinctShare(columns.get(it)!) <= MAX_DISTINCT
  );
  // A code may outlive a name, as DEU did West Germany. Where there is an id as well, that decides.
  const hasBetter = (code: PropertyProfile, name: PropertyProfile): boolean =>
    !namesUniqueId(code.name) &&
    codes.some((it) => namesUniqueId(it.name) && isNameFor(it.name, name.name));
  const found = codes.flatMap((code) =>
    properties.filter((name) => name.types.STRING === name.count && isNameFor(code.name, name.name))
      .filter((name) => !hasBetter(code, name))
      .filter((name) => {
        const odd = countOdd(columns.get(code)!, columns.get(name)!);
        return odd <= MAX_DIFFERING.doubtful * sample.ids.length && (odd > 0 || !whole);
      })
      .map((name) => observeDependency(graph, sample, [code, name], MAX_DIFFERING.ofText))
  );
  const paired = pairsIn(sample).filter(([a, b]) => !codes.includes(a) && !codes.includes(b))
    .map((pair) => observeDependency(graph, sample, pair, MAX_UNPAIRED));
  return (await Promise.all([...found, ...paired])).flat();
}

// The pairs of properties whose values go together one for one, but for a few sampled members.
function pairsIn({ properties, columns }: Sample): PropertyProfile[][] {
  const coded = properties.flatMap((property) => {
    const values = columns.get(property)!;
    const counts = [...countsOf(values).values()];
    const size = counts.reduce((sum, count) => sum + count, 0);
    const isCoded = counts.length >= PAIRED.values && size >= PAIRED.uses * counts.length &&
      Math.max(...counts) * 2 < size && !values.some(Array.isArray);
    return isCoded ? [{ property, values, distinct: counts.length }] : [];
  });
  return coded.flatMap((first, index) =>
    coded.slice(index + 1).filter((second) =>
      Math.min(first.distinct, second.distinct) >=
        PAIRED.alike * Math.max(first.distinct, second.distinct) &&
      nearlyDecides(first.values, second.values) && nearlyDecides(second.values, first.values)
    ).map((second) => [first.property, second.property])
  ).slice(0, MAX_COMPARISONS);
}

// Whether a few members, and only a few, have another value than most with their key.
function nearlyDecides(keys: Value[], values: Value[]): boolean {
  const groups = new Map<Value, { uses: Map<Value, number>; most: number }>();
  let compared = 0;
  let odd = 0;
  for (const [at, key] of keys.entries()) {
    if (key === null || values[at] === null) continue;
    const group = groups.getOrInsertComputed(identityOf(key), () => ({ uses: new Map(), most: 0 }));
    const value = identityOf(values[at]);
    addTo(group.uses, value, 1);
    compared++;
    if (group.uses.get(value)! > group.most) group.most++;
    else odd++;
    // A wide label has thousands of pairs, and nearly all fail within their first members.
    if (odd > MAX_UNPAIRED * keys.length) return false;
  }
  return odd > 0 && odd <= MAX_UNPAIRED * compared;
}

function isNameFor(code: string, name: string): boolean {
  const stem = nameWords(code).slice(0, -1).join();
  const words = nameWords(name);
  return stem !== "" &&
    (words.join() === stem || (namesTitle(name) && words.slice(0, -1).join() === stem));
}

function isPlaceholder(code: Value): boolean {
  return typeof code === "string" && mayBePlaceholder(code);
}

// How many rows have another name than the first with their code.
function countOdd(codes: Value[], names: Value[]): number {
  const firsts = new Map<Value, Value>();
  return codes.filter((code, at) =>
    code !== null && !isPlaceholder(code) && names[at] !== null &&
    firsts.getOrInsert(identityOf(code), names[at]) !== names[at]
  ).length;
}

async function observeDependency(
  graph: Graph,
  { population, columns }: Sample,
  [code, name]: PropertyProfile[],
  doubtfulAbove: number,
): Promise<Observation[]> {
  const x = member(population);
  const [codeOf, nameOf] = [code, name].map((it) => raw(propertyText(population, it.name)));
  // A placeholder identifies nothing, so it rightly comes with any name.
  const placeholders = [...new Set(columns.get(code)!.filter(isPlaceholder))].sort();
  const isKnown = placeholders.length > 0
    ? cypher`NOT ${codeOf} IN ${raw(JSON.stringify(placeholders))}`
    : cypher`${codeOf} IS NOT NULL`;
  const members = cypher`${matchAll(population)} WHERE ${isKnown} AND ${nameOf} IS NOT NULL`;
  const odd = cypher`${members}
WITH ${codeOf} AS code, ${nameOf} AS name, count(*) AS uses ORDER BY uses DESC, name
WITH code, collect(name) AS names WHERE size(names) > 1
WITH collect(code) AS codes, collect([code, names[0]]) AS usual WHERE size(codes) > 0
${members} AND ${codeOf} IN codes AND NOT [${codeOf}, ${nameOf}] IN usual`;
  const [[found]] = await graph.query(
    cypher`${odd}\nRETURN count(*)`,
    population.count * COST_OF_MEMBER,
  );
  const count = Number(found);
  if (count === 0 || count > MAX_DIFFERING.doubtful * name.count) return [];
  const shown = mapOf([code.name, name.name], readFrom(population));
  return [{
    population,
    property: name.name,
    topic: `follows-${code.name}`,
    assertion: {
      question: `Does each ${code.name} always come with the same ${name.name}?`,
      query: cypher`${odd}\nRETURN ${codeOf}, ${nameOf}`.compile().text,
      expect: { empty: true },
    },
    basis: {
      kind: "disagreement",
      offenders: { population, count, query: cypher`${odd}\nWITH ${x}, ${shown} AS value` },
      population: name.count,
      complaint: `differ from most others with the same ${quote(code.name)}`,
      doubtful: count > doubtfulAbove * name.count,
    },
  }];
}
