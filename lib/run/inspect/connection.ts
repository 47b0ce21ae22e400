import { type Problem, problemOf } from "../../values/problem.ts";
import { formatDuration } from "../../values/time.ts";
import type { Workspace } from "../workspace.ts";
import { type Inspection, problemText, withSession } from "./inspection.ts";

// Closing a silent link takes most of another second, and the answer is promised within ten.
const TIMEOUT_MS = 8000;

const SILENT: Omit<Problem, "code"> = {
  message: `The database did not answer within ${formatDuration(TIMEOUT_MS)}`,
  fix: "Check that the server is running, and the host and port of the connection.",
};

/** Whether a database can be used. */
export interface ConnectionAnswer {
  connection: string;
  ok: boolean;
  elapsed_ms: number;
  error?: string;
}

/** Connects and verifies the account. It throws only if the connection is not configured. */
export async function checkConnection(
  workspace: Workspace,
  inspection: Inspection,
): Promise<ConnectionAnswer> {
  const { name, provider } = workspace.profiles().connection(inspection.profile);
  const started = performance.now();
  const access = { ...inspection, timeoutMs: TIMEOUT_MS };
  const problem = await withSession(workspace, access, (session) => session.link())
    .then(() => undefined, problemOf);
  const elapsed_ms = Math.round(performance.now() - started);
  if (!problem) return { connection: name, ok: true, elapsed_ms };
  const silent = problem.code === "engine.timeout" &&
    { code: `${provider}.unreachable`, ...SILENT };
  return { connection: name, ok: false, elapsed_ms, error: problemText(silent || problem) };
}
