import type { PopulationProfile } from "../graph/profile/profile.ts";
import { keysOf } from "../graph/catalog.ts";
import type { Graph } from "../graph/graph.ts";
import { nameWords } from "../evidence/personal.ts";
import { formatCount, plural } from "../values/text.ts";
import { propertyText } from "./claim.ts";
import { distinctShare, type Sample } from "./sample.ts";
import { lastWord, namesContact, namesId, namesPeople, namesUniqueId, squeezed } from "./names.ts";
import { type Observation, ruleOn } from "./observation.ts";
import { ALMOST_ALWAYS, MIN_FOR_HABIT } from "./habit.ts";
import { hasValue, offendersAmong, type Subject, valueOf } from "./subject.ts";
import {
  type DuplicateGroups,
  duplicateGroups,
  mayHaveDuplicates,
} from "../graph/measure/duplicates.ts";

/** Whose identifier a property is, to judge by its name. */
type Whose = "own" | "foreign" | "unclear";

// The least share of distinct values at which repeats are a defect. Below it, they are taken as meant.
/** Under a name such as `id` or `sku`, which should always be unique. */
const DISTINCT_IF_CERTAIN = 0.3;
/** Under another name for the population's own identifier, such as `order_number`. */
const DISTINCT_IF_OWN = 0.9;
/** The same, if all groups are about as large. A load that ran twice leaves a share of a half. */
const DISTINCT_IF_RELOADED = 0.45;

/** Where more members than this share an unclear identifier, it may not be meant to be unique. */
const MAX_SHARING_UNCLEAR = 0.02;
const ONE_PAIR = 2;
/** With fewer values than this, an unclear identifier may be unique by chance. */
const MIN_FOR_UNCLEAR_KEY = 10 * MIN_FOR_HABIT;
/** A shorter prefix says too little of whose identifier it is. */
const MIN_ABBREVIATION = 3;

/** Several people or offices may rightly share a number like this. */
const PHONE = /^\+?\(?\d+\)?(?:[ .-]\d{2,4}){2,}$/;

/** Whether an identifier is unique, or almost. `labels` are the graph's, after `squeezed`. */
export async function observeKey(
  graph: Graph,
  subject: Subject,
  sample: Sample,
  labels: Set<string>,
): Promise<Observation[]> {
  const { population, property: { name: property, count, types }, tally } = subject;
  // Codes such as an airline's identify it, though their name does not say so.
  const isCode = tally?.look.kind === "code" && !namesId(property) && !namesContact(property) &&
    !tally.look.neighbours.every((it) => PHONE.test(it));
  const whose = isCode ? "unclear" : whoseId(property, population, labels);
  const looksLikeId = namesId(property) || tally?.look.kind === "uuid" || isCode;
  const isConstrained = keysOf(graph.catalog, population).flat().includes(property);
  if (!looksLikeId || whose === "foreign" || isConstrained) return [];
  if (!types.STRING && !types.INTEGER) return [];
  const size = count - (tally?.placeholders.count ?? 0);
  const certain = whose === "own" && namesUniqueId(property);
  if (size < (certain ? 1 : MIN_FOR_HABIT)) return [];
  if (isCode && size < MIN_FOR_UNCLEAR_KEY) return [];
  const placeholders = [...tally?.placeholderCounts.keys() ?? []].filter((it) =>
    typeof it === "string"
  );
  const sampled = sample.columns.get(subject.property)!.filter((it) =>
    !placeholders.includes(it as string)
  );
  // A sample has at least as large a share of distinct values as the whole.
  const distinct = distinctShare(sampled);
  const least = whose === "unclear" ? ALMOST_ALWAYS : DISTINCT_IF_CERTAIN;
  if (distinct < least && sampled.some((it) => it !== null)) return [];
  const value = valueOf(subject);
  const grouping = {
    population,
    needs: [],
    conditions: hasValue(subject),
    keys: [value],
    value,
  };
  const unique = ruleOn(population, "uniqueness", { property });
  const where = `NOT ${propertyText(population, property)} IN ${JSON.stringify(placeholders)}`;
  const assertion = placeholders.length > 0 ? { ...unique, where } : unique;
  const part = { population, property, topic: "unique", assertion };
  const isSettled = sample.whole && distinct === 1;
  const repeats = !isSettled && await mayHaveDuplicates(graph, grouping)
    ? await duplicateGroups(graph, grouping)
    : undefined;
  if (!repeats || repeats.members === 0) {
    const lasts = whose === "own" || size >= MIN_FOR_UNCLEAR_KEY;
    return lasts ? [{ ...part, basis: `All ${formatCount(size)} values differ.` }] : [];
  }
  // Odd values that repeat are already reported as odd.
  if (isCode && repeats.members <= tally.odd.count) return [];
  if (!breaksHabit(repeats, size, whose, certain)) return [];
  // One desk answers for several firms or offices.
  const isDesk = lastWord(property) === "email" && !namesPeople(population.name);
  return [{
    ...part,
    basis: {
      kind: "duplicates",
      offenders: offendersAmong(subject, repeats.members, repeats.ids),
      population: count,
      complaint: `share their value with another (${plural(repeats.groups, "value")} repeated)`,
      byHabit: whose === "unclear" || (!certain && isOftenShared(repeats, size)),
      doubtful: (whose === "unclear" || isDesk) &&
        repeats.members > Math.max(ONE_PAIR, MAX_SHARING_UNCLEAR * size),
    },
  }];
}

// Whether sharing seems meant, as firms of one group share an email address: many do, and in groups
// of several sizes. A load that ran twice makes groups of one size.
function isOftenShared({ members, smallest, largest }: DuplicateGroups, size: number): boolean {
  return members > MAX_SHARING_UNCLEAR * size && members >= MIN_FOR_HABIT && smallest < largest;
}

function whoseId(property: string, population: PopulationProfile, labels: Set<string>): Whose {
  const prefix = nameWords(property).slice(0, -1).join("");
  const name = squeezed(population.name);
  if (prefix === "" || prefix === name) return "own";
  if (labels.has(prefix)) return "foreign";
  const abbreviates = name.startsWith(prefix) || name.endsWith(prefix);
  return abbreviates && prefix.length >= MIN_ABBREVIATION ? "own" : "unclear";
}

function breaksHabit(
  repeats: DuplicateGroups,
  size: number,
  whose: Whose,
  certain: boolean,
): boolean {
  const distinct = (size - repeats.members + repeats.groups) / size;
  if (certain) return distinct >= DISTINCT_IF_CERTAIN;
  if (whose === "unclear") return distinct >= ALMOST_ALWAYS;
  const evenGroups = repeats.largest <= 2 * repeats.smallest;
  return distinct >= (evenGroups ? DISTINCT_IF_RELOADED : DISTINCT_IF_OWN);
}
