import { Secrets } from "../../evidence/secrets.ts";
import type { AnomaliesCheck } from "../../project/definitions.ts";
import { measuredOf } from "../../results/outcome/measured.ts";
import { namedBy } from "../../rules/drift/metric.ts";
import type { JsonMap } from "../../values/json.ts";
import { plural } from "../../values/text.ts";
import type { CheckKind } from "../check_kind.ts";
import { namesBaselineFile } from "../drift/reference.ts";
import type { Description } from "../judgement.ts";

/** Checks that watch a whole graph, a label or a type for whatever moves oddly. */
export const anomalies: CheckKind<AnomaliesCheck> = {
  describe,
  profiles: () => [undefined],
  userQueries: () => [],
  sendsUserText: () => false,
  secrets: () => new Secrets(),
  async judge(check, context) {
    const { judgeAnomalies } = await import("./judge.ts");
    return await judgeAnomalies(check, context);
  },
  summary: (result) =>
    result.evidence?.message ??
      `No anomaly in ${plural(measuredOf(result).figures ?? 0, "figure")}`,
  rehearse: (check, rehearsal, context) =>
    rehearsal.add({ timeoutMs: check.timeoutMs }, async (graph) => {
      const { openPast } = await import("./past.ts");
      const { measureBaseline } = await import("../drift/take_baseline.ts");
      const { identity } = (await context.session.graphLink()).probe;
      openPast(check, context, identity);
      await measureBaseline(graph, identity, namedBy(check.target)[0]);
    }),
  namesFile: namesBaselineFile,
};

function describe({ target, baseline, ignore, sensitivity }: AnomaliesCheck): Description {
  const given = Object.entries(target).filter(([, value]) => value);
  return {
    name: `Nothing moves oddly in ${target.label ?? target.type ?? "the graph"}`,
    expected: { baseline, target: Object.fromEntries(given) as JsonMap, ignore, sensitivity },
  };
}
