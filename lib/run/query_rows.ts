// Shows the first rows of a query that an agent wrote. It is loaded, guarded and masked as the query
// of a drafted check is.
import { formatMissing } from "../checks/missing_names.ts";
import type { KeptRow } from "../checks/query/row_evidence.ts";
import { withRows } from "../checks/query/row_stream.ts";
import { numbered } from "../checks/query/row_tally.ts";
import { amongRows, forColumns, showMap } from "../evidence/show.ts";
import type { CompetencyCheck, Suite } from "../project/definitions.ts";
import type { JsonMap } from "../values/json.ts";
import { GraphcheckError } from "../values/problem.ts";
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
  /** The names in it that nothing in the graph has. */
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
    const limits = session.limits();
    try {
      return await withRows({ profile: undefined, query, limits }, context, async (stream) => {
        const read: KeptRow[] = [];
        const { columns, missing } = await stream.read(limits, (values, columns) => {
          read.push(numbered(read.length + 1, values, columns));
          return read.length > limit;
        });
        const rows = read.slice(0, limit).map(({ row }) => row);
        const options = amongRows(forColumns(context.show, columns), rows);
        return {
          columns: [...columns],
          rows: rows.map((row) => showMap(row, options)),
          more: read.length > limit,
          notes: missing.length > 0 ? formatMissing(missing) : undefined,
          masked,
        };
      });
    } catch (error) {
      throw shownError(error, context);
    }
  });
}

function suiteOf(workspace: Workspace, query: string, profile?: string): Suite {
  const check = { id: "query", question: "What does it return?", query, expect: { empty: true } };
  const text = JSON.stringify({ competency: [check] });
  const { suite, problems: [problem] } = loadDraft(workspace, text, { profile });
  // Its place in that text would mean nothing to the caller.
  if (problem) throw new GraphcheckError({ ...problem, at: undefined });
  return suite;
}
