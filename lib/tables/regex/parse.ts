// Reads a Java regex, whose syntax the suite's loader has checked, into the few parts that every
// database's engine treats alike. Whatever cannot be said with those is refused.

import { unquoted } from "../../values/java_regex.ts";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import {
  type Characters,
  complement,
  ESCAPED_SETS,
  inEitherCase,
  intersection,
  LINE_ENDS,
  propertySet,
  union,
} from "./characters.ts";

/** One part of a regex. A `lineEnd` is Java's `$`, which also matches before a last line break. */
export type Pattern =
  | { kind: "characters"; set: Characters }
  /** `look` is the `=`, `!`, `<=` or `<!` of a look-ahead or look-behind. */
  | { kind: "group"; look?: string; branches: Pattern[][] }
  | { kind: "repeat"; pattern: Pattern; min: number; max: number }
  | { kind: "start" | "end" | "lineEnd" };

const CONTROLS: Record<string, number> = { a: 7, e: 27, f: 12, n: 10, r: 13, t: 9 };
const ANCHORS = {
  "^": "start",
  "\\A": "start",
  "\\z": "end",
  $: "lineEnd",
  "\\Z": "lineEnd",
} as const;

/** The alternatives of a regex. It errors the check for one that cannot be translated. */
export function parseRegex(regex: string): Pattern[][] {
  return new RegexReader(unquoted(regex)).branches();
}

class RegexReader {
  #at = 0;
  #flags = { ignoresCase: false, dotMatchesAll: false };

  constructor(private readonly text: string) {}

  /** Reads up to the end of the group. A flag that is set inside it ends with it. */
  branches(): Pattern[][] {
    const branches: Pattern[][] = [[]];
    while (this.#at < this.text.length && !this.#take(/\)/y)) {
      const flags = this.#take(/\(\?([a-zA-Z]*)(?:-([a-zA-Z]*))?\)/y);
      if (flags) this.#setFlags(flags);
      else if (this.#take(/\|/y)) branches.push([]);
      else branches.at(-1)!.push(this.#repeated(this.#atom()));
    }
    return branches;
  }

  #setFlags([written, on = "", off = ""]: RegExpExecArray): void {
    if (/[^is]/.test(on + off)) this.#refuse(written);
    const isSet = (flag: string, before: boolean): boolean =>
      !off.includes(flag) && (on.includes(flag) || before);
    this.#flags = {
      ignoresCase: isSet("i", this.#flags.ignoresCase),
      dotMatchesAll: isSet("s", this.#flags.dotMatchesAll),
    };
  }

  // Whether a repetition is lazy changes what it captures, but not whether the whole text matches.
  #repeated(pattern: Pattern): Pattern {
    const repetition = this.#take(/(?:([?*+])|\{(\d+)(,(\d*))?\})([?+]?)/y);
    if (!repetition) return pattern;
    const [written, mark, least, comma, most, mode] = repetition;
    if (mode === "+") this.#refuse(written);
    if (mark) {
      return {
        kind: "repeat",
        pattern,
        min: mark === "+" ? 1 : 0,
        max: mark === "?" ? 1 : Infinity,
      };
    }
    return { kind: "repeat", pattern, min: +least, max: comma ? Number(most || Infinity) : +least };
  }

  #atom(): Pattern {
    const anchor = this.#take(/[$^]|\\[AzZ]/y)?.[0];
    if (anchor) return { kind: ANCHORS[anchor as keyof typeof ANCHORS] };
    if (this.#take(/\(/y)) return this.#group();
    if (this.#take(/\[/y)) return { kind: "characters", set: this.#bracketed() };
    if (this.#take(/\./y)) {
      return { kind: "characters", set: complement(this.#flags.dotMatchesAll ? [] : LINE_ENDS) };
    }
    if (this.text[this.#at] === "{") this.#refuse("{");
    const set = this.#namedSet();
    if (set) return { kind: "characters", set };
    const point = this.#character();
    return { kind: "characters", set: this.#folded([[point, point]]) };
  }

  #group(): Pattern {
    const outer = this.#flags;
    const look = this.#take(/\?(<?[=!])/y)?.[1];
    const flags = look ? null : this.#take(/\?([a-zA-Z]*)(?:-([a-zA-Z]*))?:/y);
    if (flags) this.#setFlags(flags);
    else if (!look) this.#take(/\?<[a-zA-Z]\w*>/y);
    const other = this.#take(/\?./y);
    if (other) this.#refuse(`(${other[0]}`);
    const branches = this.branches();
    this.#flags = outer;
    return { kind: "group", look, branches };
  }

  /** Reads what follows a `[`. A `^` denies all of it, and `&&` intersects what is on its sides. */
  #bracketed(): Characters {
    const isDenied = this.#take(/\^/y);
    const sides: Characters[][] = [[]];
    // A "]" that comes first is an ordinary character.
    do {
      if (this.#take(/&&/y)) sides.push([]);
      else sides.at(-1)!.push(this.#take(/\[/y) ? this.#bracketed() : this.#member());
    } while (!this.#take(/]/y));
    if (sides.some((side) => side.length === 0)) this.#refuse("&&");
    const set = sides.map((side) => union(...side)).reduce(intersection);
    return isDenied ? complement(set) : set;
  }

  #member(): Characters {
    const set = this.#namedSet();
    if (set) return set;
    const first = this.#character();
    const last = this.#take(/-(?![[\]])/y) ? this.#character() : first;
    return this.#folded([[first, last]]);
  }

  #namedSet(): Characters | undefined {
    const escape = this.#take(/\\(?:([dhsvwDHSVW])|[pP](?:\{([^}]*)\}|(.)))/y);
    if (!escape) return undefined;
    const [written, letter, long, short] = escape;
    // With (?i), Java's versions disagree on what \p{Lu} and \p{Lower} match.
    const dependsOnCase = this.#flags.ignoresCase && /L[lut]|Lower|Upper/.test(written);
    const set = letter ? ESCAPED_SETS[letter.toLowerCase()] : propertySet(long ?? short);
    if (!set || dependsOnCase) this.#refuse(written);
    return /^\\[A-Z]/.test(written) ? complement(set) : set;
  }

  #character(): number {
    const units = this.#take(/\\u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)/y)?.slice(1);
    if (units) return String.fromCharCode(...units.map((it) => parseInt(it, 16))).codePointAt(0)!;
    const hex = this.#take(/\\(?:x\{(\w+)\}|x(\w\w)|u(\w{4}))/y);
    if (hex) return parseInt(hex[1] ?? hex[2] ?? hex[3], 16);
    const octal = this.#take(/\\0([0-3][0-7]{2}|[0-7]{1,2})/y);
    if (octal) return parseInt(octal[1], 8);
    const letter = this.#take(/\\([a-zA-Z0-9])/y);
    if (letter) return CONTROLS[letter[1]] ?? this.#refuse(letter[0]);
    return this.#take(/\\?(.)/suy)![1].codePointAt(0)!;
  }

  #folded(set: Characters): Characters {
    return this.#flags.ignoresCase ? inEitherCase(set) : set;
  }

  #take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.#at;
    const match = token.exec(this.text);
    if (match) this.#at = token.lastIndex;
    return match;
  }

  #refuse(part: string): never {
    fail(
      "engine.invalid_check",
      `The regex has ${quote(part)}, which a SQL database would not match as Java does`,
      'Write the regex without it, or use "assert" with the database\'s own regex operator.',
    );
  }
}
