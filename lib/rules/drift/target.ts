import type { ZodType } from "zod";
import { identifier } from "../options.ts";
import type { DriftTarget } from "./metric.ts";

/** A name in a `target`, which may be left out or null. */
export function optionalName(description: string): ZodType<string | undefined> {
  return identifier.nullish().transform((name) => name ?? undefined).optional()
    .describe(description);
}

/** A target's keys and values in order: `label=Book`, `property=isbn`. */
export function targetParts(target: DriftTarget): string[] {
  return Object.keys(target).sort().filter((key) => target[key] !== undefined)
    .map((key) => `${key}=${target[key]}`);
}
