// Shows the first rows of a query that an agent wrote. It is loaded, guarded and masked as the query
// of a drafted check is.
import type { CheckContext } from "../checks/judgement.ts";
import { formatMissing } from "../checks/missing_names.ts";
import type { KeptRow } from "../checks/query/row_evidence.ts";
import { withRows } from "../checks/query/row_stream.ts";
import { numbered } from "../checks/query/row_tally.ts";
import type { Session } from "../checks/session.ts";
import { amongRows, forColumns, showMap } from "../evidence/show.ts";
import { reversedPatterns } from "../explain/patterns.ts";
import type { CompetencyCheck, Suite } from "../project/definitions.ts";
import type { ReadSummary, UserQuery } from "../sources/source.ts";
import type { JsonMap } from "../values/json.ts";
import { fail, GraphcheckError } from "../values/problem.ts";
import { escapeControls, quote } from "../values/text.ts";
import type { Limits } from "../work/limits.ts";
import { type Inspection, withSession } from "./access.ts";
import { contextOfOne, shownError } from "./check_context.ts";
import { loadDraft } from "./trial.ts";
import type { Workspace } from "./workspace.ts";

/** The first rows of a query, fit to show. */
export interface QueryRows {
  columns: string[];
  rows: JsonMap[];
  /** Whether the query has further rows, which were not read. */
  more: boolean;
  /** What would mislead: names that nothing has, or why it could not have found a row. */
  notes?: string[];
  masked: Set<string>;
}

/** Runs a query, and stops it after `limit` rows. */
export function queryRows(
  workspace: Workspace,
  text: string,
  limit: number,
  inspection: Inspection,
): Promise<QueryRows> {
  const suite = suiteOf(workspace, text, inspection.profile);
  const check = suite.checks[0] as CompetencyCheck;
  const query = { text: check.query, params: check.params };
  const masked = new Set<string>();
  return withSession(workspace, inspection, async (session) => {
    const shown = { reveal: inspection.reveal, masked };
    const context = await contextOfOne(workspace, { check, suite }, session, shown);
    try {
      const { notes, ...found } = await firstRows(query, limit, context);
      if (found.rows.length === 0 && notes.length === 0) {
        notes.push(...await reversalsIn(text, session));
      }
      return { ...found, notes: notes.length > 0 ? notes : undefined, masked };
    } catch (error) {
      if (error instanceof GraphcheckError && error.code === "engine.parameter_missing") {
        fail(error.code, error.message, "Write the value in the query itself.");
      }
      throw shownError(error, context);
    }
  });
}

function firstRows(
  query: UserQuery,
  limit: number,
  context: CheckContext,
): Promise<Required<Omit<QueryRows, "masked">>> {
  const limits = context.session.limits();
  return withRows({ profile: undefined, query, limits }, context, async (stream) => {
    const read: KeptRow[] = [];
    const summary = await stream.read(limits, (values, columns) => {
      read.push(numbered(read.length + 1, values, columns));
      return read.length > limit;
    });
    const { columns } = summary;
    refuseRepeated(columns);
    const rows = read.slice(0, limit).map(({ row }) => row);
    const options = amongRows(forColumns(context.show, columns), rows);
    return {
      columns: [...columns],
      rows: rows.map((row) => showMap(row, options)),
      more: read.length > limit,
      notes: await notesOn(summary, rows.length > 0, limits),
    };
  });
}

// A check may look for reversed relationships on purpose, but a question seldom does.
async function reversalsIn(query: string, session: Session): Promise<string[]> {
  if (session.connection().provider !== "neo4j") return [];
  const graph = (await session.planner()).graph();
  return (await reversedPatterns(graph, query)).map(escapeControls);
}

// A row is a map, so the second column of a name would hide the first, as after `SELECT *` of a join.
function refuseRepeated(columns: readonly string[]): void {
  const twice = columns.find((name, at) => columns.indexOf(name) < at);
  if (twice === undefined) return;
  const message = `The query returns the column ${quote(twice)} twice`;
  fail("engine.invalid_check", message, "Give each column a name of its own, with AS.");
}

// No rows may look like clean data, when a property is absent or a table is empty.
async function notesOn(
  { missing, whyVacuous }: ReadSummary,
  gaveRows: boolean,
  limits: Limits,
): Promise<string[]> {
  if (gaveRows || missing.length > 0) return formatMissing(missing);
  const reasons = await whyVacuous?.(limits, false, { limitsRows: true, comparesValues: false }) ??
    [];
  return [...new Set(reasons.map(({ message }) => escapeControls(message)))];
}

function suiteOf(workspace: Workspace, query: string, profile?: string): Suite {
  const check = { id: "query", question: "What does it return?", query, expect: { empty: true } };
  const text = JSON.stringify({ competency: [check] });
  const { suite, problems: [problem] } = loadDraft(workspace, text, { profile });
  // Its place in that text would mean nothing to the caller.
  if (problem) throw new GraphcheckError({ ...problem, at: undefined });
  return suite;
}
