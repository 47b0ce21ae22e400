// Compares the properties of a relationship and of its two nodes with each other, as a route's
// `source` with the `code` of its start, or an invoice's `city` with that of its customer.

import { showsOnAnyMember } from "../../evidence/show.ts";
import type { Displayed } from "../../graph/conditions/condition.ts";
import { type Cypher, cypher, mapOf, raw } from "../../graph/cypher.ts";
import type { Graph } from "../../graph/graph.ts";
import { quantilesOf } from "../../graph/measure/histogram.ts";
import { shuffled } from "../../graph/measure/sampling.ts";
import { totalOf } from "../../graph/measure/totals.ts";
import { inBatches, matchAny } from "../../graph/profile/batches.ts";
import type { PopulationProfile, Profile } from "../../graph/profile/profile.ts";
import { quote } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
import { breachesOf, nameText, whereKnown } from "../claim.ts";
import { namesId } from "../names.ts";
import type { Observation } from "../observation.ts";
import { sampledValues } from "../sample.ts";
import {
  type Comparison,
  joinComparisons,
  MAX_COMPARISONS,
  MAX_DIFFERING,
  type Place,
} from "./copies.ts";
import { type Match, matchesAmong } from "./matches.ts";

const ELEMENTS = { own: "r", start: "startNode(r)", end: "endNode(r)" } as const;

/** A property of a relationship, or of one of its nodes. */
interface Term {
  of: keyof typeof ELEMENTS;
  property: string;
}

/** What the comparisons of one type need to know of it. */
interface Linking {
  type: PopulationProfile;
  labels: Record<"start" | "end", string[]>;
  /** Whether no node starts more than one, and so may copy from its end; and the reverse. */
  single: Record<"start" | "end", boolean>;
}

/** About how many relationships of each type are sampled, and from among how many of the first. */
const SAMPLED = 40;
const GLANCE = 20_000;
/** Text that matches this seldom by chance identifies something, whatever it is called. */
const CHANCE_OF_ID = 0.05;

/** Compares across the relationships of every type. */
export async function compareAcross(graph: Graph, profile: Profile): Promise<Comparison> {
  const keys = [...profile.labels, ...profile.types].flatMap(({ properties }) => properties)
    .filter(({ types }) => types.STRING || types.INTEGER || types.FLOAT).map(({ name }) => name);
  if (keys.length === 0) return joinComparisons([]);
  const wanted = [...new Set(keys)];
  const all = inBatches(profile.types).map(async (batch) => {
    const matches = await matchesIn(graph, batch, wanted);
    const byType = Map.groupBy(matches, ([type]) => type);
    return await Promise.all(
      byType.entries().map(([type, own]) =>
        judgeAll(graph, linkingOf(type, profile), own.map(([, match]) => match))
      ),
    );
  });
  return joinComparisons((await Promise.all(all)).flat());
}

async function matchesIn(
  graph: Graph,
  batch: PopulationProfile[],
  wanted: string[],
): Promise<[PopulationProfile, Match<Term>][]> {
  const strides = Object.fromEntries(
    batch.map(({ name, count }) => [name, BigInt(Math.ceil(Math.min(count, GLANCE) / SAMPLED))]),
  );
  const read = (element: string): Cypher =>
    cypher`[keys IN [[key IN keys(${raw(element)}) WHERE key IN ${wanted}]] |
  [keys, ${sampledValues(raw(element), raw("keys"))}]][0]`;
  const rows = await graph.query(
    cypher`${matchAny("rel", batch)} WITH r LIMIT ${
      BigInt(batch.length > 1 ? totalOf(batch) : GLANCE)
    }
WHERE ${shuffled(raw("r"), 0n)} % ${strides}[type(r)] = 0
RETURN type(r), ${read(ELEMENTS.own)}, ${read(ELEMENTS.start)}, ${read(ELEMENTS.end)}`,
  );
  const byType = Map.groupBy(rows, ([type]) => type);
  return batch.flatMap((type) =>
    matchesAmong(columnsOf(byType.get(type.name) ?? []))
      .filter(({ first, second }) => first.of !== second.of)
      .slice(0, MAX_COMPARISONS)
      .map((match): [PopulationProfile, Match<Term>] => [type, match])
  );
}

// The relationship's own come first, then those of the start.
function columnsOf(rows: Value[][]): Map<Term, Value[]> {
  return new Map((["own", "start", "end"] as const).flatMap((of, place) => {
    const columns = new Map<string, Value[]>();
    rows.forEach((row, at) => {
      const [keys, values] = row[1 + place] as [string[], Value[]];
      keys.forEach((key, index) => {
        columns.getOrInsertComputed(key, () => rows.map(() => null))[at] = values[index];
      });
    });
    return [...columns].map(([property, values]): [Term, Value[]] => [{ of, property }, values]);
  }));
}

function linkingOf(type: PopulationProfile, { patterns, degrees }: Profile): Linking {
  const own = patterns.filter((it) => it.type === type.name);
  const degree = degrees.find((it) => it.label === null && it.type === type.name);
  const isSingle = (way: "out" | "in"): boolean => !!degree && quantilesOf(degree[way]).max === 1;
  return {
    type,
    labels: {
      start: own.flatMap(({ from }) => from ?? []),
      end: own.flatMap(({ to }) => to ?? []),
    },
    single: { start: isSingle("out"), end: isSingle("in") },
  };
}

// If a goal's `team_id` always is its team's, then `player_team_id` means something else.
async function judgeAll(
  graph: Graph,
  linking: Linking,
  matches: Match<Term>[],
): Promise<Comparison> {
  const all = await Promise.all(matches.map((match) => judge(graph, linking, match)));
  const exact = matches.filter((_, index) => all[index].copies.length > 0);
  const isOutdone = ({ first, second }: Match<Term>): boolean =>
    exact.some((it) =>
      (it.second === second && it.first !== first && it.first.of === first.of) ||
      (it.first === first && it.second !== second && it.second.of === second.of)
    );
  return joinComparisons(
    all.filter(({ copies }, index) => copies.length > 0 || !isOutdone(matches[index])),
  );
}

async function judge(graph: Graph, linking: Linking, match: Match<Term>): Promise<Comparison> {
  const { type, labels, single } = linking;
  const { first, second } = match;
  const claim = whereKnown(`${textOf(first)} = ${textOf(second)}`);
  const { offenders, assertion } = await breachesOf(
    graph,
    type,
    claim,
    displayOf(linking, [first, second]),
  );
  if (offenders.count === 0) {
    const [copy, source] = first.of === "own" || single.start ? [first, second] : [second, first];
    const isCopy = copy.of === "own" || single[copy.of];
    const copies = isCopy
      ? [{ copy: placeOf(linking, copy), source: placeOf(linking, source) }]
      : [];
    return { observations: [], copies };
  }
  const share = offenders.count / type.count;
  if (share > MAX_DIFFERING.doubtful) return joinComparisons([]);
  // Most friends live in one country, and some rightly do not.
  const arePeers = first.of === "start" && first.property === second.property &&
    labels.start.some((label) => labels.end.includes(label));
  const areIds = namesId(first.property) || namesId(second.property) ||
    (first.of === "own" && match.isText && match.chance <= CHANCE_OF_ID);
  const isSure = !arePeers &&
    (areIds ? share <= MAX_DIFFERING.ofIds : match.isText && share <= MAX_DIFFERING.ofText);
  const other = `the ${quote(second.property)} of their ${second.of}`;
  const complaint = first.of === "own"
    ? `differ from ${other}, which nearly all others match`
    : `start at a node whose ${
      quote(first.property)
    } is not ${other}, as it is for nearly all others`;
  const observation: Observation = {
    population: type,
    property: first.of === "own" ? first.property : undefined,
    topic: `${first.property}-matches-${second.of}`,
    assertion,
    basis: {
      kind: "disagreement",
      offenders,
      population: type.count,
      complaint,
      doubtful: !isSure,
    },
  };
  return { observations: [observation], copies: [] };
}

function textOf({ of, property }: Term): string {
  return `${ELEMENTS[of]}.${nameText(property)}`;
}

function placeOf({ type, labels }: Linking, { of, property }: Term): Place {
  if (of === "own") return { kind: "rel", names: [type.name], property };
  return { kind: "node", names: labels[of], property };
}

// Values are masked by the keys of the map, which do not tell that a node's label makes one secret.
function displayOf(linking: Linking, terms: Term[]): Displayed | undefined {
  const isPlain = (term: Term): boolean =>
    showsOnAnyMember("", term.property, placeOf(linking, term).names);
  if (!terms.every(isPlain)) return undefined;
  const texts = new Map(
    terms.map((it) => [it.of === "own" ? it.property : `${it.of}.${it.property}`, textOf(it)]),
  );
  return {
    kind: "raw",
    reads: [],
    write: () => mapOf([...texts.keys()], (key) => raw(texts.get(key)!)),
  };
}
