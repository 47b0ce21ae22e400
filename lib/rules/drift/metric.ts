import type { ZodType } from "zod";

/** Something about a graph that a drift check compares with a baseline. */
export interface DriftMetric {
  name: string;
  description: string;
  /** The `target` map. */
  target: ZodType<Record<string, string | undefined>>;
}
