// Decides who must hear what. It has no clock, no files and no network: it only updates the streaks.
import { type AnyProblem, locatedMessage } from "../../values/problem.ts";
import { plural, quote } from "../../values/text.ts";
import type { Reading } from "../reading.ts";
import type { Audience } from "../subject.ts";
import { type NewOffenders, newOffenders } from "./offenders.ts";
import type { AlertState, Streak } from "./state.ts";

/** What a round or a run found. A problem that is null is known to be absent. */
export interface Findings {
  readings: Reading[];
  /** Why the edited files do not load. */
  files?: AnyProblem | null;
  /** Why a whole run could not be done. `name` tells it from runs of other suites. */
  run?: { name: string; error: AnyProblem | null };
}

/** One thing to tell. */
export interface News {
  /** The name of a check, or words such as `database "crm"`. */
  subject: string;
  status: "FAIL" | "ERROR" | "RECOVERED";
  /** The ids of its addresses. */
  to: string[];
  /** For news of a check. */
  reading?: Reading;
  /** For a check that was failing already. */
  added?: NewOffenders;
  /** For any other news. */
  detail?: string;
}

/** The news in some findings. The state takes it as told. */
export function newsIn(
  findings: Findings,
  audience: Audience,
  state: AlertState,
  now: number,
): News[] {
  const { readings, files, run } = findings;
  const general = audience.addresses.filter(({ owner }) => owner === undefined);
  const everyone = audience.addresses.map(({ id }) => id);
  const news = outageNews(readings, state, now);
  if (files !== undefined) {
    const to = general.length > 0 ? general.map(({ id }) => id) : everyone;
    const fault = files &&
      `An edit does not load, so the last good checks keep running. ${advice(files)}`;
    news.push(...streakNews(state.faults, "files", fault, "They load again", () => to, now));
  }
  if (run !== undefined) {
    const fault = run.error && `Nothing was checked. ${advice(run.error)}`;
    news.push(...streakNews(state.faults, run.name, fault, "It works again", () => everyone, now));
  }
  news.push(...readings.flatMap((reading) => checkNews(reading, audience.isHcl, state, now)));
  return news.filter(({ to }) => to.length > 0);
}

// A database that cannot be used is one piece of news, however many checks it stops.
function outageNews(readings: Reading[], { outages }: AlertState, now: number): News[] {
  const stopped = Map.groupBy(readings, ({ down }) => down);
  const answering = new Set(stopped.get(undefined)?.flatMap(({ databases }) => databases));
  const names = new Set([...stopped.keys(), ...answering].filter((name) => name !== undefined));
  return [...names].flatMap((name) => {
    const own = stopped.get(name) ?? [];
    // The check that met the loss knows more than those that were then not started.
    const cause = own.find(({ result }) => result.error!.code !== "run.interrupted") ?? own.at(0);
    const fault = cause
      ? `${plural(own.length, "check")} cannot run. ${advice(cause.result.error!)}`
      : null;
    const toAfter = (lastedMs: number): string[] =>
      own.flatMap(({ of }) => lastedMs >= of.sustainedMs ? of.to : []);
    return streakNews(outages, name, fault, "It answers again", toAfter, now)
      .map((news) => ({ ...news, subject: `database ${quote(name)}` }));
  });
}

// Tells each address once of a fault, and then of its end.
function streakNews(
  streaks: Map<string, Streak>,
  subject: string,
  fault: string | null,
  recovery: string,
  toAfter: (lastedMs: number) => string[],
  now: number,
): News[] {
  if (fault === null) {
    return [{ subject, status: "RECOVERED", to: endStreak(streaks, subject), detail: recovery }];
  }
  const streak = streaks.getOrInsert(subject, { since: now, told: [] });
  return [{
    subject,
    status: "ERROR",
    to: takeUntold(streak, toAfter(now - streak.since)),
    detail: fault,
  }];
}

function checkNews(
  reading: Reading,
  repeats: boolean,
  { checks }: AlertState,
  now: number,
): News[] {
  const { of: { name: subject, to, sustainedMs }, result, roster, isReused } = reading;
  if (result.verdict === "pass" || result.verdict === "warn") {
    return [{ subject, status: "RECOVERED", to: endStreak(checks, subject), reading }];
  }
  const streak = checks.getOrInsert(subject, { since: now, told: [] });
  if (reading.down !== undefined) return [];
  const before = streak.result;
  // An alert that repeats needs no memory of what was found.
  if (!repeats) streak.result = result;
  if (!isReused) streak.digests = roster?.digests;
  if (now - streak.since < sustainedMs) return [];

  const news = { subject, status: result.verdict === "fail" ? "FAIL" : "ERROR", reading } as const;
  const untold = takeUntold(streak, to);
  if (repeats || before?.verdict !== result.verdict) return [{ ...news, to }];
  const added = result.verdict === "fail" && !isReused
    ? newOffenders(before, result, roster)
    : undefined;
  const told = added?.count ? to.filter((id) => !untold.includes(id)) : [];
  return [{ ...news, to: untold }, { ...news, to: told, added }];
}

/** Those of some addresses that have not been told of a streak. From now on, they have. */
function takeUntold(streak: Streak, to: string[]): string[] {
  const untold = [...new Set(to)].filter((id) => !streak.told.includes(id));
  streak.told.push(...untold);
  return untold;
}

/** Ends a streak, if there is one, and gives the addresses that knew of it. */
function endStreak(streaks: Map<string, Streak>, subject: string): string[] {
  const told = streaks.get(subject)?.told ?? [];
  streaks.delete(subject);
  return told;
}

/** A problem and its fix. */
export function advice(problem: AnyProblem): string {
  return `${locatedMessage(problem).replace(/\.$/, "")}. ${problem.fix}`;
}
