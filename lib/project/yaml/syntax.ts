import { Composer, type CST, type Document, Lexer, type LineCounter, Parser } from "yaml";

/** How deeply lists and maps may nest. */
export const MAX_DEPTH = 64;

/** A fault at an offset in the text. */
export interface Fault {
  kind: string;
  offset: number;
  message: string;
  fix: string;
}

/** Thrown when a file goes past a limit, so that nothing more of it is read. */
export class PastLimit extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

/** The refusal of a file that nests too deeply. */
export function tooDeep(offset: number): PastLimit {
  return new PastLimit({
    kind: "too_large",
    offset,
    message: `Lists and maps nest more than ${MAX_DEPTH} levels deep`,
    fix: "Flatten the value, and check that no alias refers to itself.",
  });
}

const FIXES: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_INDENT: "Line up the keys of one map, and close every bracket.",
  BAD_DQ_ESCAPE: "Use single quotes around text with backslashes, such as a regex.",
  BLOCK_AS_IMPLICIT_KEY: 'Quote text that holds ": ", and line up the keys of one map.',
  MISSING_CHAR: 'Close the quote or bracket, or add the missing ",", "-" or ": ".',
  MULTILINE_IMPLICIT_KEY: 'Write "key: value" with a space after the colon, and check the indent.',
  TAG_RESOLVE_FAILED: 'Quote text that starts with "!".',
};

/** Parses one YAML document, or says why it cannot. With `secret`, no fault quotes the text. */
export function parseSyntax(
  text: string,
  lines: LineCounter,
  secret: boolean,
): { document: Document.Parsed; faults: Fault[] } {
  const composer = new Composer({
    schema: "core",
    intAsBigInt: true,
    resolveKnownTags: false,
    // Its test takes quadratic time; duplicates are found when the values are built.
    uniqueKeys: false,
  });
  const [document, ...more] = composer.compose(tokens(text, lines), true, text.length);
  const faults = [...document.errors, ...document.warnings].map(({ code, pos, message }) => ({
    kind: "syntax",
    offset: pos[0],
    message: `Invalid YAML: ${secret ? code.toLowerCase().replaceAll("_", " ") : message}`,
    fix: FIXES[code] ?? "Correct the YAML here. Quote text that starts with a symbol.",
  }));
  const pasted = faults.length > 0 ? pasteMarks(text) : [];
  if (pasted.length > 0) return { document, faults: pasted };
  // A closing "---" opens a document with nothing in it.
  const second = more.find(({ contents }) => contents && contents.range[1] > contents.range[0]);
  if (second) {
    faults.push({
      kind: "syntax",
      offset: second.range[0],
      message: "The file holds more than one YAML document",
      fix: 'Move what follows "---" to a file of its own.',
    });
  }
  return { document, faults };
}

// Text pasted from a chat or a document breaks YAML in ways that cannot be seen, or told from the error.
const PASTE_MARKS: [RegExp, message: string, fix: string][] = [
  [/^```/m, "The file holds a Markdown code fence", "Remove the lines that start with ```."],
  [/(?<=^ {0,99}|[:-])\u00a0/m, "This is a no-break space", "Replace each with a plain space."],
];

function pasteMarks(text: string): Fault[] {
  return PASTE_MARKS.flatMap(([mark, message, fix]) => {
    const offset = text.search(mark);
    return offset < 0 ? [] : [{ kind: "syntax", offset, message, fix }];
  });
}

// Drives the parser by hand, to stop at once on nesting that would take long or overflow the stack.
function* tokens(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(parser.offset);
  }
  yield* parser.end();
}
