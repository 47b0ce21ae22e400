import { dirname, join, resolve } from "node:path";
import { DEFAULT_ARTIFACTS, DEFAULT_ENGINE, findRoot, loadProject } from "../project/config.ts";
import type { EngineSettings, Packs, Project } from "../project/model.ts";
import { loadProfiles, type Profiles } from "../project/profiles.ts";
import type { LoadedSuite } from "../project/suite/load.ts";
import { loadSuiteFile, loadSuites } from "../project/suite_files.ts";
import { fail, type Problem } from "../values/problem.ts";

/** The checks and databases that a command works with, read afresh for each command or call. */
export interface Workspace {
  /** Where the paths in suites start from. */
  root: string;
  artifactsDir: string;
  engine: EngineSettings;
  /** What a suite that is not among `suites` must be loaded with. */
  packs: Packs;
  /** Every suite, valid or not. */
  suites(): LoadedSuite[];
  profiles(): Profiles;
  /** What its files hold that has no effect, and is probably a mistake. */
  notices?: Problem[];
}

/** Where to look for a workspace. */
export interface Place {
  /** The project is the nearest one from this folder upward. By default, the working directory. */
  cwd?: string;
  /** One file of checks, in place of the project's suites. It needs no project. */
  file?: string;
  /** With no project, goes on with default settings and no suites. */
  projectOptional?: boolean;
  /** Also counts as problems the mistakes in a config.hcl that leave the rest of it usable. */
  strict?: boolean;
}

/** Finds and reads a project's settings. */
export function openWorkspace(place: Place = {}): Promise<Workspace> {
  return Promise.try(() => {
    const { cwd = Deno.cwd(), file, projectOptional = file !== undefined } = place;
    if (file && /\.hcl$/i.test(file)) return openHclWorkspace(resolve(cwd, file), place.strict);
    const root = findRoot(cwd);
    if (root === undefined && !projectOptional) {
      const message = "There is no graphcheck.yml in this folder or above it";
      fail(
        "project.missing",
        message,
        'Run "graphcheck init", or change to the project\'s folder.',
      );
    }
    const project = root === undefined ? undefined : loadProject(root);
    const workspace = project ? workspaceOf(project) : bareWorkspace(resolve(cwd));
    if (file === undefined) return workspace;
    return { ...workspace, suites: () => [loadSuiteFile(resolve(cwd, file), workspace)] };
  });
}

/** A config.hcl, with the settings and artifacts of the project that it lies in, if any. */
export async function openHclWorkspace(path: string, strict?: boolean): Promise<Workspace> {
  const { openHcl } = await import("./hcl.ts");
  const root = findRoot(dirname(path));
  const workspace = root ? workspaceOf(loadProject(root)) : bareWorkspace(dirname(path));
  return { ...workspace, ...await openHcl(path, workspace.root, strict) };
}

/** A workspace with default settings and no suites. */
export function bareWorkspace(root: string): Workspace {
  let profiles: Profiles | undefined;
  return {
    root,
    artifactsDir: join(root, DEFAULT_ARTIFACTS),
    engine: DEFAULT_ENGINE,
    packs: {},
    suites: () => [],
    profiles: () => profiles ??= loadProfiles(root),
  };
}

function workspaceOf(project: Project): Workspace {
  const { root, artifactsDir, engine, packs } = project;
  return { ...bareWorkspace(root), artifactsDir, engine, packs, suites: () => loadSuites(project) };
}
