// One defect is one finding. This drops the findings that only repeat another.

import { cypher } from "../graph/cypher.ts";
import type { Graph } from "../graph/graph.ts";
import { member } from "../graph/population.ts";
import { quote } from "../values/text.ts";
import { CLONES } from "./clones.ts";
import { FINDING_KINDS, type FindingKind } from "./kinds.ts";
import type { LabelTree } from "./labels.ts";
import type { Defect, Observation } from "./observation.ts";
import type { Copy, Place } from "./pairs/copies.ts";
import { slippedWordOf } from "./values/slips.ts";
import { SLIPS, WORDINGS } from "./values/variants.ts";

type Found = Omit<Observation, "basis"> & { basis: Defect };

/** Kinds that one cause brings together, with the least count at which the same members show that. */
const CAUSES: { kinds: FindingKind[]; from: number }[] = [
  // A stub, left by a MERGE that found nothing.
  { kinds: ["missing", "orphans"], from: 1 },
  // A row that was loaded twice.
  { kinds: ["duplicates", "same_thing", "extra_rels"], from: 2 },
  // A shifted column, or a link to the wrong node.
  { kinds: ["odd_shape", "impossible_value", "default_value", "far_out", "whitespace"], from: 5 },
  { kinds: ["disagreement"], from: 5 },
  // One wrong time is out of order with each of the others.
  { kinds: ["end_before_start"], from: 1 },
  // A name, and the link that was made of it.
  { kinds: ["garbled_text"], from: 3 },
  { kinds: ["stray_property"], from: 1 },
];

/** Kinds that a bad value brings about in whatever its property is compared with. */
const OF_PAIRS: FindingKind[] = ["end_before_start", "disagreement"];
/** Kinds that are about a property's values, and so are repeated by its copy. */
const COPIED: FindingKind[] = [
  "impossible_value",
  "default_value",
  "garbled_text",
  "odd_shape",
  "placeholder",
  "list_items",
  "quoted_text",
  "far_out",
  "case_variants",
  "spelling_variants",
  "odd_form",
  "whitespace",
];
/** How many other properties a complaint names. */
const NAMED = 4;

/** The observations, less the findings that repeat another. */
export async function foldRepeats(
  graph: Graph,
  observations: Observation[],
  labels: LabelTree,
  copies: Copy[],
): Promise<Observation[]> {
  const all = observations.filter((it): it is Found => typeof it.basis !== "string");
  const repeats = new Set([
    ...underWiderLabels(all, labels),
    ...inCopies(all, copies),
    ...besideDuplicates(all),
    ...clonesOfTwins(all),
    ...reorderedLists(all),
    ...ofSameWords(all),
  ]);
  const rest = all.filter((it) => !repeats.has(it)).sort(clearestFirst);
  const echoes = await onSameMembers(graph, rest, labels);
  for (const echo of echoes.values().flatMap((it) => it)) repeats.add(echo);
  return observations.filter((it) => !repeats.has(it as Found))
    .map((it) => naming(it as Found, echoes.get(it as Found) ?? []));
}

function clearestFirst({ basis: a, ...first }: Found, { basis: b, ...second }: Found): number {
  return Number(a.doubtful ?? false) - Number(b.doubtful ?? false) ||
    Number(OF_PAIRS.includes(a.kind)) - Number(OF_PAIRS.includes(b.kind)) ||
    Number(b.kind === "list_as_text") - Number(a.kind === "list_as_text") ||
    FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind) ||
    (first.property ?? "").localeCompare(second.property ?? "");
}

// What is found in `Tool` is part of what is found in `Item`, if every tool is an item.
function underWiderLabels(all: Found[], labels: LabelTree): Found[] {
  const keyOf = ({ basis, property, topic }: Found, name?: string): string =>
    JSON.stringify([basis.kind, property, topic, name]);
  const byKey = new Map(all.map((it) => [keyOf(it, it.population.name), it]));
  return all.filter((it) =>
    labels.around(it.population).some(({ name }) => {
      const wider = byKey.get(keyOf(it, name));
      return wider && (it.basis.doubtful || !wider.basis.doubtful);
    })
  );
}

function inCopies(all: Found[], copies: Copy[]): Found[] {
  const byProperty = Map.groupBy(
    all.filter((it) => COPIED.includes(it.basis.kind)),
    (it) => it.property,
  );
  const foundIn = ({ kind, names, property }: Place): Found[] =>
    (byProperty.get(property) ?? [])
      .filter(({ population }) => population.kind === kind && names.includes(population.name!));
  const repeats = new Set<Found>();
  for (const { copy, source } of copies) {
    for (const original of foundIn(source).filter((it) => !repeats.has(it))) {
      const isRepeat = (it: Found): boolean =>
        it !== original && it.basis.kind === original.basis.kind &&
        (it.basis.doubtful || !original.basis.doubtful);
      for (const repeat of foundIn(copy).filter(isRepeat)) repeats.add(repeat);
    }
  }
  return [...repeats];
}

// A relationship that was loaded twice is also one too many for its nodes.
function besideDuplicates(all: Found[]): Found[] {
  const repeated = new Map(
    all.filter(({ basis }) => basis.kind === "duplicate_rels")
      .map(({ population, basis }) => [population.name, basis.offenders.count]),
  );
  return all.filter(({ basis, assertion }) => {
    if (basis.kind !== "extra_rels" || !assertion || !("with" in assertion)) return false;
    return (repeated.get(assertion.with.rel_type as string) ?? 0) >= 2 * basis.offenders.count;
  });
}

// Nodes that are the same in everything also share their key, and their name.
function clonesOfTwins(all: Found[]): Found[] {
  const twins = all.filter(({ topic, basis }) =>
    topic !== CLONES && !basis.doubtful && ["duplicates", "same_thing"].includes(basis.kind)
  );
  const labels = new Set(twins.map(({ population }) => population.name));
  return all.filter(({ topic, population }) => topic === CLONES && labels.has(population.name));
}

// A list that is stored as text has its items in any order, which is no second wording.
function reorderedLists(all: Found[]): Found[] {
  const lists = all.filter(({ basis }) => basis.kind === "list_as_text");
  return all.filter(({ topic, population, property }) =>
    topic === WORDINGS &&
    lists.some((it) => it.population === population && it.property === property)
  );
}

// A title that is copied into other properties takes its slips along.
function ofSameWords(all: Found[]): Found[] {
  const wordsOf = ({ basis: { offenders, usual } }: Found): string => {
    const examples = usual!.map(({ value }, at) => [
      value,
      slippedWordOf(offenders.found![at].value as string, value as string),
    ]);
    return JSON.stringify([offenders.count, examples.sort()]);
  };
  const slips = all.filter(({ topic }) => topic === SLIPS).sort(clearestFirst);
  return Map.groupBy(slips, wordsOf).values().flatMap(([, ...rest]) => rest).toArray();
}

// Findings with the same count and the same first member are taken to be about the same members.
async function onSameMembers(
  graph: Graph,
  all: Found[],
  labels: LabelTree,
): Promise<Map<Found, Found[]>> {
  const firsts = new Map<Found, Promise<bigint | undefined>>();
  const firstOf = (found: Found): Promise<bigint | undefined> =>
    firsts.getOrInsertComputed(found, () => firstOffender(graph, found.basis));
  const groups = Map.groupBy(
    all,
    ({ population, basis }) =>
      JSON.stringify([
        population.kind,
        labels.sharesNodes(population) || population.name,
        basis.offenders.count,
      ]),
  );
  const echoes = new Map<Found, Found[]>();
  await Promise.all(
    groups.values().map(async (group) => {
      const kept: Found[] = [];
      for (const found of group) {
        const rivals = kept.filter((it) => mayHaveOneCause(it, found));
        const ids = rivals.length > 0 ? await Promise.all([found, ...rivals].map(firstOf)) : [];
        const original = rivals.find((_, index) =>
          ids[0] !== undefined && ids[index + 1] === ids[0]
        );
        if (original) echoes.getOrInsert(original, []).push(found);
        else kept.push(found);
      }
    }),
  );
  return echoes;
}

function mayHaveOneCause(first: Found, second: Found): boolean {
  const [a, b] = [first.basis, second.basis];
  if (a.kind === b.kind && first.property === second.property && first.topic === second.topic) {
    return true;
  }
  if (a.offenders.count === a.population && !["duplicates", "stray_property"].includes(a.kind)) {
    return false;
  }
  if (a.kind === "list_as_text" && b.kind === "odd_shape") {
    return first.property === second.property;
  }
  if (first.property !== undefined && COPIED.includes(a.kind)) {
    // "Call desk 12" among phone numbers has words, lacks the "+", and is too short.
    if (a.kind === "odd_form" && b.kind === "odd_form" && first.property === second.property) {
      return true;
    }
    if (b.kind === "odd_shape" && first.property === second.property) return true;
    if (OF_PAIRS.includes(b.kind) && second.topic.includes(first.property)) return true;
  }
  // Two measures of one thing, such as its length and its size, or a picture and its thumbnail.
  if (a.kind === b.kind && ["far_out", "default_value"].includes(a.kind)) return true;
  // Two columns that are padded alike each need their own trim().
  if (a.kind === "whitespace") return false;
  return CAUSES.some(({ kinds, from }) =>
    kinds.includes(a.kind) && kinds.includes(b.kind) && a.offenders.count >= from
  );
}

// Where there is no query, the examples include the first.
async function firstOffender(graph: Graph, { offenders }: Defect): Promise<bigint | undefined> {
  const { population, query, count, found = [] } = offenders;
  if (!query || found.length === count) {
    return found.map(({ id }) => id).sort((a, b) => Number(a - b))[0];
  }
  const [[first]] = await graph.query(cypher`${query}\nRETURN min(id(${member(population)}))`);
  return first as bigint | null ?? undefined;
}

function naming(found: Found, echoes: Found[]): Observation {
  const others = [...new Set(echoes.flatMap(({ property }) => property ?? []))]
    .filter((property) => property !== found.property);
  if (others.length === 0) return found;
  const listed = others.slice(0, NAMED).map(quote).join(", ") +
    (others.length > NAMED ? ", …" : "");
  const areMissing = echoes.every(({ basis }) => basis.kind === "missing");
  const verb = areMissing ? "also lack" : "are also at fault in";
  const complaint = `${found.basis.complaint}; the same ones ${verb} ${listed}`;
  return { ...found, basis: { ...found.basis, complaint } };
}
