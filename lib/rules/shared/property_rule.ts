import * as z from "zod";
import { mayBeAbsent, populationOf, type PopulationOptions } from "../options.ts";
import { defineRule, type Rule } from "../rule.ts";
import { measuredBy } from "./row_rule.ts";
import {
  type Condition,
  type Displayed,
  hasType,
  STORED_TYPES,
  type StoredType,
} from "../../graph/conditions/condition.ts";

/** The options that {@linkcode definePropertyRule} acts on. */
interface PropertyOptions extends PopulationOptions {
  property: string;
  optional?: boolean | null;
  of_type?: StoredType | null;
}

/** The options that leave absent values, and those of the wrong type, to other checks. */
export const SCOPE_OPTIONS = {
  of_type: z.enum(STORED_TYPES).nullish()
    .describe("Examines only values of this type, leaving the others to `property_type`"),
  optional: mayBeAbsent,
};

/** A rule that judges one property's value, on the members that have it. */
export interface PropertyRule<Options>
  extends Omit<Rule<Options>, "population" | "properties" | "measure" | "measureTable"> {
  /** True for a good value. For a test that the tree lacks, see `rawCondition`. */
  ok(options: Options): Condition;
  /** What to show for an offender, if not the value alone. */
  shows?(options: Options): Displayed;
}

function suitedTo(type: StoredType | null | undefined, ok: Condition): Condition {
  return ok.kind === "eachItem" && type?.startsWith("list") ? { ...ok, expectsLists: true } : ok;
}

/** Makes a rule of a test on one value. */
export function definePropertyRule<Options extends PropertyOptions>(
  { ok, shows, ...rule }:
    & { options(): z.ZodType<Options> }
    & PropertyRule<NoInfer<Options>>,
): Rule {
  return defineRule<Options>({
    ...rule,
    population: populationOf,
    properties: ({ property }) => [property],
    optionalProperties: ({ property, optional }) => optional ? [property] : [],
    examines: ({ of_type }) => of_type ? `holds a value of type ${of_type} there` : undefined,
    ...measuredBy((options: Options) => {
      const { property, of_type } = options;
      return {
        needs: [property],
        among: of_type ? hasType(property, of_type) : undefined,
        ok: suitedTo(of_type, ok(options)),
        shows: shows?.(options) ?? { kind: "value", property },
      };
    }),
  });
}
