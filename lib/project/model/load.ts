import { RULES } from "../../rules/index.ts";
import { formatCount, quote } from "../../values/text.ts";
import type { Value } from "../../values/value.ts";
import type { Check, RuleCheck } from "../definitions.ts";
import { CheckEntry } from "../suite/entry.ts";
import { closedLines } from "./closed.ts";
import { MODEL } from "./forms.ts";
import { Labels, Subject } from "./labels.ts";
import type { Line } from "./line.ts";
import { LineFile } from "./line_file.ts";
import { extendsLines, memberLines } from "./members.ts";
import { type ModelFile, Part } from "./parts.ts";
import { type Ends, endsOf, relationshipLines } from "./relationships.ts";
import { ownSettings, partsAbove, settingsOf } from "./settings.ts";

/** Abstract labels multiply their lines, so a small file could otherwise take all memory. */
const MAX_CHECKS = 200_000;

/** Expands a suite's `model`. Each line goes through `add`, as a `conformance` entry does. */
export function loadModel(
  file: ModelFile,
  written: Value,
  add: (entry: CheckEntry) => Check | void,
): void {
  const model = new Part(file, MODEL, written, ["model"], "model");
  const seen = new Map<string, Line>();
  for (const line of linesOf(model)) {
    if (file.yaml.isFull) break;
    if (seen.size === MAX_CHECKS) {
      const message = `it makes more than ${formatCount(MAX_CHECKS)} checks`;
      model.report("too_large", undefined, message, "Split it into several suites.");
      break;
    }
    const twin = seen.get(line.id);
    if (twin) {
      reportTwins(twin, line);
      continue;
    }
    seen.set(line.id, line);
    const rule = RULES.find(({ name }) => name === line.rule)!;
    const entry = { id: line.id, check: line.rule, with: line.options };
    const settings = settingsOf(line, model, rule);
    const lineFile = new LineFile(line);
    const check = add(
      new CheckEntry(lineFile, lineFile.path, { ...entry, ...settings }, file.vars),
    );
    if (check && "rule" in check) finish(check, line, model);
  }
}

// Adds to a check what no entry of a suite can say.
function finish(check: RuleCheck, line: Line, model: Part): void {
  // The waivers that were written for this check alone come last.
  const { waive } = ownSettings(line);
  const firstOwn = check.waive.length - (Array.isArray(waive) ? waive.length : 0);
  check.waive = check.waive.map((it, index) => index < firstOwn ? { ...it, passedDown: true } : it);
  check.options = { ...check.options, ...line.sharedOptions };
  const vars = Object.assign({}, ...partsAbove(line, model).map((it) => it.vars), check.vars);
  if (Object.keys(vars).length > 0) check.vars = vars;
}

function* linesOf(model: Part): Generator<Line> {
  const labels = new Labels(model.named("nodes"));
  const types = [...new Labels(model.named("relationships"), "rel").real.values()];
  const placeholders = model.keys.placeholders as string[] | undefined;
  for (const label of labels.real.values()) {
    yield* extendsLines(label);
    yield* memberLines(label, placeholders);
  }
  const allEnds: Ends[][] = [];
  for (const type of types) {
    const ends = endsOf(type, labels);
    allEnds.push(ends);
    yield* relationshipLines(type, ends, labels);
    yield* memberLines(type, placeholders);
  }
  const tables = [...model.named("tables")].map(([name, part]) =>
    new Subject(name, "table", [part])
  );
  for (const table of tables) yield* memberLines(table, placeholders);
  yield* closedLines(model, [...labels.real.values(), ...types, ...tables], allEnds.flat());
}

function reportTwins(first: Line, second: Line): void {
  const assert = [second, first].find(({ rule, at }) => rule === "assert" && !at.key);
  const blamed = assert ?? second;
  const other = blamed === first ? second : first;
  const message = `line ${other.at.part.lineOf(other.at.key)} also makes a check named ` +
    quote(blamed.id);
  const fix = assert ? "Give this assert another name." : "Move one of the two to another suite.";
  blamed.at.part.report("duplicate_id", blamed.at.key, message, fix);
}
