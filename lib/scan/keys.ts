import type { PopulationProfile } from "../graph/profile/profile.ts";
import { keysOf } from "../graph/catalog.ts";
import type { Graph } from "../graph/graph.ts";
import { nameWords } from "../evidence/personal.ts";
import { formatCount, plural } from "../values/text.ts";
import { namesId, namesUniqueId, squeezed } from "./names.ts";
import { type Observation, ruleOn } from "./observation.ts";
import { ALMOST_ALWAYS, MIN_FOR_HABIT } from "./presence.ts";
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

/** With fewer values than this, an unclear identifier may be unique by chance. */
const MIN_FOR_UNCLEAR_KEY = 10 * MIN_FOR_HABIT;
/** A shorter prefix says too little of whose identifier it is. */
const MIN_ABBREVIATION = 3;

/** Whether an identifier is unique, or almost. `labels` are the graph's, after `squeezed`. */
export async function observeKey(
  graph: Graph,
  subject: Subject,
  labels: Set<string>,
): Promise<Observation[]> {
  const { population, property: { name: property, count, types }, tally } = subject;
  const whose = whoseId(property, population, labels);
  const looksLikeId = namesId(property) || tally?.look.kind === "uuid";
  const isConstrained = keysOf(graph.catalog, population).flat().includes(property);
  if (!looksLikeId || whose === "foreign" || isConstrained) return [];
  if (!types.STRING && !types.INTEGER) return [];
  const size = count - (tally?.placeholders.count ?? 0);
  const certain = whose === "own" && namesUniqueId(property);
  if (size < (certain ? 1 : MIN_FOR_HABIT)) return [];
  const value = valueOf(subject);
  const grouping = {
    population,
    needs: [],
    conditions: hasValue(subject),
    keys: [value],
    value,
  };
  const assertion = ruleOn(population, "uniqueness", { property });
  const part = { population, property, topic: "unique", assertion };
  const repeats = await mayHaveDuplicates(graph, grouping)
    ? await duplicateGroups(graph, grouping)
    : undefined;
  if (!repeats || repeats.members === 0) {
    const lasts = whose === "own" || size >= MIN_FOR_UNCLEAR_KEY;
    return lasts ? [{ ...part, basis: `All ${formatCount(size)} values differ.` }] : [];
  }
  if (!breaksHabit(repeats, size, whose, certain)) return [];
  return [{
    ...part,
    basis: {
      kind: "duplicates",
      offenders: offendersAmong(subject, repeats.members, repeats.ids),
      population: count,
      complaint: `share their value with another (${plural(repeats.groups, "value")} repeated)`,
    },
  }];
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
