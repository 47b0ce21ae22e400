import { dirname, join, resolve } from "node:path";
import type { Alerting } from "../hcl/definitions.ts";
import { DEFAULT_ARTIFACTS, DEFAULT_ENGINE, findRoot, loadProject } from "../project/config.ts";
import { type Consent, withConsent } from "../project/consent.ts";
import type { EngineSettings, Packs } from "../project/definitions.ts";
import { loadProfiles, type Profiles } from "../project/profiles.ts";
import { projectFolder } from "../project/project_folder.ts";
import type { LoadedSuite } from "../project/suite/load.ts";
import { loadSuiteFile, loadSuites } from "../project/suite_files.ts";
import { readVariables, refuseUnreadSettings, type Variables } from "../project/variables.ts";
import { fail, type Problem } from "../values/problem.ts";
import { quote } from "../values/text.ts";
import type { ValueMap } from "../values/value.ts";
import { knowingVars, type SuiteUse, varScopeOf } from "./vars.ts";

/** The checks and databases that a command works with, read afresh for each command or call. */
export interface Workspace {
  /** Where the paths in suites start from. */
  root: string;
  artifactsDir: string;
  /** Where a run finds its suites. Undefined outside a project. */
  checksDir?: string;
  engine: EngineSettings;
  /** What a suite that is not among `suites` must be loaded with. */
  packs: Packs;
  /** The values of `--var`. */
  vars?: ValueMap;
  /** Every suite, valid or not. */
  suites(use?: SuiteUse): LoadedSuite[];
  /** Whether `suites` is one file that the user named, so that the project may have others. */
  isOneFile?: boolean;
  profiles(): Profiles;
  /** What its files hold that has no effect, and is probably a mistake. */
  notices?: Problem[];
  /** Whom a config.hcl says to tell. Only one that could be parsed has it. */
  alerting?: Alerting;
}

/** What the user says of how to connect, beside the profiles. */
export interface SignIn extends Consent {
  /** A file of `NAME=value` lines, which win over the environment's variables. */
  envFile?: string;
}

/** Where to look for a workspace, and how it connects. */
export interface Place extends SignIn {
  /** The project is the nearest one from this folder upward. By default, the working directory. */
  cwd?: string;
  /** One file of checks, in place of the project's suites. It needs no project. */
  file?: string;
  /** Values for the suites' variables, which win over a profile's and a suite's own. */
  vars?: ValueMap;
  /** With no project, goes on with default settings and no suites. */
  projectOptional?: boolean;
  /** Also counts as problems the mistakes in a config.hcl that leave the rest of it usable. */
  strict?: boolean;
}

/** Finds and reads a project's settings. */
export async function openWorkspace(place: Place = {}): Promise<Workspace> {
  const workspace = await openPlace(place);
  return { ...workspace, suites: (use) => knowingVars(workspace.suites(use), place.vars) };
}

/** The suites of several files, or with none, of the project. A variable may be in any of them. */
export async function suitesIn(
  files: string[],
  place: Place,
  use: SuiteUse,
): Promise<LoadedSuite[]> {
  const places = files.length > 0 ? files.map((file) => ({ ...place, file })) : [place];
  const workspaces = await Promise.all(places.map(openPlace));
  return knowingVars(workspaces.flatMap((it) => it.suites(use)), place.vars);
}

/** Whether a file that the user named is a config.hcl, and not a suite. */
export function isHclFile(file: string | undefined): file is `${string}.hcl` {
  return file !== undefined && /\.hcl$/i.test(file);
}

async function openPlace(place: Place): Promise<Workspace> {
  const { cwd = Deno.cwd(), file, projectOptional = file !== undefined } = place;
  if (isHclFile(file)) return await openHclWorkspace(resolve(cwd, file), place);
  const folder = projectFolder(cwd);
  const root = findRoot(folder);
  if (root === undefined && !projectOptional) {
    fail(
      "project.missing",
      `There is no graphcheck.yml in ${quote(folder)} or above it`,
      'Name its folder with --project DIR, or make a project with "graphcheck init".',
    );
  }
  const variables = readVariables(place.envFile, cwd);
  const workspace = signedIn(
    workspaceAt(root, folder, variables, place.vars),
    place,
    variables,
  );
  if (file === undefined) return workspace;
  const path = resolve(cwd, file);
  return {
    ...workspace,
    isOneFile: true,
    suites: (use) => [loadSuiteFile(path, workspace, varScopeOf(workspace, use))],
  };
}

/** A config.hcl, with the settings and artifacts of the project that it lies in, if any. */
export async function openHclWorkspace(path: string, place: Place = {}): Promise<Workspace> {
  const { openHcl } = await import("../hcl/open.ts");
  const variables = readVariables(place.envFile, place.cwd);
  const workspace = workspaceAt(findRoot(dirname(path)), dirname(path), variables);
  const hcl = await openHcl(path, workspace.root, place.strict, variables);
  return signedIn({ ...workspace, ...hcl, isOneFile: true }, place, variables);
}

/** A workspace with default settings and no suites. */
export function bareWorkspace(root: string, variables: Variables = readVariables()): Workspace {
  let profiles: Profiles | undefined;
  return {
    root,
    artifactsDir: join(root, DEFAULT_ARTIFACTS),
    engine: DEFAULT_ENGINE,
    packs: {},
    suites: () => [],
    profiles: () => profiles ??= loadProfiles(root, variables),
  };
}

// The project in `root`, or with none, a bare workspace in `folder`.
function workspaceAt(
  root: string | undefined,
  folder: string,
  variables: Variables,
  vars?: ValueMap,
): Workspace {
  const bare = { ...bareWorkspace(root ?? folder, variables), vars };
  if (root === undefined) return bare;
  const project = loadProject(root);
  const { artifactsDir, checksDir, engine, packs } = project;
  const suites = (use?: SuiteUse): LoadedSuite[] => loadSuites(project, varScopeOf(bare, use));
  return { ...bare, artifactsDir, checksDir, engine, packs, suites };
}

// A workspace whose connections, of profiles.yml or a config.hcl, follow the flags and variables.
function signedIn(workspace: Workspace, consent: Consent, variables: Variables): Workspace {
  const profiles = (): Profiles => ({
    ...workspace.profiles(),
    connection(name) {
      const connection = workspace.profiles().connection(name);
      refuseUnreadSettings(variables, connection.provider);
      return withConsent(connection, consent, variables);
    },
  });
  return { ...workspace, profiles };
}
