// Reads the `every` of suites and of graphcheck.yml, which loading only keeps as text.
import { parseSchedule, type Schedule, SCHEDULE_FORMS } from "../project/schedule.ts";
import type { LoadedSuite } from "../project/suite/load.ts";
import type { WrittenSchedule } from "../project/watch_settings.ts";
import type { Place } from "../run/workspace.ts";
import type { Problem } from "../values/problem.ts";
import { projectOf } from "./subject.ts";

/** The schedule of a suite that has none, in a project that has none. */
export const PROJECT_SCHEDULE: Schedule = parseSchedule("10m")!;

/** groundtruth's default. */
export const HCL_SCHEDULE: Schedule = parseSchedule("60s")!;

/** The mistakes in the schedules of some suites, and of the project that they are in. */
export function scheduleProblems(loaded: LoadedSuite[], place: Place): Problem[] {
  const written = [projectOf(place)?.watch.every, ...loaded.map(({ suite }) => suite.every)];
  return written.flatMap((it) => it && !parseSchedule(it.text) ? problemIn(it) : []);
}

function problemIn({ at }: WrittenSchedule): Problem {
  return {
    code: "suite.invalid_value",
    message: `"every" must be ${SCHEDULE_FORMS}`,
    fix: 'Write it like 10m, or like "0 6 * * *": minute, hour, day, month and weekday, in UTC.',
    at,
  };
}
