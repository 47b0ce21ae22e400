import * as z from "zod";
import { quote } from "../../values/text.ts";
import { cypher } from "../cypher.ts";
import { dotted, identifier, ownedBy } from "../options.ts";
import type { Rule } from "../rule.ts";
import { definePropertyRule } from "../shared/property_rule.ts";

export const propertyFormat: Rule = definePropertyRule({
  name: "property_format",
  description: "A property's values are text that a regex matches whole.",
  options: () =>
    ownedBy({
      property: identifier.describe("Property to inspect"),
      regex: z.string().min(1).describe("A Java regex, which the server runs"),
    }),
  example: "{ label: Order, property: number, regex: 'O-[0-9]+' }",
  title: (options) => `${dotted(options, options.property)} matches its required format`,
  expected: ({ regex }) => ({ regex }),
  complaint: ({ property, regex }) =>
    `have ${quote(property)} values that do not match ${quote(regex)}`,
  ok: (value, { regex }) => cypher`${value} =~ ${regex}`,
  cost: 3,
});
