import type { RunDigest } from "../results/digest.ts";
import type { DatabaseIdentity, Results } from "../results/results.ts";
import { renderTerminal } from "./terminal.ts";

/** How many earlier runs a trend shows. */
export const TREND_RUNS = 11;

/** A run as one offline page. `history` holds earlier runs on the same database, newest first. */
export function renderHtml(
  results: Results,
  context: { identity: DatabaseIdentity | null; history: RunDigest[] },
): string {
  const text = renderTerminal(results, { color: false, identity: context.identity });
  const escaped = text.replace(/[&<]/g, (char) => `&#${char.charCodeAt(0)};`);
  return `<!doctype html><meta charset="utf-8"><title>graphcheck</title><pre>${escaped}</pre>\n`;
}
