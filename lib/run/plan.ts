import { checkKindOf } from "../checks/kinds.ts";
import { Session } from "../checks/session.ts";
import { showProblem } from "../evidence/errors.ts";
import type { Check } from "../project/definitions.ts";
import type { PlannedDatabase, PlannedUserQuery, RunPlan } from "../report/plan/model.ts";
import { type JsonMap, toJson } from "../values/json.ts";
import { type Problem, problemOf } from "../values/problem.ts";
import { type Access, withAccess } from "./access.ts";
import { requireConsent } from "./account.ts";
import { showOptionsOf } from "./execute.ts";
import { skipReason } from "./finish_check.ts";
import { type CheckToPlan, planGraphReads, showQuery } from "./plan_graph.ts";
import { planTableReads } from "./plan_tables.ts";
import type { Selected } from "../checks/select.ts";
import { applySelection, type Selection } from "./selection.ts";
import { openTarget } from "./target.ts";
import type { Workspace } from "./workspace.ts";

const NOTES = [
  "This plan was made from each database's catalog and the graph's count store. " +
  "No node, relationship or row was read.",
  'No query or "where" of a check was sent. A run first vets each, Cypher with EXPLAIN, and ' +
  'may refuse one. Where an index finds the few members that pass a "where", a run reads ' +
  "only those, in a scan of their own.",
  "What follows only from answers is not listed: pilots, offenders fetched by id or listed for " +
  "waivers, a rule's later queries, second looks on a graph that is being written, retries, " +
  "and witnesses that a passing check could have failed. Some of these read a whole label, " +
  "type or table again.",
];

/** Which checks to plan, and how. */
export interface PlanOptions extends Access, Selection {
  /** Shows values that look personal or secret. */
  reveal?: boolean;
}

/** A plan, and what is wrong with the suites that were not asked for. */
export interface PlanOutcome {
  plan: RunPlan;
  problems: Problem[];
}

/**
 * Says what a run would read. It reads only catalogs and the count store, and stores nothing.
 * It throws if the suites cannot be loaded, or the database that the run is about cannot be opened.
 */
export async function planRun(workspace: Workspace, options: PlanOptions): Promise<PlanOutcome> {
  const loaded = workspace.suites({ profile: options.profile });
  const { selected } = applySelection(loaded, options);
  const plan = await withAccess(
    workspace,
    options,
    (access) => planChecks(selected, new Session(access), workspace, options),
  );
  return { plan, problems: loaded.flatMap(({ problems }) => problems) };
}

async function planChecks(
  selected: Selected[],
  session: Session,
  { root, artifactsDir }: Workspace,
  { reveal }: PlanOptions,
): Promise<RunPlan> {
  const running = selected.filter(({ check }) => !skipReason(check));
  const checks = running.map(({ check }) => check);
  await openTarget(session, checks);
  const refusal = await requireConsent(session, checks).then(() => null, problemOf);
  const now = new Date();
  const toPlan = await Promise.all(running.map(async ({ check, suite }): Promise<CheckToPlan> => {
    const show = await showOptionsOf(check, session, { reveal });
    const context = { session, suite, root, artifactsDir, now, show, onStart: (): void => {} };
    return { check, name: nameOf(check), context };
  }));
  const databases = await planDatabases(session, checks);
  const ofGraph = await planGraphReads(toPlan, session);
  const ofTables = await planTableReads(toPlan);
  // Otherwise an interruption would be listed as the error of a database or a check.
  session.signal.throwIfAborted();
  return {
    checks: selected.length,
    databases,
    refusal,
    scans: [...ofGraph.scans, ...ofTables.scans],
    settled: [...ofGraph.settled, ...ofTables.settled],
    rule_queries: [...ofGraph.rule_queries, ...ofTables.rule_queries],
    user_queries: toPlan.flatMap(planUserQueries),
    files: toPlan.flatMap(({ check, name }) => {
      const file = checkKindOf(check).comparedFile?.(check);
      return file === undefined ? [] : [{ check: name, file }];
    }),
    skipped: selected.flatMap(({ check }) => {
      const reason = skipReason(check);
      return reason ? [{ check: nameOf(check), reason }] : [];
    }),
    errors: [...ofGraph.errors, ...ofTables.errors],
    notes: [...NOTES],
  };
}

function planDatabases(session: Session, checks: Check[]): Promise<PlannedDatabase[]> {
  const used = checks.flatMap((check) => checkKindOf(check).profiles(check));
  // A run with no check to run still connects to its own profile.
  const profiles = used.length > 0 ? used : [undefined];
  const byName = new Map(profiles.map((profile) => [profileName(session, profile), profile]));
  return Promise.all([...byName].map(async ([name, profile]) => {
    try {
      const { source, probe: { identity, target, hiddenData } } = await session.link(profile);
      return {
        profile: name,
        provider: source.provider,
        host: identity.host,
        port: identity.port,
        database: identity.database,
        server_version: target.server_version,
        nodes: target.nodes,
        relationships: target.relationships,
        hidden_data: hiddenData ?? null,
      };
    } catch (error) {
      return { profile: name, error: showProblem(error, {}) };
    }
  }));
}

function planUserQueries({ check, name, context }: CheckToPlan): PlannedUserQuery[] {
  const { session, show } = context;
  return checkKindOf(check).userQueries(check).map(({ profile, text, params }, index) => ({
    check: name,
    profile: profileName(session, profile),
    language: languageOf(session, profile),
    same_as: index > 0,
    ...showQuery({ query: text, params: toJson(params) as JsonMap }, [show]),
  }));
}

function languageOf(session: Session, profile: string | undefined): PlannedUserQuery["language"] {
  const provider = session.providerOf(profile);
  if (provider === undefined) return null;
  return provider === "neo4j" ? "cypher" : "sql";
}

function profileName(session: Session, profile: string | undefined): string {
  if (profile !== undefined) return profile;
  return session.providerOf() ? session.connection().name : "(default)";
}

function nameOf({ suiteId, id }: Check): string {
  return `${suiteId}/${id}`;
}
