import { Fault } from "../../project/hcl/syntax.ts";
import type { HclCheck } from "../../project/model.ts";
import type { ReadSummary, RowSink } from "../../sources/source.ts";
import { fail, GraphcheckError, locatedMessage } from "../../values/problem.ts";
import type { Judgement, Setting } from "./judge.ts";
import { tierJudge } from "./tiers.ts";
import { validateJudge } from "./validate.ts";

/** Judges a check from the rows that `read` streams. An error names its place in the file. */
export async function examine(
  check: HclCheck,
  read: (sink: RowSink) => Promise<ReadSummary>,
  setting: Setting,
): Promise<Judgement & ReadSummary> {
  try {
    if (check.problem) throw new GraphcheckError(check.problem);
    const judge = check.validate
      ? validateJudge(check.validate, setting)
      : tierJudge(check, setting);
    const summary = await read(judge.take);
    return { ...judge.finish(summary.columns), ...summary };
  } catch (error) {
    const [problem] = error instanceof GraphcheckError ? error.problems : [];
    const placed = error instanceof Fault ? check.document.problem(error) : problem;
    if (!placed?.at) throw error;
    fail(placed.code, locatedMessage(placed), placed.fix);
  }
}
