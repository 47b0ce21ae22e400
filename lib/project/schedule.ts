import { Cron } from "croner";
import { parseDuration } from "../values/time.ts";

/** When a check is run again. Times are milliseconds since 1970. */
export interface Schedule {
  /** As it was written. */
  text: string;
  /** The first time after `start` at which it is due. Infinity if there is none. */
  next(start: number): number;
}

/** Ends the sentence "It must be ...". */
export const SCHEDULE_FORMS = "a length of time of 1s or more, or a cron expression that comes due";

/** A watch looks at the clock once a second. */
const SHORTEST_INTERVAL_MS = 1000;

/** The schedule that an interval such as `10m`, or a cron expression in UTC, stands for. */
export function parseSchedule(written: string): Schedule | undefined {
  const text = written.trim();
  const interval = parseDuration(text);
  if (interval === undefined) return parseCron(text);
  return interval < SHORTEST_INTERVAL_MS ? undefined : { text, next: (start) => start + interval };
}

function parseCron(text: string): Schedule | undefined {
  // The library would take this for one date and time.
  if (text.includes(":")) return undefined;
  try {
    // With sloppy ranges, `0/15` means `0-59/15`, as it does to groundtruth.
    const cron = new Cron(text, { utcOffset: 0, sloppyRanges: true });
    const next = (start: number): number => cron.nextRun(new Date(start))?.getTime() ?? Infinity;
    return next(0) === Infinity ? undefined : { text, next };
  } catch {
    return undefined;
  }
}
