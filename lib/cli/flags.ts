import type { SignIn } from "../run/workspace.ts";
import { quote } from "../values/text.ts";
import { parseDuration } from "../values/time.ts";
import type { ValueMap } from "../values/value.ts";
import { misuse } from "./command.ts";

/** The options that several commands take. */
export const FLAGS = {
  profile: { value: "NAME", help: "The profile to connect with, if not the default" },
  var: { value: "NAME=VALUE", multiple: true, help: "Set a variable of the suites (repeatable)" },
  concurrency: { value: "N", help: "How many queries may run at once" },
  timeout: { value: "TIME", help: "Stop after this long, such as 90s or 10m" },
  reveal: { help: "Show values that look personal or secret" },
  check: { value: "SUITE/ID", multiple: true, help: "Run only this check (repeatable)" },
  suiteFile: { value: "FILE", help: 'Take the checks from this file, as "run FILE" does' },
  json: { help: "Print JSON" },
} as const;

/** The options of every command that connects. */
export const SIGN_IN_FLAGS = {
  "env-file": { value: "FILE", help: "Read variables from a file, such as Aura's credentials" },
  "allow-write-access": { help: 'Let a "query" or "where" run on an account that can write' },
  "allow-hidden-data": { help: "Accept an account that cannot see all of the data" },
} as const;

/** What {@linkcode SIGN_IN_FLAGS} ask for. */
export function signInFlags(
  flags: { "env-file"?: string; "allow-write-access"?: boolean; "allow-hidden-data"?: boolean },
): SignIn {
  return {
    envFile: flags["env-file"],
    allowWriteAccess: flags["allow-write-access"],
    allowHiddenData: flags["allow-hidden-data"],
  };
}

/** The options of a command that loads suites and does not connect. */
export const LOADING_FLAGS = {
  profile: { value: "NAME", help: 'The profile whose "vars" apply, if not the default' },
  var: FLAGS.var,
} as const;

/** The values that `--var` gives. */
export async function varsFlag(assignments?: string[]): Promise<ValueMap | undefined> {
  if (!assignments) return undefined;
  const { parseAssignments } = await import("../project/vars/given.ts");
  return parseAssignments(assignments);
}

/** The whole number, from 1, that an option gives. */
export function countFlag(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  misuse(`--${name} cannot be ${quote(text)}`, "Give a whole number from 1.");
}

/** One of some words that an option gives. */
export function choiceFlag<T extends string>(
  name: string,
  text: string | undefined,
  choices: readonly T[],
): T | undefined {
  if (text === undefined || choices.includes(text as T)) return text as T | undefined;
  misuse(`--${name} cannot be ${quote(text)}`, `Use one of: ${choices.join(", ")}.`);
}

/** What `--profile`, `--concurrency` and `--timeout` ask for. */
export function accessFlags(
  { profile, concurrency, timeout }: { profile?: string; concurrency?: string; timeout?: string },
): { profile?: string; concurrency?: number; timeoutMs?: number } {
  const timeoutMs = durationFlag("timeout", timeout);
  return { profile, concurrency: countFlag("concurrency", concurrency), timeoutMs };
}

/** The time, in milliseconds, that an option gives. */
export function durationFlag(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  return parseDuration(text) ??
    misuse(`--${name} cannot be ${quote(text)}`, "Give a number and a unit, such as 90s or 10m.");
}
