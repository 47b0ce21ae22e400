import { checkKindOf } from "../checks/kinds.ts";
import type { Check } from "../project/definitions.ts";
import { expectedOf } from "../results/outcome/expected.ts";
import { measuredOf } from "../results/outcome/measured.ts";
import type { CheckResult } from "../results/results.ts";
import type { JsonMap } from "../values/json.ts";
import type { AnyProblem } from "../values/problem.ts";
import { cut } from "../values/text.ts";
import { offenderRows } from "./examined.ts";

/** How many offenders an answer lists, unless a config.hcl sets its own number. */
export const SAMPLE_SIZE = 10;

const DETAIL_LIMIT = 4000;

const SKIPPED: Record<string, string> = {
  generated: "Not run: it is a draft that no person has approved. try_suite runs drafts",
  unsupported: "Not run: no server can run its rule",
  not_run: "Not run: the work was interrupted",
};

/** What became of a check, in groundtruth's shape. */
export interface CheckAnswer {
  name: string;
  status: "pass" | "warn" | "fail" | "error" | "skipped";
  detail: string;
  /** Offending rows, or members as `{id, key, value}`. */
  sample: JsonMap[];
  /** What the server hides from the account, if anything. */
  hidden_data?: string;
  owner?: string;
  description?: string;
}

/** A check's result with at most `limit` offenders. A config.hcl sets its own number. */
export function answerOf(check: Check, result: CheckResult, limit: number): CheckAnswer {
  const { hidden_data } = measuredOf(result);
  const { owner, description } = expectedOf(result);
  return {
    name: check.id,
    status: result.verdict === "errored" ? "error" : result.verdict,
    detail: cut(detailOf(check, result), DETAIL_LIMIT),
    sample: offenderRows(check, result).slice(0, checkKindOf(check).ownAccount ? Infinity : limit),
    ...hidden_data !== undefined && { hidden_data },
    ...owner && { owner: cut(owner, DETAIL_LIMIT) },
    ...description && { description: cut(description, DETAIL_LIMIT) },
  };
}

/** A problem as one piece of text. */
export function problemText({ code, message, fix }: AnyProblem): string {
  return `${code}: ${message.replace(/\.$/, "")}. Fix: ${fix}`;
}

function detailOf(check: Check, result: CheckResult): string {
  if (result.error) return problemText(result.error);
  if (result.skip_reason) return SKIPPED[result.skip_reason];
  return checkKindOf(check).summary(result);
}
