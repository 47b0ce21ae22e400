import { is, isName, type Token } from "../../values/terms.ts";

const KINDS = ["word", "name", "parameter", "text", "number", "unclosed", "mark"] as const;
const QUOTED = "`(?:[^`]|``)*`";
const ESCAPE = /\\\\|\\u([\da-fA-F]{4})/g;
const NUMBER = String.raw`(?:\d[\d_]*\.)?\d\w*(?:(?<=\d[eE])[+-]\d\w*)?`;

function tokenPattern(wordPart: string): RegExp {
  const alternatives = [
    String.raw`[\s\x1c-\x1f\x85\u180e]+|(?<comment>//[^\r\n]*|/\*[^]*?\*/)`,
    `(?<interpolation>[sS]['"])`,
    String.raw`(?<word>[\p{L}\p{Nl}\p{Pc}]${wordPart}*)`,
    `(?<name>${QUOTED})`,
    String.raw`\$(?<parameter>\p{ID_Continue}+|${QUOTED})`,
    String.raw`(?<text>'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*")`,
    `(?<number>${NUMBER})`,
    "(?<unclosed>(?:['\"`]|/\\*)[^]*)",
    "(?<mark>::|[^])",
  ];
  return new RegExp(alternatives.join("|"), "uy");
}

// `FROM$url` is one name in Cypher 5, but a keyword and a parameter in Cypher 25.
const CYPHER_5_TOKEN = tokenPattern(String.raw`[\p{ID_Continue}\p{Sc}]`);
const CYPHER_25_TOKEN = tokenPattern(String.raw`\p{ID_Continue}`);

// The text of an interpolated string, up to its next expression or its closing quote.
const INTERPOLATED_TEXT: Record<string, RegExp> = {
  "'": /((?:[^'\\{]|\\[^])*)(['{])/y,
  '"': /((?:[^"\\{]|\\[^])*)(["{])/y,
};

/**
 * Splits Cypher the way the server does, so that no keyword hides in a comment or an escape.
 * A Cypher 25 string with expressions in it comes out as the sum of its parts: `s"a{n.x}b"` gives
 * the tokens of `("a" + (n.x) + "b")`.
 */
export function tokenizeCypher(cypher: string): Token[] {
  return split(decode(cypher), CYPHER_5_TOKEN);
}

/** The comments of a query, as they are written. */
export function cypherComments(cypher: string): string[] {
  const comments: string[] = [];
  split(cypher, CYPHER_5_TOKEN, ({ groups }) => {
    if (groups!.comment) comments.push(groups!.comment);
  });
  return comments;
}

/** A `$name`, and where it is in the text as that is written. */
export interface ParameterUse {
  name: string;
  start: number;
  end: number;
}

/** Each `$name` of a query that is outside its strings, names and comments. */
export function parametersIn(cypher: string): ParameterUse[] {
  const uses: ParameterUse[] = [];
  const escapes = [...cypher.matchAll(ESCAPE)].filter(([, hex]) => hex);
  // An escape is one character once it is decoded, and six as it is written.
  const asWritten = (decoded: number): number =>
    escapes.reduce((at, escape) => escape.index < at ? at + escape[0].length - 1 : at, decoded);
  split(decode(cypher), CYPHER_5_TOKEN, (match) => {
    if (match.groups!.parameter === undefined) return;
    const start = asWritten(match.index);
    const end = asWritten(match.index + match[0].length);
    uses.push({ name: tokenOf(match.groups!)!.text, start, end });
  });
  return uses;
}

/** The tokens in each language that the server may read the text in. */
export function tokenizeInEachLanguage(cypher: string): Token[][] {
  const decoded = decode(cypher);
  return [split(decoded, CYPHER_5_TOKEN), split(decoded, CYPHER_25_TOKEN)];
}

/** The dotted name whose last part is at `end`, and the token before it. */
export function dottedNameEndingAt(tokens: Token[], end: number): { name: string; before?: Token } {
  if (!isName(tokens[end])) return { name: "" };
  let start = end;
  while (is(tokens[start - 1], ".") && isName(tokens[start - 2])) start -= 2;
  const name = tokens.slice(start, end + 1).map(({ text }) => text).join("");
  return { name, before: tokens[start - 1] };
}

// The server decodes `\uXXXX` before it parses anything.
function decode(cypher: string): string {
  return cypher.replace(
    ESCAPE,
    (escape, hex) => hex ? String.fromCharCode(parseInt(hex, 16)) : escape,
  );
}

function split(
  cypher: string,
  pattern: RegExp,
  onMatch?: (match: RegExpExecArray) => void,
): Token[] {
  const tokens: Token[] = [];
  // For each open "{": the quote of the string that goes on after its "}", if it is in one.
  const braces: (string | undefined)[] = [];
  let position = 0;

  const addMarks = (...texts: string[]): void => {
    for (const text of texts) tokens.push({ kind: "mark", text });
  };
  const readInterpolatedText = (quote: string): void => {
    INTERPOLATED_TEXT[quote].lastIndex = position;
    const match = INTERPOLATED_TEXT[quote].exec(cypher);
    if (!match) {
      tokens.push({ kind: "unclosed", text: quote + cypher.slice(position) });
      position = cypher.length;
      return;
    }
    const [whole, text, end] = match;
    position += whole.length;
    tokens.push({ kind: "text", text });
    if (end === quote) return addMarks(")");
    braces.push(quote);
    addMarks("+", "(");
  };

  while (position < cypher.length) {
    pattern.lastIndex = position;
    const match = pattern.exec(cypher)!;
    const groups = match.groups!;
    position = pattern.lastIndex;
    onMatch?.(match);
    if (groups.interpolation) {
      addMarks("(");
      readInterpolatedText(groups.interpolation[1]);
      continue;
    }
    if (groups.mark === "{") braces.push(undefined);
    const quote = groups.mark === "}" ? braces.pop() : undefined;
    if (quote) {
      addMarks(")", "+");
      readInterpolatedText(quote);
      continue;
    }
    const token = tokenOf(groups);
    if (token) tokens.push(token);
  }
  // Otherwise a stray ")" could seem to close the string.
  const openQuote = braces.find((quote) => quote !== undefined);
  if (openQuote) tokens.push({ kind: "unclosed", text: openQuote });
  return tokens;
}

// The token that a match of `tokenPattern` stands for, unless it is white space or a comment.
function tokenOf(groups: Record<string, string | undefined>): Token | undefined {
  const kind = KINDS.find((it) => groups[it] !== undefined);
  if (!kind) return undefined;
  const text = groups[kind]!;
  if (kind === "text") return { kind, text: text.slice(1, -1) };
  const isInBackticks = text[0] === "`" && kind !== "unclosed";
  return { kind, text: isInBackticks ? text.slice(1, -1).replaceAll("``", "`") : text };
}
