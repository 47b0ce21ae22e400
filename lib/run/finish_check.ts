// Skips or judges one check of a run. Whatever it throws becomes its own result, and stops no other.
import type { ErrorCode } from "../values/codes.ts";
import { erroredResult, judgedResult, skippedResult } from "../checks/check_result.ts";
import type { CheckContext } from "../checks/judgement.ts";
import { checkKindOf } from "../checks/kinds.ts";
import { WaiverLedger } from "../checks/recorded_waivers.ts";
import type { Session } from "../checks/session.ts";
import { showProblem } from "../evidence/errors.ts";
import type { ShowOptions } from "../evidence/show.ts";
import type { Check } from "../project/definitions.ts";
import type { WaiverFile } from "../project/waivers/file.ts";
import { storedExpected } from "../results/outcome/expected.ts";
import type { CheckResult } from "../results/results.ts";
import { isUnreachable } from "../work/unreachable.ts";
import { NotRun } from "../work/not_run.ts";
import { noteHiddenData } from "./account.ts";

/** By their codes, the errors of a check that make the run partial. */
const PARTIAL_ERRORS: Partial<Record<ErrorCode, string>> = {
  "engine.timeout": "A query timed out",
  "engine.baseline_partial_missing": "A drift check used a partial baseline",
};

/** Why a run is partial if one of its databases is down. */
export const DATABASE_UNREACHABLE = "A database could not be reached";

/** What became of one check, before what the user wrote in it is masked. */
export interface FinishedCheck {
  result: CheckResult;
  /** Why it makes the run partial, if it does. */
  partialReason?: string;
  /** The parameters of its query that are compared with a sensitive property. */
  secretParameters?: string[];
}

type RunContext = Omit<CheckContext, "onStart"> & { trial?: boolean; waiverFile?: WaiverFile };

/** Why a check is not to be run, if it is not. A trial runs generated checks too. */
export function skipReason(check: Check, trial = false): CheckResult["skip_reason"] {
  if (check.generated && !trial) return "generated";
  return checkKindOf(check).unsupportedRule?.(check) ? "unsupported" : null;
}

/** Skips or judges a check. */
export function finishCheck(check: Check, context: RunContext): Promise<FinishedCheck> {
  const reason = skipReason(check, context.trial);
  const finishing = reason ? Promise.resolve(skipped(check, reason)) : attempt(check, context);
  return finishing.then((finished) => withNotes(finished, check, context.session));
}

async function withNotes(
  finished: FinishedCheck,
  check: Check,
  session: Session,
): Promise<FinishedCheck> {
  await noteHiddenData(finished.result, check, session);
  noteProvider(finished.result, check, session);
  return finished;
}

function skipped(check: Check, reason: CheckResult["skip_reason"]): FinishedCheck {
  const partialReason = reason === "generated" ? undefined : "No server can run one of the rules";
  return { result: skippedResult(check, reason), partialReason };
}

async function attempt(check: Check, context: RunContext): Promise<FinishedCheck> {
  let started: Date | undefined;
  const onStart = (): void => {
    started ??= new Date();
  };
  try {
    const ledger = context.waiverFile && new WaiverLedger(context.waiverFile, check, context.now);
    const recorded = ledger?.isActive ? ledger : undefined;
    const judgement = await checkKindOf(check).judge(check, { ...context, recorded, onStart });
    if (ledger) judgement.measured = ledger.addTo(judgement.measured);
    const { evidenceCap } = context.session.settings;
    return {
      result: judgedResult(check, started ?? new Date(), judgement, evidenceCap),
      partialReason: judgement.partialReason,
      secretParameters: judgement.statement?.secret,
    };
  } catch (error) {
    if (error instanceof NotRun) {
      return { result: skippedResult(check, "not_run"), partialReason: error.message };
    }
    return errored(check, started ?? new Date(), error, context.show);
  }
}

function errored(check: Check, started: Date, error: unknown, show: ShowOptions): FinishedCheck {
  const kind = checkKindOf(check);
  const problem = showProblem(error, show);
  const result = erroredResult(check, started, problem);
  // Exit code 1 needs the severity "error" and, for a timeout, a run that is not partial.
  if (kind.errorsFailRun) result.severity = "error";
  if (isUnreachable(error)) return { result, partialReason: DATABASE_UNREACHABLE };
  return { result, partialReason: kind.errorsFailRun ? undefined : PARTIAL_ERRORS[problem.code] };
}

// A report must know that a query is SQL to show it ready to paste.
function noteProvider(result: CheckResult, check: Check, session: Session): void {
  const [profile] = checkKindOf(check).profiles(check);
  const provider = session.providerOf(profile);
  const isWrittenForIt = check.kind === "table" || checkKindOf(check).userQueries(check).length > 0;
  if (isWrittenForIt && provider && provider !== "neo4j") {
    result.expected = storedExpected(result.expected, { provider });
  }
}
