// Finds the observations that a check compares with.
import type { AnomaliesCheck } from "../../project/definitions.ts";
import type { Baseline } from "../../results/baseline/baseline.ts";
import { History, type HistoryEntry } from "../../results/baseline/history.ts";
import { latestBaseline, pinnedBaseline } from "../../results/baseline/pins.ts";
import { readBaseline } from "../../results/baseline/read.ts";
import { baselinePath, stampOfBaseline } from "../../results/baseline/store.ts";
import type { DatabaseIdentity } from "../../results/results.ts";
import { asCheckError } from "../drift/reference.ts";
import type { CheckContext } from "../judgement.ts";
import type { Past } from "./limits.ts";
import { Observation } from "./observation.ts";

/** A check's past, and where it is kept. */
export interface OpenPast extends Past {
  history: History;
  /** How many observations there are. */
  length: number;
  /** A baseline that is the last of them, and is not in the history yet. */
  adopted?: Baseline;
}

/** Opens a check's history for a database. It begins with a baseline, and errors if there is none. */
export function openPast(
  check: AnomaliesCheck,
  context: CheckContext,
  database: DatabaseIdentity,
): OpenPast {
  const { suiteId, id, target } = check;
  const owner = [suiteId, id, target.label, target.type, check.baseline];
  const history = History.of(context.artifactsDir, database, owner);
  const entries = history.entries();
  const adopted = asCheckError(() => baselineToAdopt(check, context, database, entries.at(-1)));

  const opened = new Map<HistoryEntry, Observation | undefined>();
  const open = (entry: HistoryEntry): Observation | undefined =>
    opened.getOrInsertComputed(entry, () => {
      const baseline = asCheckError(() => history.read(entry));
      return baseline && new Observation(baseline);
    });
  const last = adopted ? new Observation(adopted) : open(entries.at(-1)!);
  // Only "baseline set" removes the last entry, and it did so just now.
  if (!last) return openPast(check, context, database);
  const anchor = entries.findLast(({ approved }) => approved) ?? entries[0];
  return {
    history,
    adopted,
    length: entries.length + (adopted ? 1 : 0),
    last,
    anchor: () => adopted ? last : open(anchor) ?? last,
    all: () => [...entries.flatMap((entry) => open(entry) ?? []), ...adopted ? [last] : []],
  };
}

// A person chose a baseline that is pinned or named, so it counts if it is newer than the history.
// One that `profile` merely stored may be of a bad load, and serves only to begin with.
function baselineToAdopt(
  check: AnomaliesCheck,
  { artifactsDir, root }: CheckContext,
  database: DatabaseIdentity,
  last: HistoryEntry | undefined,
): Baseline | undefined {
  const findLatest = last ? pinnedBaseline : latestBaseline;
  const path = check.baseline === "latest"
    ? findLatest(artifactsDir, database)
    : baselinePath(artifactsDir, check.baseline, root);
  if (path === undefined) return undefined;
  const baseline = readBaseline(path);
  return !last || stampOfBaseline(baseline) > last.stamp ? baseline : undefined;
}
