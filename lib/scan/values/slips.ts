// A slip of the hand is a rare word that is one keystroke from a common one, as "Eartth" is. With no
// dictionary, the other values of the property say which words are common, and in what company.

import { addTo } from "../../graph/measure/totals.ts";
import { slipBetween } from "../../values/slip.ts";
import { wordsOf } from "./plain_form.ts";
import type { Spelling } from "./tally.ts";

/** A value that seems to be another spelling, and the text that it should have. */
export type Variant = Spelling & { usual: string };

/** A slip is made at most this often. */
const MAX_USES = 3;
/** Among more values than this, some are a keystroke apart by chance. */
const MAX_WHOLE_VALUES = 1000;
/** Words that differ this near their end are a plural, a gender, or "centre" and "center". */
const ENDING = 2;

/**
 * What the word that was meant must have, by how much else speaks for a slip: its least length, that
 * if a letter was changed, and how many times as common as the slip it is. Short words, such as
 * "Iran" and "Iraq", are often a keystroke apart, and one letter for another makes a second name.
 */
const EVIDENCE = {
  /** The whole text is another value but for that word. Here the lengths are those of the text. */
  sameText: { letters: 5, changed: 10, ratio: 4 },
  /** The same among keys, of which each is used once. Here the lengths are those of the word. */
  sameKey: { letters: 9, changed: Infinity, ratio: 1 },
  /** Both words occur next to the same word. */
  sameNeighbour: { letters: 6, changed: 9, ratio: 3 },
  none: { letters: 7, changed: Infinity, ratio: 12 },
};

/** How many members use each word, which words stand side by side, and each value's words. */
interface Usage {
  uses: Map<string, number>;
  pairs: Set<string>;
  texts: Map<string, Spelling>;
}

/** What some values are. */
export interface Sort {
  /** Names of people or places, where "Michel" is no slip for "Michael" unless all else is the same. */
  areNames: boolean;
  /** All that tells nodes apart, so that a slip makes a second node. */
  areKeys: boolean;
}

/** The values with a slip, the surest first. */
export function slipsAmong(values: Spelling[], sort: Sort): Variant[] {
  const usage = usageOf(values);
  const { uses } = usage;
  const areFewKeys = sort.areKeys && values.length <= MAX_WHOLE_VALUES;
  const common = [...uses.keys()]
    .filter((word) => uses.get(word)! >= EVIDENCE.sameNeighbour.ratio && isWord(word));
  const byStart = Map.groupBy(common, startOf);
  const byEnds = Map.groupBy(common, endsOf);
  const found = values.filter(({ count }) => count <= MAX_USES).flatMap((value) => {
    const words = wordsOf(value.text);
    return words.flatMap((word, at) => {
      if (!isWord(word) || (uses.get(word)! > MAX_USES && values.length > MAX_WHOLE_VALUES)) {
        return [];
      }
      // Among keys the word that was meant is rare too, so it is looked up.
      const swaps = areFewKeys ? swapsOf(word).filter((it) => uses.has(it)) : [];
      // A first letter is seldom mistyped. Any other keystroke spares the second, or the last two.
      return [...byStart.get(startOf(word)) ?? [], ...byEnds.get(endsOf(word)) ?? [], ...swaps]
        .filter((meant) => isSlipFor({ words, at, value }, meant, usage, sort))
        .map((meant) => ({ value, usual: corrected(words, at, meant, usage), meant }));
    }).slice(0, 1);
  });
  return found.sort((a, b) => uses.get(b.meant)! - uses.get(a.meant)!)
    .map(({ value, usual }) => ({ ...value, usual }));
}

/** The word of a variant's text that has the slip. */
export function slippedWordOf(text: string, usual: string): string | undefined {
  const meant = wordsOf(usual);
  return wordsOf(text).find((word) =>
    !meant.includes(word) && meant.some((it) => slipBetween(word, it))
  );
}

/** The word with each two neighbouring letters swapped, but for its first. */
function swapsOf(word: string): string[] {
  const swaps: string[] = [];
  for (let at = 1; at < word.length - 1; at++) {
    swaps.push(word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2));
  }
  return swaps;
}

function startOf(word: string): string {
  return word.slice(0, 2);
}

function endsOf(word: string): string {
  return word[0] + word.slice(-2);
}

function isWord(word: string): boolean {
  return word.length >= EVIDENCE.sameText.letters && /^\p{Ll}+$/u.test(word);
}

function usageOf(values: Spelling[]): Usage {
  const usage: Usage = { uses: new Map(), pairs: new Set(), texts: new Map() };
  for (const value of values) {
    const words = wordsOf(value.text);
    for (const word of new Set(words)) addTo(usage.uses, word, value.count);
    for (const [at, word] of words.slice(1).entries()) usage.pairs.add(`${words[at]} ${word}`);
    usage.texts.getOrInsert(words.join(" "), value);
  }
  return usage;
}

function isSlipFor(
  { words, at, value }: { words: string[]; at: number; value: Spelling },
  meant: string,
  { uses, pairs, texts }: Usage,
  { areNames, areKeys }: Sort,
): boolean {
  const word = words[at];
  if (Math.abs(word.length - meant.length) > 1) return false;
  const slip = slipBetween(word, meant);
  if (!slip || slip.at >= Math.max(word.length, meant.length) - 1) return false;
  const suffices = (least: typeof EVIDENCE.none, { length }: string, ratio: number): boolean =>
    length >= (slip.kind === "changed" ? least.changed : least.letters) && ratio >= least.ratio;
  const twin = texts.size <= MAX_WHOLE_VALUES && texts.get(words.with(at, meant).join(" "));
  if (twin && suffices(EVIDENCE.sameText, twin.text, twin.count / value.count)) return true;
  // Of two keys, the later is taken for the slip. A letter more may be meant, as in "Dimethyl".
  const mayBeSecondKey = areKeys && slip.kind === "swapped";
  if (twin && mayBeSecondKey && twin.id < value.id && suffices(EVIDENCE.sameKey, meant, 1)) {
    return true;
  }
  if (areNames || uses.get(word)! > MAX_USES || words.includes(meant)) return false;
  if (slip.kind !== "added" && slip.at >= meant.length - ENDING) return false;
  const hasNeighbour = pairs.has(`${words[at - 1]} ${meant}`) ||
    pairs.has(`${meant} ${words[at + 1]}`);
  const least = hasNeighbour ? EVIDENCE.sameNeighbour : EVIDENCE.none;
  return suffices(least, meant, uses.get(meant)! / uses.get(word)!);
}

// The value that has the word that was meant in its place, or else that word alone.
function corrected(words: string[], at: number, meant: string, { texts }: Usage): string {
  return texts.get(words.with(at, meant).join(" "))?.text ?? meant;
}
