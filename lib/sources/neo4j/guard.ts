import type { ResultSummary } from "neo4j-driver";
import { fail } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import {
  dottedNameEndingAt,
  tokenizeCypher,
  tokenizeInEachLanguage,
} from "../../graph/syntax/tokens.ts";
import { is, type Token } from "../../values/terms.ts";
import { operators } from "./operators.ts";

// Read mode stops writes, but lets a query read files, end others' transactions and call anything.
// A plan shows those only at its top level, so the text is searched as well.

const PROCEDURES = [
  "db.labels",
  "db.relationshipTypes",
  "db.propertyKeys",
  "db.schema.*",
  "db.index.fulltext.queryNodes",
  "db.index.fulltext.queryRelationships",
  "db.index.vector.queryNodes",
  "db.index.vector.queryRelationships",
];

// Only built-in functions have no namespace. These are the built-in ones that have one.
const BUILT_IN = new RegExp(
  "^(?:(?:date|datetime|localdatetime|localtime|time)" +
    "\\.(?:realtime|statement|transaction|truncate|fromepoch|fromepochmillis)" +
    "|duration\\.(?:between|indays|inmonths|inseconds)|point\\.(?:distance|withinbbox)" +
    "|vector\\.similarity\\.(?:cosine|euclidean)|db\\.namefromelementid" +
    "|coll\\.(?:distinct|flatten|indexof|insert|max|min|remove|sort)" +
    "|uuid\\.(?:least|most)significantbits" +
    "|string\\.(?:indexof|join|regexreplace))$",
  "i",
);

// What follows SHOW or TERMINATE in the commands that a query can hold.
const ADMINISTERED = [
  "TRANSACTION",
  "TRANSACTIONS",
  "SETTING",
  "SETTINGS",
  "DATABASE",
  "DATABASES",
  "DEFAULT",
  "HOME",
];

// What may follow a variable named "call", and be followed by a bracket.
const KEYWORDS = "AND OR XOR IN WHERE MATCH WITH RETURN UNWIND WHEN THEN ELSE LIMIT SKIP FILTER"
  .split(" ");

/** Refuses a query whose text shows that it does more than read the graph. */
export function vetText(text: string, allowed: readonly string[]): void {
  for (const tokens of tokenizeInEachLanguage(text)) vetTokens(tokens, allowed);
}

function vetTokens(tokens: Token[], allowed: readonly string[]): void {
  tokens.forEach((token, i) => {
    const next = tokens[i + 1];
    const third = tokens[i + 2];
    if (is(token, "LOAD") && is(next, "CSV") && is(third, "FROM", "WITH")) {
      refuse("reads a file or URL", 'To compare with a file, use "same_as".');
    }
    if (is(token, "TERMINATE", "SHOW") && is(next, ...ADMINISTERED)) {
      refuse("administers the server");
    }
    if (!is(token, "(")) return;
    const { name, before } = dottedNameEndingAt(tokens, i - 1);
    const isProcedure = is(before, "CALL") && !is(tokens[i - 1], ...KEYWORDS);
    if (isProcedure || (name.includes(".") && !BUILT_IN.test(name))) vetCall(name, allowed);
  });
}

/** Refuses a query whose plan does more than read the graph. */
export function vetPlan({ queryType, plan }: ResultSummary, allowed: readonly string[]): void {
  if (!plan || !queryType) {
    const message = "The server did not say whether the query only reads";
    fail("neo4j.read_guard_unavailable", message, "Write one plain MATCH … RETURN statement.");
  }
  if (queryType.includes("w")) refuse("writes");
  let calls = false;
  for (const { operatorType, arguments: { Details = "" } } of operators(plan)) {
    if (/^(LoadCSV|Terminate|ShowTransactions|ShowSettings)|@system$/.test(operatorType)) {
      refuse(operatorType.startsWith("LoadCSV") ? "reads a file or URL" : "administers the server");
    }
    if (!operatorType.startsWith("ProcedureCall")) continue;
    const tokens = tokenizeCypher(Details);
    vetCall(dottedNameEndingAt(tokens, tokens.findIndex((it) => is(it, "(")) - 1).name, allowed);
    calls = true;
  }
  // A procedure about the server is of type "s" too, and the project may have allowed it.
  if (queryType !== "r" && !calls) refuse("changes the schema or administers the server");
}

/** Refuses a condition that is more than one expression, since it is spliced into our own query. */
export function vetExpression(text: string): void {
  tokenizeInEachLanguage(text).forEach(vetBrackets);
}

function vetBrackets(tokens: Token[]): void {
  const open: string[] = [];
  const escapes = tokens.some((token) => {
    if (is(token, "(", "[", "{")) open.push(token.text);
    return token.kind === "unclosed" || is(token, ";") ||
      (is(token, ")", "]", "}") && open.pop() !== "([{"[")]}".indexOf(token.text)]);
  });
  if (escapes || open.length > 0) {
    const fix = "Write one condition, with every bracket, quote and comment closed.";
    fail("neo4j.write_rejected", "The condition is not a single expression", fix);
  }
}

function vetCall(name: string, allowed: readonly string[]): void {
  const lower = name.toLowerCase();
  const matches = (entry: string): boolean =>
    entry.endsWith("*") ? lower.startsWith(entry.slice(0, -1)) : lower === entry;
  if ([...PROCEDURES, ...allowed].some((entry) => matches(entry.toLowerCase()))) return;
  refuse(
    `calls ${quote(name)}, which is not known to only read`,
    'If it only reads the graph, add it to "engine.allow_procedures" in graphcheck.yml.',
  );
}

function refuse(what: string, fix = "A check may only read: remove that part."): never {
  fail("neo4j.write_rejected", `The query was not run because it ${what}`, fix);
}
