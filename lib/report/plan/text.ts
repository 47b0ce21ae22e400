import { formatMembers, nodes, rels } from "../../graph/population.ts";
import type { Problem } from "../../values/problem.ts";
import { plural, quote } from "../../values/text.ts";
import { painter } from "../paint.ts";
import type {
  PlannedDatabase,
  PlannedQuery,
  PlannedScan,
  PlannedUserQuery,
  RunPlan,
} from "./model.ts";

const SETTLED_BY = {
  count_store: "by the catalog and the count store",
  constraint: "by a constraint, so its members are only counted",
};

const LANGUAGES = { cypher: "Cypher", sql: "SQL" };

/** A plan as text for a terminal. */
export function renderPlan(plan: RunPlan, color: boolean): string {
  const paint = painter(color);
  const sections: [title: string, lines: string[]][] = [
    ["The run would be refused", plan.refusal ? [problemText(plan.refusal)] : []],
    ["Databases", plan.databases.flatMap(databaseLines)],
    ["Shared scans", spaced(plan.scans.map(scanLines))],
    [
      "Settled without testing a member",
      plan.settled.map((it) => `${it.check}: ${SETTLED_BY[it.by]}`),
    ],
    ["Rules' own queries", spaced(plan.rule_queries.map((it) => [it.check, ...queryLines(it)]))],
    ["Queries written in checks", spaced(plan.user_queries.map(userQueryLines))],
    ["Files", plan.files.map((it) => `${it.check}: ${quote(it.file)}`)],
    ["Skipped", plan.skipped.map((it) => `${it.check}: ${it.reason}`)],
    ["Would error", plan.errors.map((it) => `${it.check}: ${problemText(it.error)}`)],
    ["Notes", plan.notes.map((note) => `- ${note}`)],
  ];
  const lines = [paint(`Plan for ${plural(plan.checks, "check")}. None was run.`, "bold")];
  for (const [title, body] of sections) {
    if (body.length === 0) continue;
    lines.push("", paint(title, "bold"));
    for (const line of body) lines.push(line && paint(`  ${line}`));
  }
  return `${lines.join("\n")}\n`;
}

function databaseLines(it: PlannedDatabase): string[] {
  if ("error" in it) return [`${it.profile}: cannot be opened. ${problemText(it.error)}`];
  const place = it.port === null ? it.database : `${it.database} at ${it.host}:${it.port}`;
  const lines = [`${it.profile}: ${place} (${it.provider} ${it.server_version})`];
  if (it.nodes !== null && it.relationships !== null) {
    lines.push(`  ${formatMembers(it.nodes, nodes())}, ${formatMembers(it.relationships, rels())}`);
  }
  if (it.hidden_data) lines.push(`  ${it.hidden_data}`);
  return lines;
}

function scanLines(scan: PlannedScan): string[] {
  const { kind, name, size } = scan;
  const reads = scan.properties.map(quote);
  if (scan.filtered) reads.push("whatever a where reads");
  const lines = [
    kind === "table"
      ? `The rows of ${name}`
      : formatMembers(size!, { kind, name: name ?? undefined }),
    `  Properties: ${reads.join(", ") || "none"}`,
    `  Checks: ${scan.checks.join(", ")}`,
  ];
  if (scan.pilot) lines.push("  A pilot goes first, and may rearrange this query.");
  for (const query of scan.queries) {
    if (query.slices > 1) lines.push(`  In ${query.slices} slices, by id:`);
    lines.push(...queryLines(query));
  }
  return lines;
}

function userQueryLines(it: PlannedUserQuery): string[] {
  const language = it.language ? LANGUAGES[it.language] : "a query";
  const role = it.same_as ? ", same_as" : "";
  return [`${it.check}${role}: ${language} on ${quote(it.profile)}`, ...queryLines(it)];
}

/** Each line has a bar before it, so that nothing in a query can pass for a part of the plan. */
function queryLines({ query, params }: PlannedQuery): string[] {
  const lines = query.trim().split(/\r?\n/)
    .map((line) => `  | ${line.replaceAll("\t", "  ")}`.trimEnd());
  if (Object.keys(params).length > 0) lines.push(`  Parameters: ${JSON.stringify(params)}`);
  return lines;
}

function problemText({ code, message, fix }: Problem): string {
  return `${message} (${code}). ${fix}`;
}

/** Blocks of lines, with an empty line between one and the next. */
function spaced(blocks: string[][]): string[] {
  return blocks.flatMap((block, index) => index === 0 ? block : ["", ...block]);
}
