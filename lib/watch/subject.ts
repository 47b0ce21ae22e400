// What is watched: a project or a config.hcl. Past this file, the two are told apart by little.
import { createHash } from "node:crypto";
import { basename, join, relative, resolve } from "node:path";
import type { HclCheck } from "../hcl/definitions.ts";
import { findRoot, loadProject } from "../project/config.ts";
import type { Check, Project } from "../project/definitions.ts";
import { neo4jVariables, readVariables, type Variables } from "../project/variables.ts";
import { type Address, isWebUrl, type WrittenAddress } from "../project/watch_settings.ts";
import { isHclFile, type Place, type Workspace } from "../run/workspace.ts";
import { valueKey } from "../values/compare.ts";
import { fail } from "../values/problem.ts";
import { quote } from "../values/text.ts";

/** Where the checks are, and which profile they run on. */
export interface Watched extends Place {
  profile?: string;
}

/** Who is told, and of what. */
export interface Audience {
  /** The name of the project or file. */
  title: string;
  /** Alerts are groundtruth's: one for each check, and again on every failure. */
  isHcl: boolean;
  addresses: Address[];
}

/** A check, and when and where it is alerted. */
export interface Alerted {
  check: Check;
  /** `suite/id`, or in a config.hcl, its id. */
  name: string;
  /** How long it must keep failing first. */
  sustainedMs: number;
  /** The ids of its addresses. */
  to: string[];
}

/** The project that a place is in. A config.hcl is in none, as far as watching goes. */
export function projectOf({ cwd = ".", file }: Place): Project | undefined {
  const root = isHclFile(file) ? undefined : findRoot(cwd);
  return root === undefined ? undefined : loadProject(root);
}

/** The check, if it is one of a config.hcl. */
export function asHcl(check: Check): HclCheck | undefined {
  return check.kind === "foreign" ? check as HclCheck : undefined;
}

/** The addresses of a project or config.hcl. It throws if one of them cannot be looked up. */
export function audienceOf(place: Place, workspace: Workspace): Audience {
  const project = projectOf(place);
  const variables = readVariables(place.envFile, place.cwd);
  const addresses = project?.watch.notify.map((it, at) => addressOf(it, at, variables)) ??
    [...workspace.alerting?.notifiers.values() ?? []];
  for (const address of addresses) address.url();
  const title = project?.name ?? basename(place.file ?? "");
  return { title, isHcl: isHclFile(place.file), addresses };
}

/** How a check is alerted. */
export function alertedOf(check: Check, { addresses }: Audience): Alerted {
  const hcl = asHcl(check);
  const isFor = ({ id, owner }: Address): boolean =>
    hcl ? (hcl.onFail ?? id) === id : owner === undefined || owner === check.owner;
  return {
    check,
    name: hcl ? check.id : `${check.suiteId}/${check.id}`,
    sustainedMs: hcl?.tiers.find(({ name }) => name === "fail")?.sustainedMs ?? 0,
    to: [...new Set(addresses.filter(isFor).map(({ id }) => id))],
  };
}

/**
 * The folder of a watch's state and runs. Each file, profile, database and set of variables has its
 * own, so that a pass on staging is no recovery of production.
 */
export function stateFolder(
  command: "watch" | "run",
  watched: Watched,
  workspace: Workspace,
): string {
  const { file, profile, vars = {}, envFile, cwd = "." } = watched;
  const { uri, database } = neo4jVariables(readVariables(envFile, cwd));
  const path = file && relative(workspace.root, resolve(cwd, file));
  const scope = JSON.stringify([path, profile, valueKey(vars), uri, database]);
  return join(workspace.artifactsDir, "watch", `${command}-${shortHash(scope)}`);
}

function addressOf(written: WrittenAddress, at: number, variables: Variables): Address {
  const { url = "", url_env: variable, owner } = written;
  if (variable === undefined) {
    return { id: shortHash(url), label: `address ${at + 1} of "notify"`, owner, url: () => url };
  }
  // It is known by its variable, so alerts that wait for a revoked URL go to its replacement.
  return { id: `$${variable}`, label: variable, owner, url: () => urlIn(variable, variables) };
}

function urlIn(variable: string, variables: Variables): string {
  const url = variables.get(variable) ?? "";
  if (isWebUrl(url)) return url.trim();
  const fault = url === "" ? "is not set" : "does not hold an http or https URL";
  fail(
    "notify.address_invalid",
    `The variable ${quote(variable)}, which "notify" names, ${fault}`,
    "Set it to the webhook's URL where graphcheck is started, or in an --env-file.",
  );
}

function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
