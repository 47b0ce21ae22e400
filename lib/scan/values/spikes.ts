// A default that lies among the real values shows only by how many members have it.

import { nameWords } from "../../evidence/personal.ts";
import { eachItem, isIn, not } from "../../graph/conditions/condition.ts";
import type { Graph } from "../../graph/graph.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";
import type { Value } from "../../values/value.ts";
import { mentions, namesCode, namesId, words } from "../names.ts";
import { type Observation, ruleOn } from "../observation.ts";
import { countsOf, type Sample } from "../sample.ts";
import type { Subject } from "../subject.ts";
import { mayBeAbridged } from "./formats.ts";
import { ValueTally } from "./tally.ts";

/** How often a sample has a spike at least, and how many times as often as any other value. */
const OF_NINES = { count: 5, ratio: 3 };
/** Text is a default only if this share of the other values is distinct. */
const OF_TEXT = { count: 10, ratio: 5, distinct: 0.9 };
const OF_STAND_IN = { count: 5, ratio: 3, distinct: 0.7 };
/** A spike stands out among more other values than this. */
const MIN_OTHERS = 50;
const NINES = /^-?9{3,}$/;
/** One digit throughout, as in the phone number 000-000-0000. */
const ONE_DIGIT = /^\W*(\d)(?:\1|\W)*$/;
/** As `POINT (0 0)` and `NOSCHOLARPAGE` are. */
const STAND_IN_FORM = /^[^\d]*0[^\d]+0[^\d]*$|^NO[A-Z_]{4,}$/;
/** Words by which text says that it stands in for a value, as in `no_image.png`. */
const STAND_INS = words(`default placeholder dummy blank empty missing unknown untitled unnamed
  no not none null nophoto noimage nopicture noname test todo tbd xxx lorem`);
/** What is never 0, and the units that may follow it in a name. */
const SIZES = words("width height length weight mass diameter capacity");
const UNITS = words("mm cm m km in ft g kg lb lbs");
/** A size of 0 stands for "unknown" if at most this share has it, among this many different sizes. */
const MAX_ZEROS = 0.12;
const MIN_SIZES = 20;

/** The members with a size of 0, with a 9999 among ordinary numbers, or with one text where all others have their own. */
export async function observeSpike(
  graph: Graph,
  subject: Subject,
  sample: Sample,
): Promise<Observation[]> {
  const { population, property: { name: property, count } } = subject;
  const sampled = sample.columns.get(subject.property) ?? [];
  const value = spikeIn(subject, sampled) ?? zeroIn(subject, sampled);
  if (value === undefined) return [];
  const values = [value];
  const { offenders } = await graph.scan({
    population,
    needs: [property],
    ok: eachItem(property, not(isIn(property, values))),
    shows: { kind: "value", property },
  });
  if (offenders.count === 0 || isPartOfOther(subject, value, offenders.count)) return [];
  const complaint = complaintAbout(value);
  const doubtful = typeof value === "string" && !readsAsDefault(value, property);
  return [{
    population,
    property,
    topic: "no-default",
    assertion: ruleOn(population, "value_not_in_set", { property, values }),
    basis: { kind: "default_value", offenders, population: count, complaint, doubtful },
  }];
}

function complaintAbout(value: Value): string {
  if (value === 0n) return "hold 0, a size that nothing has";
  return typeof value === "string"
    ? "hold one and the same text, where nearly all others have their own"
    : `hold ${value}, a common default, far more often than any other number`;
}

function zeroIn({ property }: Subject, sampled: Value[]): Value | undefined {
  if (!SIZES.has(nameWords(property.name).findLast((word) => !UNITS.has(word)) ?? "")) return;
  const counts = countsOf(sampled);
  const zeros = counts.get(0n) ?? 0;
  const numbers = sampled.filter((it) => typeof it === "bigint" || typeof it === "number");
  const areRare = zeros > 0 && zeros <= MAX_ZEROS * numbers.length;
  return areRare && counts.size >= MIN_SIZES ? 0n : undefined;
}

// Real values may be as common: black is among colours, and "Town Hall" among buildings.
function readsAsDefault(text: string, property: string): boolean {
  return NINES.test(text) || STAND_IN_FORM.test(text) || mentions(text, STAND_INS) ||
    (namesCode(property) && ONE_DIGIT.test(text));
}

function spikeIn({ property, tally }: Subject, sampled: Value[]): Value | undefined {
  // A 0 is common among any numbers, and a placeholder is reported as one.
  const ranked = [...countsOf(sampled)]
    .filter(([value]) => value !== 0n && !(typeof value === "string" && mayBePlaceholder(value)))
    .sort((a, b) => b[1] - a[1]);
  if (ranked.length <= MIN_OTHERS) return undefined;
  const [[value, count], ...others] = ranked;
  const standsOut = (least: typeof OF_NINES): boolean =>
    count >= Math.max(least.count, least.ratio * others[0][1]);
  if (typeof value === "bigint") {
    return NINES.test(String(value)) && standsOut(OF_NINES) ? value : undefined;
  }
  if (typeof value !== "string" || !tally) return undefined;
  const least = readsAsDefault(value, property.name) ? OF_STAND_IN : OF_TEXT;
  if (!standsOut(least)) return undefined;
  // An identifier that repeats is a duplicate, and a day that does is the day of a load.
  if (namesId(property.name) || ["date", "datetime", "other"].includes(tally.look.kind)) return;
  // Text among values of another type is reported as a mix of types.
  if (Object.keys(property.types).length > 1) return undefined;
  if (tally.look.kind === "number" && !NINES.test(value)) return undefined;
  const rest = others.reduce((sum, [, count]) => sum + count, 0);
  const isWhole = !mayBeAbridged(value) && !value.startsWith("\0");
  return others.length >= least.distinct * rest && isWhole ? value : undefined;
}

// Text that is a stand-in, padded or flawed is reported as such, and so is text that is one of several odd ones.
function isPartOfOther({ tally }: Subject, value: Value, count: number): boolean {
  if (!tally || typeof value !== "string") return false;
  const own = new ValueTally(tally.look);
  own.add(value, count, 0n);
  if (own.placeholders.count > 0) return true;
  return own.odd.count > 0 ? tally.odd.count > count : own.hasUnsound;
}
