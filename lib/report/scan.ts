import type { Finding } from "../scan/findings.ts";
import type { Scan } from "../scan/scan.ts";
import type { FindingKind } from "../scan/kinds.ts";
import { isJsonMap, type JsonMap } from "../values/json.ts";
import { formatJson } from "../evidence/show.ts";
import { formatCount, formatPercent } from "../values/text.ts";
import { type Paint, painter, type TextStyle } from "./paint.ts";
import { databaseLine } from "./profile.ts";
import { outcomeLines } from "./scan_outcome.ts";

/** Of each kind, how many findings show their examples, and how many are listed at all. */
const DETAILED = 5;
const LISTED = 25;

/** For each kind of finding: its heading, its colour and what to do. */
export const KINDS: Record<FindingKind, [heading: string, style: TextStyle, advice: string]> = {
  duplicates: ["Duplicate identifiers", "red", "Load with MERGE, and add a uniqueness constraint."],
  duplicate_rels: ["Duplicate relationships", "red", "Load with MERGE in place of CREATE."],
  reversed_rels: ["Reversed relationships", "red", "Look for a load that swaps the two ends."],
  impossible_value: ["Impossible values", "red", "Look for a wrong unit, sign or column."],
  end_before_start: ["Ends before their starts", "red", "Look for swapped columns or time zones."],
  disagreement: ["Disagreements", "red", "Find which side is stale, or was linked wrongly."],
  default_value: ["Default values", "red", "Leave the property out where it is not known."],
  garbled_text: ["Garbled text", "red", "Load it again, decoded once and as UTF-8."],
  invisible_name: ["Invisible characters in names", "red", "Rename them, and trim the header."],
  unlabelled: ["Nodes with no label", "red", "Look for a CREATE or MERGE on an unbound variable."],
  no_provenance: ["Broken provenance", "red", "Ingest their sources again, or delete them."],
  bad_embedding: ["Unusable embeddings", "red", "Embed them again: vector search skips them."],
  rare_names: ["Kinds with one member", "yellow", "Give the extraction a list of allowed kinds."],
  same_thing: ["One thing under two ids", "yellow", "Merge them, unless they are namesakes."],
  extra_rels: ["Extra relationships", "yellow", "Look for a MATCH that found two nodes."],
  self_loops: ["Self-loops", "yellow", "Look for a row that names one node at both ends."],
  list_items: ["Bad items in lists", "yellow", "Trim and filter the items after split()."],
  list_as_text: ["Lists stored as text", "yellow", "Store a list, as with split()."],
  quoted_text: ["Quoted text", "yellow", "Look for a file that was read with the wrong quoting."],
  far_out: ["Far-out values", "yellow", "Look for a slipped digit or another unit."],
  stray_property: ["Stray properties", "yellow", "Rename or remove them."],
  odd_shape: ["Odd values", "yellow", "Look for a shifted column, as after an unquoted comma."],
  mixed_types: ["Mixed types", "red", "Convert them: comparisons skip a value of another type."],
  placeholder: ["Placeholders", "yellow", "Leave the property out, as with nullIf(row.x, 'NULL')."],
  number_as_text: ["Numbers stored as text", "yellow", "Convert with toInteger() or toFloat()."],
  date_as_text: ["Dates stored as text", "yellow", "Convert with date() or datetime()."],
  boolean_as_text: ["Booleans stored as text", "yellow", "Convert with toBoolean()."],
  code_as_number: ["Codes stored as numbers", "yellow", "Load them again as text."],
  name_variants: ["Names spelt two ways", "yellow", "Rename them: a query sees only one spelling."],
  missing: ["Missing values", "yellow", "Fill them in, unless the property is optional."],
  orphans: ["Orphans", "yellow", "Look for rows whose MATCH found nothing during the load."],
  case_variants: ["Values in two cases", "yellow", "Settle on one spelling."],
  spelling_variants: ["Values spelt two ways", "yellow", "Settle on one, if they mean the same."],
  odd_form: ["Values written oddly", "yellow", "Write them as the others are written."],
  repeated_items: ["Repeated items in lists", "yellow", "Build the list with collect(DISTINCT …)."],
  whitespace: ["Stray spaces", "yellow", "Load with trim(), and put one space between words."],
  personal_data: ["Personal data", "cyan", "No defect, if it is meant to be here."],
};

/** A scan for a terminal: each kind of finding, worst first, and what to do next. */
export function renderScan(scan: Scan, color: boolean): string {
  const paint = painter(color);
  const groups = Map.groupBy(scan.findings, (it) => `${it.kind} ${it.confidence === "doubtful"}`);
  return [
    [databaseLine(scan, paint)],
    ...groups.values().map((findings) => kindLines(findings, paint)),
    outcomeLines(scan, paint),
  ].map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function kindLines(findings: Finding[], paint: Paint): string[] {
  const [{ kind, confidence }] = findings;
  const [heading, style, advice] = KINDS[kind];
  const title = confidence === "doubtful"
    ? paint(`${heading} (doubtful)`, "bold")
    : paint(heading, style, "bold");
  const listed = findings.slice(0, LISTED);
  const width = Math.max(...listed.map((it) => placeOf(it).length));
  const more = findings.length - listed.length;
  return [
    `${title}  ${paint(advice, "dim")}`,
    ...listed.flatMap((finding, index) => [
      `  ${paint(placeOf(finding).padEnd(width), "bold")}  ${paint(factsOf(finding))}`,
      ...(index < DETAILED && kind !== "personal_data" ? finding.examples : [])
        .map((example) => `    ${paint(exampleLine(example, finding), "dim")}`),
    ]),
    ...more > 0 ? [`  and ${formatCount(more)} more, which --json lists`] : [],
  ];
}

/** Such as `Order.status`. */
export function placeOf({ label, rel_type, property }: Finding): string {
  return `${label ?? rel_type ?? "Nodes"}${property === null ? "" : `.${property}`}`;
}

function factsOf({ count, population, complaint }: Finding): string {
  const share = formatPercent(count, population);
  return `${formatCount(count)} of ${formatCount(population)} (${share}) ${complaint}`;
}

function exampleLine({ id, key, value = null, usual }: JsonMap, { property }: Finding): string {
  const { from, to, ...own } = key as JsonMap;
  const ends = isJsonMap(from) && isJsonMap(to);
  const named = Object.keys(key as JsonMap).length > 0 ? formatJson(key) : `element ${id}`;
  const element = ends ? `${formatJson(from)} → ${formatJson(to)}` : named;
  if (value === null) return element;
  const isKey = !ends && property !== null && Object.hasOwn(own, property);
  const beside = usual === undefined ? "" : ` beside ${formatJson(usual)}`;
  return `${formatJson(value)}${beside}  ${isKey ? `in element ${id}` : `in ${element}`}`;
}
