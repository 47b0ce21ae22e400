import type { Buffer } from "node:buffer";
import { float } from "../values/json.ts";
import { canonicalJson } from "./canonical.ts";
import { runInVersion } from "./graphcheck/stored_run.ts";
import type { CheckResult, Results } from "./results.ts";

// JSON has no line break inside a string, so these marks occur only where the layout puts them.
const CHECKS_START = '\n  "checks": [';
const CHECKS_END = "\n  ]";
const ITEM_LINE = "\n    ";
const ITEM_END = `${ITEM_LINE}}`;

/** The text of a results.json. */
export function serializeResults(results: Results): string {
  return [...resultsPieces(results)].join("");
}

/** The same text, a check at a time, so that a large run need not be held whole. */
export function* resultsPieces(results: Results): Generator<string> {
  const [head, tail] = canonicalJson(storedForm({ ...results, checks: [] }), 2)
    .split(`${CHECKS_START}]`);
  yield head + CHECKS_START;
  for (const [at, check] of results.checks.entries()) {
    if (at > 0) yield ",";
    yield ITEM_LINE + canonicalJson(storedCheck(check), 2).replaceAll("\n", ITEM_LINE);
  }
  yield `${results.checks.length > 0 ? CHECKS_END : "]"}${tail}\n`;
}

/** The JSON of each item in one list of such a file, without decoding the file as a whole. */
export function* storedItems(file: Buffer, list: "checks" | "suites"): Generator<string> {
  const opening = `\n  "${list}": [${ITEM_LINE}`;
  const found = file.indexOf(opening);
  if (found < 0) return;
  let start = found + opening.length;
  while (true) {
    const closing = file.indexOf(ITEM_END, start);
    if (closing < 0) throw new SyntaxError("The results.json is cut short");
    const end = closing + ITEM_END.length;
    yield file.toString("utf8", start, end);
    if (file.toString("utf8", end, end + 1) !== ",") return;
    start = end + 1;
  }
}

/** The data of a results.json. A result that was read keeps the keys of its own version. */
export function storedForm(results: Results): object {
  const run = runInVersion(results.run, results.schema_version);
  return { ...results, run, checks: results.checks.map(storedCheck) };
}

function storedCheck(check: CheckResult): object {
  if (!check.estimate) return check;
  const { confidence, ci } = check.estimate;
  const floats = { confidence: float(confidence), ci: ci && ci.map(float) };
  return { ...check, estimate: { ...check.estimate, ...floats } };
}
