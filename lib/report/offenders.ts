import { expectedOf } from "../results/outcome/expected.ts";
import { measuredOf } from "../results/outcome/measured.ts";
import { distinctOffendersOf, type ShownOffender } from "../results/outcome/offenders.ts";
import { MASK } from "../results/redact.ts";
import type { CheckResult, EvidenceElement } from "../results/results.ts";
import { isJsonMap, type Json, type JsonMap } from "../values/json.ts";
import { formatJson } from "../evidence/show.ts";
import { cut, formatCount } from "../values/text.ts";
import { anomalyLines, anomalyTable } from "./anomalies.ts";
import { isCompetency, isMeasurement } from "./check_facts.ts";

/** Offenders as text in rows. A cell is empty where an offender lacks that column. */
export interface OffenderTable {
  columns: string[];
  rows: string[][];
  /** How many offenders there are beyond these rows. */
  more: number;
}

type Cell = [column: string, text: string];

const LINE_LIMIT = 400;

/** Up to `limit` of a check's offenders, by key and bad value, or else by element id. */
export function offenderTable(check: CheckResult, limit = Infinity): OffenderTable {
  const { anomalies = [] } = measuredOf(check);
  if (anomalies.length > 0) return anomalyTable(check, anomalies.slice(0, limit));
  const offenders = distinctOffendersOf(check);
  const named = offenders.length > 0
    ? offenders.slice(0, limit).map(cellsFor(check))
    : (check.evidence?.elements ?? []).slice(0, limit).map(elementCells);
  const { columns, rows } = tableOf(named);
  const more = rows.length > 0 ? Math.max(0, (check.evidence?.total_count ?? 0) - rows.length) : 0;
  return { columns, rows, more };
}

/** The examples of a scan's finding, laid out as offenders are, each with its usual spelling if any. */
export function exampleTable(
  examples: ShownOffender[],
  usual: (Json | undefined)[],
): Omit<OffenderTable, "more"> {
  const usualCells = (value?: Json): Cell[] => value ? [["usual spelling", formatJson(value)]] : [];
  return tableOf(examples.map((it, at) => [...memberCells(it), ...usualCells(usual[at])]));
}

function tableOf(named: Cell[][]): Omit<OffenderTable, "more"> {
  const cells = named.filter((row) => row.length > 0).map((row) => new Map(row));
  const columns = [...new Set(cells.flatMap((row) => [...row.keys()]))];
  return { columns, rows: cells.map((row) => columns.map((column) => row.get(column) ?? "")) };
}

/** One line for each of the first offenders, then one that counts the rest. */
export function offenderLines(check: CheckResult, limit: number): string[] {
  if (measuredOf(check).anomalies?.length) return anomalyLines(check, limit);
  const { columns, rows, more } = offenderTable(check, limit);
  const lines = rows.map((row) =>
    row.flatMap((cell, i) => cell ? [`${columns[i]}: ${cell}`] : []).join(", ")
  ).map((line) => cut(line, LINE_LIMIT));
  return more > 0 ? [...lines, `and ${formatCount(more)} more`] : lines;
}

/** How each offender of a check is laid out. */
function cellsFor(check: CheckResult): (offender: ShownOffender) => Cell[] {
  const { columns = [] } = measuredOf(check);
  return (offender) => {
    const { key, value, kind } = offender;
    const difference: Cell[] = kind === undefined ? [] : [["(difference)", kind]];
    if (isCompetency(check) && isJsonMap(value)) {
      return [...difference, ...keyCells(key), ...rowCells(value, columns)];
    }
    if (Object.keys(key).length === 0 && isMeasurement(check)) return [];
    if (value !== null && isTypeAlone(check, offender)) {
      return [...memberCells({ ...offender, value: null }), ["actual type", formatJson(value)]];
    }
    return [...difference, ...memberCells(offender)];
  };
}

function memberCells({ id, key, value, type }: ShownOffender): Cell[] {
  const cells = keyCells(key);
  if (cells.length === 0) cells.push(["element id", id]);
  // The key may have a property that is itself named `value`.
  const heading = Object.hasOwn(key, "value") ? "bad value" : "value";
  if (value !== null) cells.push([heading, formatJson(value)]);
  if (type !== undefined) cells.push(["actual type", type]);
  return cells;
}

// Results of version 0.1.0 have the name of the type in place of the value.
function isTypeAlone(check: CheckResult, { type }: ShownOffender): boolean {
  return type === undefined && expectedOf(check).type !== undefined;
}

// A relationship's ends come before its own properties.
function keyCells(key: JsonMap): Cell[] {
  const { from, to, ...own } = key;
  const ordered = isJsonMap(from) && isJsonMap(to) ? { from, to, ...own } : key;
  return Object.entries(ordered).map(([name, value]) => [name, formatJson(value)]);
}

// A stored row has its keys sorted; `columns` has the query's order.
function rowCells(row: JsonMap, columns: string[]): Cell[] {
  return Object.keys(row).sort((a, b) => columns.indexOf(a) - columns.indexOf(b))
    .map((name) => [name, formatCell(row[name])]);
}

// A node or relationship reads as it does in Cypher.
function formatCell(json: Json): string {
  if (Array.isArray(json)) return `[${json.map(formatCell).join(", ")}]`;
  if (!isJsonMap(json) || !isJsonMap(json.properties)) return formatJson(json);
  const { kind, labels, type, properties } = json;
  if (kind === "rel" && typeof type === "string") return `[:${type} ${formatJson(properties)}]`;
  if (kind !== "node" || !Array.isArray(labels)) return formatJson(json);
  return `(${labels.map((label) => `:${label}`).join("")} ${formatJson(properties)})`;
}

function elementCells({ kind, id, labels, type }: EvidenceElement): Cell[] {
  if (id === MASK || kind === "aggregate") return [];
  return [
    ["element id", id],
    kind === "rel" ? ["type", type ?? ""] : ["labels", labels?.join(", ") ?? ""],
  ];
}
