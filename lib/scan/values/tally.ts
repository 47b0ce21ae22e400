import { type Flaw, FLAWS } from "../../rules/shared/text_forms.ts";
import { mayBePlaceholder } from "../../values/placeholder.ts";
import { mapValues } from "../../values/value.ts";
import { isPlaceholderItem } from "./placeholders.ts";
import { plainFormOf } from "./plain_form.ts";
import { EXAMPLES } from "../observation.ts";
import { matcher, mayBeAbridged, trimmed } from "./formats.ts";
import { isPlaceholder, type Look } from "./look.ts";
import { addTo } from "../../graph/measure/totals.ts";

/** Text, or a float that is NaN. */
export type Seen = string | number;

/** Members with one kind of bad value, and the first of them for a few distinct values. */
export class Hits {
  count = 0;
  readonly examples = new Map<Seen, bigint>();

  add(value: Seen, count: number, id: bigint): void {
    this.count += count;
    if (id < (this.examples.get(value) ?? Infinity)) this.examples.set(value, id);
    if (this.examples.size <= EXAMPLES) return;
    // Slices arrive in any order. Keeping the lowest ids shows the same examples on every run.
    const [last] = this.examples.entries().reduce((a, b) => b[1] > a[1] ? b : a);
    this.examples.delete(last);
  }
}

/** One way in which a value is written. */
export interface Spelling {
  text: string;
  count: number;
  id: bigint;
}

const HAS_FLAW = mapValues(FLAWS, matcher);
const ALL_FLAWS = Object.keys(FLAWS) as Flaw[];
/** Most formats leave no room for an odd gap, which is then found as an odd shape. */
const FLAWS_OF_FORMATS = ALL_FLAWS.filter((flaw) => flaw !== "gappy");
/** The flaws that are looked for in other kinds of text. Prose may be markup. */
const FLAWS_OF: Partial<Record<Look["kind"], Flaw[]>> = {
  other: [],
  prose: ["garbled", "listed"],
  markup: ["garbled"],
  words: ALL_FLAWS,
  free: ALL_FLAWS,
  url: ALL_FLAWS,
};

const MAX_SPELLINGS = 50_000;
/** A spelling that is this many times as common as its rival in a sample is taken as the usual one. */
const OFTEN = 10;

/** Sorts a property's values. It must be given every unusual one; if it counts each, all but `presumed`. */
export class ValueTally {
  readonly placeholders = new Hits();
  /** How many there are of each placeholder, as it is stored. */
  readonly placeholderCounts = new Map<Seen, number>();
  readonly padded = new Hits();
  readonly odd = new Hits();
  readonly flawed = mapValues(FLAWS, () => new Hits()) as Record<Flaw, Hits>;
  /** The lists with an item that is a placeholder or padded, and how many have each placeholder. */
  readonly badItems = new Hits();
  readonly badItemCounts = new Map<string, number>();
  paddedItems = false;
  /** Values known to be sound and the commonest of their spellings, which need no count. */
  readonly presumed: string[] = [];
  /** Whether a value may be personal data, if the server has tested all. */
  hasSuspects?: boolean;
  /** The flaws that it looks for. */
  readonly sought: Flaw[];
  #spellings?: Map<string, Spelling>;
  #fits: (text: string) => boolean;

  constructor(readonly look: Look) {
    this.sought = FLAWS_OF[look.kind] ?? FLAWS_OF_FORMATS;
    this.#fits = look.format ? matcher(look.format) : () => true;
    if (look.isCounted) this.#spellings = new Map();
  }

  /** Adds `count` members with a value, one of which has this `id()`. */
  add(value: Seen, count: number, id: bigint): void {
    const text = typeof value === "string" ? trimmed(value) : undefined;
    if (text === undefined || isPlaceholder(text, this.look)) {
      this.placeholders.add(value, count, id);
      addTo(this.placeholderCounts, value, count);
      return;
    }
    // Half of a misread character may look like padding, as the no-break space in "Â " does.
    const flaws = this.sought
      .filter((flaw) => HAS_FLAW[flaw](flaw === "garbled" ? value as string : text));
    for (const flaw of flaws) this.flawed[flaw].add(value, count, id);
    if (["other", "prose", "markup"].includes(this.look.kind)) return;
    if (text !== value) this.padded.add(value, count, id);
    if (!this.#fits(text)) this.odd.add(value, count, id);
    else if (text === value && flaws.length === 0 && this.#spellings) {
      this.#spellings.getOrInsert(text, { text, count: 0, id }).count += count;
      if (this.#spellings.size > MAX_SPELLINGS) this.#spellings = undefined;
    }
  }

  /** Adds `count` members whose list has these items, which are padded or may be placeholders. */
  addItems(items: string[], count: number, id: bigint): void {
    const placeholders = new Set(items.filter((item) => isPlaceholderItem(trimmed(item))));
    const isPadded = items.some((item) => !placeholders.has(item) && !mayBePlaceholder(item));
    if (placeholders.size === 0 && !isPadded) return;
    this.badItems.add(items.join(), count, id);
    for (const item of placeholders) addTo(this.badItemCounts, item, count);
    this.paddedItems ||= isPadded;
  }

  /** An empty tally for all `size` members, which keeps what this one of a sample has settled. */
  forWhole(size: number): ValueTally {
    const whole = new ValueTally(this.look);
    const all = this.vocabulary.flat().sort((a, b) => b.count - a.count);
    const alike = Map.groupBy(all, ({ text }) => plainFormOf(text, true));
    for (const [{ text, count, id }, rival] of alike.values()) {
      if (count < OFTEN * (1 + (rival?.count ?? 0))) continue;
      whole.presumed.push(text);
      // It outranks every value that is counted, and keeps its rank among the presumed ones.
      whole.add(text, size + count, id);
    }
    return whole;
  }

  /** Whether some text is padded, odd or flawed. */
  get hasUnsound(): boolean {
    return [this.padded, this.odd, ...Object.values(this.flawed)].some(({ count }) => count > 0);
  }

  /** Every text but the placeholders, if all were seen and none was too long to be seen whole. */
  get everyText(): string[] | undefined {
    if (!this.#spellings || this.hasUnsound) return undefined;
    const texts = [...this.#spellings.keys()];
    return texts.some(mayBeAbridged) ? undefined : texts;
  }

  /** The spellings of each sound value, commonest first. None unless each value is counted. */
  get vocabulary(): Spelling[][] {
    const all = [...this.#spellings?.values() ?? []]
      .sort((a, b) => b.count - a.count || Number(a.id - b.id));
    return [...Map.groupBy(all, ({ text }) => text.toLowerCase()).values()];
  }
}
