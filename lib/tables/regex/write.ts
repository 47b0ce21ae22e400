// Writes a Java regex for another engine. Each class is spelt out as ranges of code points, because
// engines disagree on `\d`, `\w`, `.` and letter case, and some follow the column's locale.

import { type Characters, complement, LINE_ENDS, withoutSurrogates } from "./characters.ts";
import { parseRegex, type Pattern } from "./parse.ts";

/** How an engine spells the little that differs. */
export interface RegexFlavour {
  /** The very start of the text, and its very end. */
  start: string;
  end: string;
  /** The character with this hexadecimal code point, also between brackets. */
  codePoint(hex: string): string;
  /** The largest number that it takes between braces, if there is a limit. */
  maxRepeats?: number;
}

/** What stands for itself in every engine, also between brackets. */
const ORDINARY = /[\w@,;=!%<>/]/;

/** What does so after a backslash. */
const ESCAPABLE = /[.+*?()[\]{}|^$\\]/;

/** A regex that is found in exactly the texts that the Java regex matches whole. */
export function translateRegex(regex: string, flavour: RegexFlavour): string {
  const writer = new RegexWriter(flavour);
  return `${flavour.start}(?:${writer.branches(parseRegex(regex), true)})${flavour.end}`;
}

class RegexWriter {
  constructor(private readonly flavour: RegexFlavour) {}

  /** `isLast` says that the end of the text must follow. */
  branches(branches: Pattern[][], isLast: boolean): string {
    const sequence = (patterns: Pattern[]): string =>
      patterns.map((it, at) => this.#pattern(it, isLast && at === patterns.length - 1)).join("");
    return branches.map(sequence).join("|");
  }

  #pattern(pattern: Pattern, isLast: boolean): string {
    switch (pattern.kind) {
      case "characters":
        return this.#set(pattern.set);
      case "group":
        return `(?${pattern.look ?? ":"}${
          this.branches(pattern.branches, isLast && !pattern.look)
        })`;
      case "repeat": {
        const inner = pattern.pattern;
        const once = this.#pattern(inner, false);
        const isAtom = inner.kind === "characters" || (inner.kind === "group" && !inner.look);
        return this.#repeated(isAtom ? once : `(?:${once})`, pattern.min, pattern.max);
      }
      case "start":
        return this.flavour.start;
      case "end":
        return this.flavour.end;
      case "lineEnd":
        return isLast ? "" : `(?=(?:\\r\\n|${this.#set(LINE_ENDS)})?${this.flavour.end})`;
    }
  }

  // Past the engine's limit, x{0,300} is written as x{0,255}x{0,45}.
  #repeated(atom: string, min: number, max: number): string {
    const { maxRepeats: limit = Infinity } = this.flavour;
    if (min > limit || (max > limit && max < Infinity)) {
      const least = Math.min(min, limit);
      return `${atom}{${least},${limit}}${this.#repeated(atom, min - least, max - limit)}`;
    }
    if (max === Infinity) return atom + (["*", "+"][min] ?? `{${min},}`);
    return min === max ? `${atom}{${min}}` : `${atom}{${min},${max}}`;
  }

  #set(set: Characters): string {
    const members = withoutSurrogates(set);
    const others = withoutSurrogates(complement(set));
    if (others.length === 0) return "[\\s\\S]";
    if (members.length === 0) return "[^\\s\\S]";
    const [[first, last]] = members;
    if (members.length === 1 && first === last) return this.#character(first);
    return others.length < members.length
      ? `[^${this.#ranges(others)}]`
      : `[${this.#ranges(members)}]`;
  }

  #ranges(set: Characters): string {
    return set.map(([first, last]) =>
      first === last ? this.#character(first) : `${this.#character(first)}-${this.#character(last)}`
    ).join("");
  }

  #character(point: number): string {
    const character = String.fromCodePoint(point);
    if (ORDINARY.test(character)) return character;
    return ESCAPABLE.test(character)
      ? `\\${character}`
      : this.flavour.codePoint(point.toString(16));
  }
}
