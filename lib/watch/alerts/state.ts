// What a notifier remembers from one process to the next. It holds no URL and no unmasked value.
import type { CheckResult } from "../../results/results.ts";
import { writeWhole } from "../../results/write_whole.ts";
import { parseJson } from "../../values/json.ts";
import { fail, GraphcheckError, messageOf } from "../../values/problem.ts";
import { quote } from "../../values/text.ts";
import { exists } from "../../results/paths.ts";

/** Something that has been wrong without a break. */
export interface Streak {
  /** When it began, in milliseconds since 1970. */
  since: number;
  /** The ids of the addresses that have been told. Only they hear of the recovery. */
  told: string[];
}

/** The streak of a check. */
export interface CheckStreak extends Streak {
  /** Its last result with a database at hand. */
  result?: CheckResult;
  /** The `digests` of its last roster. */
  digests?: string;
}

/** A message that no address has accepted yet. */
export interface Letter {
  /** The id of its address. */
  to: string;
  body: string;
  /** For an alert that repeats. It replaces one that waits and says the same of its subject. */
  repeats?: { subject: string; status: string };
}

/** All of it. The streaks and the letters are stored in one step, so neither gets ahead. */
export interface AlertState {
  /** Keeps the digests of offenders' keys from being looked up. */
  salt: string;
  checks: Map<string, CheckStreak>;
  /** Databases that cannot be used, by the name of their profile or connection. */
  outages: Map<string, Streak>;
  /** Whatever else keeps checks from running as they are written. */
  faults: Map<string, Streak>;
  letters: Letter[];
}

const FORMAT = 1;

/** The state in a file, or an empty one if there is none. */
export function readState(path: string): AlertState {
  if (!exists(path)) {
    const salt = crypto.randomUUID();
    return { salt, checks: new Map(), outages: new Map(), faults: new Map(), letters: [] };
  }
  try {
    const stored = parseJson(Deno.readTextFileSync(path)) as unknown as StoredState;
    if (stored.format !== FORMAT) throw new Error("it is of another format");
    return {
      salt: stored.salt,
      checks: new Map(stored.checks),
      outages: new Map(stored.outages),
      faults: new Map(stored.faults),
      letters: [...stored.letters],
    };
  } catch (error) {
    const fix = "Delete it. Whatever is failing will then be alerted once more.";
    fail("watch.state_failed", `Cannot read ${quote(path)}: ${messageOf(error)}`, fix);
  }
}

/** The text of a state's file. */
export function stateText({ salt, checks, outages, faults, letters }: AlertState): string {
  const streaks = { checks: [...checks], outages: [...outages], faults: [...faults] };
  return JSON.stringify({ format: FORMAT, salt, ...streaks, letters } satisfies StoredState);
}

/** Replaces the file, whole or not at all. */
export function writeState(path: string, text: string): void {
  try {
    writeWhole(path, text, { mode: 0o600 });
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** The error of a state that cannot be stored at `path`. */
export function unwritable(path: string, error: unknown): GraphcheckError {
  return new GraphcheckError({
    code: "watch.state_failed",
    message: `Cannot write ${quote(path)}: ${messageOf(error)}`,
    fix: "Make that folder writable and free some space, or a restart may lose or repeat alerts.",
  });
}

interface StoredState {
  format: number;
  salt: string;
  checks: [string, CheckStreak][];
  outages: [string, Streak][];
  faults: [string, Streak][];
  letters: Letter[];
}
