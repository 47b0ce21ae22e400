import * as z from "zod";
import { matchesRegex } from "../../graph/conditions/condition.ts";
import { quote } from "../../values/text.ts";
import { dotted, identifier, withPopulation } from "../options.ts";
import type { Rule } from "../rule.ts";
import { definePropertyRule, SCOPE_OPTIONS } from "../shared/property_rule.ts";
import { mayBePadded, padded, TEXT_FORM_NAMES, TEXT_FORMS } from "../shared/text_forms.ts";
import { eachItemExcept, exceptedValues } from "../shared/value_set.ts";

const LISTED = TEXT_FORM_NAMES.map((name) => `\`${name}\` is ${TEXT_FORMS[name].meaning}`);

export const textForm: Rule = definePropertyRule({
  name: "text_form",
  description: `A property's values are text of a common form. ${LISTED.join("; ")}.`,
  options: () =>
    withPopulation({
      property: identifier.describe("Property to inspect"),
      form: z.enum(TEXT_FORM_NAMES).describe("The form required"),
      except: exceptedValues,
      may_be_padded: mayBePadded,
      ...SCOPE_OPTIONS,
    }),
  example: "{ label: Customer, property: email, form: email }",
  title: (options) => `${dotted(options, options.property)} is ${TEXT_FORMS[options.form].meaning}`,
  expected: ({ form }) => ({ form }),
  complaint: ({ property, form }) =>
    `have ${quote(property)} text that is not ${TEXT_FORMS[form].meaning}`,
  ok(options) {
    const { regex } = TEXT_FORMS[options.form];
    const whole = options.may_be_padded ? padded(regex) : regex;
    return eachItemExcept(options, matchesRegex(options.property, `(?s)${whole}`));
  },
});
