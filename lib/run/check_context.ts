import type { CheckContext } from "../checks/judgement.ts";
import type { Selected } from "../checks/select.ts";
import type { Session } from "../checks/session.ts";
import { showProblem } from "../evidence/errors.ts";
import type { ShowOptions } from "../evidence/show.ts";
import { ServerError } from "../sources/server_error.ts";
import { GraphcheckError } from "../values/problem.ts";
import { requireConsent } from "./account.ts";
import { showOptionsOf } from "./execute.ts";
import { openTarget } from "./target.ts";
import type { Workspace } from "./workspace.ts";

/** Opens a check's database for reading outside a run, if the user has consented as for a run. */
export async function contextOfOne(
  { root, artifactsDir }: Workspace,
  { check, suite }: Selected,
  session: Session,
  options: ShowOptions,
): Promise<CheckContext> {
  await openTarget(session, [check]);
  await requireConsent(session, [check]);
  const show = await showOptionsOf(check, session, options);
  return { session, suite, root, artifactsDir, show, now: new Date(), onStart() {} };
}

/** An error of such a reading, with the server's words masked as the check's own values are. */
export function shownError(error: unknown, { show }: CheckContext): unknown {
  return error instanceof ServerError ? new GraphcheckError(showProblem(error, show)) : error;
}
