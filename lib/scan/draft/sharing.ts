// Moves the lines that several labels, or several types, have in common to an abstract one, which
// they then extend.

import { valueKey } from "../../values/compare.ts";
import { type Block, emptyBlock, extend, freeName } from "./outline.ts";
import { FOUND } from "./proposal.ts";

/** A line that is written alike in several blocks. */
interface SharedLine {
  section: "head" | "properties";
  name: string;
  blocks: Set<Block>;
}

/** Some blocks, and the lines that each of them has. */
interface Group {
  blocks: Set<Block>;
  lines: SharedLine[];
}

/** The lines that an abstract block takes itself: its name, `abstract` and `properties`. */
const OVERHEAD = 3;
/** Saving fewer lines than this is not worth the reader's detour. */
const MIN_SAVING = 4;
/** Only this many sets of blocks are tried for each group, which bounds the work. */
const CANDIDATES = 50;
/** The keys besides `properties` that are worth sharing. */
const SHARED_KEYS = ["key"];

/** The abstract blocks, and then those that were given. `isTaken` tells the graph's own names. */
export function shareLines(
  blocks: Map<string, Block>,
  isTaken: (name: string) => boolean,
): Map<string, Block> {
  const abstract = new Map<string, Block>();
  while (true) {
    const group = bestGroup([...blocks.values()].filter(({ head }) => !head.has("extends")));
    if (!group) return new Map([...abstract, ...blocks]);
    const name = freeName("Shared", (it) => abstract.has(it) || isTaken(it));
    abstract.set(name, extract(group, name));
  }
}

function bestGroup(blocks: Block[]): Group | undefined {
  const lines = sharedLines(blocks);
  const numbers = new Map(blocks.map((block, index) => [block, index]));
  const bySet = Map.groupBy(lines, (line) => [...line.blocks].map((it) => numbers.get(it)).join());
  const [best] = [...bySet.values()]
    .map((lines) => ({ blocks: lines[0].blocks, lines }))
    .sort(mostSavedFirst)
    .slice(0, CANDIDATES)
    .map(({ blocks }) => ({ blocks, lines: lines.filter((it) => blocks.isSubsetOf(it.blocks)) }))
    .sort(mostSavedFirst);
  return best && savingOf(best) >= MIN_SAVING ? best : undefined;
}

function mostSavedFirst(a: Group, b: Group): number {
  return savingOf(b) - savingOf(a);
}

// Each block loses the lines, and gains one that says `extends`.
function savingOf({ blocks, lines }: Group): number {
  return blocks.size * (lines.length - 1) - lines.length - OVERHEAD;
}

function sharedLines(blocks: Block[]): SharedLine[] {
  const lines = new Map<string, SharedLine>();
  for (const block of blocks) {
    for (const section of ["head", "properties"] as const) {
      for (const [name, { value, reasons }] of block[section]) {
        if (section === "head" && !SHARED_KEYS.includes(name)) continue;
        // A finding stays where it was found, with its count.
        if (reasons.some((it) => it.startsWith(FOUND))) continue;
        const key = valueKey([section, name, value]);
        lines.getOrInsert(key, { section, name, blocks: new Set() }).blocks.add(block);
      }
    }
  }
  return [...lines.values()].filter((line) => line.blocks.size > 1);
}

function extract({ blocks, lines }: Group, abstractName: string): Block {
  const abstract = emptyBlock();
  const [first] = blocks;
  abstract.head.set("abstract", { value: true, reasons: ["only there to be extended"] });
  for (const { section, name } of lines) {
    const { value } = first[section].get(name)!;
    abstract[section].set(name, { value, reasons: [`true of all ${blocks.size} that extend it`] });
    for (const block of blocks) block[section].delete(name);
  }
  for (const block of blocks) extend(block, { value: abstractName, reasons: [] });
  return abstract;
}
