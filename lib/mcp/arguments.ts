import * as z from "zod";

const DEFAULT_ROWS = 10;
const MAX_ROWS = 100;

/** The argument that picks a database. */
export const connection: z.ZodType<string | undefined> = z.string().optional()
  .describe("A profile, if not the default");

/** The argument that picks a check. */
export const checkArgument: z.ZodType<string> = z.string()
  .describe('"suite/id", or an id that only one suite has');

/** The argument that caps rows. */
export const rowLimit: z.ZodType<number | undefined> = z.int().min(0).optional()
  .describe(`How many rows: ${DEFAULT_ROWS} by default, at most ${MAX_ROWS}`);

/** How many rows a {@linkcode rowLimit} gets. */
export function rowsWanted(limit = DEFAULT_ROWS): number {
  return Math.min(Math.max(1, limit), MAX_ROWS);
}

/** The argument that holds a draft. */
export const suiteText: z.ZodType<string> = z.string().describe("The YAML of one whole suite");
