import { type Cell, fromCell } from "../../values/cell.ts";
import { plainDigits } from "../../values/plain_text.ts";
import type { Layout } from "./findings.ts";
import { differs, floatOf, numberPairs } from "./gaps.ts";
import type { RowDifference } from "./ledger.ts";

/** How exports write null. No other text is suggested, so the advice shows no stored value. */
const NULL_TEXT = /^(\\N|null|\(null\)|nil|none|nan|na|n\/a|#n\/a|-|)$/i;

/** Float arithmetic can leave a gap of this share of a number, or of this size near zero. */
const NOISE_SHARE = 1e-11;
const NOISE_SIZE = 1e-9;

/** The least tolerance that is suggested, as a power of ten. */
const LEAST_EXPONENT = -6;

/** Rows that no key has paired are tried against each other, up to these numbers. */
const EXTRA_TRIED = 20;
const MISSING_TRIED = 10_000;

/** Finds the `within` and `nulls` that would make rows match which now differ. */
export class Advice {
  #widestGap = 0;
  readonly #nulls = new Set<string>();

  constructor(private readonly layout: Layout, private readonly isFile: boolean) {}

  /** Passes differences on, and learns from them. The extra rows must come before the missing. */
  *watch(differences: Iterable<RowDifference>): Generator<RowDifference> {
    const extra: Cell[][] = [];
    let missing = 0;
    for (const difference of differences) {
      const { kind, row } = difference;
      if (kind === "different") this.#learn(row, difference.expected);
      if (kind === "extra" && extra.length < EXTRA_TRIED) extra.push(row);
      if (kind === "missing" && missing++ < MISSING_TRIED) {
        for (const actual of extra) this.#learn(actual, row);
      }
      yield difference;
    }
  }

  /** What to add to the check, once all differences have passed. */
  sentences(): string[] {
    const sentences: string[] = [];
    if (this.#widestGap > 0) {
      const exponent = Math.max(LEAST_EXPONENT, Math.ceil(Math.log10(this.#widestGap)));
      const within = plainDigits(Number(`1e${exponent}`));
      sentences.push(
        `Some numbers differ only as floats round: "within: ${within}" in "same_as" accepts that`,
      );
    }
    if (this.#nulls.size > 0) {
      const texts = [...this.#nulls].sort().map((text) => `'${text}'`).join(", ");
      sentences.push(`If the file means null by such cells, add "nulls: [${texts}]" to "same_as"`);
    }
    return sentences;
  }

  /** Notes what would make two rows match, if anything would. */
  #learn(actual: Cell[], expected: Cell[]): void {
    const { key, within } = this.layout;
    const nulls: string[] = [];
    let widest = 0;
    for (const [at, ours] of actual.entries()) {
      const isKey = key.includes(at);
      if (!differs(ours, expected[at], isKey ? 0 : within)) continue;
      if (ours === null) {
        const text = fromCell(expected[at]);
        if (!this.isFile || typeof text !== "string" || !NULL_TEXT.test(text)) return;
        nulls.push(text);
        continue;
      }
      const gap = isKey ? undefined : roundingGap(ours, expected[at]);
      if (gap === undefined) return;
      widest = Math.max(widest, gap);
    }
    this.#widestGap = Math.max(this.#widestGap, widest);
    for (const text of nulls) this.#nulls.add(text);
  }
}

/** The widest gap between the numbers of two cells, if floats explain all that differs. */
function roundingGap(actual: Cell, expected: Cell): number | undefined {
  const pairs = numberPairs(actual, expected);
  if (!pairs) return undefined;
  let widest = Number.MIN_VALUE;
  for (const [ours, theirs] of pairs) {
    if (ours === theirs) continue;
    const a = floatOf(ours);
    const b = floatOf(theirs);
    const gap = Math.abs(a - b);
    const isNoise = gap <= Math.max(NOISE_SIZE, NOISE_SHARE * Math.abs(a));
    const isSinglePrecision = a === Math.fround(b) || b === Math.fround(a);
    const areWhole = Number.isInteger(a) && Number.isInteger(b);
    if (areWhole || !(isNoise || isSinglePrecision)) return undefined;
    widest = Math.max(widest, gap);
  }
  return widest;
}
