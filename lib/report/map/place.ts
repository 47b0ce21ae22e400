import type { Verdict } from "../../results/results.ts";
import { formatCount } from "../../values/text.ts";
import type { CheckSubject } from "../subjects.ts";

/** A label, type or table on the map. */
export interface Place extends CheckSubject {
  /** How many members it has, if that is known. */
  count?: number;
  /** For a type, the labels at its starts and at its ends. */
  from?: string[];
  to?: string[];
  /** The worst verdict of its checks. Absent if it has none. */
  tone?: Verdict;
  /** Such as `2 failed`. */
  summary?: string;
}

/** From worst to best. A draft beside checks that passed does not hide them. */
export const PLACE_TONES: readonly (Verdict | undefined)[] = [
  "fail",
  "errored",
  "warn",
  "pass",
  "skipped",
  undefined,
];

/** Whether something is wrong in a place. */
export function isTroubled({ tone }: Place): boolean {
  return tone === "fail" || tone === "errored" || tone === "warn";
}

/** The line under a place's name: `830 · 2 failed`. */
export function captionOf({ kind, count, summary }: Place): string {
  const size = count === undefined ? kind : formatCount(count);
  return summary ? `${size} · ${summary}` : size;
}
