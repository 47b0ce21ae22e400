import { Secrets } from "../../evidence/secrets.ts";
import type { ConformanceCheck, RuleCheck } from "../../project/definitions.ts";
import type { CheckResult } from "../../results/results.ts";
import { measuredOf } from "../../results/outcome/measured.ts";
import { formatCount } from "../../values/text.ts";
import { mapValues, type Value, type ValueMap } from "../../values/value.ts";
import type { CheckKind } from "../check_kind.ts";
import { readCypher } from "../../evidence/origin/read.ts";
import { conditionsOfCheck } from "./conditions.ts";
import { describeConformance } from "./describe.ts";
import { judgeConformance } from "./judge.ts";
import { listConformance } from "./list.ts";
import { rehearseConformance } from "./rehearse.ts";
import { timeTextOf } from "./time_text.ts";

/** Checks that apply a built-in rule. */
export const conformance: CheckKind<ConformanceCheck> = {
  describe: describeConformance,
  profiles: () => [undefined],
  userQueries: () => [],
  sendsUserText: (check) => conditionsOfCheck(check).length > 0,
  secrets,
  judge: judgeConformance,
  summary,
  listOffenders: listConformance,
  rehearse: rehearseConformance,
  isEnforced: ({ rule, options }, catalog) => rule.isEnforced?.(options, catalog) ?? false,
  unsupportedRule: ({ rule }) => rule.measure ? undefined : rule.name,
};

function secrets(check: ConformanceCheck): Secrets {
  const { rule, options, vars, waive } = check;
  const population = rule.population(options)?.name;
  return new Secrets({
    owners: population ? [population] : [],
    conditions: conditionsOfCheck(check).map(({ text }) => readCypher(text, vars)),
    properties: rule.properties?.(options),
    values: listedValues(check),
    waived: waive.flatMap(({ key }) => [key, asSentInQuery(key)]),
  });
}

/** The values that a rule compares a property with. */
export function listedValues({ options }: RuleCheck): Value[] {
  return [options.values, options.except].flatMap((list) => list ?? []) as Value[];
}

// The query spells a waiver's times as the server does, and a secret is masked in either spelling.
function asSentInQuery(key: ValueMap): ValueMap {
  return mapValues(key, (value) => timeTextOf(value)?.text ?? value);
}

/** One line on the result of a rule. */
export function summary(result: CheckResult): string {
  const { evidence, estimate } = result;
  if (evidence) return evidence.message;
  const { violations = 0, population = 0 } = measuredOf(result);
  const among = estimate
    ? `${formatCount(estimate.sample_size)} sampled`
    : `${formatCount(population)} examined`;
  return `${formatCount(violations)} violation(s) in ${among}`;
}
