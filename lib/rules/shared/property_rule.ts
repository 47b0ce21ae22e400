import type { ZodType } from "zod";
import type { Cypher } from "../cypher.ts";
import { type Owner, ownerOf } from "../options.ts";
import { defineRule, measureRows, type Rule } from "../rule.ts";

/** A rule that judges one property's value, on the members that have it. */
export interface PropertyRule<Options>
  extends Omit<Rule<Options>, "subject" | "properties" | "measure"> {
  /** True for a good value, and never for null. False or null is a violation. */
  ok(value: Cypher, options: Options): Cypher;
  /** The same test in a form that is faster but less plain. Scans use it. */
  shortcut?(value: Cypher, options: Options): Cypher;
  /** What to show for an offender, if not the value. It is not masked. */
  shows?(value: Cypher): Cypher;
  /** The cost of `ok`, where that of a comparison is 1. */
  cost?: number;
}

/** Makes a rule of a test on one value. */
export function definePropertyRule<Options extends Owner & { property: string }>(
  { ok, shortcut = ok, shows, cost, ...rule }:
    & { options(): ZodType<Options> }
    & PropertyRule<NoInfer<Options>>,
): Rule {
  return defineRule<Options>({
    ...rule,
    subject: ownerOf,
    properties: ({ property }) => [property],
    measure(options, graph) {
      const { property } = options;
      return measureRows(graph.scan({
        population: ownerOf(options),
        needs: [property],
        strict: true,
        ok: (read) => ok(read(property), options),
        shortcut: (read) => shortcut(read(property), options),
        shows: shows
          ? { value: (read) => shows(read(property)) }
          : { value: (read) => read(property), property },
        cost,
      }));
    },
  });
}
