// Lists every offender of a check. Nothing is stored.
import { findCheck, LIST_COMMAND_FIX } from "../checks/find_check.ts";
import { checkKindOf } from "../checks/kinds.ts";
import { type OffenderSink, refuseListing } from "../checks/listing.ts";
import { WaiverLedger } from "../checks/recorded_waivers.ts";
import type { Selected } from "../checks/select.ts";
import { loadWaiverFile } from "../project/waivers/load.ts";
import type { ShownOffender } from "../results/outcome/offenders.ts";
import { MAX_TIMER_MS } from "../work/limits.ts";
import { NotRun } from "../work/not_run.ts";
import { type Inspection, withSession } from "./access.ts";
import { contextOfOne, shownError } from "./check_context.ts";
import { skipReason } from "./finish_check.ts";
import type { Workspace } from "./workspace.ts";

/** Some of a check's offenders. */
export interface OffenderSlice {
  offenders: ShownOffender[];
  /** How many there are in all, if the listing reached the last. */
  total?: number;
  /** Where the next slice starts, if it did not. */
  next_offset?: number;
}

/**
 * Gives `take` each offender of the named check that is not waived, and returns how many they were.
 * The database waits while `take` runs. Unless it has given all, it throws.
 */
export function exportOffenders(
  workspace: Workspace,
  name: string,
  inspection: Inspection,
  take: (offender: ShownOffender) => void,
): Promise<number> {
  return readUnwaived(workspace, name, inspection, (offender) => take(offender.show()));
}

/** Up to `limit` of the same offenders, after the first `offset`. It reads no further. */
export async function sliceOffenders(
  workspace: Workspace,
  name: string,
  { offset, limit }: { offset: number; limit: number },
  inspection: Inspection,
): Promise<OffenderSlice> {
  const offenders: ShownOffender[] = [];
  let seen = 0;
  try {
    const total = await readUnwaived(workspace, name, inspection, (offender) => {
      seen++;
      if (seen > offset + limit) throw new NotRun("The slice is full");
      if (seen > offset) offenders.push(offender.show());
    });
    return { total, offenders };
  } catch (error) {
    if (seen <= offset + limit) throw error;
    return { next_offset: offset + limit, offenders };
  }
}

async function readUnwaived(
  workspace: Workspace,
  name: string,
  inspection: Inspection,
  sink: OffenderSink,
): Promise<number> {
  const selected = findCheck(
    workspace.suites({ profile: inspection.profile }),
    name,
    LIST_COMMAND_FIX,
  );
  const file = await loadWaiverFile(workspace.root);
  const ledger = file && new WaiverLedger(file, selected.check, new Date());
  let count = 0;
  await readOffenders(workspace, selected, inspection, (offender) => {
    if (ledger?.isActive && ledger.excuses(offender.key)) return;
    count++;
    sink(offender);
  });
  return count;
}

/** Gives `sink` each offender of a check, those in the waiver file included. */
export async function readOffenders(
  workspace: Workspace,
  { check, suite }: Selected,
  inspection: Inspection,
  sink: OffenderSink,
): Promise<void> {
  const kind = checkKindOf(check);
  if (skipReason(check)) {
    refuseListing("a run skips this check", 'If it is a draft, approve it: remove "generated".');
  }
  if (!kind.listOffenders) {
    const fix = check.kind === "anomalies"
      ? 'To accept what has moved, run "graphcheck baseline set".'
      : "Run it to see what it measured.";
    refuseListing("this kind of check has none", fix);
  }
  const { engine } = workspace;
  // The time that a listing takes is up to its reader, so only a limit that the user chose applies.
  const queryTimeoutMs = engine.queryTimeoutIsSet ? engine.queryTimeoutMs : MAX_TIMER_MS;
  const patient = { ...workspace, engine: { ...engine, queryTimeoutMs } };
  await withSession(patient, inspection, async (session) => {
    const { reveal } = inspection;
    const context = await contextOfOne(workspace, { check, suite }, session, { reveal });
    try {
      await kind.listOffenders!(check, context, sink);
    } catch (error) {
      throw shownError(error, context);
    }
  });
}
