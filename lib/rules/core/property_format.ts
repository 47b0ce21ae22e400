import * as z from "zod";
import { quote } from "../../values/text.ts";
import { broken, dotted, identifier, withPopulation } from "../options.ts";
import type { Rule } from "../rule.ts";
import { javaRegexError } from "../../values/java_regex.ts";
import { definePropertyRule, SCOPE_OPTIONS } from "../shared/property_rule.ts";
import { mayBePadded, padded } from "../shared/text_forms.ts";
import { eachItemExcept, exceptedValues } from "../shared/value_set.ts";
import { matchesRegex } from "../../graph/conditions/condition.ts";

function javaRegex(): z.ZodString {
  return z.string().min(1).superRefine((regex, context) => {
    const reason = javaRegexError(regex);
    if (reason === undefined) return;
    const { error, params } = broken(
      `is not a Java regex: ${reason}`,
      "Correct it. To match such a character itself, put a backslash before it.",
    );
    context.addIssue({ code: "custom", message: error, params });
  });
}

export const propertyFormat: Rule = definePropertyRule({
  name: "property_format",
  description: "A property's values are text that a regex matches whole.",
  options: () =>
    withPopulation({
      property: identifier.describe("Property to inspect"),
      regex: javaRegex().describe("A Java regex, which the server runs"),
      except: exceptedValues,
      may_be_padded: mayBePadded,
      ...SCOPE_OPTIONS,
    }),
  example: "{ label: Order, property: number, regex: 'O-[0-9]+' }",
  title: (options) => `${dotted(options, options.property)} matches its required format`,
  expected: ({ regex }) => ({ regex }),
  complaint: ({ property }) => `have ${quote(property)} values that are not in the required format`,
  ok(options) {
    const regex = options.may_be_padded ? padded(options.regex) : options.regex;
    return eachItemExcept(options, matchesRegex(options.property, regex));
  },
});
