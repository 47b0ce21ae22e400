// Whether a user's Cypher gives the same answer whenever the graph is the same. A wrong "yes" is a
// false pass and a wrong "no" only costs time, so whatever is not known here counts as "no".
import { dottedNameEndingAt, tokenizeInEachLanguage } from "../../graph/syntax/tokens.ts";
import { valueKey } from "../../values/compare.ts";
import { is, type Token } from "../../values/terms.ts";
import type { ValueMap } from "../../values/value.ts";

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().split(/\s+/));

/** Words that a bracket may follow without being a call. */
const KEYWORDS = wordsOf(
  `and as by call case contains distinct else filter group groups in let limit
  match not offset or path paths return shortest skip then unwind when where with xor`,
);

/** Functions whose value follows from their arguments and the graph. */
const PURE_FUNCTIONS = wordsOf(`abs acos all allShortestPaths any asin atan atan2 avg btrim ceil
  char_length character_length coalesce collect cos cot count degrees duration e elementId endNode
  exists exp floor haversin head id isEmpty isNaN keys labels last left length log log10 lower ltrim
  max min nodes none normalize nullIf percentileCont percentileDisc pi point properties radians range
  reduce relationships replace reverse right round rtrim shortestPath sign sin single size split sqrt
  startNode stDev stDevP substring sum tail tan toBoolean toBooleanList toBooleanOrNull toFloat
  toFloatList toFloatOrNull toInteger toIntegerList toIntegerOrNull toLower toString toStringList
  toStringOrNull toUpper trim type upper valueType datetime.fromEpoch datetime.fromEpochMillis
  duration.between duration.inDays duration.inMonths duration.inSeconds point.distance
  point.withinBBox vector.similarity.cosine vector.similarity.euclidean`);

/** These convert their argument. They read the clock if it is absent, or only a `timezone`. */
const CONVERSIONS = wordsOf("date datetime localdatetime localtime");

/** Whether a query or a condition depends on nothing but the graph and its parameters. */
export function readsOnlyGraph(cypher: string, params: ValueMap = {}): boolean {
  const parametersNameZone = /timezone/i.test(valueKey(params));
  return tokenizeInEachLanguage(cypher).every((tokens) => {
    const namesZone = parametersNameZone || tokens.some(({ text }) => /^timezone$/i.test(text));
    return tokens.every((token, at) =>
      is(token, "(") ? isPureCall(tokens, at, namesZone) : !leavesGraph(tokens, at)
    );
  });
}

// A procedure, another database, or a command about the server. `n.show` and `(:Call)` are names.
function leavesGraph(tokens: Token[], at: number): boolean {
  if (is(tokens[at - 1], ".") || is(tokens[at - 1], ":")) return false;
  if (is(tokens[at], "CALL")) return !is(tokens[at + 1], "{", "(");
  return is(tokens[at], "USE", "SHOW");
}

function isPureCall(tokens: Token[], bracket: number, namesZone: boolean): boolean {
  const name = dottedNameEndingAt(tokens, bracket - 1).name.toLowerCase();
  if (name === "" || KEYWORDS.has(name) || PURE_FUNCTIONS.has(name)) return true;
  const lacksArgument = is(tokens[bracket + 1], ")") || is(tokens[bracket + 2], "}");
  return CONVERSIONS.has(name) && !lacksArgument && !namesZone;
}
