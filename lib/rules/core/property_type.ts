import * as z from "zod";
import { quote } from "../../values/text.ts";
import { dotted, identifier, mayBeAbsent, withPopulation } from "../options.ts";
import type { Rule } from "../rule.ts";
import { definePropertyRule } from "../shared/property_rule.ts";
import { exceptedValues } from "../shared/value_set.ts";
import { hasType, isIn, or, STORED_TYPES } from "../../graph/conditions/condition.ts";

export const propertyType: Rule = definePropertyRule({
  name: "property_type",
  description: "A property's values are stored with one type. `1` is no float and `1.0` no " +
    "integer, but both are a `number`. NaN is a float. `datetime` and `time` may be zoned or local.",
  options: () =>
    withPopulation({
      property: identifier.describe("Property to inspect"),
      type: z.enum(STORED_TYPES).describe("The type required"),
      except: exceptedValues,
      optional: mayBeAbsent,
    }),
  example: "{ label: Order, property: total, type: float }",
  title: (options) => `${dotted(options, options.property)} values have type ${options.type}`,
  expected: ({ type }) => ({ type }),
  complaint: ({ property, type }) => `have ${quote(property)} values that are not of type ${type}`,
  ok: ({ property, type, except }) =>
    except ? or(hasType(property, type), isIn(property, except)) : hasType(property, type),
  shows: ({ property }) => ({ kind: "type", property }),
});
