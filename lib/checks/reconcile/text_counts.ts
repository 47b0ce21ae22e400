import type { Cell } from "../../values/cell.ts";
import { writePlainRow } from "./row_bytes.ts";

/** A text, or a row that stands for its JSON. */
type Counted = string | readonly Cell[];

// An entry is these three 32-bit words, then its text in UTF-8, padded with zeros to a whole word.
const HASH = 0;
const COUNT = 1;
const LENGTH = 2;
const TEXT = 3;

const MIN_SLOTS = 4096;
const SLOT_WORDS = 2;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

const wordsFor = (bytes: number): number => TEXT + ((bytes + 3) >> 2);

/**
 * A count for each of millions of texts. A `Map` would take twice the memory, most of it the slack
 * of a large heap. An entry is known by its position, which holds until the next `add`.
 */
export class TextCounts {
  /** The entries, oldest first. Position 0 is unused, so that it can mark an empty slot. */
  readonly #words = new Int32Array(new ArrayBuffer(0, { maxByteLength: 2 ** 32 }));
  #end = 1;
  #entries = 0;
  /** A hash table, at most half full. A slot is a position and its hash, which saves a far read. */
  #slots = new Int32Array(SLOT_WORDS * MIN_SLOTS);
  /** The text being looked up, as an entry. */
  #wanted = new Int32Array(0);
  #wantedText = new Uint8Array(0);
  #bytes = 0;

  /** The size of the entries whose count is not zero. */
  get bytes(): number {
    return this.#bytes;
  }

  /** The count of a text, which is zero for one never added. */
  get(text: Counted): number {
    this.#want(text);
    const at = this.#slots[this.#slotOfWanted()];
    return at && this.countAt(at);
  }

  /** Changes the count of a text, and gives the count that it had. */
  add(text: Counted, change: number): number {
    const size = this.#want(text);
    if (
      this.#end + size > this.#words.length || 2 * SLOT_WORDS * this.#entries >= this.#slots.length
    ) {
      this.#makeRoom(size);
    }
    const slot = this.#slotOfWanted();
    const at = this.#slots[slot] ||= this.#append(size);
    this.#slots[slot + 1] = this.#wanted[HASH];
    const before = this.countAt(at);
    this.addAt(at, change);
    return before;
  }

  /** Changes the count of an entry. */
  addAt(at: number, change: number): void {
    const before = this.#words[at + COUNT];
    const after = before + change;
    this.#words[at + COUNT] = after;
    this.#bytes += 4 * this.#sizeAt(at) * (Number(after !== 0) - Number(before !== 0));
  }

  /** The count of an entry. */
  countAt(at: number): number {
    return this.#words[at + COUNT];
  }

  /** The text of an entry. */
  textAt(at: number): string {
    const words = this.#words;
    return decoder.decode(new Uint8Array(words.buffer, 4 * (at + TEXT), words[at + LENGTH]));
  }

  /** The positions of the entries whose count has this sign, oldest first. */
  *positions(sign: 1 | -1): Generator<number> {
    for (let at = 1; at < this.#end; at += this.#sizeAt(at)) {
      if (sign * this.countAt(at) > 0) yield at;
    }
  }

  #sizeAt(at: number): number {
    return wordsFor(this.#words[at + LENGTH]);
  }

  /** Encodes the text to look up, and gives its size in words. */
  #want(text: Counted): number {
    const written = typeof text === "string"
      ? this.#encode(text)
      : writePlainRow(text, this.#wantedText) || this.#encode(JSON.stringify(text));
    const wanted = this.#wanted;
    const bytes = this.#wantedText;
    for (let i = written; i % 4 > 0; i++) bytes[i] = 0;
    wanted[LENGTH] = written;
    const size = wordsFor(written);
    // A multiply-and-shift hash, a word at a time.
    let hash = 0;
    for (let i = LENGTH; i < size; i++) {
      hash = Math.imul(hash ^ wanted[i], 0x9e3779b1);
      hash = Math.imul(hash ^ hash >>> 15, 0x85ebca6b);
      hash ^= hash >>> 13;
    }
    wanted[HASH] = hash;
    return size;
  }

  #encode(text: string): number {
    // UTF-8 takes at most three bytes for each UTF-16 unit, and the padding at most four.
    if (this.#wantedText.length < 3 * text.length + 4) {
      this.#wanted = new Int32Array(wordsFor(4 * text.length + 4));
      this.#wantedText = new Uint8Array(this.#wanted.buffer, 4 * TEXT);
    }
    return encoder.encodeInto(text, this.#wantedText).written;
  }

  /** The slot that has the wanted text, or else the empty one where it belongs. */
  #slotOfWanted(): number {
    const wanted = this.#wanted;
    const words = this.#words;
    const slots = this.#slots;
    const mask = slots.length - SLOT_WORDS;
    const size = wordsFor(wanted[LENGTH]);
    for (let slot = wanted[HASH] & mask;; slot = (slot + SLOT_WORDS) & mask) {
      const at = slots[slot];
      if (at === 0) return slot;
      if (slots[slot + 1] !== wanted[HASH]) continue;
      let i = LENGTH;
      while (i < size && words[at + i] === wanted[i]) i++;
      if (i === size) return slot;
    }
  }

  #append(size: number): number {
    const at = this.#end;
    for (let i = 0; i < size; i++) this.#words[at + i] = this.#wanted[i];
    this.#end += size;
    this.#entries++;
    return at;
  }

  /** Drops the entries that count zero, and leaves room for more. */
  #makeRoom(size: number): void {
    this.#compact();
    // It grows in place, and its spare room takes no memory until that is written to.
    const words = 2 * this.#end + size + 16 * MIN_SLOTS;
    if (words > this.#words.length) this.#words.buffer.resize(4 * words);
    const slots = new Int32Array(
      SLOT_WORDS * 2 ** Math.ceil(Math.log2(MIN_SLOTS + 3 * this.#entries)),
    );
    const mask = slots.length - SLOT_WORDS;
    for (let at = 1; at < this.#end; at += this.#sizeAt(at)) {
      let slot = this.#words[at + HASH] & mask;
      while (slots[slot] !== 0) slot = (slot + SLOT_WORDS) & mask;
      slots[slot] = at;
      slots[slot + 1] = this.#words[at + HASH];
    }
    this.#slots = slots;
  }

  #compact(): void {
    let end = 1;
    let at = 1;
    while (at < this.#end) {
      const size = this.#sizeAt(at);
      if (this.countAt(at) === 0) this.#entries--;
      else {
        if (end < at) this.#words.copyWithin(end, at, at + size);
        end += size;
      }
      at += size;
    }
    this.#end = end;
  }
}
