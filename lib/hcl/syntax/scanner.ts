import { Budget, checkDepth, MAX_PROBLEMS } from "./limits.ts";
import { type Form, type HclExpression, HclFault } from "./syntax.ts";

/** An identifier, in which `-` is an ordinary character. */
const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;

const BLANK = /[ \t\u00a0]+|(?:#|\/\/).*|\/\*[^]*?\*\//y;

/** A position in HCL text. Its messages never quote that text, which may hold a password. */
export class Scanner {
  at = 0;
  /** Where the last token ended, whatever has been skipped since. */
  end = 0;
  /** Faults that do not stop the parse. */
  readonly faults: HclFault[] = [];
  #inBrackets = false;
  #depth = 0;
  readonly #budget = new Budget();

  constructor(readonly text: string) {}

  /** Skips spaces and comments, and line breaks inside brackets. Gives the new position. */
  skip(lines = this.#inBrackets): number {
    while (true) {
      const char = this.text[this.at];
      if (char === " " || (char === "\n" && lines)) this.at++;
      else if (!"\t\u00a0#/".includes(char)) return this.at;
      else {
        BLANK.lastIndex = this.at;
        if (BLANK.test(this.text)) this.at = BLANK.lastIndex;
        else if (this.text[this.at + 1] !== "*") return this.at;
        else this.fail("This comment is never closed", 'End it with "*/".');
      }
    }
  }

  /** Goes to the end of a token. */
  moveTo(end: number): void {
    this.at = end;
    this.end = end;
  }

  /** Whether `token` comes next. */
  sees(token: string): boolean {
    return this.text.startsWith(token, this.skip());
  }

  /** Takes `token` if it comes next. */
  take(token: string): boolean {
    if (!this.sees(token)) return false;
    this.#budget.spend(1, this.at);
    this.moveTo(this.at + token.length);
    return true;
  }

  /** Takes `token`, which must come next. */
  expect(token: string, fix: string): void {
    if (!this.take(token)) this.expected(`"${token}"`, fix);
  }

  /** Takes what a sticky pattern matches right here, skipping nothing. */
  read(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (!match) return null;
    this.#budget.spend(1, this.at);
    this.moveTo(pattern.lastIndex);
    return match;
  }

  /** Takes the next identifier, if there is one. */
  name(): string | undefined {
    this.skip();
    return this.read(NAME)?.[0];
  }

  /** Takes `word` if it is the whole of the next identifier. */
  keyword(word: string): boolean {
    NAME.lastIndex = this.skip();
    return NAME.exec(this.text)?.[0] === word && this.take(word);
  }

  /** Parses one level deeper. Inside brackets, a line break is only space. */
  nested<T>(parse: () => T, inBrackets = this.#inBrackets): T {
    checkDepth(this.#depth + 1, this.at);
    const before = this.#inBrackets;
    this.#depth++;
    this.#inBrackets = inBrackets;
    try {
      return parse();
    } finally {
      this.#depth--;
      this.#inBrackets = before;
    }
  }

  /** An expression from `at` to the last token. */
  node(at: number, form: Form): HclExpression {
    const node = form as HclExpression;
    node.at = at;
    node.end = this.end;
    return node;
  }

  /** Stops at a missing token. */
  expected(what: string, fix: string): never {
    const char = this.text[this.at];
    if ("'‘’“”".includes(char)) fix = 'Put text in straight double quotes: "like this".';
    const found = char === "\n" ? "before the end of the line" : "here";
    this.fail(`Expected ${what} ${char ? found : "before the end of the file"}`, fix);
  }

  /** Records a syntax error after which the parse can go on. */
  note(at: number, message: string, fix: string): void {
    if (this.faults.length === MAX_PROBLEMS) this.fail(message, fix, at);
    this.faults.push(new HclFault(at, message, fix, "hcl.syntax"));
  }

  /** Stops at a syntax error. */
  fail(message: string, fix: string, at = this.at): never {
    throw new HclFault(at, message, fix, "hcl.syntax");
  }
}
