// Validates and tries the text of a suite that no file holds.
import type { Check } from "../project/definitions.ts";
import { type LoadedSuite, parseSuite, validSuite } from "../project/suite/load.ts";
import { fail } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import { selectChecks } from "../checks/select.ts";
import { type SuiteUse, varScopeOf } from "./vars.ts";
import type { Workspace } from "./workspace.ts";
import { MAX_FILE_BYTES } from "../project/read_text.ts";
import { loadWaiverFile } from "../project/waivers/load.ts";
import type { CheckResult, Totals } from "../results/results.ts";
import { totalsOf } from "../results/score.ts";
import { type Inspection, withAccess } from "./access.ts";
import { checkKindOf } from "../checks/kinds.ts";

/** What became of each check of a draft, and the names under which values were masked. */
export interface Trial {
  checks: { check: Check; result: CheckResult }[];
  totals: Totals;
  masked: Set<string>;
}

/** Loads the text of a suite, valid or not. */
export function loadDraft(workspace: Workspace, text: string, use?: SuiteUse): LoadedSuite {
  if (new Blob([text]).size > MAX_FILE_BYTES) {
    fail("suite.unreadable", "The text is larger than 4 MiB", "Split it into smaller suites.");
  }
  return parseSuite(text, "draft.yml", workspace.packs, varScopeOf(workspace, use));
}

/** Runs the text of a suite, generated checks included. It may read no file and raise no limit. */
export async function tryDraft(
  workspace: Workspace,
  text: string,
  inspection: Inspection,
): Promise<Trial> {
  const draft = validSuite(loadDraft(workspace, text, { profile: inspection.profile }));
  if (draft.checks.length === 0) {
    const fix = "Add one. describe_rules shows how a suite is written.";
    fail("run.nothing_to_try", "The suite has no check", fix);
  }
  draft.checks.forEach(refuseFiles);
  const { queryTimeoutMs } = workspace.engine;
  const checks = draft.checks.map((check) => (
    { ...check, timeoutMs: check.timeoutMs && Math.min(check.timeoutMs, queryTimeoutMs) }
  ));
  const masked = new Set<string>();
  const selected = selectChecks([{ ...draft, checks }]);
  const { root, artifactsDir } = workspace;
  const { reveal, onProgress } = inspection;
  const waiverFile = await loadWaiverFile(root);
  const how = { root, artifactsDir, waiverFile, show: { reveal, masked }, trial: true, onProgress };
  // Imported here, so that validating a draft loads nothing that runs one.
  const { execute } = await import("./execute.ts");
  const found = await withAccess(
    workspace,
    inspection,
    (session) => execute(selected, { ...session, ...how }),
  );
  const tried = checks.map((check, at) => ({ check, result: found.checks[at] }));
  return { checks: tried, totals: totalsOf(found.checks), masked };
}

function refuseFiles(check: Check): void {
  if (!checkKindOf(check).namesFile?.(check)) return;
  const which = `Check ${quote(check.id)}, on line ${check.source.line}`;
  fail(
    "run.draft_names_file",
    `${which}, names a file, which a trial of text may not`,
    'Save the suite and run "graphcheck try FILE", or leave that check out.',
  );
}
