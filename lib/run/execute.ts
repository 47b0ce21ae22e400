import { checkKindOf } from "../checks/kinds.ts";
import { Session, type SessionOptions } from "../checks/session.ts";
import { showResult } from "../evidence/result.ts";
import type { ShowOptions } from "../evidence/show.ts";
import { withinSize } from "../evidence/size.ts";
import { type Outline, readOutline } from "../graph/profile/outline.ts";
import type { Check } from "../project/definitions.ts";
import type { WaiverFile } from "../project/waivers/file.ts";
import type { CheckResult, DatabaseIdentity, Target } from "../results/results.ts";
import { NotRun } from "../work/not_run.ts";
import { requireConsent } from "./account.ts";
import { untilFailure } from "./fail_fast.ts";
import { finishCheck, type FinishedCheck, skipReason } from "./finish_check.ts";
import { openTarget } from "./target.ts";
import type { Selected } from "../checks/select.ts";

/** To count more labels and types than this could take longer than the checks do. */
const MOST_OUTLINED = 500;

/** How to run checks. */
export interface ExecuteOptions extends SessionOptions {
  root: string;
  artifactsDir: string;
  show: ShowOptions;
  /** The project's graphcheck.waivers, if it has one. */
  waiverFile?: WaiverFile;
  failFast?: boolean;
  /** Runs generated checks too. */
  trial?: boolean;
  /** Lets anomalies checks add to their history. */
  learns?: boolean;
  /** Also reads the outline of the graph, for a map. */
  outlines?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** What the checks found, in the order that they were given. */
export interface Execution {
  target: Target;
  identity: DatabaseIdentity;
  checks: CheckResult[];
  partialReasons: string[];
  outline?: Outline;
}

/** Runs checks together. It throws only if the database that the run is about cannot be opened. */
export async function execute(selected: Selected[], options: ExecuteOptions): Promise<Execution> {
  const stop = new AbortController();
  const endRun = (): void => stop.abort(new NotRun("The run has ended"));
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const session = new Session({ ...options, signal });
  try {
    const checks = selected.map(({ check }) => check);
    const running = checks.filter((check) => !skipReason(check, options.trial));
    const { target, identity } = (await openTarget(session, running)).probe;
    await requireConsent(session, running);

    const now = new Date();
    let done = 0;
    options.onProgress?.(done, checks.length);
    const shows = await Promise.all(
      checks.map((check) => showOptionsOf(check, session, options.show)),
    );
    const counted = (finished: FinishedCheck): FinishedCheck => {
      if (!signal.aborted) options.onProgress?.(++done, checks.length);
      return finished;
    };
    const pending = selected.map(({ check, suite }, at) =>
      finishCheck(check, { ...options, session, suite, now, show: shows[at] }).then(counted)
    );
    // Asked for with the checks, it shares their counts.
    const outlining = options.outlines ? outlineOf(session) : undefined;
    const finished =
      await (options.failFast ? untilFailure(checks, pending) : Promise.all(pending));
    const outline = await outlining;
    // After --fail-fast, some checks are still running.
    endRun();
    await Promise.all(pending);

    const shown = finished.map((it, at) => showResult(it.result, shows[at], it.secretParameters));
    const partialReasons = finished.flatMap(({ partialReason }) => partialReason ?? []);
    return { target, identity, checks: withinSize(shown), partialReasons, outline };
  } finally {
    endRun();
  }
}

// A map only adds to a report, so it opens no database and fails no run.
async function outlineOf(session: Session): Promise<Outline | undefined> {
  if (session.providerOf() !== "neo4j" || !await session.opened()) return undefined;
  try {
    const graph = (await session.planner()).graph();
    const { labels, types } = graph.catalog;
    return labels.length + types.length > MOST_OUTLINED ? undefined : await readOutline(graph);
  } catch {
    return undefined;
  }
}

/** How to show what belongs to a check, given the secrets that are written in it. */
export async function showOptionsOf(
  check: Check,
  session: Session,
  show: ShowOptions,
): Promise<ShowOptions> {
  const secrets = await checkKindOf(check).secrets(check, (profile) => session.providerOf(profile));
  secrets.noteVars(check.vars);
  return { ...show, secrets };
}
