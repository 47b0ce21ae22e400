import type { Check } from "../project/definitions.ts";
import { anomalies } from "./anomalies/kind.ts";
import type { CheckKind } from "./check_kind.ts";
import { conformance } from "./conformance/kind.ts";
import { drift } from "./drift/kind.ts";
import { competency } from "./query/kind.ts";
import { table } from "./table/kind.ts";

const SUITE_KINDS = { conformance, table, competency, drift, anomalies };

/** How a check is named, run and reported. */
export function checkKindOf(check: Check): CheckKind {
  return check.kind === "foreign" ? check.ownKind as CheckKind : SUITE_KINDS[check.kind];
}
