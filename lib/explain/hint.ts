import type { Session } from "../checks/session.ts";
import { GraphcheckError } from "../values/problem.ts";
import { cut, escapeControls } from "../values/text.ts";
import { type Examined, offenderRows } from "./examined.ts";
import { runHistoryOf } from "./last_run.ts";
import { linkClues } from "./links.ts";
import { existingNames } from "./names.ts";
import { readOffenders } from "./offenders.ts";
import { reversedPatterns } from "./patterns.ts";
import { rowClues } from "./rows.ts";
import { sharedTraits } from "./traits.ts";
import { valueClues } from "./values.ts";
import { checkKindOf } from "../checks/kinds.ts";
import type { ConformanceCheck } from "../project/definitions.ts";
import type { CheckResult } from "../results/results.ts";
import type { Graph } from "../graph/graph.ts";

/** How long the queries behind a hint may take. Those that have not ended by then add nothing. */
const BUDGET_MS = 5000;
const HINT_LIMIT = 3000;

/** What a hint can draw on. */
export interface HintContext {
  /** Where earlier runs are stored. */
  artifactsDir: string;
  root: string;
  reveal?: boolean;
  /** Does some work on a profile's database, and stops it after `timeoutMs`. */
  withSession<T>(
    access: { profile?: string; timeoutMs: number },
    work: (session: Session) => Promise<T>,
  ): Promise<T>;
}

/** What is known of the cause of a failure or an error. It is made of clues, a sentence each. */
export async function hintFor(examined: Examined, context: HintContext): Promise<string> {
  const { check, result } = examined;
  const rows = offenderRows(check, result);
  const clues: string[] = [];
  if (examined.identity !== null) {
    const [profile] = checkKindOf(check).profiles(check);
    const found = context.withSession(
      { profile, timeoutMs: BUDGET_MS },
      (session) => graphClues(session, examined, context),
    );
    clues.push(...await orNone(found));
  }
  if (checkKindOf(check).userQueries(check).length > 0) {
    clues.push(...rowClues(rows, examined.masked.union(examined.cut)));
  }
  if (check.kind === "table") {
    const values = rows.map(({ value }) => ({ value }));
    const isWithheld = examined.masked.size + examined.cut.size > 0;
    clues.push(...isWithheld ? [] : rowClues(values, new Set()));
  }
  if (clues.length === 0 && rows.length > 1 && check.kind !== "anomalies") {
    clues.push("Nothing was found that the offenders have in common");
  }
  const { clues: history, passedAt } = await runHistoryOf(context.artifactsDir, examined);
  const moved = passedAt ? await orNone(movedSince(passedAt, examined, context)) : [];
  const sentences = [...opening(examined), ...clues, ...history, ...moved];
  return escapeControls(cut(`${sentences.join(". ")}.`, HINT_LIMIT));
}

async function movedSince(
  passedAt: string,
  { check, suite, projectChecks }: Examined,
  { root, artifactsDir, withSession }: HintContext,
): Promise<string[]> {
  // An anomalies check watches only the run's own graph.
  if (!checkKindOf(check).profiles(check).includes(undefined)) return [];
  const { movedClues, watcherOf } = await import("./moved.ts");
  const watcher = watcherOf(check, projectChecks);
  if (!watcher) return [];
  const context = { suite, root, artifactsDir, show: {}, now: new Date(), onStart() {} };
  return await withSession(
    { timeoutMs: BUDGET_MS },
    (session) => movedClues(check, watcher, passedAt, { ...context, session }),
  );
}

function opening({ check, result }: Examined): string[] {
  const { ownAccount } = checkKindOf(check);
  if (!result.error) return ownAccount ? [ownAccount(result).cause] : [];
  const unjudged = "The check errored, so it says nothing yet about the data";
  return [ownAccount ? `${unjudged}: ${result.error.message}` : unjudged];
}

// The clues come from the user's query or from the rule. A check with neither gives none.
async function graphClues(
  session: Session,
  { check, result }: Examined,
  { reveal }: HintContext,
): Promise<string[]> {
  const [query] = checkKindOf(check).userQueries(check);
  const ruleCheck = check.kind === "conformance" ? check : undefined;
  if (session.connection().provider !== "neo4j" || !(query || ruleCheck)) return [];
  const graph = (await session.planner()).graph();
  if (result.error) {
    return await existingNames(graph, result.error, ruleCheck?.rule.population(ruleCheck.options));
  }
  if (ruleCheck) return await offenderClues(graph, ruleCheck, result, reveal);
  return await reversedPatterns(graph, query.text);
}

async function offenderClues(
  graph: Graph,
  check: ConformanceCheck,
  result: CheckResult,
  reveal: boolean | undefined,
): Promise<string[]> {
  const offenders = await readOffenders(graph, check, result);
  if (!offenders) return [];
  const queried = await Promise.all(
    [linkClues(graph, offenders), sharedTraits(graph, offenders)].map(orNone),
  );
  return [...valueClues(offenders, { reveal }), ...queried.flat()];
}

// A hint is a bonus: a query for it that fails or runs long must not cost the agent its answer.
function orNone(clues: Promise<string[]>): Promise<string[]> {
  return clues.catch((error) => error instanceof GraphcheckError ? [] : Promise.reject(error));
}
