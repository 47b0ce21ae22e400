// A sample shows what is usual in each property's text. Then the server reads every member, and
// sends only what is not. So a single bad value is found, and counted.

import { type Cypher, cypher, id, join, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { streamGroups } from "../../graph/measure/grouped.ts";
import { member } from "../../graph/population.ts";
import { SMALL } from "../../graph/profile/batches.ts";
import type { PopulationProfile } from "../../graph/profile/profile.ts";
import type { PropertyProfile } from "../../graph/profile/layout.ts";
import { isSuspect } from "../../rules/pii/suspects.ts";
import { FLAWS, unpadded } from "../../rules/shared/text_forms.ts";
import { PLACEHOLDERS } from "../../values/placeholder.ts";
import type { Value } from "../../values/value.ts";
import { drawSample, type Sample } from "../sample.ts";
import { isReportedByName, PATTERNS, seemsInnocent } from "../suspects.ts";
import { abridged, doubtfulItems, matcher, QUICK } from "./formats.ts";
import { learnLook } from "./look.ts";
import { type Seen, ValueTally } from "./tally.ts";

/** The tally of each property that holds text, floats or lists of text. */
export type Tallies = Map<PropertyProfile, ValueTally>;

/** What a pass looks for in a property, besides unusual text. */
interface Reading {
  property: PropertyProfile;
  tally: ValueTally;
  seeksNaN: boolean;
  /** Whether it also tests if any value may be personal data. */
  seeksSuspects: boolean;
}

/** A property with fewer values than this in a draw gets another, up to this many more. */
const ENOUGH = 50;
const MORE_DRAWS = 2;
/** Up to this many members, each distinct text is counted, whether or not it repeats. */
const FEW_MEMBERS = 5000;
const COST_OF_VALUE = 3;
const PROPERTIES_PER_PASS = 32;
const TEXTS = "LIST<STRING>";

/** Learns each property's look. The tallies count nothing until {@linkcode finishTallies} is done. */
export async function startTallies(graph: Graph, sample: Sample): Promise<Tallies> {
  const { population } = sample;
  const tallies: Tallies = new Map();
  let wanted = sample.properties.filter(({ types }) => types.STRING || types.FLOAT || types[TEXTS]);
  let drawn = sample;
  // A rare property is hardly in a sample of all members, so it is drawn again from its own.
  for (let draw = 0;; draw++) {
    for (const property of wanted) tallies.set(property, learn(property, drawn));
    wanted = wanted.filter((it) => !sample.whole && isUnderdrawn(it, drawn));
    if (wanted.length === 0 || draw === MORE_DRAWS) return tallies;
    drawn = await drawSample(graph, { population, properties: wanted }, true);
  }
}

function isUnderdrawn(property: PropertyProfile, { population, columns }: Sample): boolean {
  const { count, types: { STRING: texts = 0 } } = property;
  const seen = columns.get(property)!.filter(isSeen).length;
  return count < population.count && seen < Math.min(ENOUGH, texts) && texts * 2 > count;
}

function isSeen(value: Value): value is Seen {
  return typeof value === "string" || Number.isNaN(value);
}

function learn(property: PropertyProfile, { population, columns, ids, whole }: Sample): ValueTally {
  const values = columns.get(property)!;
  const texts = values.filter((it) => typeof it === "string");
  const nans = values.filter(Number.isNaN).length;
  // The sample shows NaN beside text, and both are judged as text, so both count here.
  const share = (property.types.STRING ?? 0) / property.count * (1 + nans / (texts.length || 1));
  const owned = { ...property, owners: [population.name] };
  const look = learnLook(owned, texts, Math.min(1, share), population.count <= FEW_MEMBERS);
  const tally = new ValueTally(look);
  values.forEach((value, at) => {
    if (isSeen(value)) tally.add(value, 1, ids[at]);
    else if (Array.isArray(value)) tally.addItems(value as string[], 1, ids[at]);
  });
  return whole ? tally : tally.forWhole(population.count);
}

/** Reads the members that a sample left out. */
export async function finishTallies(graph: Graph, sample: Sample, tallies: Tallies): Promise<void> {
  if (sample.whole) return;
  const readings = [...tallies].map(([property, tally]) => readingOf(sample, property, tally))
    .filter(({ property: { types }, seeksNaN }) => types.STRING || types[TEXTS] || seeksNaN);
  const passes = Map.groupBy(readings, (_, index) => Math.floor(index / PROPERTIES_PER_PASS));
  await Promise.all(passes.values().map((pass) => readUnusual(graph, sample.population, pass)));
}

function readingOf(sample: Sample, property: PropertyProfile, tally: ValueTally): Reading {
  const { population, columns } = sample;
  const floats = population.extents?.get(property.name)?.get("FLOAT");
  const seeksNaN = property.types.FLOAT > 0 && (!floats || Number.isNaN(floats.max));
  // Counted text is judged on the client. Other text is in hand here, and need not be read again.
  const seeksSuspects = population.count >= SMALL && !tally.look.isCounted &&
    !isReportedByName(property.name) &&
    seemsInnocent(columns.get(property)!.filter((it) => typeof it === "string"));
  return { property, tally, seeksNaN, seeksSuspects };
}

async function readUnusual(
  graph: Graph,
  population: PopulationProfile,
  pass: Reading[],
): Promise<void> {
  const x = member(population);
  const fields = join(pass.map(({ property }) => cypher`.${id(property.name)}`), ", ");
  const plain = pass.flatMap(({ property, tally: { look } }, index) =>
    look.plainest && !look.isCounted
      ? [cypher`v.${id(property.name)} =~ ${look.plainest.regex} AS ${isPlain(index)}`]
      : []
  );
  const flags = pass.flatMap((reading, index) => {
    const value = cypher`v.${id(reading.property.name)}`;
    const flag = unusual(value, reading, index);
    return reading.seeksSuspects ? [flag, suspect(value, reading, index)] : [flag];
  });
  const names = flags.map((_, index) => raw(`flag${index}`));
  const columns = flags.map((flag, index) => cypher`${flag} AS ${names[index]}`);
  for (const { tally, seeksSuspects } of pass) if (seeksSuspects) tally.hasSuspects = false;
  const take = ([index, value]: Value[], count: number, id: bigint): void => {
    const { tally } = pass[Number(index)];
    if (value === true) tally.hasSuspects = true;
    else if (Array.isArray(value)) tally.addItems(value as string[], count, id);
    else tally.add(value as Seen ?? NaN, count, id);
  };
  await Promise.all(
    graph.slices(population, population.count * flags.length * COST_OF_VALUE).map(
      ({ slice, cost }) => {
        // Most members raise no flag, and are dropped before a list is made for them.
        const rows = cypher`${graph.members(population, slice)}
WITH ${x}, ${x}{${fields}} AS v
WITH ${join([x, raw("v"), ...plain], ", ")}
WITH ${x}, ${join(columns, ",\n  ")}
WHERE coalesce(${join(names, ", ")}) IS NOT NULL
UNWIND [it IN [${join(names, ", ")}] WHERE it IS NOT NULL] AS it`;
        const query = { rows, columns: raw("it[0], it[1]"), witness: cypher`id(${x})`, cost };
        return streamGroups(graph, query, take);
      },
    ),
  );
}

// The variable that says whether a property's value matches the plainest regex of its look.
function isPlain(index: number): Cypher {
  return raw(`plain${index}`);
}

// `[index, true]` for a value that may be personal data, and null for all else.
function suspect(value: Cypher, { tally: { look } }: Reading, index: number): Cypher {
  const cleared = look.plainest?.isImpersonal ? cypher`WHEN ${isPlain(index)} THEN null ` : raw("");
  return cypher`CASE ${cleared}WHEN ${isSuspect(value, PATTERNS)} THEN [${raw(index)}, true] END`;
}

// `[index, value]` for what the tally must see, `[index]` for NaN, and null for all else.
function unusual(value: Cypher, reading: Reading, index: number): Cypher {
  const { property: { types }, tally, seeksNaN } = reading;
  const place = raw(index);
  const text = cypher`WHEN ${isUsual(value, tally, index)} THEN null
    WHEN ${value} IS :: STRING NOT NULL THEN [${place}, ${abridged(value)}]`;
  const nan = cypher`WHEN ${value} IS :: FLOAT AND ${value} <> ${value} THEN [${place}]`;
  const items = cypher`WHEN ${value} IS :: LIST<STRING> NOT NULL THEN
    [items IN [${doubtfulItems(value)}] WHERE items <> [] | [${place}, items]][0]`;
  const cases: Cypher[] = [];
  if (types.STRING) cases.push(text);
  if (seeksNaN) cases.push(nan);
  if (types[TEXTS]) cases.push(items);
  return cypher`CASE ${join(cases, " ")} END`;
}

// True only of text. A regex comes before any function, which would fail on another type.
function isUsual(value: Cypher, { look, presumed, sought }: ValueTally, index: number): Cypher {
  if (look.isCounted) return cypher`${value} IN ${presumed}`;
  const sound = cypher`NOT toLower(left(${value}, 16)) IN ${PLACEHOLDERS}`;
  const soundIfFits = (regex: string): Cypher =>
    PLACEHOLDERS.some(matcher(regex)) ? sound : raw("true");
  const quick = look.quick ?? (look.format ? undefined : QUICK.anything);
  const flawed = `(?s)${sought.map((flaw) => FLAWS[flaw]).join("|")}`;
  const cases = [
    ...look.standIns.length > 0 ? [cypher`WHEN ${value} IN ${look.standIns} THEN false`] : [],
    ...sought.includes("gappy") ? [cypher`WHEN ${value} CONTAINS '  ' THEN false`] : [],
    ...look.plainest
      ? [cypher`WHEN ${isPlain(index)} THEN ${soundIfFits(look.plainest.regex)}`]
      : [],
    ...quick ? [cypher`WHEN ${value} =~ ${quick} THEN ${soundIfFits(quick)}`] : [],
    cypher`WHEN ${value} =~ ${unpadded(look.format)} THEN ${sound} AND NOT ${value} =~ ${flawed}`,
  ];
  return cypher`CASE ${join(cases, " ")} END`;
}
