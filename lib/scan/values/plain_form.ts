/** Spaces and marks within a word or between two. Beside a digit or at an end, they tell: `1.5`, `A-`. */
const JOINS = /(?<=\p{L})[\s.,'’`´_-]+(?=\p{L})/gu;
/** The accents of Latin letters. In other scripts, a mark may make another word. */
const ACCENTS = /(?<=[a-z])\p{M}+/gu;
/** Signs that only adorn a name, and a full stop at its end. An emoji may be what tells two apart. */
const ADORNMENTS = /[®™©]|(?<=\p{L})\.$/gu;
/** A space says nothing, as in `K0 V`, unless it parts two numbers. */
const SPACES = /(?<!\d) | (?!\d)/g;
/** Shorter text, such as `A-B` beside `AB`, is more likely two codes. */
const MIN_LETTERS = 5;

/** The same for text that differs only in case, spaces and marks, or with `dropsPlural` in a last s. */
export function plainFormOf(text: string, dropsPlural: boolean): string {
  const unspaced = text.toLowerCase().replace(SPACES, "");
  const plain = unspaced.normalize("NFD").replace(ACCENTS, "").replace(ADORNMENTS, "")
    .replace(JOINS, "");
  const stem = dropsPlural ? plain.replace(/(?<!s)s$/, "") : plain;
  return stem.length < MIN_LETTERS ? unspaced : stem;
}

/** The words and numbers of a text, in lower case and without accents. `C++` and `C#` keep their signs. */
export function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().normalize("NFD").replace(ACCENTS, "").replace(/['’]/g, "");
  return plain.match(/[\p{L}\p{M}\d]+[+#]*|\p{S}/gu) ?? [];
}
