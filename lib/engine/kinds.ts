import type { Check } from "../project/model.ts";
import { competency } from "./competency/judge.ts";
import { conformance } from "./conformance/judge.ts";
import { drift } from "./drift/judge.ts";
import { hcl } from "./hcl/kind.ts";
import type { CheckKind } from "./judgement.ts";

const KINDS: { [Kind in Check["kind"]]: CheckKind<Extract<Check, { kind: Kind }>> } = {
  conformance,
  competency,
  drift,
  hcl,
};

/** How a check is named and judged. */
export function kindOf(check: Check): CheckKind<Check> {
  return KINDS[check.kind];
}
