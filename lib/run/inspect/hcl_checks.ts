import type { HclCheck } from "../../project/model.ts";
import { selectSuites } from "../select.ts";
import type { Workspace } from "../workspace.ts";

/** A check as groundtruth lists it. */
export interface HclCheckSummary {
  name: string;
  on: string;
  query: string;
  conditions: string[];
}

/** The checks of a config.hcl, in its order. It throws if any of them is invalid. */
export function listHclChecks(workspace: Workspace): HclCheckSummary[] {
  const checks = selectSuites(workspace.suites(), []).flatMap(({ checks }) => checks as HclCheck[]);
  return checks.map(({ id, on = "(default)", query, tiers }) => (
    { name: id, on, query, conditions: tiers.map(({ name }) => name) }
  ));
}
