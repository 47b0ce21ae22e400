import { readCypher } from "../../evidence/origin/read.ts";
import { Secrets } from "../../evidence/secrets.ts";
import { formatJson } from "../../evidence/show.ts";
import type { DriftCheck } from "../../project/definitions.ts";
import type { JsonMap } from "../../values/json.ts";
import type { CheckKind } from "../check_kind.ts";
import type { Description } from "../judgement.ts";
import { measurementName } from "./failure.ts";
import { judgeDrift } from "./judge.ts";
import { namesBaselineFile } from "./reference.ts";
import { rehearseDrift } from "./rehearse.ts";

/** Checks that compare a measurement with a baseline. */
export const drift: CheckKind<DriftCheck> = {
  describe,
  profiles: () => [undefined],
  userQueries: () => [],
  sendsUserText: ({ where }) => where !== undefined,
  secrets,
  judge: judgeDrift,
  summary: ({ evidence, measured }) => evidence?.message ?? formatJson(measured!),
  rehearse: rehearseDrift,
  namesFile: namesBaselineFile,
};

function secrets({ metric, target, where, vars }: DriftCheck): Secrets {
  if (where === undefined) return new Secrets();
  const { name } = metric.filters!(target);
  return new Secrets({ owners: name ? [name] : [], conditions: [readCypher(where, vars)] });
}

function describe(check: DriftCheck): Description {
  const given = Object.entries(check.target).filter(([, value]) => value);
  return {
    name: `${measurementName(check)} is within tolerance`,
    expected: {
      baseline: check.baseline,
      target: Object.fromEntries(given) as JsonMap,
      ...check.where !== undefined && { where: check.where },
      tolerance: check.tolerance as JsonMap,
    },
  };
}
