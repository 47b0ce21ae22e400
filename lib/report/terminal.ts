import type { CheckResult, DatabaseIdentity, Results, Verdict } from "../results/results.ts";
import { expectedOf } from "../results/outcome/expected.ts";
import { plural } from "../values/text.ts";
import { formatDuration } from "../values/time.ts";
import {
  aboutLines,
  baselineAges,
  checkMessage,
  checkName,
  hiddenDataNotes,
  isWorthNaming,
  notesOf,
  placeOf,
} from "./check_facts.ts";
import { offenderLines } from "./offenders.ts";
import {
  databaseFacts,
  databaseName,
  elapsed,
  EXIT_WORDS,
  headline,
  scoreText,
  tally,
  worstFirst,
} from "./run_facts.ts";
import { type Paint, painter, type TextStyle } from "./paint.ts";

/** How a run is printed. */
export interface TerminalOptions {
  color: boolean;
  identity: DatabaseIdentity | null;
  reportPath?: string;
  /** Says that nothing was published. */
  trial?: boolean;
  /** The exit code of the command, where that is not the run's own. */
  exitCode?: number;
}

const MAX_OFFENDERS = 3;
const MAX_SKIPS = 10;
const INDENT = " ".repeat(6);
const EXIT_STYLES: TextStyle[] = ["green", "red", "yellow", "red"];
const TAGS: Record<Verdict, [string, TextStyle]> = {
  fail: ["FAIL ", "red"],
  errored: ["ERROR", "magenta"],
  warn: ["WARN ", "yellow"],
  skipped: ["SKIP ", "dim"],
  pass: ["PASS ", "green"],
};

/** A run for a terminal: the database, each check that needs attention, and the outcome. */
export function renderTerminal(results: Results, options: TerminalOptions): string {
  const paint = painter(options.color);
  const checks = worstFirst(results.checks.filter(isWorthNaming));
  const skips = Map.groupBy(checks.filter((check) => check.verdict === "skipped"), checkMessage);
  return [
    databaseLines(results, options.identity, paint),
    ...checks.filter((it) => it.verdict !== "skipped").map((check) => checkLines(check, paint)),
    ...[...skips].map(([why, skipped]) => skipLines(why, skipped, paint)),
    summaryLines(results, options, paint),
  ].filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function databaseLines(
  results: Results,
  identity: DatabaseIdentity | null,
  paint: Paint,
): string[] {
  const name = databaseName(results, identity);
  if (name === undefined) return [];
  const facts = databaseFacts(results).join(", ");
  return [`Database ${paint(name, "bold")}${facts && paint(` (${facts})`, "dim")}`];
}

function titleLine(check: CheckResult, paint: Paint): string {
  const [tag, style] = TAGS[check.verdict];
  const place = placeOf(check);
  return `${paint(tag, style, "bold")} ${paint(checkName(check), "bold")}` +
    (place && `  ${paint(place, "dim")}`);
}

function checkLines(check: CheckResult, paint: Paint): string[] {
  const { error } = check;
  const details = [
    paint(checkMessage(check)),
    ...offenderLines(check, MAX_OFFENDERS).map((line) => paint(`  ${line}`)),
    ...notesOf(check).map((note) => paint(note, "dim")),
    ...aboutLines(check).map((line) => paint(line)),
    error && `${paint("Fix:", "cyan")} ${paint(error.fix)} ${paint(`[${error.code}]`, "dim")}`,
  ];
  return [titleLine(check, paint), ...details.filter(Boolean).map((line) => INDENT + line)];
}

function skipLines(why: string, checks: CheckResult[], paint: Paint): string[] {
  const more = checks.length - MAX_SKIPS;
  return [
    ...checks.slice(0, MAX_SKIPS).map((check) => titleLine(check, paint)),
    ...more > 0 ? [`${INDENT}and ${plural(more, "more check")}`] : [],
    INDENT + paint(why),
  ];
}

function exitText(own: number, actual = own): string {
  return actual === own ? `exit ${own} (${EXIT_WORDS[own].toLowerCase()})` : `exit ${actual}`;
}

// Drafts change no exit code beside a check that ran, so the last lines must tell of them.
function draftLines(checks: CheckResult[]): string[] {
  const drafts = checks.filter(({ skip_reason }) => skip_reason === "generated");
  if (drafts.length === 0) return [];
  const count = plural(drafts.length, "drafted check");
  const files = new Set(drafts.map((check) => expectedOf(check).source?.file));
  const [file = "FILE"] = files.size === 1 ? files : [];
  return [
    drafts.length === 1
      ? `${count} awaits approval and was not run.`
      : `${count} await approval and were not run.`,
    `To approve, review with "graphcheck try ${file}", then delete "generated: true" from that file.`,
  ];
}

function summaryLines(results: Results, options: TerminalOptions, paint: Paint): string[] {
  const { run: { exit_code, partial_reason } } = results;
  const facts = [
    tally(results),
    scoreText(results),
    formatDuration(elapsed(results)),
    exitText(exit_code, options.exitCode),
  ];
  return [
    paint(`${headline(results)}.`, EXIT_STYLES[exit_code], "bold"),
    partial_reason && paint(`Incomplete: ${partial_reason}`, "yellow"),
    ...hiddenDataNotes(results.checks).map((note) => paint(note, "yellow")),
    paint(facts.filter(Boolean).join(" · "), "dim"),
    ...baselineAges(results.checks).map((line) => paint(line, "dim")),
    ...draftLines(results.checks).map((line) => paint(line, "yellow")),
    options.trial && "This was a trial: nothing was published.",
    options.reportPath && paint(`Report: ${options.reportPath}`),
  ].filter((line) => typeof line === "string");
}
