import { readQuery } from "../../evidence/origin/read.ts";
import { Secrets } from "../../evidence/secrets.ts";
import type { TableCheck } from "../../project/definitions.ts";
import type { CheckKind, ProviderOf } from "../check_kind.ts";
import { describeConformance } from "../conformance/describe.ts";
import { listedValues, summary } from "../conformance/kind.ts";
import { sqlConditionsOf } from "./conditions.ts";

/** Checks that apply a built-in rule to a SQL table. The work loads when one is first run. */
export const table: CheckKind<TableCheck> = {
  describe: describeConformance,
  profiles: ({ profile }) => [profile],
  userQueries: () => [],
  sendsUserText: (check) => sqlConditionsOf(check).length > 0,
  secrets,
  judge: async (check, context) => await (await work()).judgeTable(check, context),
  listOffenders: async (check, context, sink) =>
    await (await work()).listTable(check, context, sink),
  summary,
};

let loading: Promise<typeof import("./judge.ts")> | undefined;

// One promise for all checks, so that they go on together and share a pass.
function work(): NonNullable<typeof loading> {
  return loading ??= import("./judge.ts");
}

async function secrets(check: TableCheck, providerOf: ProviderOf): Promise<Secrets> {
  const { rule, options, vars, waive } = check;
  const provider = providerOf(check.profile);
  return new Secrets({
    owners: [check.table.split(".").at(-1)!],
    conditions: await Promise.all(
      sqlConditionsOf(check).map(({ text }) => readQuery(text, provider, vars)),
    ),
    properties: rule.properties?.(options),
    values: listedValues(check),
    waived: waive.map(({ key }) => key),
  });
}
