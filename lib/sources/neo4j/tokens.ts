/** A piece of Cypher text. Comments and spaces are dropped. */
export interface Token {
  /** `unclosed` is the start of a string, name or comment that never ends. */
  kind: "word" | "quoted" | "parameter" | "literal" | "symbol" | "unclosed";
  /** For a quoted name or a parameter, the name itself. */
  text: string;
}

const WORD = String.raw`[\p{L}\p{Nl}\p{Pc}][\p{ID_Continue}\p{Sc}]*`;
const QUOTED = "`(?:[^`]|``)*`";
const TOKEN = new RegExp(
  [
    String.raw`[\s\x1c-\x1f\u180e]+|//[^\r\n]*|/\*[^]*?\*/`,
    `(?<word>${WORD})`,
    `(?<quoted>${QUOTED})`,
    String.raw`\$(?<parameter>\p{ID_Continue}+|${QUOTED})`,
    String.raw`(?<literal>'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|\d\w*)`,
    "(?<unclosed>(?:['\"`]|/\\*)[^]*)",
    "(?<symbol>::|[^])",
  ].join("|"),
  "guy",
);

/** Splits Cypher the way the server does, so that no keyword hides in a comment or an escape. */
export function tokenize(cypher: string): Token[] {
  // The server decodes these before it parses anything.
  const decoded = cypher.replace(
    /\\\\|\\u([\da-fA-F]{4})/g,
    (escape, hex) => hex ? String.fromCharCode(parseInt(hex, 16)) : escape,
  );
  const tokens: Token[] = [];
  for (const { groups } of decoded.matchAll(TOKEN)) {
    const kind = Object.keys(groups!).find((name) => groups![name] !== undefined) as Token["kind"];
    if (!kind) continue;
    const text = groups![kind];
    const quoted = text[0] === "`" && kind !== "unclosed";
    tokens.push({ kind, text: quoted ? text.slice(1, -1).replaceAll("``", "`") : text });
  }
  return tokens;
}

/** Whether a token is an unquoted word or a symbol that is one of `texts`, which are upper case. */
export function is(token: Token | undefined, ...texts: string[]): boolean {
  return (token?.kind === "word" || token?.kind === "symbol") &&
    texts.includes(token.text.toUpperCase());
}

/** Whether a token is a name, quoted or not. */
export function isName(token: Token | undefined): token is Token {
  return token?.kind === "word" || token?.kind === "quoted";
}
