// Finds syntax errors in a Java regex without a server. JavaScript's own parser will not do: it
// refuses `a++`, `(?i)a` and `\p{Alpha}`, and accepts `a{`. Where Java's versions differ, or the
// answer needs its tables (Unicode names, the length of a look-behind), the server is left to judge.

/** What may stand in `\p{…}`: a category, a POSIX class, or a name that the server looks up. */
const PROPERTY = [
  "C[cfnos]?|L[lmotuCD1]?|M[cen]?|N[dlo]?|P[cdefios]?|S[ckmo]?|Z[lps]?|all",
  "(?i:ASCII|Alnum|Alpha|Blank|Cntrl|Digit|Graph|Lower|Print|Punct|Space|Upper|XDigit)",
  "(?:Is|In|java|\\w+=)[^}]+",
].join("|");

/** A backslash and what belongs to it, other than a named back-reference. */
const ESCAPE = new RegExp(
  "\\\\(?:" + [
    "0(?:[0-3][0-7]{2}|[0-7]{1,2})",
    "x(?:\\p{AHex}{2}|\\{\\p{AHex}+\\})",
    "u\\p{AHex}{4}",
    "c.",
    "N\\{[^}]+\\}",
    `[pP](?:\\{(?:${PROPERTY})\\}|[CLMNPSZ])`,
    "b\\{g\\}",
    "[aefnrtdDhHsSvVwWAbBGRXzZ1-9]",
    "[^a-zA-Z0-9]",
  ].join("|") + ")",
  "suy",
);

/** Escapes that match a position or a sequence, and so cannot stand between brackets. */
const NOT_IN_CLASS = /^\\[AbBGRXzZ1-9]/;
/** Escapes that stand for many characters, and so cannot end a range. */
const SET = /^\\[dDhHsSVwWpP]/;

const QUOTED = /\\Q(.*?)(?:\\E|$)|\\./gsu;
const REPETITION = /(?:[?*+]|\{(\d+)(?:,(\d*))?\})[?+]?/y;
const NAMED_GROUP = /\(\?<([a-zA-Z][a-zA-Z0-9]*)>/y;
const NAMED_REFERENCE = /\\k<([a-zA-Z][a-zA-Z0-9]*)>/y;
const GROUP = /\((?:\?(?:[=!>]|<[=!]|[cdimsuxU]*(?:-[cdimsuxU]*)?:)|(?!\?))/y;
const FLAGS = /\(\?[cdimsuxU]*(?:-[cdimsuxU]*)?\)/y;
const COMMENTS_FLAG = /^\(\?[cdimsuU]*x/;
const CHARACTER = /./suy;
const MAX_REPEATS = 2 ** 31 - 1;

/** What Java would refuse in a regex, such as `a "[" is never closed`. Undefined if nothing is found. */
export function javaRegexError(regex: string): string | undefined {
  try {
    new Parser(unquoted(regex)).parse();
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return error.message;
    throw error;
  }
}

/** The regex with what is between \Q and \E as single characters, as Java first rewrites it. */
export function unquoted(regex: string): string {
  const escaped = (character: string): string => {
    if (/\d/.test(character)) return `\\x3${character}`;
    return /[a-zA-Z]|\P{ASCII}/u.test(character) ? character : `\\${character}`;
  };
  return regex.replace(
    QUOTED,
    (escape, quoted?: string) => quoted === undefined ? escape : [...quoted].map(escaped).join(""),
  );
}

class Parser {
  #at = 0;
  #openGroups = 0;
  #names = new Set<string>();

  constructor(private readonly text: string) {}

  parse(): void {
    let canRepeat = false;
    while (this.#at < this.text.length) {
      const start = this.#at;
      canRepeat = this.#element(canRepeat);
      // After (?x), any character may be part of a comment.
      if (COMMENTS_FLAG.test(this.text.slice(start, this.#at))) return;
    }
    if (this.#openGroups > 0) throw new SyntaxError('a "(" is never closed');
  }

  /** Reads one element, and says whether `*`, `+` or `?` may follow it. */
  #element(canRepeat: boolean): boolean {
    switch (this.text[this.#at]) {
      case "?":
      case "*":
      case "+":
      case "{":
        this.#repetition(canRepeat);
        return false;
      case "(":
        this.#openGroup();
        return false;
      case "|":
        this.#at++;
        return false;
      case ")":
        if (this.#openGroups === 0) throw new SyntaxError('a ")" closes nothing');
        this.#openGroups--;
        this.#at++;
        return true;
      case "[":
        this.#characterClass();
        return true;
      default:
        if (!this.#namedReference()) this.#character();
        return true;
    }
  }

  #repetition(canRepeat: boolean): void {
    const repetition = this.#take(REPETITION);
    if (!repetition) throw new SyntaxError('a "{" starts no repetition such as {2} or {2,5}');
    const [written, min, max] = repetition;
    // Java lets a number in braces repeat nothing.
    if (min === undefined) {
      if (!canRepeat) throw new SyntaxError(`a "${written[0]}" has nothing to repeat`);
      return;
    }
    const most = Number(max || min);
    if (Number(min) > most || most > MAX_REPEATS) {
      throw new SyntaxError(`the repetition ${written} is out of range`);
    }
  }

  #openGroup(): void {
    if (this.#take(FLAGS)) return;
    this.#openGroups++;
    if (this.#take(GROUP)) return;
    const name = this.#take(NAMED_GROUP)?.[1];
    if (!name) throw new SyntaxError('a "(?" starts no flag or group that Java knows');
    if (this.#names.has(name)) throw new SyntaxError(`two groups are named "${name}"`);
    this.#names.add(name);
  }

  #namedReference(): boolean {
    const name = this.#take(NAMED_REFERENCE)?.[1];
    if (name && !this.#names.has(name)) {
      throw new SyntaxError(`no earlier group is named "${name}"`);
    }
    return name !== undefined;
  }

  #characterClass(): void {
    let depth = 0;
    do {
      if (this.#take(/\[\^?/y)) {
        depth++;
        // A "]" that comes first is an ordinary character.
        if (this.text[this.#at] === "]") this.#range();
      } else if (this.#take(/]/y)) depth--;
      else if (!this.#take(/&&/y)) this.#range();
    } while (depth > 0);
  }

  /** Reads a character between brackets, and the end of its range if it starts one. */
  #range(): void {
    const first = this.#classMember();
    if (SET.test(first) || !this.#take(/-(?![[\]])/y)) return;
    const last = this.#classMember();
    const [low, high] = [first, last].map(codePointOf);
    if (SET.test(last) || (low !== undefined && high !== undefined && low > high)) {
      throw new SyntaxError(`${first}-${last} is no range of characters`);
    }
  }

  #classMember(): string {
    if (this.#at >= this.text.length) throw new SyntaxError('a "[" is never closed');
    const member = this.#character();
    if (NOT_IN_CLASS.test(member)) throw new SyntaxError(`${member} cannot stand in brackets`);
    return member;
  }

  /** Reads a plain character or an escape. */
  #character(): string {
    const character = this.#take(this.text[this.#at] === "\\" ? ESCAPE : CHARACTER)?.[0];
    if (character !== undefined) return character;
    throw new SyntaxError(
      `the escape ${this.text.slice(this.#at, this.#at + 2)} is unknown or cut short`,
    );
  }

  #take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.#at;
    const match = token.exec(this.text);
    if (match) this.#at = token.lastIndex;
    return match;
  }
}

// Undefined for an escape with a letter or digit, such as \n or \x41, whose value is not worked out.
function codePointOf(member: string): number | undefined {
  if (/^\\[a-z0-9]/i.test(member)) return undefined;
  return member.codePointAt(member.startsWith("\\") ? 1 : 0);
}
