import type { Check } from "../project/model.ts";
import { competency } from "./competency/judge.ts";
import { conformance } from "./conformance/judge.ts";
import { hcl } from "./hcl/kind.ts";
import type { CheckKind } from "./judgement.ts";

const KINDS: Record<string, unknown> = { conformance, competency, hcl };

/** How a check is named and judged. */
export function kindOf(check: Check): CheckKind<Check> {
  return KINDS[check.kind] as CheckKind<Check>;
}
