import type { Alarm } from "./project.ts";
import type { Replay, Trial } from "./replay.ts";

const MAX_ALARMS_SHOWN = 4;
const MAX_MESSAGE_LENGTH = 400;

/** Ways of counting that leave some alarms out, to show where the others come from. */
const NARROWER: Record<string, (alarm: Alarm) => boolean> = {
  "Checks that had passed": ({ wasFailing }) => !wasFailing,
  "Drift checks": ({ pattern }) => pattern === "drift",
};

const isBad = (trial: Trial): boolean => trial.fault !== undefined;
const isGood = (trial: Trial): boolean => !isBad(trial);
const hasAlarm = (trial: Trial): boolean => trial.alarms.length > 0;

/** The figures as Markdown, after the loads that were misjudged. `verbose` adds those caught. */
export function summarize(replays: Replay[], verbose = false): string {
  const trials = replays.flatMap((replay) => replay.trials);
  const byHistory = replays.map(({ history, members, properties, draftLines, trials }) => [
    history,
    members.toLocaleString("en"),
    properties,
    draftLines,
    ...shares(trials),
  ]);
  const byKind = [...Map.groupBy(trials.filter(isBad), ({ fault }) => fault!.kind)]
    .map(([kind, trials]) => [kind, alarmed(trials)])
    .sort();
  return [
    verbose ? list("Caught", replays, (trial) => isBad(trial) && hasAlarm(trial)) : "",
    list("Missed", replays, (trial) => isBad(trial) && !hasAlarm(trial)),
    list("False alarms", replays, (trial) => isGood(trial) && hasAlarm(trial)),
    table(["Bad load", "Caught"], byKind),
    table(
      ["History", "Members", "Properties", "Draft lines", "Bad loads caught", "False alarms"],
      [...byHistory, ["All", "", "", "", ...shares(trials)]],
    ),
    table(
      ["Counting only", "Bad loads caught", "False alarms"],
      Object.entries(NARROWER).map(([name, counts]) => [
        name,
        ...shares(trials.map((it) => ({ ...it, alarms: it.alarms.filter(counts) }))),
      ]),
    ),
  ].filter(Boolean).join("\n\n");
}

function shares(trials: Trial[]): string[] {
  return [alarmed(trials.filter(isBad)), alarmed(trials.filter(isGood))];
}

function alarmed(trials: Trial[]): string {
  if (trials.length === 0) return "";
  const count = trials.filter(hasAlarm).length;
  return `${count} of ${trials.length} (${Math.round(100 * count / trials.length)}%)`;
}

function table(heading: string[], rows: (string | number)[][]): string {
  if (rows.length === 0) return "";
  const cells = [heading, ...rows].map((row) => row.map(String));
  const widths = heading.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  cells.splice(1, 0, widths.map((width) => "-".repeat(width)));
  return cells.map((row) => `| ${row.map((it, at) => it.padEnd(widths[at])).join(" | ")} |`)
    .join("\n");
}

function list(title: string, replays: Replay[], belongs: (trial: Trial) => boolean): string {
  const lines = replays.flatMap(({ history, trials }) =>
    trials.filter(belongs).flatMap(({ version, fault, alarms }) => [
      `- ${history}, ${version}${fault ? `: ${fault.description}` : ""}`,
      ...alarms.toSorted((a, b) => Number(a.wasFailing) - Number(b.wasFailing)).slice(
        0,
        MAX_ALARMS_SHOWN,
      ).map((alarm) => `  - ${describe(alarm)}`),
      ...alarms.length > MAX_ALARMS_SHOWN ? [`  - ${alarms.length} checks in all`] : [],
    ])
  );
  return lines.length > 0 ? [`${title}:\n`, ...lines].join("\n") : "";
}

function describe({ id, evidence, error, wasFailing }: Alarm): string {
  const message = error?.message ?? evidence?.message ?? "";
  const name = wasFailing ? `${id} (was failing)` : id;
  return `${name}: ${message.replaceAll(/\s+/g, " ").slice(0, MAX_MESSAGE_LENGTH)}`;
}
