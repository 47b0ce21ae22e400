import type { ZodType } from "zod";
import { identifier } from "../options.ts";

/** A name in a `target`, which may be left out or null. */
export function optionalName(description: string): ZodType<string | undefined> {
  return identifier.nullish().transform((name) => name ?? undefined).optional()
    .describe(description);
}
