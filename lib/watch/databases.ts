// Which databases a check reads, and which of them is to blame when it cannot be judged.
import { checkKindOf } from "../checks/kinds.ts";
import type { Check } from "../project/definitions.ts";
import type { CheckResult } from "../results/results.ts";
import type { Workspace } from "../run/workspace.ts";
import type { Connection } from "../sources/source.ts";

/** The names of the profiles or connections that a check reads. `chosen` is that of `--profile`. */
export function databasesOf(check: Check, workspace: Workspace, chosen?: string): string[] {
  const { defaultName } = workspace.profiles();
  return checkKindOf(check).profiles(check).map((profile) => profile ?? chosen ?? defaultName);
}

/** The one of a check's databases that its error says cannot be reached or signed in to. */
export function databaseDown(
  { error }: CheckResult,
  databases: string[],
  workspace: Workspace,
): string | undefined {
  const provider = /^(\w+)\.(unreachable|auth_failed|database_not_found|tls_mismatch)$/
    .exec(error?.code ?? "")?.[1];
  if (provider === undefined) return undefined;
  return databases.find((name) => connectionOf(name, workspace)?.provider === provider);
}

/** A profile or connection, unless it is missing or misconfigured. */
export function connectionOf(
  name: string | undefined,
  workspace: Workspace,
): Connection | undefined {
  try {
    return workspace.profiles().connection(name);
  } catch {
    return undefined;
  }
}
