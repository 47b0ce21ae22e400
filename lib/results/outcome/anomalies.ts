// What an anomalies check found, with all that is needed to draw each finding.
import { isJsonMap, type Json, type JsonMap, numberOf, toPlain } from "../../values/json.ts";
import { type Field, listField } from "./fields.ts";

/** One figure over time. The last point is the run's own. A share is from 0 to 1. */
export type SeriesChart = {
  kind: "series";
  unit: "count" | "share";
  points: { at: string; value: number }[];
  /** Where the last point was expected. Null if there is no limit on that side. */
  low: number | null;
  high: number | null;
};

/** A distribution before and now, each as evenly spaced quantiles. Times are seconds since 1970. */
export type SpreadChart = {
  kind: "spread";
  unit: "number" | "time" | "length" | "degree";
  before: number[];
  now: number[];
};

/** The share of each category before and now, from 0 to 1. */
export type MixChart = {
  kind: "mix";
  categories: { name: string; before: number; now: number }[];
};

/** How to draw a finding. */
export type AnomalyChart = SeriesChart | SpreadChart | MixChart;

/** One cause, and what it moved. */
export type Anomaly = {
  /** The same in every run while the same thing is wrong: `Order.status`, `[:PLACED]`. */
  id: string;
  /** What moved most, such as `count`, `coverage` or `mix`. */
  figure: string;
  /** `Order.status: "paid" fell from 41% to 8%`. */
  text: string;
  /** How many times its limit it moved. */
  excess: number;
  /** What else moved for the same cause, in the same words. */
  related: string[];
  /** Null for a constraint or index. */
  chart: AnomalyChart | null;
};

/** What an anomalies check says of itself. */
export interface AnomalyFacts {
  /** The findings, worst first, up to the evidence cap. */
  anomalies: Anomaly[];
  /** How many figures were compared. */
  figures: number;
  /** How many accepted observations it had to learn from. */
  observations: number;
  /** When the last of them was made. */
  compared_with: string;
  /** What that one is too old a version to be compared on. */
  not_compared: string;
}

/** The findings of an anomalies check. Redaction would leave nothing of them. */
export const anomaliesField: Field<Anomaly[]> = {
  read: (json) => listField.read(json)?.filter(isJsonMap).flatMap(readAnomaly),
  redaction: "drop",
};

function readAnomaly({ id, figure, text, excess, related, chart }: JsonMap): Anomaly[] {
  if (typeof id !== "string" || typeof figure !== "string" || typeof text !== "string") return [];
  return [{
    id,
    figure,
    text,
    excess: numberOf(excess) ?? 1,
    related: listField.read(related)?.filter((it) => typeof it === "string") ?? [],
    chart: readChart(chart),
  }];
}

function readChart(json: Json): AnomalyChart | null {
  if (!isJsonMap(json)) return null;
  const chart = toPlain(json) as AnomalyChart;
  const areNumbers = (list: unknown): boolean => Array.isArray(list) && list.every(Number.isFinite);
  const isWhole = chart.kind === "spread"
    ? areNumbers(chart.before) && areNumbers(chart.now)
    : Array.isArray(chart.kind === "series" ? chart.points : chart.categories);
  return isWhole ? chart : null;
}
