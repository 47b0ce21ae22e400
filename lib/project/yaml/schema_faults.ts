import type * as z from "zod";
import type { YamlFaultKind } from "../../values/codes.ts";
import { nearest, quote } from "../../values/text.ts";
import { isMap, TimeValue, type ValueMap } from "../../values/value.ts";
import { MAX_FAULTS } from "./syntax.ts";

/** A place in a file's value. */
export type KeyPath = readonly PropertyKey[];

/** What a schema found wrong, in our words. `onKey` points at the key rather than its value. */
export interface SchemaFault {
  kind: YamlFaultKind;
  path: KeyPath;
  onKey?: boolean;
  message: string;
  fix: string;
}

// More than are ever reported, although a misspelt key makes two issues for one fault.
const MAX_ISSUES = 3 * MAX_FAULTS;

const EXPECTED: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  record: "a map",
};

/** Parses `value`, or explains each fault. With `secret`, no fault repeats a value. */
export function applySchema<T>(
  schema: z.ZodType<T>,
  value: unknown,
  name: string,
  secret: boolean,
): { data: T } | { faults: SchemaFault[] } {
  const result = schema.safeParse(value, {
    reportInput: true,
    jitless: true,
    // Only here is the failing schema at hand, so its keys travel in the message.
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? Object.keys((issue.inst as z.ZodObject).shape).join(", ")
        : undefined,
  });
  if (result.success) return { data: result.data };
  const faults = result.error.issues.slice(0, MAX_ISSUES).flatMap((issue) =>
    faultsOf(issue, name, secret)
  );
  // A misspelt key is one fault, not an unknown key and a missing one.
  const respelt = new Set(faults.map(({ path, fix }) => `${path.slice(0, -1).join()}:${fix}`));
  return {
    faults: faults.filter(({ kind, path }) =>
      kind !== "missing_key" ||
      !respelt.has(`${path.slice(0, -1).join()}:${replaceWith(String(path.at(-1)))}`)
    ),
  };
}

/** The fix for a name that is not among `known`. */
export function chooseFrom(name: string, known: readonly string[]): string {
  const near = nearest(name, known);
  return near ? replaceWith(near) : `Use one of: ${known.join(", ")}.`;
}

function replaceWith(name: string): string {
  return `Replace it with ${quote(name)}.`;
}

function faultsOf(issue: z.core.$ZodIssue, whole: string, secret: boolean): SchemaFault[] {
  const { path, input } = issue;
  const key = path.findLast((step) => typeof step === "string");
  const holder = key === undefined ? whole : quote(key);
  const name = typeof path.at(-1) === "number" ? `an entry of ${holder}` : holder;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.slice(0, MAX_ISSUES).map((unknown) => ({
      kind: "unknown_key",
      path: [...path, unknown],
      onKey: true,
      // Part of a password that is not quoted can be read as a key with no value, and a
      // webhook's address as a key.
      message: secret && ((input as ValueMap)[unknown] === null || unknown.includes("://"))
        ? `${name} has an unknown key`
        : `${name} has no key ${quote(unknown)}`,
      fix: issue.message ? chooseFrom(unknown, issue.message.split(", ")) : "Remove it.",
    }));
  }
  if (input === undefined && issue.code !== "custom") {
    return [{ kind: "missing_key", path, message: `${name} is missing`, fix: `Add ${name}.` }];
  }
  const [rule, fix] = broken(issue);
  const typed = issue.code === "invalid_type" || issue.code === "invalid_value";
  const actual = typed && !secret ? `, not ${describe(input)}` : "";
  return [{ kind: "invalid_value", path, message: `${name} ${rule}${actual}`, fix }];
}

function broken(issue: z.core.$ZodIssue): [rule: string, fix: string] {
  switch (issue.code) {
    case "invalid_type": {
      const expected = EXPECTED[issue.expected] ?? issue.expected;
      return [`must be ${expected}`, retype(issue.expected, issue.input) ?? `Write ${expected}.`];
    }
    case "invalid_value": {
      const known = issue.values.map(String);
      return [`must be one of ${known.join(", ")}`, chooseFrom(String(issue.input), known)];
    }
    case "too_small":
      if (issue.origin === "array") return ["must not be empty", "Add an entry."];
      if (issue.origin === "string") return ["must not be empty", "Fill it in."];
      return [`must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}`, "Raise it."];
    case "too_big":
      return [`must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}`, "Lower it."];
    default: {
      const fix = issue.code === "custom" ? issue.params?.fix : undefined;
      return [issue.message, fix ?? `Change it: it ${issue.message}.`];
    }
  }
}

function retype(expected: string, input: unknown): string | undefined {
  if (input === null) return "Give it a value, or remove it.";
  const scalar = !Array.isArray(input) && !isMap(input);
  if (expected === "string") return "Put it in quotes to make it text.";
  if (expected === "array" && scalar) return "Put it in brackets: [like, this].";
  if (expected === "number" && typeof input === "string") {
    return "Write plain digits with a decimal point if needed, and no quotes, separators or unit.";
  }
}

function describe(input: unknown): string {
  if (input === null) return "empty";
  if (typeof input === "string") return quote(input);
  if (input instanceof TimeValue) return `the ${input.type} ${input.text}`;
  if (typeof input === "object") return Array.isArray(input) ? "a list" : "a map";
  return typeof input === "boolean" ? String(input) : `the number ${input}`;
}
