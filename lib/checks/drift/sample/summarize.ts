// From the values of a sample to what a baseline keeps of them.
import { isSecretSetting, namesSettingValue } from "../../../evidence/holders.ts";
import { keptCategory, type Precision, precisionOf } from "../../../evidence/keepable.ts";
import { nameWords } from "../../../evidence/personal.ts";
import { addTo } from "../../../graph/measure/totals.ts";
import type { Sample, SampledMember, SampledValue } from "../../../graph/profile/samples.ts";
import {
  COMMON_VALUES,
  type SampleSummary,
  type StoredSample,
  type Trait,
  TRAITS,
  type ValueSummary,
} from "../../../results/baseline/baseline.ts";
import { byCodePoint } from "../../../values/compare.ts";
import { categoryOf, numberIn, timeIn, traitsOf } from "./cell.ts";
import { sketchOf } from "./sketch.ts";
import { spreadOf } from "./spread.ts";

/** Fewer values than this have no distribution. */
const MIN_SPREAD = 5;
const MAX_OVERLAPS = 20;
/** A property tells members apart if this share of them have a value of their own. */
const IDENTIFYING_SHARE = 0.8;
/** The sketch of fewer different values than this would tell little, and could be guessed at. */
const MANY_VALUES = 20;

const SIGNIFICANT_DIGITS = { fine: 4, coarse: 2 };
/** An hour, and a year. */
const TIME_STEP_SECONDS = { fine: 3600, coarse: 31_556_952 };

/** Values are serial if they fall at most this often for each time that they rise. */
const MAX_FALLS_PER_RISE = 0.1;
const ID_NAME = /\b(?:(?:object|row|record|[fogu])?id|key|number|no|nr)$/;
const STAMP_NAME =
  /\b(?:batch|load|run|job|import|etl|sync|snapshot|versions?|revision|release|branch|file)\b/;
const EDIT_TIME_NAME =
  /\b(?:modif|updat|chang|edit|load|import|ingest|sync|fetch|refresh|scrap|crawl|extract|retriev)|\bseen\b/;

/** What a baseline keeps of the sample of a label or type. */
export function summarizeSample(
  kind: StoredSample["kind"],
  { name, whole, newest }: Sample,
): StoredSample {
  const labels = new Map<string, number>();
  for (const { names } of [...whole, ...newest ?? []]) {
    for (const label of names) addTo(labels, label, 1);
  }
  const owners = commonestFirst(labels).map(([label]) => label);
  return {
    kind,
    name,
    overlaps: owners.filter((label) => label !== name).slice(0, MAX_OVERLAPS).sort(byCodePoint),
    whole: summarizeMembers(whole, owners, { isWhole: true }),
    ...newest && { newest: summarizeMembers(newest, owners, { isWhole: false }) },
  };
}

function summarizeMembers(
  members: SampledMember[],
  owners: string[],
  { isWhole }: { isWhole: boolean },
): SampleSummary {
  const columns = new Map<string, SampledValue[]>();
  for (const member of members) {
    member.keys.forEach((key, at) => {
      const value: SampledValue = holdsSecretSetting(member, key)
        ? { kind: "other" }
        : member.values[at];
      columns.getOrInsertComputed(key, () => []).push(value);
    });
  }
  const properties = [...columns].sort(([a], [b]) => byCodePoint(a, b))
    .map(([name, values]) => summarizeValues(name, values, owners));
  if (!isWhole) return { size: members.length, properties };
  const open = properties.filter(({ name }) => precisionOf(name, owners) !== "none");
  addSketches(open, columns, members.length);
  return { size: members.length, properties, copies: countCopies(members, properties) };
}

function countCopies(members: SampledMember[], properties: ValueSummary[]): number {
  const serials = new Set(properties.filter(({ serial }) => serial).map(({ name }) => name));
  const records = members.map(({ keys, values }) => {
    const own = keys.map((key, at) => [key, categoryOf(values[at])] as const)
      .filter(([key, category]) => category !== undefined && !serials.has(key))
      .sort(([a], [b]) => byCodePoint(a, b));
    return JSON.stringify(own);
  });
  return members.length - new Set(records).size;
}

function addSketches(
  properties: ValueSummary[],
  columns: Map<string, SampledValue[]>,
  size: number,
): void {
  for (const summary of properties) {
    const values = columns.get(summary.name)!.map(categoryOf).filter((it) => it !== undefined);
    const different = new Set(values).size;
    if (different >= Math.max(MIN_SPREAD, IDENTIFYING_SHARE * size)) summary.identifying = true;
    if (!summary.identifying && different < MANY_VALUES) continue;
    summary.sketch = sketchOf(values);
    summary.different = different;
  }
}

function holdsSecretSetting({ keys, values }: SampledMember, key: string): boolean {
  if (!namesSettingValue(key)) return false;
  const texts = values.map((value, at) => [keys[at], value.kind === "text" ? value.excerpt : null]);
  return isSecretSetting(Object.fromEntries(texts), key);
}

function summarizeValues(name: string, values: SampledValue[], owners: string[]): ValueSummary {
  const summary: ValueSummary = {
    name,
    count: values.length,
    common: commonValues(name, values, owners),
    traits: countTraits(values),
    ...lengthsOf(values),
  };
  // A point is a place, whatever its property is called.
  const own = precisionOf(name, owners);
  const precision = own === "fine" && values.some(({ kind }) => kind === "point") ? "coarse" : own;
  const numbers = ofMost(values, numberIn);
  const words = nameWords(name).join(" ");
  const hasDigits = numbers !== undefined || summary.traits.digit === values.length;
  const times = ofMost(values, timeIn);
  const isStamp = (hasDigits && STAMP_NAME.test(words)) || (times && EDIT_TIME_NAME.test(words));
  const isId = ID_NAME.test(words) && summary.common.length === 0 && numbers !== undefined;
  if (isStamp || isId || (numbers && isRunning(numbers))) summary.serial = true;
  return { ...summary, ...roundedSpreads(numbers, times, precision) };
}

/** What `read` gives of the values, if it applies to most of them. */
function ofMost(
  values: SampledValue[],
  read: (value: SampledValue) => number | undefined,
): number[] | undefined {
  const found = values.map(read).filter((it) => it !== undefined);
  return found.length >= MIN_SPREAD && 2 * found.length > values.length ? found : undefined;
}

function lengthsOf(values: SampledValue[]): Partial<ValueSummary> {
  const lists = ofMost(values, (it) => it.kind === "list" ? it.length : undefined);
  const lengths = lists ?? ofMost(values, (it) => it.kind === "text" ? it.length : undefined);
  if (!lengths) return {};
  return { lengths: spreadOf(lengths), longest: Math.max(...lengths), ...lists && { lists: true } };
}

function roundedSpreads(
  numbers: number[] | undefined,
  times: number[] | undefined,
  precision: Precision,
): Partial<ValueSummary> {
  if (precision === "none") return {};
  const step = TIME_STEP_SECONDS[precision];
  if (times) return { times: spreadOf(times).map((time) => Math.round(time / step) * step) };
  if (!numbers) return {};
  const rounded = (number: number): number => {
    const short = Number(number.toPrecision(SIGNIFICANT_DIGITS[precision]));
    // The largest float rounds up to infinity, which JSON cannot hold.
    return Number.isFinite(short) ? short : number;
  };
  return { numbers: spreadOf(numbers).map(rounded) };
}

/** Whether numbers, in the order in which they were written, are a counter's. */
function isRunning(numbers: number[]): boolean {
  if (!numbers.every(Number.isInteger)) return false;
  const rises = numbers.filter((number, at) => number > numbers[at - 1]).length;
  const falls = numbers.filter((number, at) => number < numbers[at - 1]).length;
  return rises >= MIN_SPREAD - 1 && falls <= MAX_FALLS_PER_RISE * rises;
}

function countTraits(values: SampledValue[]): ValueSummary["traits"] {
  const counts = new Map<Trait, number>();
  for (const value of values) {
    for (const trait of traitsOf(value)) addTo(counts, trait, 1);
  }
  return Object.fromEntries(
    TRAITS.filter((trait) => counts.has(trait)).map((trait) => [trait, counts.get(trait)]),
  );
}

function commonValues(
  name: string,
  values: SampledValue[],
  owners: string[],
): ValueSummary["common"] {
  const least = Math.max(COMMON_VALUES.count, COMMON_VALUES.share * values.length);
  return [...Map.groupBy(values, categoryOf)]
    .filter(([category, same]) => category !== undefined && same.length >= least)
    .map(([, same]): [string | null, number] => [shownCategory(same[0], name, owners), same.length])
    .sort(([a, first], [b, second]) => second - first || byCodePoint(a ?? "", b ?? ""))
    .slice(0, COMMON_VALUES.kept);
}

function shownCategory(value: SampledValue, name: string, owners: string[]): string | null {
  if (value.kind === "text") return keptCategory(value.excerpt, name, owners);
  const isPlain = value.kind === "number" || value.kind === "boolean";
  return isPlain ? keptCategory(value.value, name, owners) : null;
}

function commonestFirst(counts: Map<string, number>): [string, number][] {
  return [...counts].sort(([a, first], [b, second]) => second - first || byCodePoint(a, b));
}
