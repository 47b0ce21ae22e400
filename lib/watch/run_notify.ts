// `run --notify`: an ordinary run, whose results then go to the notifier as a round's would.
import { selectChecks } from "../checks/select.ts";
import { checkKey } from "../results/digest.ts";
import type { Results } from "../results/results.ts";
import { run, type RunOptions, type RunOutcome } from "../run/run.ts";
import { isHclFile, type Place, type Workspace } from "../run/workspace.ts";
import { fail, type Problem } from "../values/problem.ts";
import { Notifier } from "./alerts/notifier.ts";
import { SYSTEM_CLOCK } from "./clock.ts";
import { databaseDown, databasesOf } from "./databases.ts";
import type { Reading } from "./reading.ts";
import { alertedOf, type Audience, audienceOf, projectOf, stateFolder } from "./subject.ts";

/** Does a run and sends its alerts. It throws before any work if it has nobody to tell. */
export async function runAndNotify(
  workspace: Workspace,
  place: Place,
  options: RunOptions,
): Promise<RunOutcome> {
  if (options.reveal || options.redact) {
    const message =
      "Alerts name their checks and mask their values, so they cannot be revealed or redacted";
    fail("run.configuration", message, "Notify in a run of its own.");
  }
  // Nobody can be told, but the run still says what is wrong, and is stored as failed.
  if (!canReadAddresses(place, workspace)) return await run(workspace, options);
  const audience = audienceOf(place, workspace);
  if (audience.addresses.length === 0) {
    const fix = 'Add "notify" to graphcheck.yml, or a "notify" block to a config.hcl.';
    fail("notify.address_invalid", "There is no address to notify", fix);
  }
  const { profile, signal } = options;
  const folder = stateFolder("run", { ...place, profile }, workspace);
  const onProblem = (problem: Problem): void => options.onNotice?.(problem);
  // It is held throughout, so that of two runs that overlap, the older never has the last word.
  using notifier = await Notifier.open(folder, { clock: SYSTEM_CLOCK, onProblem, waits: true });
  const outcome = await run(workspace, options);
  if (signal?.aborted) return outcome;

  const { results } = outcome;
  const { error } = results.run;
  const readings = error
    ? []
    : await readingsOf(results, { workspace, audience, notifier, options });
  const { suites = [], select = [], checks = [] } = options;
  const name = ["run", ...suites, ...select, ...checks].join(" ");
  notifier.tell(audience, { readings, run: { name, error } });
  await notifier.deliver(audience, signal);
  return outcome;
}

function canReadAddresses(place: Place, workspace: Workspace): boolean {
  if (isHclFile(place.file)) return workspace.alerting !== undefined;
  try {
    projectOf(place);
    return true;
  } catch {
    return false;
  }
}

interface Setting {
  workspace: Workspace;
  audience: Audience;
  notifier: Notifier;
  options: RunOptions;
}

async function readingsOf(results: Results, setting: Setting): Promise<Reading[]> {
  const { workspace, audience, notifier, options: { profile, signal } } = setting;
  const judged = new Map(
    results.checks.filter(({ verdict }) => verdict !== "skipped").map((it) => [checkKey(it), it]),
  );
  const readings: Reading[] = [];
  for (
    const { check, suite } of selectChecks(workspace.suites({ profile }).map((it) => it.suite))
  ) {
    const result = judged.get(checkKey({ suite_id: suite.id, id: check.id }));
    if (!result) continue;
    const of = { ...alertedOf(check, audience), suite };
    const databases = databasesOf(check, workspace, profile);
    const down = databaseDown(result, databases, workspace);
    const roster = await notifier.roster(of, result, workspace, { profile, signal });
    readings.push({ of, result, databases, down, roster });
  }
  return readings;
}
